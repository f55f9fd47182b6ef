// A description of the C API, which generate.py writes from the headers and module.c serves.
#pragma once

#include <carom/carom2.h>
#include <carom/carom3.h>
#include <carom/io.h>

#define NAME(name) carom2_##name
#include "loops.h"
#undef NAME
#define NAME(name) carom3_##name
#include "loops.h"
#undef NAME

enum { MAX_PARAMETERS = 12 };

typedef union {
    void *pointer;
    uint64_t integer;
    double real;
} argument;

typedef struct {
    enum {
        INTEGER,
        REAL,
        VALUE,  ///< A struct, from a buffer that holds one.
        INPUT,  ///< A buffer of items to read, or None.
        OUTPUT, ///< A buffer of items to write, or None.
        OBJECT, ///< A capsule, or None.
        MADE,   ///< Takes no argument. The call returns the new object, in a capsule.
    } kind;
    size_t size;      ///< Of the integer, or of one item.
    const char *type; ///< Of the object.
    void (*destroy)(void *object);
} parameter;

typedef struct {
    const char *name;
    uint64_t (*call)(argument *arguments);
    size_t parameter_count;
    parameter parameters[MAX_PARAMETERS];
} function;

typedef struct {
    const char *owner, *name, *type;
    size_t owner_size, offset, size;
    size_t item_size; ///< 0 unless it is an array.
} field;

typedef struct {
    const char *enumeration; ///< Empty for a macro.
    const char *name;
    double value;
} constant;

// Each ends with an entry that has no name.
extern const function functions[];
extern const field fields[];
extern const constant constants[];
