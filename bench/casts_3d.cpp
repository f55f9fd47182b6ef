// Casting rays, spheres and capsules through meshes, and building the levels.
#include "casts_3d.h"

#include "casts_threads.h"

#include <filesystem>
#include <map>
#include <stdexcept>

namespace
{

const Table cast_table = {
    "3D casts",
    "From 1 to 3 units off the surface, in any direction: rays of 200 units; spheres of radius 0.5 "
    "and upright capsules of radius 0.4 and axis 1, that move 0.25 to 2 (short) or 64 (long). "
    "Carom's time includes the whole hit, with its safe position. In a batch row it takes 1,000 "
    "casts to a call, on one thread; the peers always take one.",
    "ns a cast", "Speed-up"};
const Table escape_table = {"Rays that escape",
                            "Rays aimed at the vertices of the closed cave, that meet nothing.",
                            "rays per 100,000", "Carom's"};
const Table build_table = {"Building a 3D level",
                           "From vertices and indices to a level ready for casts. Carom alone also "
                           "finds each triangle's neighbours.",
                           "ms", "Carom over peer"};
const Table memory_table = {"A 3D level's memory", "All that the level keeps.", "bytes a triangle",
                            "Carom's"};

struct Kind {
    const char *name;
    Probe probe;
    double shortest, longest;
    size_t count;
    double target;
};

const Kind kinds[] = {
    {"ray", {0, 0}, 200, 200, 50000, 1},
    {"ray-batch", {0, 0, true}, 200, 200, 50000, 1},
    {"sphere-short", {0.5f, 0}, 0.25, 2, 20000, 8},
    {"sphere-short-batch", {0.5f, 0, true}, 0.25, 2, 20000, 8},
    {"sphere-long", {0.5f, 0}, 64, 64, 4000, 32},
    {"sphere-long-batch", {0.5f, 0, true}, 64, 64, 4000, 32},
    {"capsule-short", {0.4f, 1}, 0.25, 2, 20000, 8},
    {"capsule-long", {0.4f, 1}, 64, 64, 2000, 32},
};

// Embree casts only rays; Bullet is the peer for the rest.
enum class Role { all, rays, solids };

struct Maker {
    const char *name;
    Role role;
    std::function<std::unique_ptr<MeshCaster>(const Mesh &)> make;
};

std::vector<Maker> makers_for(const Options &options)
{
    std::vector<Maker> makers = {{"Carom", Role::all, [&](const Mesh &mesh) {
                                      return make_carom_mesh(mesh, options.simd);
                                  }}};
    if (options.peers)
        makers.insert(makers.end(), {{"Embree", Role::rays, make_embree_mesh},
                                     {"Bullet", Role::solids, make_bullet_mesh}});
    return makers;
}

// A mesh and each contestant's copy of it, made when a row first needs them.
class Site
{
  public:
    Site(std::string site_name, std::function<Mesh()> source)
        : name(std::move(site_name)), make_mesh(std::move(source))
    {
    }

    const Mesh &mesh() { return made ? *made : made.emplace(make_mesh()); }

    const carom3_level *level()
    {
        if (!reference)
            reference = mesh().build_level(CAROM_SIMD_AUTO);
        return reference.get();
    }

    const MeshCaster *caster(const Maker &maker)
    {
        std::unique_ptr<MeshCaster> &kept = casters[maker.name];
        if (!kept)
            kept = maker.make(mesh());
        return kept.get();
    }

    const std::string name;

