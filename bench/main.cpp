// The benchmark's command line.
#include "charts.h"
#include "harness.h"

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <getopt.h>
#include <stdexcept>
#include <thread>
#include <unistd.h>

namespace
{

const char usage[] =
    "Usage: scripts/bench [OPTION]... [FILTER]...\n"
    "Times Carom beside its peers, in the rows whose names contain a FILTER, or in all.\n"
    "A filter may hold shell wildcards: step2d/box/10k, cast2d, 'pairs3d/*/100k'.\n"
    "\n"
    "  --charts DIR draw speed-ups.png and growth.png in that folder\n"
    "  --json       print the results for programs\n"
    "  --markdown   print the results as tables for the documentation\n"
    "  --mesh FILE  the level for 3D casts; its rows are left out if there is no such file\n"
    "  --no-peers   time Carom alone, as when profiling\n"
    "  --tiny       shrink every workload, to check that the benchmark works\n"
    "\n"
    "CAROM_SIMD=scalar|sse2|avx2|avx512|neon|auto caps Carom's instruction set.\n";

using Printer = void (*)(std::FILE *, const Report &);

[[noreturn]] void refuse_usage()
{
    std::fputs(usage, stderr);
    std::exit(2);
}

carom_simd simd_from_environment()
{
    const char *wanted = std::getenv("CAROM_SIMD");
    if (!wanted || !*wanted)
        return CAROM_SIMD_AUTO;
    for (int simd = 0; const char *name = carom_simd_name(carom_simd(simd)); simd++)
        if (std::strcmp(name, wanted) == 0)
            return carom_simd(simd);
    std::fprintf(stderr, "bench: CAROM_SIMD names no instruction set: %s\n", wanted);
    refuse_usage();
}

Options parse(int argc, char **argv, Printer &printer)
{
    const option known[] = {
        {"json", no_argument, nullptr, 'j'},       {"markdown", no_argument, nullptr, 'm'},
        {"no-peers", no_argument, nullptr, 'n'},   {"tiny", no_argument, nullptr, 't'},
        {"mesh", required_argument, nullptr, 'l'}, {"charts", required_argument, nullptr, 'c'},
        {"help", no_argument, nullptr, 'h'},       {}};
    Options options;
    for (int letter; (letter = getopt_long(argc, argv, "h", known, nullptr)) != -1;) {
        switch (letter) {
        case 'j':
            printer = print_json;
            break;
        case 'm':
            printer = print_markdown;
            break;
        case 'l':
            options.mesh = optarg;
            break;
        case 'c':
            options.chart_folder = optarg;
            break;
        case 'n':
            options.peers = false;
            break;
        case 't':
            options.tiny = true;
            break;
        case 'h':
            std::fputs(usage, stdout);
            std::exit(0);
        default:
            refuse_usage();
        }
    }
    options.filters.assign(argv + optind, argv + argc);
    options.simd = simd_from_environment();
    return options;
}

std::string processor_name()
{
    std::ifstream description("/proc/cpuinfo");
    for (std::string line; std::getline(description, line);)
        if (line.rfind("model name", 0) == 0)
            return line.substr(line.find(':') + 2);
    return "an unnamed processor";
}

std::string conditions(const Options &options)
{
    return std::string("Carom ") + carom_version() + " with " +
           carom_simd_name(carom_simd_resolve(options.simd)) + ", built by " COMPILER ", on " +
           processor_name() + " with " + std::to_string(std::thread::hardware_concurrency()) +
           " hardware threads." + (options.tiny ? " A tiny run: the figures mean nothing." : "");
}

// Debian's Chipmunk prints a greeting, which must not end up among the results.
std::FILE *take_standard_output()
{
    std::FILE *out = fdopen(dup(STDOUT_FILENO), "w");
    if (!out || !std::freopen("/dev/null", "w", stdout))
        throw std::runtime_error("standard output cannot be written");
    return out;
}

void run(const Options &options, Printer printer)
{
    std::FILE *out = take_standard_output();
    std::FILE *live = printer ? stderr : out;
    std::fprintf(live, "%s\n", conditions(options).c_str());

    Bench bench(options, live);
    bench_step_2d(bench);
    bench_step_3d(bench);
    bench_cliffs(bench);
    bench_casts_2d(bench);
    bench_casts_3d(bench);
    bench_walk(bench);
    bench_pairs(bench);

    if (bench.tables.empty())
        throw std::runtime_error("no row's name contains a filter; --tiny shows every name");
    const Report report = {conditions(options), bench.tables};
    if (printer)
        printer(out, report);
    if (std::fclose(out) != 0)
        throw std::runtime_error("the results cannot be written");
    if (!options.chart_folder.empty())
        draw_charts(options.chart_folder, report);
}

} // namespace

int main(int argc, char **argv)
{
    try {
        Printer printer = nullptr;
        Options options = parse(argc, argv, printer);
        run(options, printer);
        return 0;
    } catch (const std::exception &error) {
        std::fprintf(stderr, "bench: %s\n", error.what());
        return 1;
    }
}
