// One view of Tiled's XML and JSON: a tree with the elements and attributes of TMX.
#pragma once

#include "job.h"
#include "plane.h"

typedef struct attribute {
    const char *name, *value;
    const struct attribute *next;
} attribute;

typedef struct node {
    const char *name;
    /// Of "data" and "chunk", with listed cells given as CSV, and of "property"; otherwise "".
    const char *text;
    place where;
    const attribute *attributes;
    struct node *first_child, *last_child, *next;
} node;

/// Gives the root of a file that should hold a `kind`: "map", "tileset" or "template". The file's
/// extension tells JSON from XML. Null after a fault.
#define parse_document NAME(parse_document)
const node *parse_document(job *j, const source *file, const char *kind);

static inline bool same(const char *a, const char *b) { return strcmp(a, b) == 0; }

// A null node has no children and no attributes.

#define first_named NAME(first_named)
const node *first_named(const node *among, const char *name);

static inline const node *child(const node *n, const char *name)
{
    return n ? first_named(n->first_child, name) : NULL;
}

static inline const node *next_alike(const node *n) { return first_named(n->next, n->name); }

#define count_children NAME(count_children)
size_t count_children(const node *n, const char *name);

#define text_of NAME(text_of)
const char *text_of(const node *n, const char *name, const char *fallback);

/// Takes a decimal number within `MAX_PIXELS` of 0 off the front of `text`, if there is one.
#define take_number NAME(take_number)
bool take_number(const char **text, double *number);

#define number_of NAME(number_of)
double number_of(job *j, const node *n, const char *name, double fallback);

static inline point point_of(job *j, const node *n, const char *x, const char *y)
{
    double first = number_of(j, n, x, 0);
    return (point){first, number_of(j, n, y, 0)};
}

/// As a `fallback`, makes it a fault for the attribute to be missing.
#define NEEDED INT64_MIN

/// Gives `least` after a fault.
#define integer_of NAME(integer_of)
int64_t integer_of(job *j, const node *n, const char *name, int64_t least, int64_t most,
                   int64_t fallback);

/// Which of `words`, a list that ends with null, the attribute is. The first is the default.
#define word_of NAME(word_of)
int word_of(job *j, const node *n, const char *name, const char *const *words);

typedef enum { UNSAID, NO, YES } answer;

static inline answer first_said(answer a, answer b) { return a != UNSAID ? a : b; }

/// A custom property. `letters` is its name without capitals, spaces or punctuation. It is a fault
/// if the value of one that `is_ours` is neither true nor false.
#define property_of NAME(property_of)
answer property_of(job *j, const node *n, const char *letters, bool is_ours);

static inline answer one_way_of(job *j, const node *n) { return property_of(j, n, "oneway", true); }

// For the two parsers. Names and values must last as long as the job.

/// Keeps the name of an element or an attribute in lower case, as Tiled writes them all.
#define keep_name NAME(keep_name)
const char *keep_name(job *j, const char *name);

/// `parent` is null for the root. Gives null if memory runs out.
#define add_child NAME(add_child)
node *add_child(job *j, node *parent, const char *name, place where);

#define add_attribute NAME(add_attribute)
void add_attribute(job *j, node *n, const char *name, const char *value);

#define parse_xml NAME(parse_xml)
node *parse_xml(job *j, const source *file);

#define parse_json NAME(parse_json)
node *parse_json(job *j, const source *file, const char *kind);
