"""The C library's functions, structs and constants, as the compiler described them."""

from collections.abc import Callable
from os.path import commonprefix
from types import ModuleType
from typing import Any, ClassVar, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _core

R = TypeVar("R", bound="Remade")


class Error(ValueError):
    """The library refused a call. `status` names the cause as C does, such as "stale_id"."""

    __module__ = "carom"  # As a traceback should name it.
    status: str


class Field(NamedTuple):
    """One field of a struct. `item_size` is 0 unless it is an array."""

    name: str
    type: str
    owner_size: int
    offset: int
    size: int
    item_size: int


functions: dict[str, object] = {}
fields: dict[str, list[Field]] = {}
constants: dict[str, float] = {}
choices: dict[str, dict[str, int]] = {}  # For each enum, the likes of {"by_cost": 0}.
spellings: dict[str, dict[int, str]] = {}
dtypes: dict[str, np.dtype[Any]] = {}

_WORD = np.dtype(np.uintp).itemsize
_NUMBERS = {"float": "f4", "double": "f8", "bool": "?", "int32_t": "i4"}
_ROWS_OF_FLOATS = ("_vec", "_bounds", "_rotation", "_plane")


def _dtype_of_field(field: Field) -> np.dtype[Any]:
    if field.type == "char":
        return np.dtype(f"S{field.size}")
    size = field.item_size or field.size
    if field.type in fields:
        item = _dtype_of_struct(field.type)
    else:
        item = np.dtype(_NUMBERS.get(field.type, f"u{size}"))
    if item.itemsize != size:
        raise ImportError(f"carom does not know the type {field.type}")
    return np.dtype((item.base, (field.size // size, *item.shape))) if field.item_size else item


def _dtype_of_struct(name: str) -> np.dtype[Any]:
    members = fields[name]
    if name.endswith(_ROWS_OF_FLOATS):
        return np.dtype(("f4", (members[0].owner_size // 4,)))
    return np.dtype(
        {
            "names": [field.name for field in members],
            "formats": [_dtype_of_field(field) for field in members],
            "offsets": [field.offset for field in members],
            "itemsize": members[0].owner_size,
        }
    )


def learn(module: ModuleType) -> None:
    """Takes in all that an extension module offers."""
    offered, members, values = module.describe()
    structs: dict[str, list[Field]] = {}
    for owner, *field in members:
        structs.setdefault(owner, []).append(Field(*field))
    fields.update(structs)
    dtypes.update({name: _dtype_of_struct(name) for name in structs})

    constants.update({name.removeprefix("CAROM_"): value for _, name, value in values})
    for enum in {enum for enum, _, _ in values if enum}:
        named = {name: int(value) for owner, name, value in values if owner == enum}
        prefix = commonprefix(list(named)).rfind("_") + 1
        choices[enum] = {name[prefix:].lower(): value for name, value in named.items()}
        spellings[enum] = {value: name for name, value in choices[enum].items()}
    functions.update(offered)


learn(_core)


def ask(name: str, *arguments: object, is_long: bool = False) -> Any:
    """Calls a function, and returns whatever it does."""
    return _core.call(functions[name], is_long, *arguments)


def refusal(status: int, message: str | None = None) -> Exception:
    """The exception for a status."""
    name = spellings["carom_status"][status].removeprefix("error_")
    message = message or _core.text(ask("carom_status_message", status)).decode()
    if name == "out_of_memory":
        return MemoryError(message)
    error = Error(message)
    error.status = name
    return error


def locate(error: Error, count: int, attempt: Callable[[slice], object]) -> Error:
    """Adds the first bad row to an error about `count` rows, by attempting ever fewer of them."""
    if count == 0 or error.status == "too_many":
        return error
    start, stop = 0, count
    while start < stop:
        middle = (start + stop + 1) // 2
        try:
            attempt(slice(start, middle))
            start = middle
        except Error as found:
            if middle == start + 1:
                return refusal_in_row(found, start)
            stop = middle
    return error


def refusal_in_row(error: Error, row: int) -> Error:
    """The same error, about one row."""
    error.args = (f"row {row}: {error}",)
    return error


def lent(start: int, count: int, dtype: np.dtype[Any]) -> NDArray[Any]:
    """The library's own memory as an array, which must be copied at once."""
    return np.frombuffer(_core.view(start, count * dtype.itemsize), dtype)


class Space:
    """The 2D or the 3D half of the library. Names are given without their prefixes."""

    def __init__(self, dimensions: int) -> None:
        self.dimensions = dimensions
        self._names = {
            name.removeprefix(prefix): name
            for prefix in ("carom_", f"carom{dimensions}_")
            for name in [*functions, *fields]
            if name.startswith(prefix)
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return _space, (self.dimensions,)  # Spaces are told apart by identity.

    def full_name(self, name: str) -> str:
        """The name that C has."""
        return self._names[name]

    def ask(self, name: str, *arguments: object, is_long: bool = False) -> Any:
        """Calls a function that does not return a status."""
        return _core.call(functions[self._names[name]], is_long, *arguments)

    def call(self, name: str, *arguments: object, is_long: bool = False) -> object:
        """Calls a function that can fail. Returns the object, if it makes one."""
        result = _core.call(functions[self._names[name]], is_long, *arguments)
        if isinstance(result, int) and result:
            raise refusal(result)
        return result

    def dtype(self, name: str) -> np.dtype[Any]:
        """The layout of a struct, or else a NumPy type."""
        return dtypes[self._names[name]] if name in self._names else np.dtype(name)

    def zeros(self, name: str, shape: int | tuple[()] = ()) -> NDArray[Any]:
        """One struct, or an array of them."""
        return np.zeros(shape, self.dtype(name))

    def default(self, name: str) -> NDArray[Any]:
        """A def with its defaults."""
        settings = self.zeros(name)
        self.ask(f"{name}_default", settings)
        return settings

    def get(self, kind: str, name: str, *arguments: object) -> NDArray[Any]:
        """Calls a function whose last parameter takes one answer."""
        answer = self.zeros(kind)
        self.call(name, *arguments, answer)
        return answer

    def listed(
        self, kind: str, name: str, *arguments: object, guess: int = 32, is_long: bool = False
    ) -> NDArray[Any]:
        """Calls a function that fills a list, again with more room if need be."""
        count = np.array(guess, np.uintp)
        while True:
            items = self.zeros(kind, int(count))
            self.call(name, *arguments, items, len(items), count, is_long=is_long)
            if count <= len(items):
                return items if count == len(items) else items[: int(count)].copy()

    def fetched(self, kind: str, name: str, *arguments: object) -> NDArray[Any]:
        """Copies the struct that a function returns a pointer to."""
        return lent(self.ask(name, *arguments), 1, self.dtype(kind)).copy().reshape(())

    def borrowed(self, name: str, *arguments: object, is_long: bool = False) -> tuple[int, int]:
        """Calls a function that lends a list, and gives its address and its length."""
        answers = memoryview(bytearray(2 * _WORD)).cast("P")
        self.call(name, *arguments, answers[:1], answers[1:], is_long=is_long)
        return answers[0], answers[1]


SPACES = {2: Space(2), 3: Space(3)}


def _space(dimensions: int) -> Space:
    return SPACES[dimensions]


class Remade:
    """Is pickled, and copied, as a recipe for the library's object, and its other attributes."""

    _made_afresh: ClassVar[set[str]] = {"_space", "_handle"}
    _make: Callable[..., None]

    def _recipe(self) -> tuple[object, ...]:
        """Arguments from which `_make` makes an equal object on any platform."""
        raise NotImplementedError

    def __reduce__(self) -> tuple[Any, ...]:
        rest = {name: value for name, value in vars(self).items() if name not in self._made_afresh}
        return remake, (type(self), *self._recipe()), rest


def remake(kind: type[R], *recipe: object) -> R:
    """Follows a recipe. Pickles name this function."""
    made = kind.__new__(kind)
    made._make(*recipe)
    return made


class Native(Remade):
    """Owns an object of the library, which is destroyed with the last reference to `_handle`."""

    _space: Space
    _handle: object

    def _own(self, space: Space, handle: object) -> None:
        # A world may hold the address of the first.
        if hasattr(self, "_handle"):
            raise TypeError(f"this {type(self).__name__} has been made already")
        self._space, self._handle = space, handle

    @property
    def dimensions(self) -> int:
        """2 or 3."""
        return self._space.dimensions


def handle_of(given: object, kind: type[Native], space: Space) -> object:
    """The capsule of an argument, which must be of that kind and in that space."""
    if not isinstance(given, kind):
        raise TypeError(f"expected a {kind.__name__}, not {type(given).__name__}")
    if given._space is not space:
        raise ValueError(f"a {given.dimensions}D {kind.__name__} is no use in {space.dimensions}D")
    return given._handle
