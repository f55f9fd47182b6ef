"""Level files, through the module that has the loaders."""

import importlib
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import Floats
from ._library import SPACES, ask, dtypes, learn, lent, refusal, spellings
from ._structs import check_keywords

_HOW_TO_GET_LOADERS = (
    "carom's loaders are not available ({}). They need assimp, GEOS, Jansson, libcsv, libxml2, "
    "zlib and zstd; on Debian or Ubuntu: apt install pkg-config libassimp-dev libgeos-dev "
    "libjansson-dev libcsv-dev libxml2-dev zlib1g-dev libzstd-dev. Then install carom again from "
    "its source, with pip's --force-reinstall and --no-cache-dir."
)


class LoadSettings(TypedDict, total=False):
    """What to take from a file: a WAD's `map`, a Tiled map's `layers` or a mesh's `objects`.

    `blocking` adds a WAD's impassable two-sided lines. `self_contained` refuses a level that needs
    another file.
    """

    map: str | None
    blocking: bool
    layers: str | Sequence[str]
    objects: str | Sequence[str]
    self_contained: bool


class Spawn(NamedTuple):
    """A named place: a Tiled point object, or a player's start in a WAD."""

    name: str
    position: Floats


@dataclass(frozen=True, slots=True, eq=False)
class LevelFile:
    """A level as its file has it.

    A surface's tag is the line of a CSV wall, a WAD's linedef, or else an index into `names`.
    """

    path: str
    vertices: Floats
    indices: NDArray[np.uint32]
    flags: NDArray[np.uint32] | None
    categories: NDArray[np.uint32] | None
    tags: NDArray[np.uint32] | None
    fill: str
    map: str | None
    names: list[str]
    layers: list[str]
    spawns: list[Spawn]
    up: Floats
    solid_area: float
    open_on_right: bool


@cache
def _import_loaders() -> None:
    try:
        learn(importlib.import_module("._loaders", __package__))
    except ImportError as error:
        raise ImportError(_HOW_TO_GET_LOADERS.format(error)) from None


def _c_string(text: str) -> bytes:
    if "\0" in text:
        raise ValueError(f"{text!r} has a null character")
    return text.encode(errors="surrogateescape") + b"\0"


def _text(start: Any) -> str:
    return _core.text(int(start)).decode(errors="surrogateescape")


def _copied(start: Any, count: Any, dtype: Any) -> NDArray[Any]:
    return lent(int(start), int(count), np.dtype(dtype)).copy()


def _load_def(settings: LoadSettings, kept: list[NDArray[Any]]) -> NDArray[Any]:
    """The def points into the arrays that are put in `kept`."""

    def keep(array: NDArray[Any]) -> int:
        kept.append(array)
        return array.ctypes.data

    def keep_text(text: str) -> int:
        return keep(np.frombuffer(_c_string(text), np.uint8))

    def keep_list(texts: str | Sequence[str]) -> tuple[int, int]:
        starts = [keep_text(text) for text in ([texts] if isinstance(texts, str) else texts)]
        return keep(np.array(starts, np.uintp)), len(starts)

    check_keywords(settings, LoadSettings)
    packed = np.zeros((), dtypes["carom_load_def"])
    ask("carom_load_def_default", packed)
    if (name := settings.get("map")) is not None:
        packed["map"] = keep_text(name)
    packed["layers"], packed["layer_count"] = keep_list(settings.get("layers", ()))
    packed["objects"], packed["object_count"] = keep_list(settings.get("objects", ()))
    packed["blocking"] = bool(settings.get("blocking"))
    packed["self_contained"] = bool(settings.get("self_contained"))
    return packed


def _unpacked(path: str, handle: object) -> LevelFile:
    file = _copied(_core.address(handle), 1, dtypes["carom_level_file"])[0]
    n, surfaces, settings = int(file["dimensions"]), file["surface_count"], file["def"]
    flags, categories, tags = (
        _copied(settings[name], surfaces, np.uint32) if settings[name] else None
        for name in ("flags", "categories", "tags")
    )
    spawns = _copied(file["spawns"], file["spawn_count"], dtypes["carom_spawn"])
    return LevelFile(
        path=path,
        vertices=_copied(file[f"vertices{n}"], file["vertex_count"], SPACES[n].dtype("vec")),
        indices=_copied(file["indices"], surfaces, (np.uint32, (n,))),
        flags=flags,
        categories=categories,
        tags=tags,
        fill=spellings["carom_level_fill"][int(settings["fill"])],
        map=_text(file["map"]) or None,
        names=[_text(name) for name in _copied(file["names"], file["name_count"], np.uintp)],
        layers=[_text(name) for name in _copied(file["layers"], file["layer_count"], np.uintp)],
        spawns=[Spawn(_text(spawn["name"]), spawn["position"][:n].copy()) for spawn in spawns],
        up=file["up"][:n].copy(),
        solid_area=float(file["solid_area"]),
        open_on_right=bool(file["open_on_right"]),
    )


def read(path: str, data: bytes | None, settings: LoadSettings) -> LevelFile:
    """Reads the file at `path`, or else the data that stands for it."""
    _import_loaders()
    kept: list[NDArray[Any]] = []
    arguments: list[object] = [_load_def(settings, kept), _c_string(path)]
    if data is None:
        os.stat(path)  # For the usual errors, such as FileNotFoundError.
    else:
        arguments += [data, len(data)]
    error = np.zeros((), dtypes["carom_io_error"])
    function = "carom_level_file_load" if data is None else "carom_level_file_parse"
    result = ask(function, *arguments, error, is_long=True)
    if not isinstance(result, int):
        return _unpacked(path, result)
    file, cause = (
        error[name].item().partition(b"\0")[0].decode(errors="replace")
        for name in ("file", "cause")
    )
    message = f"{file}:{error['line']}: {cause}" if error["line"] else f"{file}: {cause}"
    if spellings["carom_status"][result] == "error_file":
        raise OSError(message)
    raise refusal(result, message)
