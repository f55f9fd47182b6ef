#include "output.h"

#include "failure.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *path;
    FILE *stream;
    char target[PATH_MAX];    // The path, with its links followed.
    char temporary[PATH_MAX]; // Empty for what is written in place, such as a device or a pipe.
} output_file;

static output_file outputs[4];
static volatile sig_atomic_t output_count;

static _Noreturn void fail_to_write(const char *path)
{
    fail(path, 0, "cannot write: %s", strerror(errno));
}

void discard_outputs(void)
{
    for (int i = 0; i < output_count; i++)
        if (outputs[i].temporary[0])
            unlink(outputs[i].temporary);
}

/// The handler stays in place until the files are gone, since a signal often comes twice.
static void discard_and_die(int number)
{
    discard_outputs();
    signal(number, SIG_DFL);
    raise(number);
}

static void discard_on_signals(void)
{
    static const int numbers[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGPIPE, SIGXCPU, SIGXFSZ};
    struct sigaction action = {.sa_handler = discard_and_die}, old;
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
}

static mode_t default_permissions(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static FILE *open_temporary(output_file *output, mode_t permissions)
{
    if (!realpath(output->path, output->target))
        snprintf(output->target, PATH_MAX, "%s", output->path);
    char name[PATH_MAX];
    if (snprintf(name, PATH_MAX, "%s.XXXXXX", output->target) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return NULL;
    }
    discard_on_signals();
    int descriptor = mkstemp(name);
    if (descriptor < 0)
        return NULL;
    memcpy(output->temporary, name, PATH_MAX);
    // A new file's folder can be resolved only now, through the temporary.
    if (realpath(output->temporary, name))
        snprintf(output->target, PATH_MAX, "%.*s", (int)(strrchr(name, '.') - name), name);
    fchmod(descriptor, permissions); // Some file systems have none, which is no fault.
    return fdopen(descriptor, "wb");
}

/// A name such as /dev/stdout may lead to a file that the shell opened. To replace that would lose
/// what it holds, and the report.
static FILE *open_existing(output_file *output, const struct stat *file)
{
    if (!S_ISREG(file->st_mode))
        return fopen(output->path, "wb");
    struct stat own;
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fstat(descriptor, &own) == 0 && own.st_dev == file->st_dev &&
            own.st_ino == file->st_ino)
            return fdopen(dup(descriptor), "wb");
    return open_temporary(output, file->st_mode & 0777);
}

static bool is_same_output(const output_file *a, const output_file *b)
{
    return strcmp(a->path, b->path) == 0 || (a->target[0] && strcmp(a->target, b->target) == 0);
}

void reserve_standard_streams(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0) // Opened the wrong way, so that using it still fails.
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

FILE *open_output(const char *path)
{
    if (!path)
        return NULL;
    if (strcmp(path, "-") == 0)
        fail_usage(NULL, "\"-\" is standard input, so an output needs another name");
    if (output_count == COUNT_OF(outputs))
        fail(path, 0, "too many outputs");
    output_file *output = &outputs[output_count++];
    output->path = path;
    struct stat old;
    output->stream = stat(path, &old) == 0 ? open_existing(output, &old)
                                           : open_temporary(output, default_permissions());
    if (!output->stream)
        fail_to_write(path);
    for (const output_file *other = outputs; other < output; other++)
        if (is_same_output(other, output))
            fail(path, 0, "named for two outputs");
    return output->stream;
}

bool has_extension(const char *path, const char *extension)
{
    const char *last = strrchr(path, '.');
    return last && strcasecmp(last, extension) == 0;
}

void check_outputs(void)
{
    if (ferror(stdout))
        fail_to_write("standard output");
    for (int i = 0; i < output_count; i++)
        if (ferror(outputs[i].stream))
            fail_to_write(outputs[i].path);
}

void commit_outputs(void)
{
    check_outputs();
    for (int i = 0; i < output_count; i++)
        if (fclose(outputs[i].stream) != 0)
            fail_to_write(outputs[i].path);
    if (fflush(stdout) != 0)
        fail_to_write("standard output");
    for (int i = 0; i < output_count; i++)
        if (outputs[i].temporary[0] && rename(outputs[i].temporary, outputs[i].target) != 0)
            fail_to_write(outputs[i].path);
    output_count = 0;
}

void print_json(json_t *document)
{
    if (!document)
        fail(NULL, 0, "out of memory");
    json_dumpf(document, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    putchar('\n');
    json_decref(document);
}

readable readable_count(unsigned long long count)
{
    char digits[24];
    readable grouped = {{0}};
    int length = snprintf(digits, sizeof digits, "%llu", count);
    for (int from = 0, to = 0; from < length; from++) {
        if (from > 0 && (length - from) % 3 == 0)
            grouped.text[to++] = ',';
        grouped.text[to++] = digits[from];
    }
    return grouped;
}

readable readable_bytes(size_t bytes)
{
    readable size;
    bool large = bytes >= 1 << 20;
    snprintf(size.text, sizeof size.text, "%.1f %s", (double)bytes / (large ? 1 << 20 : 1 << 10),
             large ? "MiB" : "KiB");
    return size;
}

readable readable_float(float number)
{
    readable shown;
    for (int digits = 7; digits <= 9; digits++) {
        snprintf(shown.text, sizeof shown.text, "%.*g", digits, number);
        if (strtof(shown.text, NULL) == number && (float)strtod(shown.text, NULL) == number)
            break;
    }
    return shown;
}
