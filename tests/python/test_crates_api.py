import pickle
from pathlib import Path

import keymaze
import numpy as np
import pytest

MAPPING = {
    0: "floor",
    1: "start",
    2: ("crate", "red"),
    3: "target",
    4: {"is": "crate", "on": 3},
    5: {"is": "wall", "crates": "fill"},
    "strength": 2,
}
CELLS = np.array([[1, 0, 2, 2, 5, 3, 4]])


def test_rows_in_sokobans_symbols_are_detected():
    solution = keymaze.solve(["######", "#@ $.#", "######"])
    assert (solution.steps, solution.pushes, solution.lurd) == (2, 1, "rR")
    assert keymaze.solve(solution.maze, count="pushes").steps == 1
    assert (solution.maze.crates, solution.maze.targets, solution.maze.goal) == ([(3, 1)], [(4, 1)], "crates")
    assert keymaze.solve(["S.E"]).pushes is None


def test_batches_count_moves_or_pushes():
    cells = np.frombuffer(b"@ $ .$@  .", np.uint8).reshape(2, 1, 5)
    assert keymaze.solve_batch(cells, "sokoban").tolist() == [3, -1]
    assert keymaze.solve_batch(cells, "sokoban", count="pushes").tolist() == [2, -1]
    assert keymaze.solve_batch(CELLS[None], mapping=MAPPING).tolist() == [4]
    assert keymaze.solve_batch(CELLS[None], mapping=MAPPING | {"count": "pushes"}).tolist() == [3]
    assert keymaze.solve_batch(CELLS[None], mapping=MAPPING | {"strength": 1}).tolist() == [-1]


def test_a_replay_follows_the_crates():
    played = keymaze.replay(CELLS, "RR", mapping=MAPPING)
    assert (played.pushes, played.becomings) == (1, [(2, (4, 0), "floor")])
    assert played.crate_moves == [(2, 1, (4, 0)), (2, 1, None), (2, 0, (3, 0))]
    assert keymaze.solve_after(CELLS, "RR", mapping=MAPPING).lurd == "RR"


def test_on_must_name_a_value():
    with pytest.raises(keymaze.Error, match="no value of the mapping"):
        keymaze.solve(CELLS, mapping=MAPPING | {4: {"is": "crate", "on": 9}})


def test_pickles_keep_the_crates():
    solution = keymaze.solve(CELLS, mapping=MAPPING)
    assert solution.maze != keymaze.Maze(CELLS, mapping=MAPPING | {"strength": 3})
    for data in (pickle.dumps(solution), Path(__file__).with_name("crates-5.pickle").read_bytes()):
        assert pickle.loads(data) == solution
        assert pickle.loads(data).lurd == keymaze.solve(pickle.loads(data).maze).lurd == "rRRR"
