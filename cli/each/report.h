// What a run says when it is over.
#pragma once

#include "check.h"
#include "engine.h"

typedef struct {
    const stage *place;
    const crowd *all;
    engine_settings engine;
    uint64_t steps;
    float dt;
    double setup_seconds, step_seconds;
    carom_world_stats totals; // Summed over the steps; `bytes` is the peak.
    double start_energy, end_energy;
    uint64_t hash;
    bool checked;
    crossings crossed;
} run_report;

#define add_step_stats OWN(add_step_stats)
void add_step_stats(run_report *report, const carom_world_stats *step);

#define print_report_as_text OWN(print_report_as_text)
void print_report_as_text(const run_report *report);

#define print_report_as_json OWN(print_report_as_json)
void print_report_as_json(const run_report *report);
