import pickle
from pathlib import Path

import keymaze
import numpy as np
import pytest

ROLES = {
    0: "floor",
    1: "start",
    2: "exit",
    3: {"is": "floor", "cost": 5},
    4: ("switch", "blue"),
    5: ("gate", "blue"),
    6: {"is": "door", "kind": "coin", "needs": 2, "spent": True},
    7: ("key", "coin"),
    "holds": {"coin": 1},
}


def test_a_mapping_may_hold_the_goal():
    roles = {0: "floor", 1: "start", 2: "key", 3: "exit", "goal": "all-keys-then-exit"}
    assert keymaze.solve([[2, 2, 1, 3]], mapping=roles).steps == 5
    assert keymaze.solve([[2, 2, 1, 3]], mapping=roles, goal="exit").steps == 1


def test_a_mapping_has_fields_and_settings():
    levels = np.array([[[4, 1, 3, 5, 2]], [[7, 1, 6, 0, 2]], [[0, 1, 6, 0, 2]]])
    assert keymaze.solve_batch(levels, mapping=ROLES).tolist() == [9, 5, -1]
    assert keymaze.solve([[1, 0, 0, 2]], mapping={**ROLES, "ground": {"slippery": True}}).route == "R"


def test_a_mapping_may_have_more_meanings_than_a_byte():
    roles = {0: "start", 1: "exit", **{cost: {"is": "floor", "cost": cost} for cost in range(2, 400)}}
    assert keymaze.solve(np.array([[0, *range(2, 400), 1]]), mapping=roles).steps == sum(range(400))


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({9: {"is": "key", "cost": -1}}, "from 1 to"),
        ({9: {"cost": 2}}, "needs a role"),
        ({"hold": {}}, "setting"),
    ],
)
def test_a_bad_mapping_names_its_cause(more, cause):
    with pytest.raises(keymaze.Error, match=cause):
        keymaze.solve([[1, 2]], mapping={**ROLES, **more})


def test_a_distance_field_has_a_layer_for_each_state():
    level = [[4, 1, 5, 2]]
    assert keymaze.field_facts(level, mapping=ROLES) == ["switch blue"]
    assert keymaze.distance_field(level, mapping=ROLES)[:, 0, 1].tolist() == [4, 2]


def test_pickles_keep_the_mechanics(root):
    (tower,) = keymaze.load(root / "examples/tower.txt", legend=root / "examples/mechanics.toml")
    made = [tower, keymaze.Maze([[7, 1, 6, 3, 2]], mapping=ROLES)]
    stored = pickle.loads((Path(__file__).parent / "mechanics-2.pickle").read_bytes())
    assert pickle.loads(pickle.dumps(made)) == made == stored
    assert [keymaze.solve(maze).steps for maze in stored] == [47, 9]


def test_generate_takes_a_legend(cli, root):
    legend = root / "examples/mechanics.toml"
    theirs = cli("generate", "--legend", legend, "--family", "ice", "--size", "9x12").stdout
    assert keymaze.generate(family="ice", size=(9, 12), legend=legend) == theirs


def test_doubts_are_warnings_and_findings_and_outlive_a_pickle(root):
    with pytest.warns(UserWarning, match="suggests a door"):
        (maze,) = keymaze.load(root / "tests/command/misreads/door-known-by-name/map.tmx")
    stored = pickle.loads(pickle.dumps(maze))
    assert [finding.type for finding in keymaze.check(stored).findings] == ["doubtful"]
    assert stored.reading["ignored"] == [{"layer": "Things", "count": 1}]


def test_rows_and_arrays_take_a_legend(root):
    legend = root / "examples/mechanics.toml"
    rows = ["/@,=$"]
    cells = np.array([list(rows[0].encode())])
    assert keymaze.Maze(rows, legend=legend) == keymaze.parse(rows[0], legend=legend)[0]
    assert keymaze.solve(rows, legend=legend).steps == keymaze.solve(cells, legend=str(legend)).steps == 8
    assert keymaze.solve_batch([cells], legend=legend).tolist() == [8]
    assert (
        keymaze.check(rows, legend=legend).steps == keymaze.distance_field(rows, legend=legend)[0, 0, 1] == 8
    )
    assert keymaze.field_facts(rows, legend=legend) == ["switch blue"]
    assert keymaze.draw(rows, legend=legend) == keymaze.draw(keymaze.Maze(rows, legend=legend))


def test_a_legend_is_read_anew_at_each_call(tmp_path):
    legend = tmp_path / "legend.toml"
    ends = '{ symbols = "@", is = "start" }, { symbols = "$", is = "exit" }'
    for cost in (2, 5):
        legend.write_text(f'rule = [{ends}, {{ symbols = ",", is = "floor", cost = {cost} }}]')
        assert keymaze.solve(np.array([list(b"@,$")]), legend=legend).steps == cost + 1


@pytest.mark.parametrize(
    ("maze", "options", "cause"),
    [
        ([[1, 2]], {"mapping": ROLES}, "a legend or a mapping"),
        (["@$"], {"format": "hdu1429"}, "a legend itself"),
        (keymaze.Maze(["SE"]), {}, "already read"),
    ],
)
def test_a_legend_is_refused_beside_another_source_of_meanings(root, maze, options, cause):
    with pytest.raises(keymaze.Error, match=cause):
        keymaze.solve(maze, legend=root / "examples/mechanics.toml", **options)
