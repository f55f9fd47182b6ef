// A subcommand's options as one table, which drives both the parsing and --help.
#pragma once

#include "carom/base.h"

typedef struct {
    const char *name;
    int value;
} option_choice;

typedef struct {
    float at[3];  // Those not given are 0.
    size_t count; // 0 if the option was not.
} option_vector;

/// The values of an option that may repeat.
typedef struct {
    const char *items[256];
    size_t count;
} option_list;

/// Exactly one of the pointers from `flag` to `choice` is set, and receives the value.
typedef struct {
    const char *name;
    const char *placeholder; // For the value in --help; null for a flag.
    const char *help;
    bool *flag;
    const char **text;
    uint64_t *count;       // From `low` to `high`, or any if `high` is 0.
    float *number;         // From `low` to `high`.
    option_vector *vector; // Of `low` to `high` numbers.
    option_list *list;
    int *choice; // From `choices`, which ends with a null name.
    const option_choice *choices;
    float low, high;
} option_spec;

typedef struct {
    const char *name;
    const char *operands; // As --help shows them.
    const char *about;
    size_t min_operands, max_operands;
    const option_spec *options;
    size_t option_count;
} command_spec;

/// Fills the options' targets and `operands`. Exits after --help or bad usage.
void parse_arguments(const command_spec *command, int argc, char **argv, const char **operands);

const char *choice_name(const option_choice *choices, int value);
