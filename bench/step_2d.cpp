// The 2D step: Carom's continuous one against Chipmunk's discrete one.
#include "step_2d.h"

#include "harness.h"

#include <unordered_set>

namespace
{

const Table step_table = {
    "The 2D step",
    "Circles that fill 20% of the space and move half a radius a step, unless the name gives "
    "another speed. Chipmunk does other work: its step is discrete, so it misses impacts, and "
    "Debian builds it with assertions. Leaks are bodies that ended outside the walls; drift is the "
    "relative change in energy.",
    "ms a step", "Speed-up"};
const Table bullet_table = {
    "One light bullet",
    "A crowd in a box, with and without one body of a millionth of the mass that "
    "starts at 500 radii a step.",
    "ms a step", "Ratio"};
const Table growth_table = {"The 2D step: threads, growth and instruction sets",
                            "Carom alone. The ratio is the first time over the second.",
                            "ms a step", "Ratio"};
const Table memory_table = {"The 2D world's memory", "A crowd in a box, once it has warmed up.",
                            "bytes a body, or allocations in 50 steps", "Carom"};

const size_t tiny_count = 10000; // Fewer would make MAP12's corridors too narrow for the bodies.
const double body_area = M_PI * body_radius * body_radius;
const double fill = 0.2;

// Puts each body somewhere in a lattice cell of its own, so that none overlap.
std::vector<Body> scatter(const Arena &arena, size_t count, double speed, float pitch)
{
    const float gap = 0.01f, play = pitch - 2 * body_radius - gap;
    Level level = arena.build_level(CAROM_SIMD_AUTO);
    Random random(2);
    std::unordered_set<int64_t> taken;
    std::vector<Body> bodies;
    while (bodies.size() < count) {
        carom2_vec point = arena.random_point_in_bounds(random);
        int64_t column = std::lround(point.x / pitch), row = std::lround(point.y / pitch);
        carom2_vec centre = {float(column) * pitch + float(random.centred(play)),
                             float(row) * pitch + float(random.centred(play))};
        if (arena.has_room(level, centre, body_radius + gap) &&
            taken.insert(row * INT32_MAX + column).second)
            bodies.push_back({centre, random_direction(random, speed), 1});
    }
    return bodies;
}

Crowd make_gas(const std::string &place, size_t count, double radii_per_step)
{
    Arena shape = place == "box" ? Arena::box(1, 1) : Arena::freedoom(place);
    Arena arena = shape.scaled_to_area(double(count) * body_area / fill);
    return {arena, scatter(arena, count, speed_of(radii_per_step), 1.3f)};
}

// Takes lattice cells in order, since drawing them at random is slow for millions.
Crowd make_vast_gas(size_t count)
{
    const float pitch = 1.3f, play = 0.29f;
    auto across = size_t(std::sqrt(double(count) * body_area / fill) / pitch);
    Crowd crowd = {Arena::box(float(across) * pitch, float(across) * pitch), {}};
    crowd.bodies.reserve(count);
    Random random(2);
    auto place = [&](size_t cell) {
        return float((double(cell) + 0.5) * pitch + random.centred(play));
    };
    for (size_t cell = 0, cells = across * across; cell < cells; cell++)
        if (random.between(0, double(cells - cell)) < double(count - crowd.bodies.size()))
            crowd.bodies.push_back({{place(cell % across), place(cell / across)},
                                    random_direction(random, speed_of(0.5)),
                                    1});
    return crowd;
}

// Starts already packed, 40 bodies deep, so that it need not be waited for.
Crowd make_packed_pile(size_t count)
{
    const size_t depth = 40, across = count / depth;
    const double pitch = 2.01 * body_radius;
    Crowd crowd = {
        Arena::box(float((double(across) + 0.5) * pitch), 2 * depth), {}, {0, -10}, 0.5f};
    for (size_t row = 0; row < depth; row++)
        for (size_t column = 0; column < across; column++)
            crowd.bodies.push_back({{float((double(column) + (row % 2 ? 1 : 0.5)) * pitch),
                                     float((double(row) * std::sqrt(0.75) + 0.5) * pitch)},
                                    {0, 0},
                                    1});
    return crowd;
}

// Equal numbers of circles, capsules and boxes, turned at random, each as wide as a circle.
Crowd make_mixed(const std::string &place, size_t count)
{
    const carom2_shape shapes[] = {carom2_ball(body_radius), carom2_capsule({0.25f, 0}, 0.25f),
                                   carom2_box({0.4f, 0.3f})};
    const double mean_area = (body_area + (0.25 + M_PI / 16) + 0.48) / 3;
    Arena shape = place == "box" ? Arena::box(1, 1) : Arena::freedoom(place);
    Arena arena = shape.scaled_to_area(double(count) * mean_area / fill);
    Crowd crowd = {arena, scatter(arena, count, speed_of(0.5), 1.2f)};
    Random random(4);
    for (size_t i = 0; i < count; i++) {
        carom2_vec heading = random_direction(random, 1);
        crowd.bodies[i].shape = shapes[i % 3];
        crowd.bodies[i].rotation = {heading.x, heading.y};
    }
    return crowd;
}

// Falls into a heap some 40 bodies deep, under a lid too high to reach.
Crowd make_pile(size_t count)
{
    const float height = 60, width = float(count) / 35;
    return {Arena::box(width, 2 * height),
            scatter(Arena::box(width, height), count, 0, 1.1f),
            {0, -10},
            0.5f};
}

double kinetic_energy(const std::vector<Body> &bodies)
{
    double sum = 0;
    for (const Body &body : bodies)
        sum += body.mass * (std::pow(body.velocity.x, 2) + std::pow(body.velocity.y, 2)) / 2;
    return sum;
}

// Steps copies of crowds side by side, and judges where each ends.
class Race
{
  public:
    void enter(const std::string &name, bool is_peer, const Crowd &crowd,
               std::unique_ptr<Stepper> stepper)
    {
        auto run = [runner = stepper.get()](int) { return seconds_of([&] { runner->step(); }); };
        contestants.push_back({name, is_peer, run});
        runners.push_back({&crowd, std::move(stepper)});
    }

