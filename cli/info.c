// carom info: what a level holds, what is odd about it, and the shape of its tree.
#include "info.h"

#include "description.h"
#include "failure.h"
#include "subcommands.h"

#include <stdlib.h>

// A person reads a few places, and a program can use many.
enum { PLACES_IN_TEXT = 5, PLACES_IN_JSON = 1000 };

static const char about[] =
    "Describes a level, its flaws and its tree.\n" LEVEL_HELP "; with none, the built-in arena.";

int command_info(int argc, char **argv)
{
    level_settings settings = {0};
    picture_file picture = PICTURE_DEFAULTS;
    uint64_t places = UINT64_MAX;
    bool json = false;
    const option_spec options[] = {
        LEVEL_OPTIONS(settings),
        PICTURE_OPTIONS(picture, "draw it, as .png or .svg"),
        {"places", "N", "list up to N flaws of each kind (5, or 1000 in JSON)", .count = &places,
         .high = 3.0f * CAROM_MAX_SURFACES},
        {"json", NULL, "describe it for a program", .flag = &json},
    };
    command_spec command = {"info", "[LEVEL]", about, 0, 1, options, COUNT_OF(options)};
    parse_arguments(&command, argc, argv, &settings.path);
    open_picture("info", &picture);
    if (places == UINT64_MAX)
        places = json ? PLACES_IN_JSON : PLACES_IN_TEXT;

    level_source source = load_level("info", &settings);
    tree_facts tree = FOR_LEVEL(source, inspect_level)(&source, &picture);
    level_flaws flaws = find_flaws(source.file, (size_t)places);
    (json ? describe_as_json : describe_as_text)(&source, &tree, &flaws);
    destroy_flaws(&flaws);
    destroy_level(&source);
    return EXIT_SUCCESS;
}
