"""Users' numbers, checked and turned into the arrays that C takes."""

import math
from collections.abc import Callable, Collection
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np
import numpy.typing
from numpy.typing import DTypeLike, NDArray

from ._library import SPACES, Space, constants

ArrayLike: TypeAlias = numpy.typing.ArrayLike | Collection[float]  # Such as pygame's vectors.
Floats: TypeAlias = NDArray[np.float32]
Indices: TypeAlias = NDArray[np.intp]
Ids: TypeAlias = NDArray[np.uint64]
Records: TypeAlias = NDArray[np.void]
Integer: TypeAlias = int | np.integer[Any]
Extents: TypeAlias = tuple[int | None, ...]  # None stands for any length.

# The library's limit is the float nearest to this, and is what it rounds to.
_LIMIT = float(f"{constants['MAX_MAGNITUDE']:g}")
WHOLE_DOUBLES = 2**53  # Every integer up to here is a float64.


def _describe(extents: tuple[object, ...]) -> str:
    return str(tuple("n" if extent is None else extent for extent in extents)).replace("'", "")


def _ragged(given: Any, name: str) -> ValueError:
    shapes = [np.array(row, object).shape for row in given]
    row = next((k for k, shape in enumerate(shapes) if shape != shapes[0]), 0)
    return ValueError(f"{name}: row {row} is not shaped like the others")


def check(is_good: Any, name: str, fault: str, has_rows: bool = True) -> None:
    """Refuses an array unless a test holds all over it."""
    if not is_good.all():
        row = f"row {np.argwhere(~is_good)[0][0]} " if has_rows and is_good.ndim else ""
        raise ValueError(f"{name}: {row}{fault}")


def numbers(given: ArrayLike, name: str) -> NDArray[Any]:
    """The very numbers given, in whatever type holds them: Python's own if need be."""
    try:
        array = np.asarray(given)
    except ValueError:
        raise _ragged(given, name) from None
    # NumPy rounds a list's large integers if it also has floats, or both signs.
    if isinstance(given, list | tuple) and array.dtype == np.float64:
        sizes = np.abs(array)
        if ((sizes >= WHOLE_DOUBLES) & (sizes < np.inf)).any():
            array = np.array(given, object)
    if array.dtype == object:
        plain = [item.item() if isinstance(item, np.generic) else item for item in array.flat]
        is_number = np.array([isinstance(item, Real) for item in plain], bool)
        check(is_number.reshape(array.shape), name, "holds something that is not a number")
        return np.array(plain, object).reshape(array.shape)
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{name}: expected real numbers, not {array.dtype}")
    return array


def doubles(array: NDArray[Any]) -> NDArray[np.float64]:
    """The nearest float64s, laid out for C."""
    if array.dtype == object:
        largest = float(np.finfo(np.float64).max)
        near = [x if not abs(x) > largest else math.inf if x > 0 else -math.inf for x in array.flat]
        return np.array(near, np.float64).reshape(array.shape)
    if array.itemsize > 8:
        with np.errstate(over="ignore"):
            array = array.astype(np.float64)
    return for_c(array, np.float64)


def for_c(array: NDArray[Any], dtype: DTypeLike) -> NDArray[Any]:
    """Contiguous, aligned and of that type; the same array if it is so already."""
    array = np.asarray(array, dtype, order="C")
    return array if array.flags.aligned else array.copy()


def shaped(array: NDArray[Any], name: str, extents: Extents) -> NDArray[Any]:
    """Refuses an array of another shape. An empty list is no rows of any length."""
    if array.shape == extents:
        return array
    if array.shape == (0,) and extents and extents[0] in (None, 0):
        return array.reshape(0, *(extent or 0 for extent in extents[1:]))
    if array.ndim != len(extents) or any(
        extent not in (None, length) for extent, length in zip(extents, array.shape, strict=True)
    ):
        raise ValueError(f"{name}: expected shape {_describe(extents)}, not {array.shape}")
    return array


def space_of(array: NDArray[Any], name: str, ndim: int, per_axis: int = 1) -> Space:
    """The space that an array's rows are in. An empty list counts as 2D."""
    if array.shape == (0,) and ndim > 1:
        return SPACES[2]
    for dimensions, space in SPACES.items():
        if array.ndim == ndim and array.shape[-1] == dimensions * per_axis:
            return space
    wanted = " or ".join(_describe((None,) * (ndim - 1) + (n * per_axis,)) for n in SPACES)
    raise ValueError(f"{name}: expected shape {wanted}, not {array.shape}")


def floats(given: ArrayLike, name: str, extents: Extents, unbounded: bool = False) -> Floats:
    """A copy in the nearest float32s, which no other thread can change under the library."""
    array = shaped(numbers(given, name), name, extents)
    if array.dtype != np.float32:
        array = doubles(array)
    if array.size and not np.abs(array).max() <= _LIMIT:
        has_rows = len(extents) > 1 or extents == (None,)
        check(~np.isnan(array), name, "has a NaN", has_rows)
        if not unbounded:
            check(np.abs(array) <= _LIMIT, name, "has a number past 1e15 in magnitude", has_rows)
        with np.errstate(over="ignore"):
            return array.astype(np.float32, order="C")
    return array.astype(np.float32, order="C")


