#include "options.h"

#include "failure.h"
#include "output.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

// What getopt_long returns: these, and FIRST_OPTION plus a row of the table.
enum { OPERAND = 1, HELP = 'h', MISSING_VALUE = ':', FIRST_OPTION = 256 };

const char *choice_name(const option_choice *choices, int value)
{
    while (choices->name && choices->value != value)
        choices++;
    return choices->name;
}

static void list_choices(const option_choice *choices, char *list, size_t capacity)
{
    list[0] = '\0';
    for (const option_choice *choice = choices; choice && choice->name; choice++) {
        size_t length = strlen(list);
        const char *joint = choice == choices ? "" : choice[1].name ? ", " : " or ";
        snprintf(list + length, capacity - length, "%s%s", joint, choice->name);
    }
}

static _Noreturn void print_help(const command_spec *command)
{
    printf("Usage: carom %s %s [OPTION]...\n\n%s\n\nOptions:\n", command->name, command->operands,
           command->about);
    for (size_t i = 0; i < command->option_count; i++) {
        const option_spec *option = &command->options[i];
        char usage[64], choices[128];
        snprintf(usage, sizeof usage, "--%s %s", option->name,
                 option->placeholder ? option->placeholder : "");
        list_choices(option->choices, choices, sizeof choices);
        printf("  %-20s %s%s%s\n", usage, option->help, option->choices ? ": " : "", choices);
    }
    printf("  %-20s %s\n", "--help", "show this help");
    commit_outputs();
    _Exit(EXIT_SUCCESS);
}

/// Reads a number, or a fraction such as 1/60. Returns where it ends, or null if there is none.
static const char *scan_number(const char *text, float low, float high, float *number)
{
    char *end = NULL;
    *number = strtof(text, &end);
    if (end != text && *end == '/')
        *number /= strtof(end + 1, &end);
    return end != text && *number >= low && *number <= high ? end : NULL;
}

static bool parse_number(const char *text, float low, float high, float *number)
{
    const char *end = scan_number(text, low, high, number);
    return end && *end == '\0';
}

static bool parse_vector(const char *text, size_t fewest, size_t most, option_vector *vector)
{
    const float limit = CAROM_MAX_MAGNITUDE;
    *vector = (option_vector){{0}, 0};
    for (;;) {
        text = scan_number(text, -limit, limit, &vector->at[vector->count++]);
        if (!text || *text != ',' || vector->count == most)
            return text && *text == '\0' && vector->count >= fewest;
        text++;
    }
}

static bool parse_count(const char *text, uint64_t low, uint64_t high, uint64_t *count)
{
    char *end = NULL;
    errno = 0;
    *count = strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && *end == '\0' && errno == 0 && *count >= low &&
           *count <= high;
}

static bool parse_choice(const char *text, const option_choice *choices, int *value)
{
    while (choices->name && strcmp(choices->name, text) != 0)
        choices++;
    *value = choices->value;
    return choices->name != NULL;
}

static void set_option(const command_spec *command, const option_spec *option, const char *text)
{
    char wanted[128] = "";
    bool valid = true;
    if (option->flag) {
        *option->flag = true;
    } else if (option->text) {
        *option->text = text;
        valid = *text != '\0';
        snprintf(wanted, sizeof wanted, "a name");
    } else if (option->count) {
        uint64_t low = (uint64_t)option->low;
        uint64_t high = option->high > 0 ? (uint64_t)option->high : UINT64_MAX;
        valid = parse_count(text, low, high, option->count);
        snprintf(wanted, sizeof wanted, "a whole number from %s to %s", readable_count(low).text,
                 readable_count(high).text);
    } else if (option->number) {
        valid = parse_number(text, option->low, option->high, option->number);
        snprintf(wanted, sizeof wanted, "a number from %g to %g", option->low, option->high);
    } else if (option->vector) {
        valid = parse_vector(text, (size_t)option->low, (size_t)option->high, option->vector);
        snprintf(wanted, sizeof wanted, "%s, as numbers within ±1e15", option->placeholder);
    } else if (option->list) {
        if (option->list->count == COUNT_OF(option->list->items))
            fail_usage(command->name, "--%s may be given %zu times at most", option->name,
                       option->list->count);
        option->list->items[option->list->count++] = text;
    } else {
        valid = parse_choice(text, option->choices, option->choice);
        list_choices(option->choices, wanted, sizeof wanted);
    }
    if (!valid)
        fail_usage(command->name, "--%s takes %s, not \"%s\"", option->name, wanted, text);
}

static struct option *list_for_getopt(const command_spec *command)
{
    struct option *list = allocate(command->option_count + 2, sizeof *list);
    for (size_t i = 0; i < command->option_count; i++) {
        const option_spec *option = &command->options[i];
        list[i] = (struct option){option->name, option->flag ? no_argument : required_argument,
                                  NULL, FIRST_OPTION + (int)i};
    }
    list[command->option_count] = (struct option){"help", no_argument, NULL, HELP};
    return list;
}

static _Noreturn void refuse_option(const command_spec *command, int code, const char *word)
{
    if (code == MISSING_VALUE)
        fail_usage(command->name, "%s needs a value", word);
    if (optopt >= FIRST_OPTION)
        fail_usage(command->name, "--%s takes no value",
                   command->options[optopt - FIRST_OPTION].name);
    fail_usage(command->name, "%s has no option %s", command->name, word);
}

static void add_operand(const command_spec *command, const char *word, const char **operands,
                        size_t *count)
{
    if (*count == command->max_operands)
        fail_usage(command->name, "%s takes %s, so \"%s\" is one too many", command->name,
                   command->operands, word);
    operands[(*count)++] = word;
}

void parse_arguments(const command_spec *command, int argc, char **argv, const char **operands)
{
    struct option *list = list_for_getopt(command);
    size_t count = 0;
    for (int word = optind, code; (code = getopt_long(argc, argv, "-:h", list, NULL)) != -1;
         word = optind) {
        if (code == OPERAND)
            add_operand(command, optarg, operands, &count);
        else if (code == HELP)
            print_help(command);
        else if (code >= FIRST_OPTION)
            set_option(command, &command->options[code - FIRST_OPTION], optarg);
        else
            refuse_option(command, code, argv[word]);
    }
    free(list);
    for (; optind < argc; optind++) // Those after "--".
        add_operand(command, argv[optind], operands, &count);
    if (count < command->min_operands)
        fail_usage(command->name, "%s needs %s", command->name, command->operands);
}
