// Saving and restoring a world, against stepping it.
#include "snapshots.h"

#include <stdexcept>

namespace
{

const Table snapshot_table = {
    "Snapshots",
    "Carom alone, with the crowds of the step's rows. A rollback restores a world to where it was "
    "8 steps before. A load restores a new world, which must take its memory and build its index. "
    "The ratio is the step over the slower of saving and a rollback.",
    "ms", "Ratio"};

const int rollback_steps = 8;

} // namespace

void race_snapshots(Bench &bench, const std::string &name,
                    const std::function<std::unique_ptr<Restorable>(bool has_crowd)> &make)
{
    std::unique_ptr<Restorable> world = make(true);
    std::vector<char> bytes(16 * world->save(nullptr, 0)); // A pile gains its contacts.
    size_t size = 0;
    uint64_t saved_hash = 0;
    auto save = [&](int) {
        world->step();
        double seconds = seconds_of([&] { size = world->save(bytes.data(), bytes.size()); });
        saved_hash = world->hash();
        return seconds;
    };
    auto restore = [&](Restorable &target) {
        double seconds = seconds_of([&] { target.restore(bytes.data(), size); });
        if (target.hash() != saved_hash)
            throw std::runtime_error(name + ": the restored world is not the one that was saved");
        return seconds;
    };
    auto roll_back = [&](int) {
        for (int k = 0; k < rollback_steps; k++)
            world->step();
        return restore(*world);
    };
    std::vector<Entry> times =
        bench.race({{"Step", false, [&](int) { return seconds_of([&] { world->step(); }); }},
                    {"Save", false, save},
                    {"Rollback", false, roll_back},
                    {"Load", false, [&](int) { return restore(*make(false)); }}},
                   {10, 8, 5});
    times[1].note = figure(double(size) / 1000) + " kB";
    double ratio = *times[0].value / std::max(*times[1].value, *times[2].value);
    bench.add(snapshot_table, {name, times, ratio, at_least(1)});
}
