"""Keywords into C's defs, and C's answers into Python's objects."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from ._arrays import (
    ArrayLike,
    Floats,
    Records,
    body_ids,
    check,
    doubles,
    floats,
    integers,
    numbers,
    one_or_each,
)
from ._library import Error, Field, Space, ask, choices, fields, spellings

Simd: TypeAlias = Literal["auto", "scalar", "sse2", "avx2", "avx512", "neon", "simd128"]
T = TypeVar("T")


class Filter(NamedTuple):
    """Two things meet only if each one's category shares a bit with the other's mask."""

    category: int = 1
    mask: int = 0xFFFFFFFF


_words = partial(integers, dtype=np.uint32)


def simd_resolve(cap: Simd = "auto") -> Simd:
    """The instruction set that an object with the setting `simd=cap` uses on this processor."""
    resolved = ask("carom_simd_resolve", choice(cap, "cap", "carom_simd"))
    return cast(Simd, spellings["carom_simd"][resolved])


def arithmetic_is_standard() -> bool:
    """Whether this thread rounds to nearest and keeps denormals, as the same bits everywhere need.

    Importing a module that was built with fast maths can switch that off.
    """
    return bool(ask("carom_arithmetic_is_standard"))


def packed_filter(given: Filter | None) -> NDArray[np.uint32] | None:
    """One filter for C."""
    return None if given is None else _words(given, "filter", (2,))


def packed_filters(given: ArrayLike | None, name: str, count: int) -> NDArray[np.uint32] | None:
    """A filter for each of `count` things."""
    return None if given is None else one_or_each(_words, given, name, (2,), count)


def choice(given: object, name: str, enum: str) -> int:
    """The value of the constant that a string names."""
    options = choices[enum]
    if not isinstance(given, str) or given not in options:
        raise ValueError(f"{name}: expected one of {', '.join(map(repr, options))}, not {given!r}")
    return options[given]


def _turns(angles: NDArray[Any], name: str) -> Floats:
    """Each angle's cosine and sine."""
    floats(angles, name, (None,) * angles.ndim)
    exact = doubles(angles)
    return np.stack([np.cos(exact), np.sin(exact)], axis=-1).astype(np.float32)


def packed_rotation(given: ArrayLike | None, space: Space) -> Floats:
    """One rotation for C, from its numbers or from an angle in 2D."""
    if given is None:
        return space.zeros("rotation")
    array = numbers(given, "rotation")
    if space.dimensions == 2 and array.ndim == 0:
        return _turns(array, "rotation")
    return floats(array, "rotation", space.dtype("rotation").shape)


def check_keywords(given: Collection[str], known: type) -> None:
    """Refuses a keyword that a TypedDict does not list."""
    for name in given:
        if name not in known.__annotations__:
            names = ", ".join(known.__annotations__)
            raise TypeError(f"unexpected keyword {name!r}; there are: {names}")


@cache
def _fields_of(struct: str) -> dict[str, Field]:
    return {field.name: field for field in fields[struct]}


def _flags(given: NDArray[Any], name: str, extents: Any) -> NDArray[Any]:
    check((given == 0) | (given == 1), name, "is neither true nor false")
    return integers(given, name, extents, np.uint8)


def fill(space: Space, struct: str, defs: NDArray[Any], values: Mapping[str, Any]) -> None:
    """Sets fields of one def, or of an array of them from one value or a value for each."""
    for name, value in values.items():
        kind = _fields_of(space.full_name(struct))[name].type
        target = defs[name]
        convert: Any = floats if target.dtype.kind == "f" else partial(integers, dtype=target.dtype)
        if kind in choices and (defs.ndim == 0 or np.ndim(value) == 0):
            value = choice(value, name, kind)
        elif kind in choices:
            value = [choice(item, f"{name}: row {k}", kind) for k, item in enumerate(value)]
        elif kind == "carom_threads":
            target, convert = target["count"], _words
        elif kind == "carom_filter":
            target, convert = target.view((np.uint32, (2,))), _words
        elif kind == "bool":
            convert = _flags
        elif kind == "carom_body":
            convert = body_ids
        elif kind.endswith("_rotation") and value is None:
            value = space.zeros("rotation")
        elif kind == "carom2_rotation" and numbers(value, name).ndim <= defs.ndim:
            value = _turns(numbers(value, name), name)
        if defs.ndim == 0:
            target[...] = convert(numbers(value, name), name, target.shape)
        else:
            target[...] = one_or_each(convert, value, name, target.shape[1:], len(defs))


def make_def(space: Space, struct: str, known: type, values: Mapping[str, Any]) -> NDArray[Any]:
    """A def from the defaults and some keywords, which the TypedDict `known` lists."""
    check_keywords(values, known)
    settings = space.default(struct)
    fill(space, struct, settings, values)
    return settings


@contextmanager
def naming(settings: Collection[str]) -> Iterator[None]:
    """The library does not say which field of a def it refused, so this lists those given."""
    try:
        yield
    except Error as error:
        if error.status in ("bad_def", "bad_setting") and settings:
            error.args = (f"{' or '.join(settings)}: is out of range",)
        raise


def unpacked(space: Space, struct: str, item: Any) -> dict[str, Any]:
    """A struct's fields as Python's numbers, strings for choices, and arrays of their own."""
    values = {}
    for field, value in zip(fields[space.full_name(struct)], item.item(), strict=True):
        if isinstance(value, np.ndarray):
            value = value.copy()
        elif field.type in spellings:
            value = spellings[field.type][value]
        elif field.type == "carom_filter":
            value = Filter(*value)
        values[field.name] = value
    return values


def record(kind: type[T], space: Space, struct: str, item: Any, **changes: Any) -> T:
    """A dataclass from the fields of a struct that have the same names."""
    values = unpacked(space, struct, item) | changes
    return kind(**{name: values[name] for name in kind.__annotations__})


def record_if_found(kind: type[T], space: Space, struct: str, item: Any) -> T | None:
    """The same, or None if the struct says that nothing was found."""
    return record(kind, space, struct, item) if item["found"] else None


@cache
def _spelled_dtype(struct: str, dtype: np.dtype[Any]) -> np.dtype[Any]:
    formats: list[tuple[str, Any]] = []
    for field in fields[struct]:
        longest = max(map(len, choices.get(field.type, ())), default=0)
        formats.append((field.name, f"U{longest}" if longest else dtype[field.name]))
    return np.dtype(formats, align=True)


def spelled(space: Space, struct: str, items: NDArray[Any]) -> Records:
    """A copy of an array of structs, with strings for its choices."""
    name = space.full_name(struct)
    copy = np.zeros(len(items), _spelled_dtype(name, items.dtype))
    for field in fields[name] if len(items) else ():
        column = items[field.name]
        if field.type in spellings:
            names = spellings[field.type]
            column = np.array([names.get(k, "") for k in range(max(names) + 1)])[column]
        copy[field.name] = column
    return copy
