// What `carom info` prints.
#pragma once

#include "flaws.h"
#include "info.h"

void describe_as_text(const level_source *source, const tree_facts *tree, const level_flaws *flaws);
void describe_as_json(const level_source *source, const tree_facts *tree, const level_flaws *flaws);
