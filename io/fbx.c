// FBX, in binary or as text, through assimp.
#include "formats.h"
#include "scene.h"

/// assimp parses each block by recursion, so it could run out of stack.
static carom_status check_blocks(const source *input, span text)
{
    size_t number = 0, depth = 0;
    for (line_reader lines = {text, text, &number}; next_line(&lines);) {
        bool is_quoted = false;
        for (size_t i = 0; i < lines.line.length && (is_quoted || lines.line.start[i] != ';');
             i++) {
            char c = lines.line.start[i];
            is_quoted = is_quoted != (c == '"');
            if (!is_quoted && c == '{' && ++depth > CAROM_MAX_NESTING)
                return refuse_nesting(input);
            depth -= !is_quoted && c == '}' && depth > 0;
        }
    }
    return depth > 0 ? malformed(input, number, "the file is cut off") : CAROM_OK;
}

carom_status read_fbx(const source *input, const carom_load_def *def, level_draft *level)
{
    span file = all_of(input);
    carom_status status = CAROM_OK;
    if (!starts_with(file, "Kaydara FBX Binary")) {
        status = open_raw_text(input, &file);
        if (status == CAROM_OK)
            status = check_blocks(input, file);
    }
    return status == CAROM_OK ? read_scene(file, "fbx", def, level) : status;
}
