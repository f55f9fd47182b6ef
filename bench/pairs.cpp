// From a frame's boxes to the full list of overlapping pairs, in 2D and 3D.
#include "pairs.h"

#include "harness.h"
#include "random.h"

#include <map>
#include <stdexcept>

namespace
{

const char pairs_description[] =
    "From a frame's boxes to the full list of overlapping pairs. The speed-up is over the fastest "
    "peer. A contestant is left out where its time at a smaller size shows that it is far from the "
    "fastest, or that adding the boxes would take too long.";
const Table pairs_tables[] = {{"Pairs in 2D", pairs_description, "ms a frame", "Speed-up"},
                              {"Pairs in 3D", pairs_description, "ms a frame", "Speed-up"}};
const Table growth_table = {"Pairs: threads, growth and instruction sets",
                            "The uniform scene. The ratio is the first time over the second.",
                            "ms a frame", "Ratio"};
const Table memory_table = {"Pairs: memory", "The uniform scene, without the list of pairs.",
                            "bytes a box", "Carom"};

const size_t tiny_count = 300;

struct Scene {
    const char *name;
    Layout layout;
    double small_target, target; // At the smallest size (0 for none), and at the others.
};

const Scene scenes[] = {
    {"uniform", Layout::uniform, 6, 10},    {"clustered", Layout::clustered, 4, 8},
    {"mixed", Layout::mixed, 4, 8},         {"floor", Layout::floor, 4, 8},
    {"line-x", Layout::line_x, 3.5, 3.5},   {"line-y", Layout::line_y, 3.5, 3.5},
    {"miniature", Layout::miniature, 2, 2}, {"slabs", Layout::slabs, 2, 2},
    {"few-move", Layout::few_move, 0, 10},
};

struct Size {
    size_t count;
    Schedule schedule;
    double slack; // What takes more than this times the fastest peer's time goes no further.
};

const Size sizes[] = {{1000, {4, 5, 8}, 10},
                      {10000, {3, 4, 5}, 2},
                      {100000, {2, 3, 3}, 1.3},
                      {1000000, {2, 3, 1}, 0}};

// Set-up that takes longer than this grows too fast to be waited for at ten times the size.
double set_up_limit_seconds(size_t count) { return 0.1 + 3e-5 * double(count); }

struct Method {
    std::string name;
    bool is_peer;
    std::function<std::unique_ptr<PairFinder>(const BoxScene &)> make;
    size_t most_boxes = SIZE_MAX; // For one whose set-up takes quadratic time.
    std::string left_out_because = {};
};

carom_broad_def broad_def(const Options &options, carom_broad_method method, uint32_t threads = 1)
{
    carom_broad_def def = carom_broad_def_default();
    def.method = method;
    def.simd = options.simd;
    def.threads.count = threads;
    return def;
}

Method carom_method(const std::string &name, const carom_broad_def &def)
{
    return {name, false, [def](const BoxScene &scene) {
                return scene.all_move ? make_carom_broad(scene, def) : make_carom_set(scene, def);
            }};
}

Method capped_method(const std::string &name, carom_simd cap)
{
    carom_broad_def def = carom_broad_def_default();
    def.simd = cap;
    return carom_method(name, def);
}

std::vector<Method> methods_for(const Options &options, size_t dimensions)
{
    const std::pair<const char *, carom_broad_method> other_carom_methods[] = {
        {"Carom axes", CAROM_BROAD_AXES},
        {"Carom quadtree", CAROM_BROAD_QUADTREE},
        {"Carom brute", CAROM_BROAD_BRUTE},
    };
    std::vector<Method> methods = {carom_method("Carom", broad_def(options, CAROM_BROAD_SWEEP))};
    if (!options.peers)
        return methods;
    methods.insert(methods.end(), {{"Embree", true, make_embree_tree},
                                   {"Bullet sweep", true, make_bullet_sweep, 10000},
                                   {"Bullet tree", true, make_bullet_tree},
                                   {"FCL", true, make_fcl_tree}});
    if (dimensions == 2)
        methods.insert(methods.end(),
                       {{"Chipmunk", true, make_chipmunk_tree}, {"Box2D", true, make_box2d_tree}});
    for (const auto &[name, method] : other_carom_methods)
        methods.push_back(carom_method(name, broad_def(options, method)));
    return methods;
}

// Does not depend on the order of the pairs.
uint64_t digest(PairList list)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < list.count; i++)
        sum += scramble(uint64_t(list.pairs[i].a) << 32 | list.pairs[i].b);
    return sum;
}

