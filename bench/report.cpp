#include "report.h"

#include <algorithm>
#include <cmath>
#include <jansson.h>

std::string figure(double value)
{
    char text[32];
    std::snprintf(text, sizeof text, std::fabs(value) >= 100 ? "%.0f" : "%.3g", value);
    return text;
}

namespace
{

std::string cell(const Entry &entry)
{
    std::string value = entry.value ? figure(*entry.value) : "left out";
    return entry.note.empty() ? value : value + " (" + entry.note + ")";
}

bool misses_target(const Row &row)
{
    return row.target && row.score && !row.target->is_met_by(*row.score);
}

std::string to_text(const Target &target)
{
    return (target.is_ceiling ? "at most " : "at least ") + figure(target.bound);
}

std::string verdict(const Row &row)
{
    return row.target ? to_text(*row.target) + (misses_target(row) ? ": MISSED" : "") : "";
}

std::vector<std::string> column_names(const Table &table)
{
    std::vector<std::string> names;
    for (const Row &row : table.rows)
        for (const Entry &entry : row.entries)
            if (std::find(names.begin(), names.end(), entry.name) == names.end())
                names.push_back(entry.name);
    return names;
}

void print_cells(std::FILE *out, const std::vector<std::string> &cells)
{
    for (const std::string &text : cells)
        std::fprintf(out, "| %s ", text.c_str());
    std::fputs("|\n", out);
}

void print_table(std::FILE *out, const std::vector<std::string> &head,
                 const std::vector<std::vector<std::string>> &lines)
{
    print_cells(out, head);
    print_cells(out, std::vector<std::string>(head.size(), "---"));
    for (const std::vector<std::string> &cells : lines)
        print_cells(out, cells);
}

void print_markdown_table(std::FILE *out, const Table &table)
{
    bool is_scored = !table.score_name.empty();
    std::vector<std::string> columns = column_names(table), head = {"Workload"};
    if (is_scored)
        head.insert(head.end(), {table.score_name, "Target"});
    head.insert(head.end(), columns.begin(), columns.end());

    std::fprintf(out, "\n## %s\n\n%s Figures are in %s.\n\n", table.title.c_str(),
                 table.description.c_str(), table.unit.c_str());
    std::vector<std::vector<std::string>> lines;
    for (const Row &row : table.rows) {
        std::vector<std::string> cells = {"`" + row.name + "`"};
        if (is_scored)
            cells.insert(cells.end(), {row.score ? figure(*row.score) : "", verdict(row)});
        for (const std::string &column : columns) {
            auto entry = std::find_if(row.entries.begin(), row.entries.end(),
                                      [&](const Entry &each) { return each.name == column; });
            cells.push_back(entry == row.entries.end() ? "" : cell(*entry));
        }
        lines.push_back(cells);
    }
    print_table(out, head, lines);
}

void print_misses(std::FILE *out, const Report &report)
{
    size_t targets = 0;
    std::vector<std::vector<std::string>> misses;
    for (const Table &table : report.tables)
        for (const Row &row : table.rows) {
            targets += row.target && row.score;
            if (misses_target(row))
                misses.push_back(
                    {"`" + row.name + "`", figure(row.score.value()), to_text(row.target.value())});
        }
    std::fprintf(out, "\n## Missed targets\n\nOf the %zu rows that have a target, %zu meet it.\n\n",
                 targets, targets - misses.size());
    print_table(out, {"Workload", "Result", "Target"}, misses);
}

void print_losses(std::FILE *out, const Report &report)
{
    std::vector<std::vector<std::string>> losses;
    for (const Table &table : report.tables)
        for (const Row &row : table.rows)
            for (const Entry &peer : row.entries)
                if (peer.is_peer && peer.value && peer.value < row.entries[0].value)
                    losses.push_back({"`" + row.name + "`", peer.name, cell(peer),
                                      cell(row.entries[0]), table.unit});
    std::fputs("\n## Where a peer wins\n\n", out);
    print_table(out, {"Workload", "Peer", "Its figure", "Carom's", "Unit"}, losses);
}

// Jansson's "o?" writes null for a null pointer.
json_t *to_json(std::optional<double> value) { return value ? json_real(*value) : nullptr; }

json_t *to_json(const Entry &entry)
{
    return json_pack("{s:s, s:b, s:o?, s:s}", "name", entry.name.c_str(), "peer", entry.is_peer,
                     "value", to_json(entry.value), "note", entry.note.c_str());
}

json_t *to_json(const Row &row);
json_t *to_json(const Table &table);

template <class Item> json_t *to_json(const std::vector<Item> &items)
{
    json_t *array = json_array();
    for (const Item &item : items)
        json_array_append_new(array, to_json(item));
    return array;
}

json_t *to_json(const Row &row)
{
    json_t *target = nullptr, *met = nullptr;
    if (row.target)
        target =
            json_pack("{s:f}", row.target->is_ceiling ? "at_most" : "at_least", row.target->bound);
    if (row.target && row.score)
        met = json_boolean(row.target->is_met_by(*row.score));
    return json_pack("{s:s, s:o, s:o?, s:o?, s:o?}", "name", row.name.c_str(), "entries",
                     to_json(row.entries), "score", to_json(row.score), "target", target, "met",
                     met);
}

json_t *to_json(const Table &table)
{
    return json_pack("{s:s, s:s, s:s, s:s, s:o}", "title", table.title.c_str(), "description",
                     table.description.c_str(), "unit", table.unit.c_str(), "score_name",
                     table.score_name.c_str(), "rows", to_json(table.rows));
}

} // namespace

void print_heading(std::FILE *out, const Table &table)
{
    std::fprintf(out, "\n== %s, in %s ==\n%s\n", table.title.c_str(), table.unit.c_str(),
                 table.description.c_str());
}

void print_row(std::FILE *out, const Table &table, const Row &row)
{
    std::fprintf(out, "\n%s", row.name.c_str());
    if (row.score)
        std::fprintf(out, "    %s: %s", table.score_name.c_str(), figure(*row.score).c_str());
    if (row.target)
        std::fprintf(out, "    target: %s", verdict(row).c_str());
    std::fputc('\n', out);
    for (const Entry &entry : row.entries)
        std::fprintf(out, "    %-24s %s\n", entry.name.c_str(), cell(entry).c_str());
    std::fflush(out);
}

void print_markdown(std::FILE *out, const Report &report)
{
    std::fprintf(out, "Measured by `scripts/bench --markdown`: %s\n", report.conditions.c_str());
    print_misses(out, report);
    print_losses(out, report);
    for (const Table &table : report.tables)
        print_markdown_table(out, table);
}

void print_json(std::FILE *out, const Report &report)
{
    json_t *root = json_pack("{s:s, s:o}", "conditions", report.conditions.c_str(), "tables",
                             to_json(report.tables));
    json_dumpf(root, out, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    std::fputc('\n', out);
    json_decref(root);
}
