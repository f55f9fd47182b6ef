// A capsule that walks about a mesh: over floors, up stairs, along walls and into corners.
#include "walk.h"

#include "harness.h"

#include <filesystem>
#include <stdexcept>

namespace
{

const Table walk_table = {
    "A capsule walking",
    "Radius 0.4 and axis 1, at 5 units a second under gravity, with stairs of 0.35 and slopes of "
    "45 "
    "degrees. Each walk starts on a random floor, lasts two seconds and turns once.",
    "ns a frame", "Speed-up"};

const int frames_per_walk = 120;

struct Walk {
    carom3_vec start, strides[2];
};

carom3_vec random_stride(Random &random)
{
    double angle = random.angle(), length = Gait::speed * Gait::frame;
    return {float(length * std::cos(angle)), 0, float(length * std::sin(angle))};
}

carom3_vec follow(Walker &walker, const Walk &walk, int frames)
{
    carom3_vec end = walk.start;
    walker.place(walk.start);
    for (int frame = 0; frame < frames; frame++)
        end = walker.walk(walk.strides[2 * frame / frames_per_walk]);
    return end;
}

// Leaves out the walks that fall off the level.
std::vector<Walk> make_walks(const Mesh &mesh, Walker &walker, size_t count)
{
    MeshLevel level = mesh.build_level(CAROM_SIMD_AUTO);
    carom3_bounds box;
    check(carom3_level_get_bounds(level.get(), &box));
    carom3_shape capsule = carom3_capsule({0, Gait::axis / 2, 0}, Gait::radius);
    Random random(8);
    std::vector<Walk> walks;
    for (size_t attempt = 0; walks.size() < count; attempt++) {
        if (attempt > 10000 * count)
            throw std::runtime_error("the mesh has no floor to walk on");
        carom3_vec from = {float(random.between(box.min.x, box.max.x)),
                           float(random.between(box.min.y, box.max.y)),
                           float(random.between(box.min.z, box.max.z))};
        carom3_hit hit;
        check(
            carom3_level_cast_shape(level.get(), &capsule, {from, {}}, {0, -4, 0}, nullptr, &hit));
        Walk walk = {step_from(hit.safe_position, {0, 1, 0}, 0.05),
                     {random_stride(random), random_stride(random)}};
        if (hit.found && !hit.started_inside && hit.normal.y > 0.8f &&
            follow(walker, walk, frames_per_walk).y > walk.start.y - 6)
            walks.push_back(walk);
    }
    return walks;
}

// Controllers differ in how they slide, so walks that meet a wall part ways. Most end together.
void compare(const std::string &name, const std::vector<Walk> &walks, Walker &carom, Walker &peer)
{
    size_t alike = 0;
    for (const Walk &walk : walks)
        alike += length_of(step_from(follow(carom, walk, frames_per_walk),
                                     follow(peer, walk, frames_per_walk), -1)) < Gait::radius;
    if (alike < walks.size() / 2)
        throw std::runtime_error(name + ": only " + std::to_string(alike) + " walks end alike");
}

} // namespace

void bench_walk(Bench &bench)
{
    std::filesystem::path path = bench.options.mesh;
    bool has_file = std::filesystem::exists(path);
    std::string name = "walk3d/" + (has_file ? path.stem().string() : "cave") + "/capsule";
    if (!bench.wants(name))
        return;
    Mesh mesh = has_file ? Mesh::load(path) : Mesh::cave(20000);
    std::unique_ptr<Walker> carom = make_carom_walker(mesh, bench.options.simd), bullet;
    std::vector<Walk> walks = make_walks(mesh, *carom, bench.size(100, 10));
    auto timing = [&](Walker &walker) {
        return [&](int) {
            return seconds_of([&] {
                for (const Walk &walk : walks)
                    follow(walker, walk, frames_per_walk);
            });
        };
    };
    std::vector<Contestant> contestants = {{"Carom", false, timing(*carom)}};
    if (bench.options.peers) {
        bullet = make_bullet_walker(mesh);
        compare(name, walks, *carom, *bullet);
        contestants.push_back({"Bullet", true, timing(*bullet)});
    }

    std::vector<Entry> times = bench.race(contestants, {0, 7, 1});
    for (Entry &time : times)
        time.value.value() *= 1e6 / double(walks.size() * frames_per_walk);
    bench.add(walk_table, {name, times, speedup(times), at_least(5)});
}
