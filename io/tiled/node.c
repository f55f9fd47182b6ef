#include "node.h"

#include <inttypes.h>
#include <stdlib.h>

static bool is_json(const char *path)
{
    const char *dot = strrchr(path, '.');
    span extension = span_of(dot ? dot + 1 : "");
    return is_word(extension, "json") || is_word(extension, "tmj") || is_word(extension, "tsj") ||
           is_word(extension, "tj");
}

const node *parse_document(job *j, const source *file, const char *kind)
{
    source lasting = *file;
    lasting.name = keep_text(j, span_of(file->name));
    if (file->size == 0)
        fault(j, (place){.file = file->name}, "the file is empty");
    if (!going(j))
        return NULL;
    const node *root = is_json(file->name) ? parse_json(j, &lasting, kind) : parse_xml(j, &lasting);
    if (going(j) && !same(root->name, kind))
        fault(j, root->where, "not a Tiled %s: it holds a \"%.40s\"", kind, root->name);
    return going(j) ? root : NULL;
}

const char *keep_name(job *j, const char *name)
{
    char *copy = keep(j, strlen(name) + 1, 1);
    for (size_t i = 0; copy && name[i]; i++)
        copy[i] = (char)ascii_lower(name[i]);
    return copy ? copy : "";
}

node *add_child(job *j, node *parent, const char *name, place where)
{
    node *n = keep(j, 1, sizeof *n);
    if (!n)
        return NULL;
    *n = (node){.name = name, .text = "", .where = where};
    if (parent) {
        *(parent->last_child ? &parent->last_child->next : &parent->first_child) = n;
        parent->last_child = n;
    }
    return n;
}

void add_attribute(job *j, node *n, const char *name, const char *value)
{
    attribute *added = n ? keep(j, 1, sizeof *added) : NULL;
    if (added) {
        *added = (attribute){name, value, n->attributes};
        n->attributes = added;
    }
}

const node *first_named(const node *among, const char *name)
{
    while (among && !same(among->name, name))
        among = among->next;
    return among;
}

size_t count_children(const node *n, const char *name)
{
    size_t count = 0;
    for (const node *c = child(n, name); c; c = next_alike(c))
        count++;
    return count;
}

const char *text_of(const node *n, const char *name, const char *fallback)
{
    for (const attribute *a = n ? n->attributes : NULL; a; a = a->next)
        if (same(a->name, name))
            return a->value;
    return fallback;
}

static bool take_decimal(const char **text, double *number)
{
    const char *start = *text + strspn(*text, " ");
    char *end;
    *number = strtod(start, &end);
    *text = end + strspn(end, " ");
    // strtod would also take hexadecimal, "inf" and "nan".
    return end > start && start + strspn(start, "+-.0123456789eE") >= end;
}

bool take_number(const char **text, double *number)
{
    return take_decimal(text, number) && fabs(*number) <= MAX_PIXELS;
}

double number_of(job *j, const node *n, const char *name, double fallback)
{
    const char *text = text_of(n, name, NULL), *rest = text;
    double number = fallback;
    if (!text || (take_number(&rest, &number) && !*rest))
        return number;
    fault(j, n->where, "the %s's %s is \"%.40s\", but must be a number within ±%.0f%s", n->name,
          name, text, MAX_PIXELS, strchr(text, ',') ? ", with a decimal point" : "");
    return fallback;
}

int64_t integer_of(job *j, const node *n, const char *name, int64_t least, int64_t most,
                   int64_t fallback)
{
    const char *text = text_of(n, name, NULL), *rest = text;
    if (!text && fallback != NEEDED)
        return fallback;
    double number;
    if (!text)
        fault(j, n->where, "the %s has no %s", n->name, name);
    else if (take_decimal(&rest, &number) && !*rest && number == floor(number) &&
             number >= (double)least && number <= (double)most)
        return (int64_t)number;
    else
        fault(j, n->where,
              "the %s's %s is \"%.40s\", but must be a whole number from %" PRId64 " to %" PRId64,
              n->name, name, text, least, most);
    return least;
}

int word_of(job *j, const node *n, const char *name, const char *const *words)
{
    const char *text = text_of(n, name, "");
    if (!*text)
        return 0;
    name_listing known = {0};
    for (int i = 0; words[i]; i++) {
        if (equal_in_any_case(text, words[i]))
            return i;
        list_name(&known, words[i]);
    }
    fault(j, n->where, "the %s's %s \"%.40s\" is not supported, only %s", n->name, name, text,
          known.text);
    return 0;
}

static bool has_letters(const char *name, const char *letters)
{
    for (; *name; name++)
        if (!strchr(" \t\r\n_-", *name) && ascii_lower(*name) != *letters++)
            return false;
    return !*letters;
}

answer property_of(job *j, const node *n, const char *letters, bool is_ours)
{
    for (const node *p = child(child(n, "properties"), "property"); p; p = next_alike(p)) {
        const char *name = text_of(p, "name", "");
        if (!has_letters(name, letters))
            continue;
        span value = without_blanks(span_of(text_of(p, "value", p->text)));
        if (is_word(value, "true") || is_word(value, "yes") || is_word(value, "1"))
            return YES;
        if (is_word(value, "false") || is_word(value, "no") || is_word(value, "0"))
            return NO;
        if (is_ours)
            fault(j, p->where, "the property \"%.40s\" is \"%.*s\", but must be true or false",
                  name, QUOTED(value));
    }
    return UNSAID;
}