// Times a method on a scene, and checks each frame's pairs against the first answer given.
class Referee
{
  public:
    Referee(Layout layout, size_t dimensions, size_t count) : scene(layout, dimensions, count) {}

    Contestant enter(const Method &method)
    {
        std::shared_ptr<PairFinder> finder = method.make(scene);
        // Where few move, a sample is the mean over one group's turn, so that waking counts too.
        int frames = scene.all_move ? 1 : BoxScene::frames_per_group;
        auto run = [this, finder, frames, name = method.name](int sample) {
            double seconds = 0;
            for (int frame = sample * frames; frame < (sample + 1) * frames; frame++)
                seconds += time_frame(name, *finder, frame);
            return seconds / frames;
        };
        return {method.name, method.is_peer, run};
    }

    // Carom's, in the last frame that was timed, without the list of pairs.
    double bytes_a_box() const { return double(bytes) / double(scene.count); }

  private:
    double time_frame(const std::string &name, PairFinder &finder, int frame)
    {
        scene.go_to(frame);
        PairList list = {};
        double seconds = seconds_of([&] { list = finder.find(); });
        if (const auto *carom = dynamic_cast<const CaromFinder *>(&finder))
            bytes = carom->bytes() - list.count * sizeof(carom_pair);
        uint64_t answer = digest(list);
        if (answers.emplace(frame, answer).first->second != answer)
            throw std::runtime_error(name + " and Carom differ in frame " + std::to_string(frame));
        return seconds;
    }

    BoxScene scene;
    std::map<int, uint64_t> answers;
    size_t bytes = 0;
};

// Races the methods that are still in, and marks those that are to go no further.
std::vector<Entry> run_round(const Bench &bench, Layout layout, size_t dimensions, const Size &size,
                             std::vector<Method> &methods)
{
    size_t count = bench.size(size.count, tiny_count);
    Referee referee(layout, dimensions, count);
    std::vector<Entry> entries;
    std::vector<Contestant> contestants;
    std::vector<size_t> racing;
    for (size_t i = 0; i < methods.size(); i++) {
        Method &method = methods[i];
        entries.push_back({method.name, {}, method.left_out_because, method.is_peer});
        if (!method.left_out_because.empty())
            continue;
        racing.push_back(i);
        double set_up = seconds_of([&] { contestants.push_back(referee.enter(method)); });
        if (count >= method.most_boxes || (i > 0 && set_up > set_up_limit_seconds(count)))
            method.left_out_because = "set-up";
    }

    std::vector<Entry> times = bench.race(contestants, size.schedule), going_on;
    for (size_t k = 0; k < racing.size(); k++) {
        entries[racing[k]] = times[k];
        if (methods[racing[k]].left_out_because.empty())
            going_on.push_back(times[k]);
    }
    double limit = size.slack * fastest_peer(going_on).value_or(INFINITY);
    for (size_t i : racing)
        if (i > 0 && entries[i].value > limit)
            methods[i].left_out_because = "slow";
    return entries;
}

std::string row_name(size_t dimensions, const std::string &what, size_t count)
{
    return "pairs" + std::to_string(dimensions) + "d/" + what + "/" + count_name(count);
}

// The smaller sizes are run even if unwanted, since they decide who takes part in the larger.
void bench_scene(Bench &bench, const Scene &scene, size_t dimensions)
{
    auto is_wanted = [&](const Size &size) {
        // In 2D the floor's pairs outgrow its boxes: a million would have 700 million.
        bool has_too_many_pairs =
            scene.layout == Layout::floor && dimensions == 2 && size.count > 100000;
        return !has_too_many_pairs && bench.wants(row_name(dimensions, scene.name, size.count));
    };
    std::vector<Method> methods = methods_for(bench.options, dimensions);
    for (const Size *size = sizes; std::any_of(size, std::end(sizes), is_wanted); size++) {
        if (!bench.options.peers && !is_wanted(*size))
            continue;
        std::vector<Entry> times = run_round(bench, scene.layout, dimensions, *size, methods);
        Row row = {row_name(dimensions, scene.name, size->count), times, speedup(times)};
        if (double target = size == sizes ? scene.small_target : scene.target; target > 0)
            row.target = at_least(target);
        bench.add(pairs_tables[dimensions - 2], row);
    }
}

