// What every family of workloads shares: the options, and a fair way to time contestants.
#pragma once

#include "report.h"

#include <algorithm>
#include <carom/base.h>
#include <chrono>
#include <functional>

struct Options {
    std::vector<std::string> filters;
    std::string mesh = "../shared/samples/levels/dungeon.obj";
    std::string chart_folder; // Empty for no charts.
    bool tiny = false;
    bool peers = true;
    carom_simd simd = CAROM_SIMD_AUTO;
};

struct Contestant {
    std::string name;
    bool is_peer;
    // Does the work for the frame of that number, and returns the seconds that count.
    std::function<double(int frame)> run;
};

// Contestants take turns, so that a change in the machine's speed falls on all alike. A turn of
// several frames lets each work from a warm cache.
struct Schedule {
    int warm_up_frames, turns, frames_per_turn;
};

class Bench
{
  public:
    // Rows are printed to `live` as they arrive.
    Bench(Options chosen, std::FILE *live) : options(std::move(chosen)), live_output(live) {}

    bool wants(const std::string &row_name) const;

    // `count`, unless the run is tiny.
    size_t size(size_t count, size_t tiny) const
    {
        return options.tiny ? std::min(count, tiny) : count;
    }

    // Each contestant's median time for a frame, in milliseconds.
    std::vector<Entry> race(const std::vector<Contestant> &contestants, Schedule schedule) const;

    void add(const Table &table, const Row &row);

    const Options options;
    std::vector<Table> tables;

  private:
    std::FILE *live_output;
};

template <class Work> double seconds_of(Work &&work)
{
    auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// The least time of any peer, if one ran.
std::optional<double> fastest_peer(const std::vector<Entry> &times);

// The fastest peer's time over the first entry's.
std::optional<double> speedup(const std::vector<Entry> &times);

// The first entry's value over the second's.
double first_over_second(const std::vector<Entry> &entries);

// "1k", "100k" or "1m".
std::string count_name(size_t count);

// Throws unless the status is CAROM_OK.
void check(carom_status status);

// The families of workloads.
void bench_step_2d(Bench &bench);
void bench_step_3d(Bench &bench);
void bench_cliffs(Bench &bench);
void bench_casts_2d(Bench &bench);
void bench_casts_3d(Bench &bench);
void bench_walk(Bench &bench);
void bench_pairs(Bench &bench);
