import pickle
from pathlib import Path

import keymaze
import numpy as np
import pytest

MAPPING = {
    0: "floor",
    1: "start",
    2: "exit",
    3: {"is": "floor", "do": "coat = 1", "becomes": "hole"},
    4: {"is": "floor", "if": "coat == 1", "sends": {"R": "D"}},
    5: "wall",
    "named": {"hole": {"is": "floor", "deadly": True}},
    "variables": {"coat": {"max": 2}},
    "wait": True,
}
CELLS = np.array([[3, 1, 4], [5, 5, 2]])


def test_a_mapping_has_scripts_and_their_settings():
    assert keymaze.solve(CELLS, mapping=MAPPING).route == "LRR"
    assert keymaze.solve_batch(np.stack([CELLS, CELLS[::-1]]), mapping=MAPPING).tolist() == [3, 4]
    assert (
        keymaze.solve([[1, 5], [5, 2]], mapping={1: "start", 2: "exit", 5: "wall", "moves": 8}).route
        == "(DR)"
    )


def test_a_replay_has_the_variables_and_what_cells_became():
    played = keymaze.replay(CELLS, "LR.L", mapping=MAPPING)
    assert played.fault == "the hole at (0, 0) is deadly"
    assert [step.motion for step in played.steps] == ["walk", "walk", "wait"]
    assert played.variables == {"coat": 1}
    assert (played.becomings, played.assignments) == ([(1, (0, 0), "hole")], [(1, "coat", 1)])


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"variables": {"coat": 2}}, "such as"),
        ({"each_move": "cot = 1"}, "nearest is 'coat'"),
        ({"moves": 6}, "4 or 8"),
    ],
)
def test_a_bad_setting_is_refused(more, words):
    with pytest.raises(keymaze.Error, match=words):
        keymaze.solve(CELLS, mapping=MAPPING | more)


def test_pickles_keep_the_rules():
    maze = keymaze.Maze(CELLS, mapping=MAPPING)
    assert maze != keymaze.Maze(CELLS, mapping=MAPPING | {"wait": False})
    for data in (pickle.dumps(maze), Path(__file__).with_name("own-rules-4.pickle").read_bytes()):
        assert pickle.loads(data) == maze
        assert keymaze.solve(pickle.loads(data)).route == "LRR"
