// The benchmark's results, and the forms in which they are printed.
#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <vector>

struct Entry {
    std::string name;
    std::optional<double> value; // None for a contestant that was left out.
    std::string note = {};
    bool is_peer = false;
};

struct Target {
    double bound;
    bool is_ceiling;

    bool is_met_by(double score) const { return is_ceiling ? score <= bound : score >= bound; }
};

inline Target at_least(double bound) { return {bound, false}; }
inline Target at_most(double bound) { return {bound, true}; }

struct Row {
    std::string name;
    std::vector<Entry> entries; // Carom's comes first.
    std::optional<double> score = {};
    std::optional<Target> target = {};
};

struct Table {
    std::string title;
    std::string description;
    std::string unit;       // Of the entries.
    std::string score_name; // Empty if the rows have no score.
    std::vector<Row> rows = {};
};

struct Report {
    std::string conditions; // The hardware and the build.
    std::vector<Table> tables;
};

// Three significant digits, and no exponent above 1.
std::string figure(double value);

// Plain text is printed piece by piece, as the results arrive.
void print_heading(std::FILE *out, const Table &table);
void print_row(std::FILE *out, const Table &table, const Row &row);

void print_markdown(std::FILE *out, const Report &report);
void print_json(std::FILE *out, const Report &report);
