import copy
from fractions import Fraction

import numpy as np
import pytest

import carom


def as_set(pairs):
    found = set(map(tuple, np.asarray(pairs).tolist()))
    assert len(found) == len(pairs)
    return found


def touching(first, second):
    n = first.shape[1] // 2
    a, b = first[:, None], second[None]
    return ((a[..., :n] <= b[..., n:]) & (b[..., :n] <= a[..., n:])).all(axis=2).astype(bool)


def within(meets):
    return as_set(np.argwhere(np.triu(meets, 1)))


def assert_pairs(pairs, meets):
    """`meets` is true for just those pairs. This is far quicker than comparing large sets."""
    assert np.array_equal(
        np.sort(np.ravel_multi_index(pairs.T, meets.shape)), np.flatnonzero(meets)
    )


def whole_boxes(rng, count, n):
    low = rng.integers(0, 40, (count, n))
    return np.hstack([low, low + rng.integers(0, 9, (count, n))])


FORMS = {
    "list": lambda b: b.tolist(),
    "float16": lambda b: b.astype(np.float16),
    "float32": lambda b: b.astype(np.float32),
    "uint8": lambda b: b.astype(np.uint8),
    "int64": lambda b: b,
    "big-endian": lambda b: b.astype(">f4"),
    "columns": lambda b: np.asfortranarray(b, np.float32),
    "strided": lambda b: np.repeat(b.astype(float), 2, axis=1)[:, ::2],
    "unaligned": lambda b: np.frombuffer(b"\0" + b.astype(float).tobytes(), offset=1).reshape(
        b.shape
    ),
    "far from zero": lambda b: 1e9 + b * 2.0**-20,
    "tiny": lambda b: b * 5e-324,
    "huge": lambda b: b * 2.0**1000,
    "two far clusters": lambda b: b * 2.0**-20 + 1e9 * (np.arange(len(b)) % 2)[:, None],
    "past 2**53": lambda b: b + 2**62,
    "past 2**63": lambda b: b.astype(np.uint64) + np.uint64(2**63),
    "past 2**64": lambda b: (b.astype(object) - 10**400).tolist(),
    "long double": lambda b: 1 + b * np.finfo(np.longdouble).eps,
    "fractions": lambda b: 1 + b.astype(object) * Fraction(1, 10**30),
}


@pytest.mark.parametrize("form", FORMS)
def test_pairs_of_any_kind_of_array_are_those_of_brute_force(n, rng, form):
    given = FORMS[form](whole_boxes(rng, 150, n))
    meets = touching(np.asarray(given), np.asarray(given))
    assert within(meets)
    assert as_set(carom.pairs(given)) == within(meets)
    assert as_set(carom.pairs_between(given[:40], given[40:])) == as_set(
        np.argwhere(meets[:40, 40:])
    )


def test_a_list_of_floats_and_large_integers_is_not_rounded():
    big = 2**60
    boxes = [[-np.inf, 0, big, 1], [big + 1, 0.5, np.inf, 1], [big, 0, big, 0]]
    assert as_set(carom.pairs(boxes)) == {(0, 2)}
    assert (
        len(carom.pairs_between(np.array([[0.0, 0, big, 1]]), np.array([[big + 1, 0, 2 * big, 1]])))
        == 0
    )


def test_one_ulp_decides():
    edge = 0.1
    boxes = [[0, 0, edge, 1], [edge, 0, 1, 0], [np.nextafter(edge, 1), 1, 1, 1]]
    assert as_set(carom.pairs(boxes)) == {(0, 1)}


def test_a_far_crowd_does_not_collapse_into_one_heap(n, rng):
    centres = 1e12 + rng.uniform(0, 100, (3000, n))
    assert len(carom.Broad(max_pairs=3000).ball_pairs(centres, 0.1)) < 1000


def test_far_clusters_stay_within_the_limit_that_their_true_overlaps_do(n, rng):
    centres = rng.integers(0, 40, (400, n)) + 1e12 * (np.arange(400) % 2)[:, None]
    boxes = np.hstack([centres - 1, centres + 1])
    overlaps = touching(boxes, boxes)
    meets = ((centres[:, None] - centres) ** 2).sum(axis=2) <= 4
    broad = carom.Broad(max_pairs=2000)
    assert as_set(broad.pairs(boxes)) == within(overlaps)
    assert as_set(broad.ball_pairs(centres, 1)) == within(meets)
    between = broad.ball_pairs_between(centres[:150], 1, centres[150:], np.ones(250))
    assert as_set(between) == as_set(np.argwhere(meets[:150, 150:]))


