#include "failure.h"

#include "output.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static _Noreturn void give_up(int code)
{
    discard_outputs();
    _Exit(code);
}

void fail(const char *file, size_t line, const char *format, ...)
{
    fputs(!file ? "carom" : strcmp(file, "-") == 0 ? "standard input" : file, stderr);
    if (line > 0)
        fprintf(stderr, ":%zu", line);
    fputs(": ", stderr);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    give_up(EXIT_BAD_INPUT);
}

void fail_to_load(const carom_io_error *error)
{
    fail(error->file, error->line, "%s", error->cause);
}

void fail_usage(const char *subcommand, const char *format, ...)
{
    fputs("carom: ", stderr);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\nTry 'carom %s%s--help'.\n", subcommand ? subcommand : "",
            subcommand ? " " : "");
    give_up(EXIT_BAD_USAGE);
}

void require(carom_status status, const char *action)
{
    if (status != CAROM_OK)
        fail(NULL, 0, "cannot %s: %s", action, carom_status_message(status));
}

void *allocate(size_t count, size_t size)
{
    void *block = calloc(count ? count : 1, size);
    if (!block)
        fail(NULL, 0, "out of memory");
    return block;
}
