#include "source.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

void describe_fault(const source *input, size_t line, const char *format, ...)
{
    carom_io_error *error = input->error;
    if (!error)
        return;
    snprintf(error->file, sizeof error->file, "%s", input->name ? input->name : "");
    error->line = line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->cause, sizeof error->cause, format, arguments);
    va_end(arguments);
    // A cause quotes the file, whose control characters must not reach a terminal.
    for (char *c = error->cause; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7F)
            *c = '?';
}

static carom_status too_long(const source *input)
{
    describe_fault(input, 0, "the file is larger than the limit of %zu MiB",
                   CAROM_MAX_FILE_BYTES >> 20);
    return CAROM_ERROR_TOO_MANY;
}

static carom_status unreadable(const source *input)
{
    describe_fault(input, 0, "cannot read: %s", strerror(errno));
    return CAROM_ERROR_FILE;
}

carom_status check_source(const source *input)
{
    if (!input->name || (!input->bytes && input->size > 0))
        return refuse(input, CAROM_ERROR_NULL);
    return input->size > CAROM_MAX_FILE_BYTES ? too_long(input) : CAROM_OK;
}

static carom_status read_stream(source *input, FILE *stream)
{
    struct stat facts;
    if (fstat(fileno(stream), &facts) != 0)
        return unreadable(input);
    if ((uint64_t)facts.st_size > CAROM_MAX_FILE_BYTES)
        return too_long(input);
    // A pipe has no size, so the buffer grows until a read falls short of filling it.
    for (size_t capacity = (size_t)facts.st_size + 4096;; capacity *= 2) {
        if (capacity > CAROM_MAX_FILE_BYTES)
            capacity = CAROM_MAX_FILE_BYTES + 1;
        char *bytes = realloc((void *)input->bytes, capacity);
        if (!bytes)
            return refuse(input, CAROM_ERROR_OUT_OF_MEMORY);
        input->bytes = bytes;
        input->size += fread(bytes + input->size, 1, capacity - input->size, stream);
        if (input->size > CAROM_MAX_FILE_BYTES)
            return too_long(input);
        if (input->size < capacity)
            return ferror(stream) ? unreadable(input) : CAROM_OK;
    }
}

carom_status read_source(source *input)
{
    if (!input->name)
        return refuse(input, CAROM_ERROR_NULL);
    if (strcmp(input->name, "-") == 0)
        return read_stream(input, stdin);
    FILE *stream = fopen(input->name, "rb");
    if (!stream)
        return unreadable(input);
    carom_status status = read_stream(input, stream);
    fclose(stream);
    return status;
}

void release_source(source *input) { free((void *)input->bytes); }
