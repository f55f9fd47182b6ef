// Builds nodes from XML. libxml2 gets no handlers that load a DTD or store an entity, so it opens
// nothing; and it builds no tree of its own, which would take 500 bytes for each <tile> of a layer.
#include "node.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <stdlib.h>

#if LIBXML_VERSION >= 21200
typedef const xmlError xml_error;
#else
typedef xmlError xml_error;
#endif

typedef struct {
    job *job;
    const char *file;
    node *root, *open[CAROM_MAX_NESTING]; // A cell is open as null.
    size_t depth;
    growing_list text; // Since the last element, other than a cell, began or ended.
} xml_builder;

/// An attribute as libxml2 hands it over.
typedef struct {
    const char *name, *prefix, *uri, *value, *end;
} xml_attribute;

static xml_builder *builder_of(void *parser) { return ((xmlParserCtxt *)parser)->_private; }

static place here(void *parser)
{
    return (place){.file = builder_of(parser)->file, .line = (size_t)xmlSAX2GetLineNumber(parser)};
}

static const node *innermost(const xml_builder *b)
{
    return b->depth > 0 ? b->open[b->depth - 1] : NULL;
}

static bool holds_cells(const node *n)
{
    return n && (same(n->name, "data") || same(n->name, "chunk"));
}

static xml_attribute attribute_at(const xmlChar **attributes, int index)
{
    xml_attribute a;
    memcpy(&a, attributes + 5 * index, sizeof a);
    return a;
}

/// A parser that replaces no entities leaves each ampersand in a value as "&#38;".
static const char *keep_value(job *j, xml_attribute a)
{
    char *value = keep(j, (size_t)(a.end - a.value) + 1, 1), *out = value;
    for (const char *in = a.value; value && in < a.end; out++) {
        *out = *in;
        in += starts_with((span){in, (size_t)(a.end - in)}, "&#38;") ? 5 : 1;
    }
    return value ? value : "";
}

static void add_cell(xml_builder *b, const xmlChar **attributes, int count)
{
    span gid = span_of("0");
    for (int i = 0; i < count; i++) {
        xml_attribute a = attribute_at(attributes, i);
        if (equal_in_any_case(a.name, "gid"))
            gid = (span){a.value, (size_t)(a.end - a.value)};
    }
    append_characters(b->job, &b->text, gid);
    append_characters(b->job, &b->text, span_of(","));
    b->open[b->depth++] = NULL;
}

static void add_element(void *parser, const char *name, const xmlChar **attributes, int count)
{
    xml_builder *b = builder_of(parser);
    job *j = b->job;
    node *parent = b->depth > 0 ? b->open[b->depth - 1] : NULL;
    node *n = add_child(j, parent, keep_name(j, name), here(parser));
    for (int i = 0; i < count; i++) {
        xml_attribute a = attribute_at(attributes, i);
        if (!a.prefix)
            add_attribute(j, n, keep_name(j, a.name), keep_value(j, a));
    }
    if (b->depth == 0)
        b->root = n;
    b->open[b->depth++] = n;
    b->text.count = 0;
}

static void begin_element(void *parser, const xmlChar *local_name, const xmlChar *prefix,
                          const xmlChar *uri, int namespace_count, const xmlChar **namespaces,
                          int count, int defaulted_count, const xmlChar **attributes)
{
    (void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)defaulted_count;
    xml_builder *b = builder_of(parser);
    const char *name = (const char *)local_name;
    if (b->depth == CAROM_MAX_NESTING)
        too_much(b->job, here(parser), "elements are nested deeper than the limit of %d",
                 CAROM_MAX_NESTING);
    else if (equal_in_any_case(name, "tile") && holds_cells(innermost(b)))
        add_cell(b, attributes, count);
    else
        add_element(parser, name, attributes, count);
    if (!going(b->job))
        xmlStopParser(parser);
}

static void end_element(void *parser, const xmlChar *name, const xmlChar *prefix,
                        const xmlChar *uri)
{
    (void)name, (void)prefix, (void)uri;
    xml_builder *b = builder_of(parser);
    node *n = going(b->job) ? b->open[--b->depth] : NULL;
    if (n) {
        n->text = keep_text(b->job, (span){b->text.items, b->text.count});
        b->text.count = 0;
    }
}

static void add_text(void *parser, const xmlChar *text, int length)
{
    xml_builder *b = builder_of(parser);
    const node *n = innermost(b);
    if (holds_cells(n) || (n && same(n->name, "property")))
        append_characters(b->job, &b->text, (span){(const char *)text, (size_t)length});
}

static void refuse_entity(void *parser, const xmlChar *name, int type, const xmlChar *public_id,
                          const xmlChar *system_id,
                          xmlChar *content) // NOLINT(readability-non-const-parameter): libxml2's.
{
    (void)type, (void)public_id, (void)system_id, (void)content;
    fault(builder_of(parser)->job, here(parser),
          "the entity \"%.40s\" is declared, but entities are not supported", (const char *)name);
    xmlStopParser(parser);
}

static void note_error(void *parser, xml_error *error)
{
    xml_builder *b = builder_of(parser);
    const char *message = error->message ? error->message : "";
    if (had_memory(b->job, error->code != XML_ERR_NO_MEMORY) && error->level >= XML_ERR_ERROR)
        fault(b->job, ((place){.file = b->file, .line = (size_t)error->line}), "bad XML: %.*s",
              (int)strcspn(message, "\n"), message);
}

node *parse_xml(job *j, const source *file)
{
    xmlInitParser();
    xmlParserCtxt *parser = xmlNewParserCtxt();
    if (!had_memory(j, parser != NULL))
        return NULL;
    xml_builder b = {.job = j, .file = file->name};
    parser->_private = &b;
    *parser->sax = (xmlSAXHandler){.initialized = XML_SAX2_MAGIC,
                                   .startElementNs = begin_element,
                                   .endElementNs = end_element,
                                   .characters = add_text,
                                   .ignorableWhitespace = add_text,
                                   .cdataBlock = add_text,
                                   .entityDecl = refuse_entity,
                                   .serror = note_error};

    // Faults in an encoding bypass the parser's handler for the thread's, which prints by default.
    xmlStructuredErrorFunc hosts_handler = xmlStructuredError;
    void *hosts_context = xmlStructuredErrorContext;
    xmlSetStructuredErrorFunc(parser, note_error);
    // HUGE lifts a limit of 10 MB on a layer's text. Nesting has its own, and nothing expands.
    xmlFreeDoc(xmlCtxtReadMemory(parser, file->bytes, (int)file->size, NULL, NULL,
                                 XML_PARSE_NONET | XML_PARSE_HUGE));
    xmlSetStructuredErrorFunc(hosts_context, hosts_handler);

    if (!parser->wellFormed || !b.root || b.depth > 0)
        fault(j, (place){.file = file->name}, "bad XML");
    xmlFreeParserCtxt(parser);
    free(b.text.items);
    return b.root;
}
