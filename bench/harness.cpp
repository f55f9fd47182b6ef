#include "harness.h"

#include <fnmatch.h>
#include <stdexcept>

bool Bench::wants(const std::string &row_name) const
{
    auto matches = [&](const std::string &filter) {
        return fnmatch(("*" + filter + "*").c_str(), row_name.c_str(), 0) == 0;
    };
    return options.filters.empty() ||
           std::any_of(options.filters.begin(), options.filters.end(), matches);
}

static double median(std::vector<double> values)
{
    std::sort(values.begin(), values.end());
    return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

std::vector<Entry> Bench::race(const std::vector<Contestant> &contestants, Schedule schedule) const
{
    if (options.tiny)
        schedule = {1, 1, 2};
    for (const Contestant &contestant : contestants)
        for (int frame = 0; frame < schedule.warm_up_frames; frame++)
            contestant.run(frame);

    std::vector<std::vector<double>> seconds(contestants.size());
    for (int turn = 0; turn < schedule.turns; turn++) {
        int first = schedule.warm_up_frames + turn * schedule.frames_per_turn;
        for (size_t i = 0; i < contestants.size(); i++)
            for (int frame = first; frame < first + schedule.frames_per_turn; frame++)
                seconds[i].push_back(contestants[i].run(frame));
    }

    std::vector<Entry> times;
    for (size_t i = 0; i < contestants.size(); i++)
        times.push_back(
            {contestants[i].name, 1e3 * median(seconds[i]), "", contestants[i].is_peer});
    return times;
}

void Bench::add(const Table &table, const Row &row)
{
    if (!wants(row.name))
        return;
    auto home = std::find_if(tables.begin(), tables.end(),
                             [&](const Table &each) { return each.title == table.title; });
    if (home == tables.end()) {
        home = tables.insert(home, table);
        print_heading(live_output, table);
    }
    home->rows.push_back(row);
    print_row(live_output, table, row);
}

std::optional<double> fastest_peer(const std::vector<Entry> &times)
{
    std::optional<double> fastest;
    for (const Entry &time : times)
        if (time.is_peer && time.value && (!fastest || *time.value < *fastest))
            fastest = time.value;
    return fastest;
}

std::optional<double> speedup(const std::vector<Entry> &times)
{
    std::optional<double> peer = fastest_peer(times);
    return peer ? *peer / times[0].value.value() : peer;
}

double first_over_second(const std::vector<Entry> &entries)
{
    return entries[0].value.value() / entries[1].value.value();
}

std::string count_name(size_t count)
{
    return count < 1000000 ? std::to_string(count / 1000) + "k"
                           : std::to_string(count / 1000000) + "m";
}

void check(carom_status status)
{
    if (status != CAROM_OK)
        throw std::runtime_error(carom_status_message(status));
}
