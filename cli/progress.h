// A progress bar, shown only on a terminal and only once the work has proved to be long.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t total;
    double start, next_draw;
    bool on_terminal, drawn;
} progress_bar;

progress_bar start_progress(uint64_t total);
void show_progress(progress_bar *bar, uint64_t done);
void erase_progress(progress_bar *bar);

/// Seconds since some fixed moment.
double now(void);