  private:
    std::function<Mesh()> make_mesh;
    std::optional<Mesh> made;
    MeshLevel reference{nullptr, carom3_level_destroy};
    std::map<std::string, std::unique_ptr<MeshCaster>> casters;
};

carom3_vec random_move(Random &random, double length)
{
    double y = random.centred(2), flat = length * std::sqrt(1 - y * y), angle = random.angle();
    return {float(flat * std::cos(angle)), float(length * y), float(flat * std::sin(angle))};
}

carom3_triangle random_triangle(Random &random, const Mesh &mesh)
{
    const uint32_t *at =
        &mesh.indices[3 * size_t(random.between(0, double(mesh.triangle_count())))];
    carom3_triangle triangle;
    check(carom3_triangle_make(mesh.vertices[at[0]], mesh.vertices[at[1]], mesh.vertices[at[2]],
                               &triangle));
    return triangle;
}

carom3_vec random_point_on(Random &random, const carom3_triangle &triangle)
{
    double u = std::sqrt(random.between(0, 1)), v = random.between(0, 1);
    carom3_vec point = step_from({}, triangle.corners[0], 1 - u);
    return step_from(step_from(point, triangle.corners[1], u * v), triangle.corners[2],
                     u * (1 - v));
}

std::vector<MeshCast> make_casts(Site &site, const Kind &kind, size_t count)
{
    const float room = 0.95f; // Enough for any of the probes.
    Random random(6);
    std::vector<MeshCast> casts;
    while (casts.size() < count) {
        carom3_triangle triangle = random_triangle(random, site.mesh());
        carom3_vec foot = random_point_on(random, triangle);
        carom3_vec start = step_from(foot, triangle.normal, random.between(1, 3));
        carom3_nearest nearest;
        check(carom3_level_find_nearest(site.level(), start, room, nullptr, &nearest));
        if (!nearest.found)
            casts.push_back(
                {start, random_move(random, random.between(kind.shortest, kind.longest))});
    }
    return casts;
}

// Bullet stops its iterations a little short, and may take a near miss for a hit.
void compare(const std::string &who, const Kind &kind, const std::vector<MeshCast> &casts,
             const std::vector<float> &expected, const std::vector<float> &found)
{
    bool is_ray = kind.probe.radius == 0;
    size_t differences = 0;
    for (size_t i = 0; i < casts.size(); i++)
        differences += !(std::fabs(expected[i] - found[i]) * length_of(casts[i].move) <
                         (is_ray ? 0.01 : 0.05));
    if (differences > casts.size() / (is_ray ? 10000 : 50))
        throw std::runtime_error(who + " and Carom differ on " + std::to_string(differences) +
                                 " casts");
}

void bench_casts(Bench &bench, Site &site, const Kind &kind)
{
    std::string name = "cast3d/" + site.name + "/" + kind.name;
    if (!bench.wants(name))
        return;
    std::vector<MeshCast> casts = make_casts(site, kind, bench.size(kind.count, 500));
    std::vector<float> fractions(casts.size()), expected;
    std::vector<Contestant> contestants;
    for (const Maker &maker : makers_for(bench.options)) {
        if (maker.role == (kind.probe.radius > 0 ? Role::rays : Role::solids))
            continue;
        auto cast = [&, caster = site.caster(maker)] {
            caster->cast(kind.probe, casts, fractions.data());
        };
        cast();
        if (expected.empty())
            expected = fractions;
        compare(name + ": " + maker.name, kind, casts, expected, fractions);
        contestants.push_back(
            {maker.name, maker.role != Role::all, [cast](int) { return seconds_of(cast); }});
    }

    std::vector<Entry> times = bench.race(contestants, {0, 7, 1});
    for (Entry &time : times)
        time.value.value() *= 1e6 / double(casts.size());
    bench.add(cast_table, {name, times, speedup(times), at_least(kind.target)});
}

void bench_threads(Bench &bench, Site &site, const Kind &kind)
{
    std::string name = "cast3d/" + site.name + "/" + kind.name + "-threads";
    if (!kind.probe.in_batches || !bench.wants(name))
        return;
    bench_batch_on_threads(bench, name, site.mesh().build_level(bench.options.simd).get(),
                           make_casts(site, kind, bench.size(50000, 1500)), kind.probe.radius,
                           carom3_level_cast_balls);
}

// Each ray starts inside, where the triangles face, and is long enough to leave the mesh's bounds.
void bench_escapes(Bench &bench, Site &site)
{
    std::string name = "cast3d/" + site.name + "/escapes";
    if (!bench.wants(name))
        return;
    Random random(7);
    std::vector<MeshCast> casts(bench.size(100000, 500));
    for (MeshCast &cast : casts) {
        carom3_triangle triangle = random_triangle(random, site.mesh());
        cast.start = step_from(triangle.centre, triangle.normal, 0.1);
        cast.move = step_from({}, step_from(triangle.corners[0], cast.start, -1), 8192);
    }
    std::vector<float> fractions(casts.size());
    std::vector<Entry> escapes;
    for (const Maker &maker : makers_for(bench.options)) {
        if (maker.role == Role::solids)
            continue;
        site.caster(maker)->cast({}, casts, fractions.data());
        double count = double(std::count(fractions.begin(), fractions.end(), 1.0f));
        escapes.push_back({maker.name, 1e5 * count / double(casts.size())});
    }
    if (escapes[0].value != 0)
        throw std::runtime_error(name + ": Carom let rays out");
    bench.add(escape_table, {name, escapes, escapes[0].value, at_most(0)});
}

void bench_building(Bench &bench, Site &site, int turns)
{
    std::string name = "build3d/" + site.name + "/time";
    if (!bench.wants(name))
        return;
    std::vector<Contestant> contestants;
    for (const Maker &maker : makers_for(bench.options))
        contestants.push_back(
            {maker.name, maker.role != Role::all, [&mesh = site.mesh(), make = maker.make](int) {
                 std::unique_ptr<MeshCaster> built; // Destroyed after the clock stops.
                 return seconds_of([&] { built = make(mesh); });
             }});

    std::vector<Entry> times = bench.race(contestants, {0, turns, 1});
    std::optional<double> ratio = speedup(times);
    bench.add(build_table, {name, times, ratio ? 1 / *ratio : ratio, at_most(2)});
}

void bench_memory(Bench &bench, Site &site)
{
    std::string name = "build3d/" + site.name + "/memory";
    if (!bench.wants(name))
        return;
    const carom_level_stats *stats = carom3_level_get_stats(site.level());
    double bytes = double(stats->bytes) / double(stats->surfaces);
    bench.add(memory_table, {name, {{"Carom", bytes}}, bytes, at_most(150)});
}

void bench_site(Bench &bench, Site &site, int build_turns)
{
    for (const Kind &kind : kinds)
        bench_casts(bench, site, kind);
    for (const Kind &kind : kinds)
        bench_threads(bench, site, kind);
    bench_building(bench, site, build_turns);
    bench_memory(bench, site);
}

} // namespace

void bench_casts_3d(Bench &bench)
{
    std::filesystem::path path = bench.options.mesh;
    if (std::filesystem::exists(path)) {
        Site level(path.stem(), [&] { return Mesh::load(path); });
        bench_site(bench, level, 9);
    }
    Site cave("cave", [&] { return Mesh::cave(bench.size(1003000, 20000)); });
    bench_site(bench, cave, 1);
    bench_escapes(bench, cave);
}