def real(given: ArrayLike, name: str, unbounded: bool = False) -> float:
    """One number."""
    if isinstance(given, float) and abs(given) <= _LIMIT:
        return given
    return float(floats(given, name, (), unbounded))


def vector(given: ArrayLike, name: str, space: Space) -> Floats:
    """One point or direction."""
    return floats(given, name, (space.dimensions,))


def vectors(given: ArrayLike, name: str, space: Space) -> Floats:
    """Any number of them."""
    return floats(given, name, (None, space.dimensions))


def _is_integral(array: NDArray[Any]) -> NDArray[np.bool_]:
    if array.dtype != object:
        return np.full(array.shape, array.dtype.kind in "iu")
    return np.array([isinstance(item, Integral) for item in array.flat], bool).reshape(array.shape)


def integers(given: ArrayLike, name: str, extents: Extents, dtype: DTypeLike) -> NDArray[Any]:
    """A copy in an integer type. Nothing is rounded or wrapped."""
    array = shaped(numbers(given, name), name, extents)
    if array.dtype.kind in "fO":
        near = doubles(array)
        is_whole = (np.abs(near) < WHOLE_DOUBLES) & (np.floor(near) == array)
        check(is_whole | _is_integral(array), name, "is not a whole number")
    limits = np.iinfo(np.dtype(dtype))
    if array.size and not limits.min <= int(array.min()) <= int(array.max()) <= limits.max:
        exact = array.astype(object)
        is_within = np.asarray((exact >= limits.min) & (exact <= limits.max), bool)
        check(is_within, name, f"is outside the range from {limits.min} to {limits.max}")
    return array.astype(dtype, order="C")


def integer(given: Integer, name: str) -> int:
    """One index or count."""
    return int(integers(given, name, (), np.uint32))


def _refuse_mask(array: NDArray[Any], name: str) -> None:
    if array.dtype == bool:
        raise ValueError(f"{name}: expected integers, not a mask of booleans")


def selection(given: ArrayLike, name: str) -> NDArray[np.uint32]:
    """One index or many, as a list. A mask would name only 0 and 1, and so is refused."""
    array = np.atleast_1d(numbers(given, name))
    _refuse_mask(array, name)
    return integers(array, name, (None,), np.uint32)


def body_ids(given: ArrayLike, name: str, extents: Extents) -> Ids:
    """A copy of some ids. Floats are refused, since they would hold only a world's early ones."""
    array = numbers(given, name)
    _refuse_mask(array, name)
    check(_is_integral(array), name, "is not of an integer type")
    return integers(array, name, extents, np.uint64)


def body_id(given: Integer) -> int:
    """One id."""
    if isinstance(given, int | np.integer) and 0 <= int(given) < 1 << 64:
        return int(given)
    return int(body_ids(given, "body", ()))


def one_or_each(
    convert: Callable[[NDArray[Any], str, Extents], NDArray[Any]],
    given: ArrayLike,
    name: str,
    item: tuple[int, ...],
    count: int,
) -> NDArray[Any]:
    """`count` rows, from as many items or from one that they all share."""
    array = numbers(given, name)
    if array.ndim <= len(item) and array.shape != (0,):
        return np.repeat(convert(array, name, item)[np.newaxis], count, axis=0)
    return shaped(convert(array, name, (None, *item)), name, (count, *item))


def paths(
    starts: ArrayLike, moves: ArrayLike, space: Space, count: int = 1
) -> tuple[Floats, Floats]:
    """The starts and moves of a batch. All may share either; or both, and then `count` counts."""
    starts, moves = numbers(starts, "starts"), numbers(moves, "moves")
    count = next((len(a) for a in (starts, moves) if a.ndim > 1 or a.shape == (0,)), count)
    item = (space.dimensions,)
    return (
        one_or_each(floats, starts, "starts", item, count),
        one_or_each(floats, moves, "moves", item, count),
    )


def check_boxes(boxes: NDArray[Any], name: str) -> None:
    """Refuses a box, or rows of boxes, with a NaN or inside out."""
    low, high = np.split(boxes, 2, axis=-1)
    check(boxes == boxes, name, "has a NaN", boxes.ndim > 1)
    check(low <= high, name, "has a minimum above its maximum", boxes.ndim > 1)


def outwards(given: ArrayLike, name: str, extents: Extents) -> Floats:
    """The least boxes of float32 that hold the boxes given."""
    exact = shaped(numbers(given, name), name, extents)
    check_boxes(exact, name)
    if exact.dtype == np.float32:
        return exact.copy(order="C")
    if not fits_doubles(exact) and exact.dtype.kind in "iu":
        exact = exact.astype(object)
    way = np.repeat(np.array([-np.inf, np.inf], np.float32), exact.shape[-1] // 2)
    with np.errstate(over="ignore"):
        near = doubles(exact).astype(np.float32)
        is_inside = np.where(way < 0, near > exact, near < exact)
        return np.where(is_inside, np.nextafter(near, way), near)


def fits_doubles(array: NDArray[Any]) -> bool:
    """Whether float64 holds every number exactly."""
    if array.itemsize < 8 or array.size == 0 or array.dtype == np.float64:
        return True
    if array.dtype.kind in "iu":
        return int(array.min()) >= -WHOLE_DOUBLES and int(array.max()) <= WHOLE_DOUBLES
    return bool((doubles(array) == array).all())
