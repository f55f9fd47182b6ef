// Pictures of the results, for the documentation.
#pragma once

#include "report.h"

// Writes speed-ups.png and growth.png into the folder, from the rows that the report has.
void draw_charts(const std::string &folder, const Report &report);
