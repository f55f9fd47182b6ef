// Scenes that slow collision libraries down, each against a plain scene of the same size.
#include "harness.h"
#include "scene_2d.h"

namespace
{

const Table sleep_table = {"Sleeping",
                           "A settled pile with friction, and a copy that may not sleep.",
                           "ms a step", "Speed-up"};
const Table cliff_table = {
    "Hard scenes",
    "Each is set against a plain scene of as many bodies, which bench/README.md describes. Times "
    "are means, so that rare slow steps count.",
    "ms a step", "Ratio"};
const Table small_table = {"A small world", "The 2D step's crowd in a box, where fixed costs rule.",
                           "ms for 1,000 steps", "Speed-up"};

const size_t tiny_count = 1000;
const double body_area = M_PI * body_radius * body_radius, fill = 0.2;
const carom2_vec gravity = {0, -10};

carom_world_def world_def(const Bench &bench)
{
    carom_world_def def = carom_world_def_default();
    def.simd = bench.options.simd;
    return def;
}

carom2_body_def circle(carom2_vec position, carom2_vec velocity, double radius = body_radius)
{
    carom2_body_def def = carom2_body_def_default();
    def.position = position;
    def.velocity = velocity;
    def.shape.radius = float(radius);
    return def;
}

Scene box_for(const Bench &bench, size_t count, double extra_area = 0)
{
    auto side = float(std::sqrt(double(count) * body_area / fill + extra_area));
    return {Arena::box(side, side), world_def(bench)};
}

carom2_vec middle_of(const Scene &scene)
{
    return {scene.arena.bounds.max.x / 2, scene.arena.bounds.max.y / 2};
}

void fill_with_gas(Scene &scene, size_t count, double radii_per_step = 0.5)
{
    Random random(1);
    while (scene.ids.size() < count)
        scene.scatter(circle({}, random_direction(random, speed_of(radii_per_step))), random);
}

Scene make_gas(const Bench &bench, size_t count, double radii_per_step = 0.5)
{
    Scene scene = box_for(bench, count);
    fill_with_gas(scene, count, radii_per_step);
    return scene;
}

// Circles of uneven sizes, laid in 20 staggered rows so that they have not far to fall.
Scene make_pile(const Bench &bench, size_t count)
{
    const size_t columns = count / 20;
    Scene scene(Arena::box(float(columns) + 0.6f, 40), world_def(bench), gravity);
    Random random(2);
    for (size_t i = 0; i < count; i++) {
        size_t row = i / columns;
        carom2_vec place = {float(i % columns) + (row % 2 ? 1.05f : 0.55f),
                            0.51f + 0.87f * float(row)};
        carom2_body_def def = circle(place, {0, 0}, random.between(0.48, body_radius));
        def.restitution = 0.2f;
        def.friction = 0.5f;
        scene.add(def);
    }
    return scene;
}

// A scene, and what its owner does before each step, which is timed too.
struct Trial {
    std::string name;
    Scene &scene;
    std::function<void()> prepare = [] {};
    double seconds = 0, worst = 0;
    uint64_t impacts = 0, limited = 0;

    void step()
    {
        double time = seconds_of([&] {
            prepare();
            scene.step();
        });
        const carom_world_stats &stats = scene.stats();
        seconds += time;
        worst = std::max(worst, time);
        impacts += stats.impacts;
        limited += stats.exhausted_bodies + stats.crowded_bodies > 0;
    }

