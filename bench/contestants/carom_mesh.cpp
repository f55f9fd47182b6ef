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
        if (probe.in_batches)
            return cast_batches(probe.radius, casts, fractions);
        const carom3_shape capsule = carom3_capsule({0, probe.axis / 2, 0}, probe.radius);
        for (const auto &[start, move] : casts) {
            carom3_hit hit;
            check(probe.axis > 0 ? carom3_level_cast_shape(level.get(), &capsule, {start, {}}, move,
                                                           nullptr, &hit)
                                 : carom3_level_cast_ball(level.get(), start, move, probe.radius,
                                                          nullptr, &hit));
            *fractions++ = hit.fraction;
        }
    }

  private:
    void cast_batches(float radius, const std::vector<MeshCast> &casts, float *fractions) const
    {
        const size_t size = 1000;
        std::vector<carom3_vec> starts(size), moves(size);
        std::vector<float> radii(size, radius);
        std::vector<carom3_hit> hits(size);
        for (size_t first = 0; first < casts.size(); first += size) {
            size_t count = std::min(size, casts.size() - first);
            for (size_t i = 0; i < count; i++) {
                starts[i] = casts[first + i].start;
                moves[i] = casts[first + i].move;
            }
            check(carom3_level_cast_balls(level.get(), starts.data(), moves.data(), radii.data(),
                                          count, nullptr, nullptr, hits.data()));
            for (size_t i = 0; i < count; i++)
                *fractions++ = hits[i].fraction;
        }
    }

    MeshLevel level;
};

} // namespace

std::unique_ptr<MeshCaster> make_carom_mesh(const Mesh &mesh, carom_simd simd)
{
    return std::make_unique<CaromMesh>(mesh.build_level(simd));
}
