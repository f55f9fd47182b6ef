"""Writes the tables of `table.h` for some headers: generate.py OUTPUT HEADER...

Only names and types are taken from the text. The compiler checks each call, and works out every
size, offset and value, so the package cannot come to disagree with the headers.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Declaration(NamedTuple):
    """A parameter or a field."""

    type: str
    name: str
    stars: int
    is_const: bool
    is_array: bool


def read(header: Path) -> str:
    """Gives a header without its comments. One that uses NAME() comes once for each dimension."""
    text = re.sub(r"//.*", "", header.read_text(encoding="utf-8"))
    if "NAME(" not in text:
        return text
    return "".join(re.sub(r"NAME\((\w+)\)", rf"carom{n}_\1", text) for n in (2, 3))


def declarations(text: str) -> Iterator[Declaration]:
    """Parses the likes of `const carom_pair *began, *ended`."""
    if callback := re.search(r"\(\*(\w+)\)", text):
        yield Declaration("void", callback[1], 1, False, False)
        return
    is_const = text.split()[0] == "const"
    base, rest = re.sub(r"\bconst\b", "", text).split(maxsplit=1)
    for stars, name, extent in re.findall(r"([*\s]*)(\w+)(\[.*?\])?", rest):
        yield Declaration(base, name, stars.count("*"), is_const, bool(extent))


def field_rows(struct: str, body: str) -> Iterator[str]:
    """The entries of `fields` for one struct."""
    for statement in body.split(";")[:-1]:
        for field in declarations(statement):
            member = f"(({struct} *)0)->{field.name}"
            item = f"sizeof {member}[0]" if field.is_array else "0"
            yield (
                f'{{"{struct}", "{field.name}", "{field.type}{"*" * field.stars}", '
                f"sizeof({struct}), offsetof({struct}, {field.name}), sizeof {member}, {item}}}"
            )


def passing(given: Declaration, structs: list[str], objects: list[str]) -> tuple[str, str]:
    """Gives a parameter's entry in the table, and how to pass it from the `argument` named `{}`."""
    size = f"sizeof({given.type})"
    if given.type in objects and given.stars == 2:
        return f'{{MADE, 0, "{given.type}", destroy_{given.type}}}', "(void *)&{}.pointer"
    if given.type in objects:
        return f'{{OBJECT, 0, "{given.type}", NULL}}', "{}.pointer"
    if given.stars == 2:
        return "{OUTPUT, sizeof(void *), NULL, NULL}", "{}.pointer"
    if given.stars or given.is_array:
        kind = "INPUT" if given.is_const else "OUTPUT"
        return f"{{{kind}, {1 if given.type == 'void' else size}, NULL, NULL}}", "{}.pointer"
    if given.type in structs:
        return f"{{VALUE, {size}, NULL, NULL}}", f"*(const {given.type} *){{}}.pointer"
    if given.type in ("float", "double"):
        return "{REAL, 0, NULL, NULL}", f"({given.type}){{}}.real"
    return f"{{INTEGER, {size}, NULL, NULL}}", f"({given.type}){{}}.integer"


def wrap(
    result: str, name: str, listed: str, structs: list[str], objects: list[str]
) -> tuple[str, str]:
    """Gives a function's thunk and its entry. A struct is returned through one more parameter."""
    texts = [] if listed == "void" else listed.split(",")
    ways = [passing(next(declarations(text)), structs, objects) for text in texts]
    entries = [entry for entry, _ in ways]
    call = f"{name}({', '.join(way.format(f'a[{k}]') for k, (_, way) in enumerate(ways))})"
    if result in structs:
        body = f"*({result} *)a[{len(ways)}].pointer = {call}; return 0;"
        entries.append(f"{{OUTPUT, sizeof({result}), NULL, NULL}}")
    elif result == "void":
        body = f"{call}; return 0;"
    else:
        body = f"return ({'uintptr_t' if '*' in result else 'uint64_t'}){call};"
    thunk = f"static uint64_t call_{name}(argument *a) {{ (void)a; {body} }}"
    return thunk, f'{{"{name}", call_{name}, {len(entries)}, {{{", ".join(entries) or "{0}"}}}}}'


def table(kind: str, rows: list[str]) -> str:
    """An array that ends with an entry of zeros."""
    return f"const {kind} {kind}s[] = {{\n" + "".join(f"    {row},\n" for row in rows) + "    {0}};"


def generate(headers: list[Path]) -> Iterator[str]:
    """Gives the C file, a definition at a time."""
    text = "".join(map(read, headers))
    bodies = {name: body for body, name in re.findall(r"typedef struct {([^{}]*)} (\w+);", text)}
    objects = re.findall(r"void (\w+)_destroy\(", text)

    yield '#include "table.h"'
    for name in objects:
        yield f"void destroy_{name}(void *object);"
        yield f"void destroy_{name}(void *object) {{ {name}_destroy(object); }}"

    prototype = r"^(?:CAROM_API|LOOP|static inline) ([\w\s*]+?)\s*(\w+)\(([^()]*)\)"
    wrapped = [
        wrap(result, name, listed, list(bodies), objects)
        for result, name, listed in re.findall(prototype, text, re.MULTILINE)
        if not name.endswith("_destroy")
    ]
    yield from (thunk for thunk, _ in wrapped)
    yield table("function", [entry for _, entry in wrapped])
    yield table("field", [row for name, body in bodies.items() for row in field_rows(name, body)])

    constants = [("", name) for name in re.findall(r"#define (CAROM\w+) +(?:[(\d]|UINT)", text)]
    for body, enum in re.findall(r"typedef enum {([^{}]*)} (\w+);", text):
        constants += [(enum, name) for name in re.findall(r"(?:^|,)\s*(\w+)", body)]
    yield table("constant", [f'{{"{enum}", "{name}", (double){name}}}' for enum, name in constants])


if __name__ == "__main__":
    output, *sources = map(Path, sys.argv[1:])
    output.write_text("\n".join(generate(sources)) + "\n", encoding="utf-8")