    Entry result(size_t steps) const
    {
        Entry entry = {name, 1e3 * seconds / double(steps)};
        note_leaks(entry, scene.leaks());
        entry.note += ", worst " + figure(1e3 * worst) + ", " + std::to_string(impacts / steps) +
                      " impacts a step";
        if (limited > 0)
            entry.note += ", at a limit in " + std::to_string(limited) + " steps";
        return entry;
    }
};

// The two take turns. A step of no duration first lets each sort its bodies, without moving them.
std::vector<Entry> compare(const Bench &bench, Trial first, Trial second, size_t steps)
{
    const size_t steps_per_turn = 5;
    steps = bench.size(steps, steps_per_turn);
    for (Trial *trial : {&first, &second})
        check(carom2_world_step(trial->scene.world(), 0));
    for (size_t done = 0; done < steps; done += steps_per_turn)
        for (Trial *trial : {&first, &second})
            for (size_t k = 0; k < steps_per_turn; k++)
                trial->step();
    return {first.result(steps), second.result(steps)};
}

std::vector<Entry> against_gas(const Bench &bench, Trial hard, size_t steps = 30,
                               double radii_per_step = 0.5)
{
    Scene plain = make_gas(bench, hard.scene.ids.size(), radii_per_step);
    return compare(bench, std::move(hard), {"Plain", plain}, steps);
}

// As many in each octave, and as much area in all as the plain scene's. The largest go in first.
std::vector<Entry> spread_radii(const Bench &bench, size_t count)
{
    const double spread = 1000, largest = body_radius * std::sqrt(2 * std::log(spread));
    Scene scene = box_for(bench, count);
    Random random(3);
    for (size_t i = 0; i < count; i++)
        scene.scatter(circle({}, random_direction(random, speed_of(0.5)),
                             largest * std::pow(spread, -double(i) / double(count))),
                      random);
    return against_gas(bench, {"Hard", scene});
}

std::vector<Entry> one_huge(const Bench &bench, size_t count)
{
    const double radius = body_radius * std::sqrt(double(count));
    Scene scene = box_for(bench, count, M_PI * radius * radius);
    carom2_body_def huge = circle(middle_of(scene), {float(speed_of(0.5)), 0}, radius);
    huge.mass = float(count);
    scene.add(huge);
    fill_with_gas(scene, count);
    return against_gas(bench, {"Hard", scene});
}

std::vector<Entry> one_inelastic(const Bench &bench, size_t count)
{
    Scene scene = box_for(bench, count);
    carom2_body_def clay = circle(middle_of(scene), {0, 0});
    clay.restitution = 0;
    scene.add(clay);
    fill_with_gas(scene, count);
    return against_gas(bench, {"Hard", scene});
}

// The bullet soon hands its energy to the crowd, so the plain scene starts with as much.
std::vector<Entry> heavy_bullet(const Bench &bench, size_t count)
{
    const double mass = 100, radii_per_step = 100;
    Scene scene = box_for(bench, count);
    Random random(4);
    carom2_body_def bullet =
        circle(middle_of(scene), random_direction(random, speed_of(radii_per_step)));
    bullet.mass = float(mass);
    scene.add(bullet);
    fill_with_gas(scene, count);
    double shared = std::hypot(0.5, radii_per_step * std::sqrt(mass / double(count)));
    return against_gas(bench, {"Hard", scene}, 15, shared);
}

// New bodies take the places of the old ones, and so overlap nothing.
std::vector<Entry> churn(const Bench &bench, size_t count)
{
    Scene scene = make_gas(bench, count);
    Random random(5);
    std::vector<carom2_vec> places(count / 10), velocities(places.size());
    std::vector<carom2_body_def> defs(places.size(), circle({}, {}));
    for (carom2_body_def &def : defs)
        def.velocity = random_direction(random, speed_of(0.5));
    auto replace_a_tenth = [&] {
        carom_body *ids = scene.ids.data();
        for (size_t i = 0; i < places.size(); i++)
            std::swap(ids[i], ids[size_t(random.between(double(i), double(count)))]);
        check(carom2_world_get_positions(scene.world(), ids, places.size(), places.data()));
        for (size_t i = 0; i < places.size(); i++) {
            check(carom2_world_remove_body(scene.world(), ids[i]));
            defs[i].position = places[i];
        }
        check(carom2_world_add_bodies(scene.world(), defs.data(), defs.size(), ids));
    };
    return against_gas(bench, {"Hard", scene, replace_a_tenth});
}

template <uint32_t group> std::vector<Entry> one_point(const Bench &bench, size_t count)
{
    Scene scene = box_for(bench, count);
    Random random(6);
    while (scene.ids.size() < count) {
        carom2_body_def def = circle(middle_of(scene), random_direction(random, speed_of(0.5)));
        def.group = group;
        scene.add(def);
    }
    return against_gas(bench, {"Hard", scene}, 60);
}

// A piston drives the crowd into a corner of 30 degrees, until it has 80% of the room that it
// needs.
std::vector<Entry> wedge(const Bench &bench, size_t count, float restitution, uint32_t budget)
{
    const size_t steps = 120;
    const double slope = std::tan(M_PI / 12), area = double(count) * body_area;
    const auto length = float(std::sqrt(area / 0.4 / slope)), half = float(length * slope);
    const auto last_length = float(std::sqrt(0.8 * area / 0.9 / slope));
    carom_world_def settings = world_def(bench);
    settings.impact_budget = budget;
    Scene scene(Arena::polygon({{0, -half}, {length, 0}, {0, half}}), settings);
    Random random(7);
    while (scene.ids.size() < count) {
        carom2_body_def def = circle({}, random_direction(random, speed_of(0.5)));
        def.restitution = restitution;
        scene.scatter(def, random);
    }
    carom2_body_def piston = circle({-1, 0}, {(length - last_length) / step_duration / steps, 0});
    piston.kind = CAROM_BODY_KINEMATIC;
    piston.shape = carom2_box({1, half});
    scene.add(piston);

    Scene pile = make_pile(bench, count);
    check(carom2_world_allow_sleep(pile.world(), false));
    return compare(bench, {"Hard", scene}, {"Plain", pile}, steps);
}

// Every other body stands still: as a kinematic one, or in the plain scene as a static one.
Scene make_posts(const Bench &bench, size_t count, carom_body_kind kind)
{
    Scene scene = box_for(bench, count);
    Random random(8);
    carom2_body_def post = circle({}, {});
    post.kind = kind;
    while (scene.ids.size() < count / 2)
        scene.scatter(post, random);
    fill_with_gas(scene, count);
    return scene;
}

std::vector<Entry> idle_kinematics(const Bench &bench, size_t count)
{
    Scene idle = make_posts(bench, count, CAROM_BODY_KINEMATIC);
    Scene fixed = make_posts(bench, count, CAROM_BODY_STATIC);
    return compare(bench, {"Hard", idle}, {"Plain", fixed}, 30);
}

struct Cliff {
    const char *name;
    size_t count;
    std::vector<Entry> (*measure)(const Bench &, size_t count);
};

const uint32_t usual_budget = carom_world_def_default().impact_budget;

const Cliff cliffs[] = {
    {"cliffs/radii/100k", 100000, spread_radii},
    {"cliffs/huge/100k", 100000, one_huge},
    {"cliffs/inelastic/100k", 100000, one_inelastic},
    {"cliffs/heavy/100k", 100000, heavy_bullet},
    {"cliffs/churn/100k", 100000, churn},
    {"cliffs/point/5k", 5000, one_point<0>},
    {"cliffs/point/group/5k", 5000, one_point<1>},
    {"cliffs/wedge/2k", 2000,
     [](auto &bench, size_t n) { return wedge(bench, n, 0.5f, usual_budget); }},
    {"cliffs/wedge/elastic/300", 300,
     [](auto &bench, size_t n) { return wedge(bench, n, 1, usual_budget); }},
    {"cliffs/wedge/budget64/300", 300,
     [](auto &bench, size_t n) { return wedge(bench, n, 1, 64); }},
    {"cliffs/kinematic/20k", 20000, idle_kinematics},
};

void bench_sleep(Bench &bench)
{
    const std::string name = "sleep/pile/100k", visited_name = "sleep/visited/100k";
    if (!bench.wants(name) && !bench.wants(visited_name))
        return;
    Scene settled = make_pile(bench, bench.size(100000, tiny_count));
    for (int k = 0; k < 300 && settled.stats().sleeping_bodies < settled.ids.size(); k++)
        settled.step();
    Scene awake = settled;
    check(carom2_world_allow_sleep(awake.world(), false));
    awake.step();
    auto add_row = [&](const std::string &row_name) {
        std::vector<Entry> times = compare(bench, {"Settled", settled}, {"Awake", awake}, 5);
        times[0].note += ", " + std::to_string(settled.stats().sleeping_bodies) + " asleep";
        bench.add(sleep_table, {row_name, times, 1 / first_over_second(times), at_least(10)});
    };
    add_row(name);

    carom2_body_def visitor = circle({1, 30}, {float(speed_of(0.5)), 0});
    visitor.gravity_scale = 0;
    settled.add(visitor);
    add_row(visited_name);
}

template <class World> std::function<double(int)> thousand_steps_of(World &world)
{
    return [&world](int) {
        return seconds_of([&] {
            for (int k = 0; k < 1000; k++)
                world.step();
        });
    };
}

void bench_small(Bench &bench)
{
    const std::string name = "cliffs/small/100";
    if (!bench.wants(name))
        return;
    Scene scene = make_gas(bench, 100);
    Crowd crowd = {scene.arena, {}};
    for (size_t i = 0; i < scene.ids.size(); i++)
        crowd.bodies.push_back({scene.body(i).position, scene.body(i).velocity, 1});
    auto tree = make_chipmunk_stepper(crowd, ChipmunkIndex::tree);
    auto hash = make_chipmunk_stepper(crowd, ChipmunkIndex::hash);
    std::vector<Contestant> contestants = {{"Carom", false, thousand_steps_of(scene)}};
    if (bench.options.peers)
        contestants.insert(contestants.end(), {{"Chipmunk hash", true, thousand_steps_of(*hash)},
                                               {"Chipmunk tree", true, thousand_steps_of(*tree)}});
    std::vector<Entry> times = bench.race(contestants, {1, 9, 1});
    note_leaks(times[0], scene.leaks());
    bench.add(small_table, {name, times, speedup(times)});
}

} // namespace

void bench_cliffs(Bench &bench)
{
    bench_sleep(bench);
    for (const Cliff &cliff : cliffs) {
        if (!bench.wants(cliff.name))
            continue;
        std::vector<Entry> times = cliff.measure(bench, bench.size(cliff.count, tiny_count));
        bench.add(cliff_table, {cliff.name, times, first_over_second(times)});
    }
    bench_small(bench);
}
