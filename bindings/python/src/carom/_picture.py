"""Lines as an SVG picture, which a notebook shows with no other package."""

import base64
import html
import os
import re
import struct
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arrays import Floats

_Doubles: TypeAlias = NDArray[np.float64]

_SIDE, _MARGIN, _HEADING = 640, 12, 24  # In pixels.
_COLOURS = {"surface": "#334155", "body": "#2563eb", "impact": "#dc2626"}
_MOST_PATH_LINES = 10_000  # More are drawn as pixels, which keeps a notebook small and quick.
_ENDLESS = 1e14  # A region with no end reaches the library's limit, and should not set the scale.
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Picture:
    """A drawing, which shows itself in a notebook."""

    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it as an SVG file."""
        Path(path).write_text(self.svg, encoding="utf-8")


def _projection(up: Floats) -> _Doubles:
    """From the world to the page, where y runs down. 3D is seen from above and to one side."""
    if len(up) == 2:
        return np.diag([1.0, 1.0 if up[1] < 0 else -1.0])
    axis = int(np.abs(up).argmax())
    above = np.eye(3)[axis] * (-1 if up[axis] < 0 else 1)
    ahead = np.eye(3)[(axis + 1) % 3]
    beside = np.cross(above, ahead)
    right, near = 0.8 * beside - 0.6 * ahead, 0.6 * beside + 0.8 * ahead
    return np.column_stack([right, 0.5 * near - 0.866 * above])


def _clipped(lines: _Doubles, size: _Doubles) -> _Doubles:
    """The parts of lines that lie between zero and `size`."""
    is_within = ((lines >= 0) & (lines <= size)).all(axis=(1, 2))
    starts, moves = lines[~is_within, 0], np.diff(lines[~is_within], axis=1)[:, 0]
    with np.errstate(divide="ignore", invalid="ignore"):
        low, high = -starts / moves, (size - starts) / moves
    enter = np.fmax.reduce(np.minimum(low, high), axis=1, initial=0)
    leave = np.fmin.reduce(np.maximum(low, high), axis=1, initial=1)
    meets = enter <= leave
    fractions = np.column_stack([enter, leave])[meets, :, None]
    parts = starts[meets, None] + fractions * moves[meets, None]
    return np.concatenate([lines[is_within], parts.clip(0, size)])


def _png(is_inked: NDArray[np.bool_], colour: str) -> bytes:
    """One colour on a clear ground."""
    rows = np.pad(np.packbits(is_inked, axis=1), ((0, 0), (1, 0)))  # Each begins with filter 0.
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", *is_inked.shape[::-1], 1, 3, 0, 0, 0),
        b"PLTE" + bytes.fromhex(colour[1:]) * 2,
        b"tRNS\0",
        b"IDAT" + zlib.compress(rows.tobytes()),
        b"IEND",
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def _as_pixels(lines: _Doubles, size: _Doubles, colour: str) -> str:
    fineness = 2
    width, height = (size * fineness).astype(int) + 1
    is_inked = np.zeros((height, width), bool)
    starts, moves = lines[:, 0] * fineness, (lines[:, 1] - lines[:, 0]) * fineness
    lengths = np.ceil(np.abs(moves).max(axis=1)) + 1
    order = np.argsort(-lengths)
    starts, steps, shortness = starts[order], (moves / lengths[:, None])[order], -lengths[order]
    for k in range(int(lengths.max())):
        count = np.searchsorted(shortness, -k)
        x, y = (starts[:count] + k * steps[:count]).astype(int).T
        is_inked[y, x] = True
    data = base64.b64encode(_png(is_inked, colour)).decode()
    return (
        f'<image width="{width / fineness}" height="{height / fineness}" '
        f'href="data:image/png;base64,{data}"/>'
    )


def _as_path(lines: _Doubles, colour: str) -> str:
    path = "".join("M{:.1f} {:.1f} {:.1f} {:.1f}".format(*ends) for ends in lines.reshape(-1, 4))
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-linecap="round"/>'


def _as_shade(polygons: _Doubles) -> str:
    outline = "M" + " ".join(["{:.1f} {:.1f}"] * polygons.shape[1])
    path = "".join(outline.format(*corners.flat) for corners in polygons)
    return f'<path d="{path}" fill="#cbd5e1"/>'


def _text(x: float, y: float, words: str) -> str:
    safe = html.escape(_NOT_XML.sub("\ufffd", words))
    return f'<text x="{x:.1f}" y="{y:.1f}">{safe}</text>'


def _extent(points: _Doubles) -> tuple[_Doubles, _Doubles]:
    near = points[np.abs(points).max(axis=1) < _ENDLESS]
    return (near.min(axis=0), near.max(axis=0)) if len(near) else (-np.ones(2), np.ones(2))


def finest_detail(points: Floats, view: Floats | None) -> float:
    """About the least length that shows in a picture of these points, or else of the view."""
    if view is not None and np.abs(view).max() < _ENDLESS:
        points = view.reshape(2, -1)
    return 2 * float(np.ptp(points, axis=0).max()) / _SIDE if len(points) else 0.0


def draw(
    layers: Mapping[str, Floats],
    title: str,
    up: Floats,
    places: Sequence[tuple[str, Floats]],
    view: Floats | None = None,
    solids: Sequence[NDArray[Any]] = (),
) -> Picture:
    """Draws layers of lines, each of shape (n, 2, dimensions), named places and shaded polygons."""
    n, to_page = len(up), _projection(up)
    flat = {
        name: (lines.reshape(-1, n) @ to_page).reshape(-1, 2, 2) for name, lines in layers.items()
    }
    spots = np.array([position for _, position in places]).reshape(-1, n) @ to_page
    shown: list[NDArray[Any]] = [spots, *(lines.reshape(-1, 2) for lines in flat.values())]
    if view is not None and np.abs(view).max() < _ENDLESS:
        shown = [np.array(np.meshgrid(*view.reshape(2, n).T)).reshape(n, -1).T @ to_page]
    low, high = _extent(np.concatenate(shown))
    scale = _SIDE / ((high - low).max() or 1)
    size = (high - low) * scale

    marks = [_as_shade((polygons @ to_page - low) * scale) for polygons in solids]
    for name, colour in _COLOURS.items():
        lines = _clipped((flat.get(name, np.zeros((0, 2, 2))) - low) * scale, size)
        if len(lines) > _MOST_PATH_LINES:
            marks.append(_as_pixels(lines, size, colour))
        elif len(lines):
            marks.append(_as_path(lines, colour))
    for (name, _), (x, y) in zip(places, (spots - low) * scale, strict=True):
        marks += [
            f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3" fill="#16a34a"/>',
            _text(x + 5, y + 4, name),
        ]

    width = round(max(size[0], _SIDE / 2)) + 2 * _MARGIN
    height = round(size[1]) + 2 * _MARGIN + _HEADING
    return Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13">'
        f'<rect width="{width}" height="{height}" fill="white"/>{_text(_MARGIN, 20, title)}'
        f'<g transform="translate({_MARGIN} {_MARGIN + _HEADING})">{"".join(marks)}</g></svg>'
    )