@pytest.mark.parametrize(
    ("scale", "shift"), [(1, 0), (0.1, 0), (0.1, 1e9), (2.0**-1000, 0), (2.0**900, 0)]
)
def test_ball_pairs_are_those_of_brute_force(n, rng, scale, shift):
    centres = rng.integers(0, 30, (300, n)) * scale + shift
    radii = rng.integers(0, 6, 300) / 2 * scale
    unit = 1 if scale == 0.1 else scale
    squares = (((centres[:, None] - centres) / unit) ** 2).sum(axis=2)
    meets = squares <= ((radii[:, None] + radii) / unit) ** 2
    assert_pairs(carom.ball_pairs(centres, radii), np.triu(meets, 1))
    between = carom.ball_pairs_between(centres[:90], radii[:90], centres[90:], radii[90:])
    assert_pairs(between, meets[:90, 90:])
    assert as_set(carom.ball_pairs(centres, 2.5 * scale)) == within(
        squares <= (5 * scale / unit) ** 2
    )


@pytest.mark.parametrize(
    ("scale", "shift"), [(1, 0), (0.1, 0), (0.1, 1e6), (2.0**-149, 0), (1e37, 0)]
)
def test_equal_balls_in_float32_are_those_of_brute_force(n, rng, scale, shift):
    centres = (rng.integers(0, 30, (300, n)) * scale + shift).astype(np.float32)
    squares = ((centres[:, None].astype(float) - centres) ** 2).sum(axis=2)
    for radius in 0.0, 0.5 * scale, 2.5 * scale, np.nextafter(2.5 * scale, 0), 1e100:
        assert_pairs(carom.ball_pairs(centres, radius), np.triu(squares <= (2 * radius) ** 2, 1))


def test_balls_at_large_integers_are_decided_exactly(n, rng):
    near = rng.integers(0, 20, (80, n))
    side = np.arange(80)[:, None] % 2
    meets = (((near[:, None] - near) ** 2).sum(axis=2) <= 25) & (side == side.T)
    assert as_set(carom.ball_pairs(near + side * 2**62, 2.5)) == within(meets)


@pytest.mark.parametrize("method", ["sweep", "axes", "quadtree", "brute"])
def test_filters_and_methods(n, rng, method):
    boxes, filters = whole_boxes(rng, 200, n), rng.integers(0, 4, (200, 2))
    sees = filters[:, None, 0] & filters[:, 1] != 0
    broad = carom.Broad(method=method, threads=2)
    assert as_set(broad.pairs(boxes, filters)) == within(touching(boxes, boxes) & sees & sees.T)
    assert broad.stats.bytes > 0


def test_an_instruction_set_resolves_to_one_that_can_be_asked_for():
    best = carom.simd_resolve()
    assert best != "auto"
    assert (carom.simd_resolve(best), carom.simd_resolve("scalar")) == (best, "scalar")


def test_no_boxes_have_no_pairs():
    box = [[0, 0, 0, 1, 1, 1]]
    for found in (
        carom.pairs([]),
        carom.pairs_between([], box),
        carom.ball_pairs([], 1),
        carom.ball_pairs([], []),
    ):
        assert found.shape == (0, 2)


