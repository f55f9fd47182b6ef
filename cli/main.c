#include "failure.h"
#include "output.h"
#include "subcommands.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} subcommands[] = {
    {"run", command_run, "simulate a crowd of bodies in a level"},
    {"cast", command_cast, "find where rays and shapes first touch a level"},
    {"move", command_move, "move shapes through a level, sliding along it"},
    {"pairs", command_pairs, "list the boxes that overlap"},
    {"decal", command_decal, "lay a decal on a mesh, and write its triangles"},
    {"info", command_info, "describe or draw a level and its tree"},
    {"convert", command_convert, "write a level as CSV, OBJ or a C header"},
};

static void print_overview(FILE *stream)
{
    fputs("Usage: carom SUBCOMMAND [FILE]... [OPTION]...\n\n"
          "Continuous collision, from the command line.\n\nSubcommands:\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(subcommands); i++)
        fprintf(stream, "  %-11s %s\n", subcommands[i].name, subcommands[i].summary);
    fputs("\nOptions:\n"
          "  --help      show this help, or a subcommand's after its name\n"
          "  --version   show the version\n\n"
          "CAROM_SIMD=scalar|sse2|avx2|avx512|neon|auto caps the instruction set.\n"
          "The exit code is 1 for bad input, 2 for bad usage and 3 if run --check fails.\n",
          stream);
}

static int dispatch(int argc, char **argv)
{
    const char *name = argv[0];
    for (size_t i = 0; i < COUNT_OF(subcommands); i++)
        if (strcmp(name, subcommands[i].name) == 0)
            return subcommands[i].run(argc, argv);
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0)
        print_overview(stdout);
    else if (strcmp(name, "--version") == 0)
        printf("carom %s\n", carom_version());
    else
        fail_usage(NULL, "\"%s\" is not a subcommand", name);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    reserve_standard_streams();
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_BAD_USAGE;
    }
    int code = dispatch(argc - 1, argv + 1);
    commit_outputs();
    return code;
}
