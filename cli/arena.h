// The level that is used when none is named: an arena for hovercraft.
#pragma once

#include "carom/io.h"

carom_level_file *load_arena(void);
