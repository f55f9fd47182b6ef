import gc

import numpy as np
import pytest

import carom


def pytest_collection_finish():
    """The tests of lifetimes collect often, and need not look through every module each time."""
    gc.freeze()


@pytest.fixture(params=[2, 3], ids=["2d", "3d"])
def n(request):
    return request.param


@pytest.fixture
def rng():
    return np.random.default_rng(7)


@pytest.fixture
def vec(n):
    """Makes a vector of the test's dimensions from x and y."""
    return lambda x=0.0, y=0.0: [x, y, 0.0][:n]


@pytest.fixture
def room(n):
    return carom.Level.room([-10] * n + [10] * n)