    std::vector<Entry> run(const Bench &bench, Schedule schedule) const
    {
        std::vector<Entry> times = bench.race(contestants, schedule);
        for (size_t i = 0; i < times.size(); i++)
            judge(*runners[i].crowd, runners[i].stepper->bodies(), times[i]);
        return times;
    }

  private:
    static void judge(const Crowd &crowd, const std::vector<Body> &bodies, Entry &entry)
    {
        auto leaks = std::count_if(bodies.begin(), bodies.end(), [&](const Body &body) {
            return !crowd.arena.contains(body.position);
        });
        note_leaks(entry, leaks);
        if (crowd.restitution == 1)
            entry.note +=
                ", drift " + figure(kinetic_energy(bodies) / kinetic_energy(crowd.bodies) - 1);
    }

    struct Runner {
        const Crowd *crowd;
        std::unique_ptr<Stepper> stepper;
    };
    std::vector<Contestant> contestants;
    std::vector<Runner> runners;
};

// Chipmunk's tree fattens each box by six steps of travel and takes long to build, so it is far
// behind the hash in fast or large crowds.
bool suits_tree(const Crowd &crowd)
{
    carom2_vec velocity = crowd.bodies[0].velocity;
    return crowd.bodies.size() <= 100000 && std::hypot(velocity.x, velocity.y) < speed_of(1);
}

std::vector<Entry> race_chipmunk(const Bench &bench, const Crowd &crowd, Schedule schedule,
                                 bool two_threads = false, std::optional<carom_simd> cap = {})
{
    carom_simd simd = cap.value_or(bench.options.simd);
    Race race;
    race.enter("Carom", false, crowd, std::make_unique<CaromStepper>(crowd, simd));
    if (two_threads)
        race.enter("Carom, 2 threads", false, crowd,
                   std::make_unique<CaromStepper>(crowd, simd, 2));
    if (!bench.options.peers)
        return race.run(bench, schedule);

    race.enter("Chipmunk hash", true, crowd, make_chipmunk_stepper(crowd, ChipmunkIndex::hash));
    if (suits_tree(crowd))
        race.enter("Chipmunk tree", true, crowd, make_chipmunk_stepper(crowd, ChipmunkIndex::tree));
    std::vector<Entry> times = race.run(bench, schedule);
    if (!suits_tree(crowd))
        times.push_back({"Chipmunk tree", {}, "slow", true});
    return times;
}

struct Size {
    size_t count;
    Schedule schedule;
    double target, two_thread_target, two_thread_gain; // 0 for no such row.
};

const Size sizes[] = {{10000, {20, 10, 8}, 6, 0, 0},
                      {100000, {6, 4, 3}, 16, 0, 1.6},
                      {1000000, {3, 3, 1}, 24, 38, 1.6}};

void bench_size(Bench &bench, const std::string &place, const Size &size)
{
    std::string name = "step2d/" + place + "/" + count_name(size.count);
    bool two_threads = (size.two_thread_target > 0 && bench.wants(name + "/threads")) ||
                       (size.two_thread_gain > 0 && bench.wants(name + "/gain"));
    if (!bench.wants(name) && !two_threads)
        return;
    Crowd crowd = make_gas(place, bench.size(size.count, tiny_count), 0.5);
    std::vector<Entry> times = race_chipmunk(bench, crowd, size.schedule, two_threads);
    bench.add(step_table, {name, times, speedup(times), at_least(size.target)});
    if (!two_threads)
        return;
    bench.add(growth_table, {name + "/gain",
                             {times[0], times[1]},
                             first_over_second(times),
                             at_least(size.two_thread_gain)});
    times.erase(times.begin());
    if (size.two_thread_target > 0)
        bench.add(step_table,
                  {name + "/threads", times, speedup(times), at_least(size.two_thread_target)});
}

void bench_pile_threads(Bench &bench)
{
    const std::string name = "step2d/pile/100k/gain";
    if (!bench.wants(name))
        return;
    Crowd crowd = make_packed_pile(bench.size(100000, tiny_count));
    Race race;
    race.enter("Carom", false, crowd, std::make_unique<CaromStepper>(crowd, bench.options.simd));
    race.enter("Carom, 2 threads", false, crowd,
               std::make_unique<CaromStepper>(crowd, bench.options.simd, 2));
    std::vector<Entry> times = race.run(bench, {12, 3, 2});
    bench.add(growth_table, {name, times, first_over_second(times), at_least(1)});
}

void bench_growth(Bench &bench)
{
    const std::string name = "step2d/growth/10m", bytes_name = "step2d/memory/bytes/10m";
    if (!bench.wants(name) && !bench.wants(bytes_name))
        return;
    Crowd large = make_vast_gas(bench.size(10000000, tiny_count)),
          small = make_vast_gas(large.bodies.size() / 10);
    auto stepper = std::make_unique<CaromStepper>(large, bench.options.simd);
    const CaromStepper &measured = *stepper;
    Race race;
    race.enter("Ten million", false, large, std::move(stepper));
    race.enter("A million", false, small,
               std::make_unique<CaromStepper>(small, bench.options.simd));
    std::vector<Entry> times = race.run(bench, {1, 3, 1});
    bench.add(growth_table, {name, times, first_over_second(times), at_most(15)});
    bench.add(
        memory_table,
        {bytes_name, {}, double(measured.bytes()) / double(large.bodies.size()), at_most(400)});
}

void bench_instruction_sets(Bench &bench)
{
    const std::string wide_name = "step2d/avx2/100k", narrow_name = "step2d/sse2/10k";
    if (bench.wants(wide_name) && carom_simd_resolve(CAROM_SIMD_AVX512) == CAROM_SIMD_AVX512) {
        Crowd crowd = make_gas("box", bench.size(100000, tiny_count), 0.5);
        Race race;
        race.enter("AVX2", false, crowd, std::make_unique<CaromStepper>(crowd, CAROM_SIMD_AVX2));
        race.enter("AVX-512", false, crowd,
                   std::make_unique<CaromStepper>(crowd, CAROM_SIMD_AVX512));
        std::vector<Entry> times = race.run(bench, {6, 6, 3});
        bench.add(growth_table, {wide_name, times, first_over_second(times), at_most(1.35)});
    }
    if (bench.wants(narrow_name) && carom_simd_resolve(CAROM_SIMD_SSE2) == CAROM_SIMD_SSE2) {
        auto times =
            race_chipmunk(bench, make_gas("box", 10000, 0.5), {10, 4, 5}, false, CAROM_SIMD_SSE2);
        bench.add(step_table, {narrow_name, times, speedup(times), at_least(1)});
    }
}

void bench_speed(Bench &bench, const std::string &place, int radii_per_step)
{
    std::string name = "step2d/" + place + "/speed" + std::to_string(radii_per_step) + "/10k";
    if (!bench.wants(name))
        return;
    auto times = race_chipmunk(bench, make_gas(place, 10000, radii_per_step), {1, 2, 2});
    bench.add(step_table, {name, times, speedup(times)});
}

void bench_mixed(Bench &bench, const std::string &place)
{
    std::string name = "step2d/" + place + "/mixed/10k";
    if (!bench.wants(name))
        return;
    auto times = race_chipmunk(bench, make_mixed(place, 10000), sizes[0].schedule);
    bench.add(step_table, {name, times, speedup(times), at_least(3)});
}

void bench_pile(Bench &bench)
{
    const std::string name = "step2d/pile/10k";
    if (!bench.wants(name))
        return;
    const int steps_to_land = 240;
    auto times = race_chipmunk(bench, make_pile(10000), {steps_to_land, 6, 5});
    bench.add(step_table, {name, times, speedup(times), at_least(1)});
}

void bench_bullet(Bench &bench)
{
    const std::string name = "step2d/bullet/100k";
    if (!bench.wants(name))
        return;
    Crowd calm = make_gas("box", bench.size(100000, tiny_count), 0.5), shot = calm;
    Random random(3);
    shot.bodies[0].velocity = random_direction(random, speed_of(500));
    shot.bodies[0].mass = 1e-6f;

    Race race;
    race.enter("With the bullet", false, shot,
               std::make_unique<CaromStepper>(shot, bench.options.simd));
    race.enter("Without it", false, calm, std::make_unique<CaromStepper>(calm, bench.options.simd));
    std::vector<Entry> times = race.run(bench, {10, 10, 3});
    bench.add(bullet_table, {name, times, first_over_second(times), at_most(1.2)});
}

void bench_memory(Bench &bench)
{
    const std::string bytes_name = "step2d/memory/bytes/100k",
                      allocations_name = "step2d/memory/allocations/100k";
    if (!bench.wants(bytes_name) && !bench.wants(allocations_name))
        return;
    size_t count = bench.size(100000, tiny_count);
    size_t counted = 0;
    CaromStepper stepper(make_gas("box", count, 0.5), bench.options.simd, 1, &counted);
    auto allocations_in = [&](int steps) {
        counted = 0;
        for (int i = 0; i < steps; i++)
            stepper.step();
        return double(counted);
    };
    allocations_in(50);
    double allocations = allocations_in(50), bytes = double(stepper.bytes()) / double(count);
    bench.add(memory_table, {bytes_name, {}, bytes, at_most(400)});
    bench.add(memory_table, {allocations_name, {}, allocations, at_most(0)});
}

void bench_snapshots(Bench &bench, const std::string &name, Crowd (*make_crowd)(size_t count))
{
    if (!bench.wants(name))
        return;
    Crowd crowd = make_crowd(bench.size(10000, 1000)), nobody = {crowd.arena, {}};
    race_snapshots(bench, name, [&](bool has_crowd) {
        return std::make_unique<CaromStepper>(has_crowd ? crowd : nobody, bench.options.simd);
    });
}

} // namespace

void bench_step_2d(Bench &bench)
{
    for (const char *place : {"box", "MAP12"}) {
        for (const Size &size : sizes)
            bench_size(bench, place, size);
        for (int radii_per_step : {5, 50})
            bench_speed(bench, place, radii_per_step);
        bench_mixed(bench, place);
    }
    bench_pile(bench);
    bench_bullet(bench);
    bench_pile_threads(bench);
    bench_instruction_sets(bench);
    bench_growth(bench);
    bench_memory(bench);
    bench_snapshots(bench, "snapshot2d/box/10k",
                    [](size_t count) { return make_gas("box", count, 0.5); });
    bench_snapshots(bench, "snapshot2d/box/mixed/10k",
                    [](size_t count) { return make_mixed("box", count); });
    bench_snapshots(bench, "snapshot2d/pile/10k", make_packed_pile);
}
