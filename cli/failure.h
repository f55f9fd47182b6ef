// How the command gives up: with a message, an exit code, and no half-written file.
#pragma once

#include "carom/io.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { EXIT_BAD_INPUT = 1, EXIT_BAD_USAGE = 2, EXIT_CHECK_FAILED = 3 };

/// Says "FILE:LINE: cause". A null `file` is the command itself, and line 0 is no line.
__attribute__((format(printf, 3, 4))) _Noreturn void fail(const char *file, size_t line,
                                                          const char *format, ...);

_Noreturn void fail_to_load(const carom_io_error *error);

/// `subcommand` is the one whose help to point to, or null.
__attribute__((format(printf, 2, 3))) _Noreturn void fail_usage(const char *subcommand,
                                                                const char *format, ...);

/// Fails unless `status` is `CAROM_OK`. `action` completes "cannot ...".
void require(carom_status status, const char *action);

/// Zeroed memory, never null.
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);
