// Casting rays and circles through Freedoom maps, and building the levels.
#include "casts_2d.h"

#include "casts_threads.h"

#include <stdexcept>

namespace
{

const Table cast_table = {
    "2D casts",
    "From open space in any direction: rays of 2,048 units, and circles of radius 16 that move 8 "
    "to 64 (short) or 2,048 (long). Chipmunk's thick query ignores the radius while it culls, so "
    "it casts rays at walls fattened in advance, which serve one radius only.",
    "ns a cast", "Speed-up"};
const Table build_table = {"Building a 2D level",
                           "From an array of walls to a level ready for casts.", "ms",
                           "Carom over peer"};

const float circle_radius = 16;

struct Kind {
    const char *name;
    float radius;
    double shortest, longest;
};

const Kind kinds[] = {
    {"ray", 0, 2048, 2048}, {"short", circle_radius, 8, 64}, {"long", circle_radius, 2048, 2048}};

struct Maker {
    const char *name;
    bool is_peer;
    std::function<std::unique_ptr<Caster>(float radius)> make;
};

std::vector<Maker> makers_for(const Arena &arena, const Options &options)
{
    auto chipmunk = [&](ChipmunkTree tree) {
        return [&arena, tree](float radius) { return make_chipmunk_caster(arena, radius, tree); };
    };
    std::vector<Maker> makers = {{"Carom", false, [&](float radius) {
                                      return make_carom_caster(arena, radius, options.simd);
                                  }}};
    if (options.peers) {
        makers.push_back({"Chipmunk", true, chipmunk(ChipmunkTree::as_inserted)});
        makers.push_back({"Chipmunk, optimised tree", true, chipmunk(ChipmunkTree::optimised)});
    }
    return makers;
}

std::vector<Cast> make_casts(const Arena &arena, const Kind &kind, size_t count)
{
    Level level = arena.build_level(CAROM_SIMD_AUTO);
    Random random(4);
    std::vector<Cast> casts;
    while (casts.size() < count) {
        carom2_vec start = arena.random_point_in_bounds(random);
        if (arena.has_room(level, start, circle_radius + 1))
            casts.push_back(
                {start, random_direction(random, random.between(kind.shortest, kind.longest))});
    }
    return casts;
}

// A cast that grazes a corner may fairly go either way, but hardly any do.
void compare(const std::string &who, const std::vector<float> &expected,
             const std::vector<float> &found)
{
    size_t differences = 0;
    for (size_t i = 0; i < expected.size(); i++)
        differences += !(std::fabs(expected[i] - found[i]) < 1e-4f);
    if (differences > expected.size() / 10000)
        throw std::runtime_error(who + " and Carom differ on " + std::to_string(differences) +
                                 " casts");
}

void bench_casts(Bench &bench, const std::string &map, const Kind &kind)
{
    std::string name = "cast2d/" + map + "/" + kind.name;
    if (!bench.wants(name))
        return;
    Arena arena = Arena::freedoom(map);
    std::vector<Cast> casts = make_casts(arena, kind, bench.size(50000, 1000));
    std::vector<float> fractions(casts.size()), expected;
    std::vector<Contestant> contestants;
    for (const Maker &maker : makers_for(arena, bench.options)) {
        std::shared_ptr<Caster> caster = maker.make(kind.radius);
        caster->cast(casts, fractions.data());
        if (expected.empty())
            expected = fractions;
        compare(name + ": " + maker.name, expected, fractions);
        contestants.push_back({maker.name, maker.is_peer, [&, caster](int) {
                                   return seconds_of(
                                       [&] { caster->cast(casts, fractions.data()); });
                               }});
    }

    std::vector<Entry> times = bench.race(contestants, {0, 7, 1});
    for (Entry &time : times)
        time.value.value() *= 1e6 / double(casts.size());
    bench.add(cast_table, {name, times, speedup(times), at_least(2.5)});
}

void bench_threads(Bench &bench, const std::string &map, const Kind &kind)
{
    std::string name = "cast2d/" + map + "/" + kind.name + "-batch-threads";
    if (!bench.wants(name))
        return;
    Arena arena = Arena::freedoom(map);
    bench_batch_on_threads(bench, name, arena.build_level(bench.options.simd).get(),
                           make_casts(arena, kind, bench.size(50000, 1500)), kind.radius,
                           carom2_level_cast_balls);
}

void bench_building(Bench &bench, const std::string &map)
{
    std::string name = "build2d/" + map;
    if (!bench.wants(name))
        return;
    Arena arena = Arena::freedoom(map);
    std::vector<Contestant> contestants;
    for (const Maker &maker : makers_for(arena, bench.options))
        contestants.push_back(
            {maker.name, maker.is_peer, [make = maker.make](int) {
                 std::unique_ptr<Caster> built; // Destroyed after the clock stops.
                 return seconds_of([&] { built = make(0); });
             }});

    std::vector<Entry> times = bench.race(contestants, {1, 9, 1});
    std::optional<double> ratio = speedup(times);
    bench.add(build_table, {name, times, ratio ? 1 / *ratio : ratio, at_most(2)});
}

} // namespace

void bench_casts_2d(Bench &bench)
{
    const char *maps[] = {"MAP12", "E1M1"};
    for (const char *map : maps)
        for (const Kind &kind : kinds)
            bench_casts(bench, map, kind);
    for (const Kind &kind : kinds)
        bench_threads(bench, maps[0], kind);
    for (const char *map : maps)
        bench_building(bench, map);
}