void bench_threads(Bench &bench, size_t dimensions)
{
    std::string name = row_name(dimensions, "threads", 1000000);
    if (!bench.wants(name))
        return;
    Referee referee(Layout::uniform, dimensions, bench.size(1000000, tiny_count));
    auto times = bench.race(
        {referee.enter(carom_method("A million", broad_def(bench.options, CAROM_BROAD_SWEEP))),
         referee.enter(
             carom_method("A million, 2 threads", broad_def(bench.options, CAROM_BROAD_SWEEP, 2)))},
        {2, 4, 3});
    bench.add(growth_table, {name, times, first_over_second(times), at_least(1.6)});
}

void bench_growth(Bench &bench, size_t dimensions, size_t count, const char *large_name,
                  const char *small_name, Schedule schedule)
{
    std::string name = row_name(dimensions, "growth", count),
                bytes_name = row_name(dimensions, "memory", count);
    if (!bench.wants(name) && !bench.wants(bytes_name))
        return;
    carom_broad_def def = broad_def(bench.options, CAROM_BROAD_SWEEP);
    Referee large(Layout::uniform, dimensions, bench.size(count, 10 * tiny_count));
    Referee small(Layout::uniform, dimensions, bench.size(count / 10, tiny_count));
    auto times = bench.race(
        {large.enter(carom_method(large_name, def)), small.enter(carom_method(small_name, def))},
        schedule);
    bench.add(growth_table, {name, times, first_over_second(times), at_most(15)});
    bench.add(memory_table, {bytes_name, {}, large.bytes_a_box(), at_most(100)});
}

void bench_avx2(Bench &bench, size_t dimensions)
{
    std::string name = row_name(dimensions, "avx2", 100000);
    if (!bench.wants(name) || carom_simd_resolve(CAROM_SIMD_AVX512) != CAROM_SIMD_AVX512)
        return;
    Referee referee(Layout::uniform, dimensions, bench.size(100000, tiny_count));
    auto times = bench.race({referee.enter(capped_method("AVX2", CAROM_SIMD_AVX2)),
                             referee.enter(capped_method("AVX-512", CAROM_SIMD_AVX512))},
                            {2, 6, 4});
    bench.add(growth_table, {name, times, first_over_second(times), at_most(1.35)});
}

// The peers come closest where there are few boxes.
void bench_sse2(Bench &bench, size_t dimensions)
{
    for (const Scene &scene : scenes) {
        std::string name = row_name(dimensions, std::string("sse2/") + scene.name, sizes[0].count);
        if (!bench.wants(name) || carom_simd_resolve(CAROM_SIMD_SSE2) != CAROM_SIMD_SSE2)
            continue;
        std::vector<Method> methods = {capped_method("Carom", CAROM_SIMD_SSE2)};
        for (const Method &method : methods_for(bench.options, dimensions))
            if (method.is_peer)
                methods.push_back(method);
        std::vector<Entry> times = run_round(bench, scene.layout, dimensions, sizes[0], methods);
        bench.add(pairs_tables[dimensions - 2], {name, times, speedup(times), at_least(1)});
    }
}

void bench_memory(Bench &bench, size_t dimensions, size_t count)
{
    std::string name = row_name(dimensions, "memory", count);
    if (!bench.wants(name))
        return;
    BoxScene scene(Layout::uniform, dimensions, bench.size(count, tiny_count));
    auto finder = make_carom_broad(scene, broad_def(bench.options, CAROM_BROAD_SWEEP));
    size_t pair_bytes = finder->find().count * sizeof(carom_pair);
    bench.add(memory_table,
              {name, {}, double(finder->bytes() - pair_bytes) / double(scene.count), at_most(100)});
}

} // namespace

void bench_pairs(Bench &bench)
{
    const size_t dimension_counts[] = {2, 3};
    for (size_t dimensions : dimension_counts)
        for (const Scene &scene : scenes)
            bench_scene(bench, scene, dimensions);
    for (size_t dimensions : dimension_counts) {
        bench_sse2(bench, dimensions);
        bench_avx2(bench, dimensions);
        bench_threads(bench, dimensions);
        bench_memory(bench, dimensions, 100000);
        bench_growth(bench, dimensions, 1000000, "A million", "100,000", {2, 4, 3});
        bench_growth(bench, dimensions, 10000000, "Ten million", "A million", {1, 3, 1});
    }
}
