# The extension module, native/module.c. `_loaders` is the same code over io.h.

# Calls a function of `describe`, without the GIL if `is_long`. A function that makes an object
# returns it in a capsule that destroys it, or else its status. Any other result is an int.
def call(function: object, is_long: bool, /, *arguments: object) -> object: ...

# Where a capsule's object is.
def address(capsule: object, /) -> int: ...

# Memory that the library lends. Copy it before its owner is used again.
def view(start: int, length: int, /) -> memoryview: ...

# A copy of a C string; empty for null.
def text(start: int, /) -> bytes: ...

# The functions, fields and constants of native/table.h.
def describe() -> tuple[
    list[tuple[str, object]],
    list[tuple[str, str, str, int, int, int, int]],
    list[tuple[str, str, float]],
]: ...
