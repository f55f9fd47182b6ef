// Carom's 3D level.
#include "casts_3d.h"
#include "harness.h"

namespace
{

class CaromMesh : public MeshCaster
{
  public:
    explicit CaromMesh(MeshLevel built) : level(std::move(built)) {}

    void cast(Probe probe, const std::vector<MeshCast> &casts, float *fractions) const override
    {
        for (const auto &[start, move] : casts) {
            carom3_hit hit;
            check(carom3_level_cast_ball(level.get(), start, move, probe.radius, nullptr, &hit));
            *fractions++ = hit.fraction;
        }
    }

  private:
    MeshLevel level;
};

} // namespace

std::unique_ptr<MeshCaster> make_carom_mesh(const Mesh &mesh, carom_simd simd)
{
    return std::make_unique<CaromMesh>(mesh.build_level(simd));
}
