// A batch of casts on one thread and on two, in either dimension.
#pragma once

#include "harness.h"

#include <stdexcept>

// `cast_balls` is the dimension's own function of that name.
template <class Level, class Vec, class Hit, class Cast>
void bench_batch_on_threads(Bench &bench, const std::string &name, const Level *level,
                            const std::vector<Cast> &casts, float radius,
                            carom_status cast_balls(const Level *, const Vec *, const Vec *,
                                                    const float *, size_t, const carom_filter *,
                                                    const carom_threads *, Hit *))
{
    static const Table table = {"Casts on threads",
                                "All of a row's casts in one call, on the built-in pool. The time "
                                "includes starting the pool.",
                                "ns a cast", "Speed-up"};
    std::vector<Vec> starts, moves;
    for (const Cast &cast : casts) {
        starts.push_back(cast.start);
        moves.push_back(cast.move);
    }
    const std::vector<float> radii(casts.size(), radius);
    auto on_threads = [&](uint32_t count, std::vector<Hit> &hits) {
        return [&, count](int) {
            carom_threads threads = {};
            threads.count = count;
            return seconds_of([&] {
                check(cast_balls(level, starts.data(), moves.data(), radii.data(), casts.size(),
                                 nullptr, &threads, hits.data()));
            });
        };
    };

    std::vector<Hit> alone(casts.size()), shared(casts.size());
    std::vector<Entry> times = bench.race(
        {{"1 thread", false, on_threads(1, alone)}, {"2 threads", false, on_threads(2, shared)}},
        {1, 5, 3});
    for (size_t i = 0; i < casts.size(); i++)
        if (alone[i].fraction != shared[i].fraction || alone[i].surface != shared[i].surface)
            throw std::runtime_error(name + ": threads changed an answer");
    for (Entry &time : times)
        time.value.value() *= 1e6 / double(casts.size());
    bench.add(table, {name, times, first_over_second(times), at_least(1.6)});
}
