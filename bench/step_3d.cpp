// The 3D step: Carom's continuous one against Bullet's discrete one.
#include "step_3d.h"

#include "harness.h"

#include <set>

namespace
{

const Table step_table = {
    "The 3D step",
    "Spheres that fill 10% of a closed cave of 5,000 triangles and move half a radius a step, "
    "unless the name gives another speed. Bullet's step is discrete, so it misses impacts. Leaks "
    "are bodies that ended outside the cave; drift is the relative change in energy.",
    "ms a step", "Speed-up"};

const double fill = 0.1, sphere_volume = 4 * M_PI / 3 * std::pow(body_radius, 3);

// Twice the area of a triangle's shadow on the ground, with a sign.
double shadow(carom3_vec a, carom3_vec b, carom3_vec c)
{
    return (double(b.x) - a.x) * (double(c.z) - a.z) - (double(b.z) - a.z) * (double(c.x) - a.x);
}

// Counts the triangles overhead. It judges leaks, so it owes nothing to any contestant.
bool contains(const Mesh &mesh, carom3_vec point)
{
    bool inside = false;
    for (size_t k = 0; k < mesh.indices.size(); k += 3) {
        const uint32_t *corners = &mesh.indices[k];
        carom3_vec a = mesh.vertices[corners[0]], b = mesh.vertices[corners[1]],
                   c = mesh.vertices[corners[2]];
        if ((a.x > point.x) == (b.x > point.x) && (a.x > point.x) == (c.x > point.x))
            continue;
        double u = shadow(point, b, c), v = shadow(point, c, a), w = shadow(point, a, b);
        if ((u > 0) == (v > 0) && (v > 0) == (w > 0))
            inside ^= (u * a.y + v * b.y + w * c.y) / (u + v + w) > point.y;
    }
    return inside;
}

Mesh scaled_to_volume(Mesh mesh, double wanted)
{
    double volume = 0;
    for (size_t k = 0; k < mesh.indices.size(); k += 3) {
        auto corner = [&](size_t i) { return mesh.vertices[mesh.indices[k + i]]; };
        volume +=
            shadow(corner(0), corner(1), corner(2)) * (corner(0).y + corner(1).y + corner(2).y) / 6;
    }
    for (carom3_vec &vertex : mesh.vertices)
        vertex = step_from({0, 0, 0}, vertex, std::cbrt(wanted / std::abs(volume)));
    return mesh;
}

// Puts each sphere somewhere in a lattice cell of its own, so that none overlap.
Swarm make_swarm(size_t count, double radii_per_step)
{
    Swarm swarm = {scaled_to_volume(Mesh::cave(5200), double(count) * sphere_volume / fill), {}};
    MeshLevel level = swarm.mesh.build_level(CAROM_SIMD_AUTO);
    carom3_bounds box;
    check(carom3_level_get_bounds(level.get(), &box));
    const double pitch = 1.3, gap = 0.01;
    Random random(2);
    std::set<std::vector<long>> taken;
    while (swarm.spheres.size() < count) {
        std::vector<long> cell;
        auto pick = [&](float low, float high) {
            cell.push_back(std::lround(random.between(low, high) / pitch));
            return float(double(cell.back()) * pitch +
                         random.centred(pitch - 2 * body_radius - gap));
        };
        carom3_vec centre = {pick(box.min.x, box.max.x), pick(box.min.y, box.max.y),
                             pick(box.min.z, box.max.z)};
        carom3_hit hit;
        check(carom3_level_cast_ball(level.get(), centre, {0, 0, 0}, float(body_radius + gap),
                                     nullptr, &hit));
        if (hit.found || !contains(swarm.mesh, centre) || !taken.insert(cell).second)
            continue;
        carom3_vec way = {float(random.normal(1)), float(random.normal(1)),
                          float(random.normal(1))};
        swarm.spheres.push_back(
            {centre, step_from({0, 0, 0}, way, speed_of(radii_per_step) / length_of(way))});
    }
    return swarm;
}

double energy_of(const std::vector<Sphere> &spheres)
{
    double sum = 0;
    for (const Sphere &sphere : spheres)
        sum += std::pow(length_of(sphere.velocity), 2);
    return sum;
}

void bench_swarm(Bench &bench, const std::string &name, double radii_per_step, Schedule schedule,
                 std::optional<Target> target)
{
    if (!bench.wants(name))
        return;
    Swarm swarm = make_swarm(bench.size(10000, 2000), radii_per_step);
    std::vector<std::unique_ptr<SwarmStepper>> steppers;
    std::vector<Contestant> contestants;
    auto enter = [&](const char *contestant, bool is_peer, std::unique_ptr<SwarmStepper> stepper) {
        auto run = [runner = stepper.get()](int) { return seconds_of([&] { runner->step(); }); };
        contestants.push_back({contestant, is_peer, run});
        steppers.push_back(std::move(stepper));
    };
    enter("Carom", false, make_carom_swarm(swarm, bench.options.simd));
    if (bench.options.peers)
        enter("Bullet", true, make_bullet_swarm(swarm));

    std::vector<Entry> times = bench.race(contestants, schedule);
    for (size_t i = 0; i < times.size(); i++) {
        std::vector<Sphere> spheres = steppers[i]->spheres();
        note_leaks(times[i], std::count_if(spheres.begin(), spheres.end(), [&](const Sphere &each) {
                       return !contains(swarm.mesh, each.position);
                   }));
        times[i].note += ", drift " + figure(energy_of(spheres) / energy_of(swarm.spheres) - 1);
    }
    bench.add(step_table, {name, times, speedup(times), target});
}

void bench_snapshots(Bench &bench, const std::string &name)
{
    if (!bench.wants(name))
        return;
    Swarm swarm = make_swarm(bench.size(10000, 2000), 0.5), nobody = {swarm.mesh, {}};
    race_snapshots(bench, name, [&](bool has_crowd) {
        return make_restorable_swarm(has_crowd ? swarm : nobody, bench.options.simd);
    });
}

} // namespace

void bench_step_3d(Bench &bench)
{
    bench_snapshots(bench, "snapshot3d/cave/10k");
    bench_swarm(bench, "step3d/cave/10k", 0.5, {15, 6, 5}, at_least(16));
    bench_swarm(bench, "step3d/cave/speed5/10k", 5, {1, 2, 2}, {});
    bench_swarm(bench, "step3d/cave/speed50/10k", 50, {1, 2, 2}, {});
}