@pytest.mark.parametrize("dtype", [np.float32, np.float64, object])
@pytest.mark.parametrize(("value", "fault"), [(np.nan, "has a NaN"), (99, "has a minimum above")])
def test_a_bad_box_is_named_by_its_row(n, rng, dtype, value, fault):
    good = whole_boxes(rng, 100, n).astype(dtype)
    bad = good.copy()
    bad[73, 1] = value
    with pytest.raises(ValueError, match=f"boxes: row 73 {fault}"):
        carom.pairs(bad)
    with pytest.raises(ValueError, match=f"second: row 73 {fault}"):
        carom.pairs_between(good, bad)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: carom.pairs(np.zeros((3, 5))), r"\(n, 4\) or \(n, 6\), not \(3, 5\)"),
        (lambda: carom.pairs([0, 0, 1, 1]), r"not \(4,\)"),
        (lambda: carom.pairs([[0, 0, 1, 1], [0, 0, 1]]), "row 1 is not shaped"),
        (lambda: carom.pairs([[0, 0, 1, 1], [0, 0, 1, None]]), "row 1 holds something"),
        (lambda: carom.pairs([["0", "0", "1", "1"]]), "real numbers"),
        (lambda: carom.pairs(np.zeros((1, 4), complex)), "real numbers"),
        (lambda: carom.pairs([[1 + 1e-12, 0, 1, 1]]), "row 0 has a minimum"),
        (lambda: carom.pairs_between(np.zeros((1, 4)), np.zeros((1, 6))), "second: expected"),
        (lambda: carom.pairs(np.zeros((2, 4)), [[1, 1], [1, -1]]), "filters: row 1 is outside"),
        (lambda: carom.ball_pairs([[0, 0], [np.nan, 0]], 1), "centres: row 1 has a NaN"),
        (lambda: carom.ball_pairs([[0, 0], [0, 0]], [1, -1]), "radii: row 1 is negative"),
        (lambda: carom.ball_pairs(np.float32([[0, 0], [np.inf, 0]]), 1.0), "centres: row 1 has"),
        (lambda: carom.ball_pairs(np.float32([[0, 0]]), -1e-300), "radii: is negative"),
        (lambda: carom.ball_pairs([[0, 0], [0, 0]], [1]), "radii: expected shape"),
        (lambda: carom.Broad(max_pairs=5).pairs(np.zeros((99, 4))), "pair limit"),
        (lambda: carom.Broad(method="fast"), "one of 'sweep'"),
        (lambda: carom.Broad(threads=1000, max_pairs=1e6), "threads or max_pairs: is out of range"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("form", ["float32", "two far clusters"])
def test_a_kept_set_follows_brute_force(n, rng, form):
    kept, boxes, before = carom.BoxSet(), {}, set()
    for _ in range(15):
        fresh = FORMS[form](whole_boxes(rng, 40, n))
        boxes.update(zip(kept.add(fresh[:20]).tolist(), fresh[:20], strict=True))
        moved = rng.choice(list(boxes), 19, replace=False)
        kept.move(moved, fresh[20:39])
        boxes.update(zip(moved.tolist(), fresh[20:39], strict=True))
        for gone in rng.choice(list(boxes), 8, replace=False):
            kept.remove(gone)
            del boxes[gone]
        changes = kept.update()

        ids = np.array(sorted(boxes))
        rows = np.array([boxes[k] for k in ids])
        now = as_set(ids[np.argwhere(np.triu(touching(rows, rows), 1))])
        assert len(kept) == len(ids)
        assert as_set(changes.pairs) == now
        assert list(map(tuple, changes.began.tolist())) == sorted(now - before)
        assert list(map(tuple, changes.ended.tolist())) == sorted(before - now)
        before = now
        kept.move(ids[0], fresh[39])  # Queries must not see this yet.
        boxes[ids[0]] = fresh[39]
        assert kept.query_box(rows[0]).tolist() == ids[touching(rows[:1], rows)[0]].tolist()
        assert ids[0] in kept.query_point(rows[0, :n])


def test_a_kept_set_refuses_bad_changes_whole():
    kept = carom.BoxSet()
    ids = kept.add([[0, 0, 1, 1], [5, 0, 6, 1]], filters=[[1, 1], [2, 3]])
    with pytest.raises(ValueError, match="ids: row 1 names no box"):
        kept.remove([0, 9])
    with pytest.raises(ValueError, match="ids: expected integers, not a mask"):
        kept.remove(ids > 0)
    with pytest.raises(TypeError, match="cannot be copied"):
        copy.copy(kept)
    with pytest.raises(ValueError, match="boxes: row 1 has a NaN"):
        kept.move(ids, [[9, 9, 9, 9], [0, 0, np.nan, 1]])
    kept.update()
    assert kept.query_ray((-1, 0.5), (9, 0)).tolist() == [0, 1]
    assert kept.query_ray((-1, 0.5), (9, 0), carom.Filter(1, 2)).tolist() == [1]
    assert kept.stats.bytes > 0
