// Runs the real command, and keeps what it said.
#pragma once

#include "files.h"

#include <sys/wait.h>

#define WALLS "x0,y0,x1,y1\n"
#define SQUARE_ROOM WALLS "0,0,100,0\n100,0,100,100\n100,100,0,100\n0,100,0,0\n"

/// A floor and a wall, a one-way ledge, a line that almost closes, and a spawn point.
#define PLATFORM_MAP                                                                               \
    "<map orientation='orthogonal' width='10' height='10' tilewidth='10' tileheight='10'>"         \
    "<objectgroup name='collision'><object id='1' x='0' y='80' width='100' height='20'/>"          \
    "<object id='2' x='0' y='0' width='20' height='80'/>"                                          \
    "<object id='3' x='49.7' y='50' width='0.6' height='5'><properties>"                           \
    "<property name='one_way' type='bool' value='true'/></properties></object>"                    \
    "<object id='4' x='70' y='10'><polyline points='0,0 20,0 20,20 0,20 0,1'/></object>"           \
    "<object id='5' name='&lt;hero&gt; \"1\"' x='40' y='70'><point/></object></objectgroup>"       \
    "<objectgroup name='crates'><object id='6' x='60' y='60' width='10' height='10'/>"             \
    "</objectgroup></map>"

/// A filter that drops a table's header, and rounds its numbers to three decimals.
#define ROUNDED_ROWS                                                                               \
    "awk -F, 'NR > 1 { for (i = 1; i <= NF; i++) $i = sprintf(\"%.3f\", $i) + 0; print }' | "      \
    "sed 's/-0 /0 /g'"

static char output[1 << 16], messages[1 << 12];

/// `line` is for the shell, in which `carom` is the command.
static inline void expect_exit(int code, const char *line)
{
    char script[2048];
    snprintf(script, sizeof script, "carom() { '%s' \"$@\"; }; { %s; } >out.txt 2>err.txt",
             COMMAND_PATH, line);
    int status = system(script);
    read_text("out.txt", output, sizeof output);
    read_text("err.txt", messages, sizeof messages);
    if (!WIFEXITED(status) || WEXITSTATUS(status) != code)
        fail_msg("%s: exit %d, not %d: %s", line, WEXITSTATUS(status), code, messages);
}

static inline void expect_output(const char *line, const char *expected)
{
    expect_exit(0, line);
    assert_string_equal(output, expected);
    assert_string_equal(messages, "");
}

static inline void expect_failure(int code, const char *line, const char *message)
{
    expect_exit(code, line);
    assert_contains(messages, message);
    assert_string_equal(output, "");
}

/// The first number that follows `label`.
static inline double number_after(const char *text, const char *label)
{
    const char *at = strstr(text, label);
    assert_non_null(at);
    return at ? strtod(at + strcspn(at, "-0123456789"), NULL) : NAN;
}
