#include "harness.h"
#include "walk.h"

namespace
{

class CaromWalker : public Walker
{
  public:
    CaromWalker(const Mesh &mesh, carom_simd simd) : level(mesh.build_level(simd))
    {
        def.floor_cosine = float(std::cos(Gait::slope_degrees * M_PI / 180));
        def.step_height = def.snap_distance = Gait::step_height;
    }

    void place(carom3_vec position) override
    {
        mover = carom3_mover_make(carom3_capsule({0, Gait::axis / 2, 0}, Gait::radius), position);
        fall_speed = 0;
    }

    carom3_vec walk(carom3_vec stride) override
    {
        fall_speed = (mover.floor.found ? 0 : fall_speed) + Gait::gravity * Gait::frame;
        stride.y = -fall_speed * Gait::frame;
        check(carom3_mover_move_in_level(&mover, &def, level.get(), stride, nullptr));
        return mover.position;
    }

  private:
    MeshLevel level;
    carom3_mover_def def = carom3_mover_def_default();
    carom3_mover mover = {};
    float fall_speed = 0;
};

} // namespace

std::unique_ptr<Walker> make_carom_walker(const Mesh &mesh, carom_simd simd)
{
    return std::make_unique<CaromWalker>(mesh, simd);
}
