"""Checks one installation: installed.py with-loaders|without-loaders"""

import sys
from pathlib import Path

import numpy as np

import carom

assert Path(carom.__file__).is_relative_to(sys.prefix), carom.__file__
assert (Path(carom.__file__).parent / "py.typed").exists()

world = carom.World(carom.Level.room([0, 0, 10, 10]))
world.add_body((5, 5), velocity=(1200, 0))
world.step(1 / 60)
np.testing.assert_allclose(world.impacts["time"], [4.5 / 1200, 13.5 / 1200], 1e-5)

try:
    outcome = repr(carom.Level.parse("walls.csv", b"x0,y0,x1,y1\n0,0,1,1\n").bounds.tolist())
except ImportError as error:
    outcome = str(error)
expected = {"with-loaders": "[0.0, 0.0, 1.0, 1.0]", "without-loaders": "apt install pkg-config"}
assert expected[sys.argv[1]] in outcome, outcome
