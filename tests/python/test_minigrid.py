"""The expert on snapshots of version 1, recorded from each id at the start and in mid-episode."""

import gzip
import os
import pickle
import random
import signal
import subprocess
import sys
import threading
from pathlib import Path
from xml.etree import ElementTree

import keymaze
import numpy as np
import pytest
from keymaze import _native, minigrid
from minigrid_plain import fewest_actions

# By name: a snapshot, and its fewest actions or None. Each plan of that length won in the environment.
RECORDED = pickle.loads(gzip.decompress((Path(__file__).parent / "minigrid-1.pickle.gz").read_bytes()))
HARD, _ = RECORDED.pop("hard")
STATES = [state for state, _ in RECORDED.values()]


def test_it_imports_without_gymnasium():
    code = "import sys; from keymaze import minigrid; assert not {'gymnasium', 'minigrid'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_recorded_answers():
    plans = minigrid.solve_batch(STATES)
    assert dict(zip(RECORDED, (plan.steps for plan in plans), strict=True)) == {
        name: steps for name, (_, steps) in RECORDED.items()
    }
    assert plans == minigrid.solve_batch(STATES, threads=1) == pickle.loads(pickle.dumps(plans))


def test_a_search_with_no_bound_agrees():
    counts = [
        (fewest_actions(state, 1500, is_bounded=False), steps or -1) for state, steps in RECORDED.values()
    ]
    ended = [pair for pair in counts if pair[0] is not None]
    assert len(ended) > 150
    assert [pair for pair in ended if pair[0] != pair[1]] == []


def test_the_best_action_costs_the_least():
    for state, steps in list(RECORDED.values())[::3]:
        assert min((cost for cost in minigrid.action_costs(state) if cost > 0), default=None) == steps


@pytest.mark.parametrize("limit", [{"time_limit": 0.5}, {"memory_limit": 60}])
def test_a_limit_gives_bounds_and_no_proof(limit):
    plan = minigrid.solve(HARD, **limit)
    assert (plan.status, plan.steps, plan.reward) == ("limit", None, None)
    assert 0 < plan.lower_bound <= (plan.best_steps or HARD.max_steps)
    if "memory_limit" in limit:
        assert _native.minigrid_trace(HARD._bytes, bytes(plan.actions))[-1][0] == 1
    assert -2 in minigrid.action_costs(HARD, **limit)


@pytest.mark.parametrize("solve", [minigrid.solve, lambda state: minigrid.solve_batch([state] * 3)])
def test_ctrl_c_stops_it(solve):
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            solve(HARD)
    finally:
        signal.signal(signal.SIGINT, before)


def test_damage_is_an_error_and_never_a_crash():
    chance, refused = random.Random(1), 0
    for _ in range(3000):
        data = bytearray(chance.choice(STATES)._bytes)
        for _ in range(chance.randint(1, 3)):
            data[chance.randrange(min(len(data), 200)) // 4 * 4] = chance.choice((0, 1, 2, 3, 5, 9, 255))
        damaged = minigrid.Snapshot(bytes(data[: chance.choice((None, None, None, 40))]), 0, 100)
        try:
            minigrid.solve(damaged, time_limit=0.01)._repr_svg_()
        except keymaze.Error:
            refused += 1
    assert 500 < refused < 3000


@pytest.mark.parametrize(
    ("state", "cause"), [((2, b""), "later release"), ((1, "text", 0, 1), "damaged"), (7, "damaged")]
)
def test_a_pickle_of_another_form_is_refused(state, cause):
    with pytest.raises(keymaze.Error, match=cause):
        minigrid.Snapshot.__new__(minigrid.Snapshot).__setstate__(state)


def test_a_plan_shows_as_a_picture():
    plan = minigrid.solve(RECORDED["MiniGrid-DoorKey-8x8-v0"][0])
    assert f"{plan.steps} actions" in "".join(ElementTree.fromstring(plan._repr_svg_()).itertext())


def encoded(row):
    """A corridor as `Grid.encode` would give it, with a blue key and a blue lock."""
    codes = {"#": (2, 5, 0), ".": (1, 0, 0), "k": (5, 2, 0), "K": (4, 2, 2), "G": (8, 1, 0), "~": (9, 0, 0)}
    wall = codes["#"]
    return np.array([[wall, codes[symbol], wall] for symbol in row], np.uint8)


def test_a_snapshot_from_an_encoded_grid():
    def steps(row, x, **options):
        state = minigrid.Snapshot.from_encoding(encoded(row), (x, 1), 0, **{"max_steps": 50, **options})
        plan = minigrid.solve(pickle.loads(pickle.dumps(state)))
        assert minigrid.can_be_won(state) == (plan.steps is not None)
        return plan.steps

    assert steps("#k.KG#", 2) == 8
    assert steps("#..KG#", 2) is None
    assert steps("#..KG#", 2, carrying=(5, 2, 0)) == 3
    assert steps("#..KG#", 2, carrying=(5, 0, 0)) is None
    assert [steps("#k.KG#", 2, step_count=count) for count in (42, 43)] == [8, None]
    assert steps("#~G#", 1) is None


@pytest.mark.parametrize(
    ("grid", "x", "carrying", "cause"),
    [
        (encoded("#.G#")[..., 0], 1, None, "shape"),
        (encoded("#.G#") * 0, 1, None, "unseen"),
        (encoded("#.G#") + 20, 1, None, "none of MiniGrid's"),
        (encoded("#..#"), 1, None, "no goal"),
        (encoded("#.G#"), 4, None, "on the grid"),
        (encoded("#.G#"), 0, None, "in a wall"),
        (encoded("#.G#"), 1, (4, 0, 0), "the hand can hold"),
    ],
)
def test_a_bad_encoding_says_why(grid, x, carrying, cause):
    with pytest.raises(keymaze.Error, match=cause):
        minigrid.solve(minigrid.Snapshot.from_encoding(grid, (x, 1), 0, max_steps=9, carrying=carrying))


def test_can_be_won_agrees_with_the_recorded_answers():
    assert [minigrid.can_be_won(state) for state in STATES] == [bool(steps) for _, steps in RECORDED.values()]
    assert minigrid.can_be_won(HARD, memory_limit=60) is True
    assert minigrid.can_be_won(HARD, memory_limit=0.001) is None
