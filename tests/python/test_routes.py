"""Playing a given route, and finishing from where it ends."""

import pickle
from pathlib import Path

import keymaze
import pytest
from keymaze import Cell, Jump, LevelCell, Step

LEGEND = Path(__file__).parents[2] / "examples/mechanics.toml"


def test_a_replay_tells_each_step_and_what_is_in_hand():
    played = keymaze.replay(["r@R$"], "LRRR", legend=LEGEND)
    assert (played.finished, played.fault, played.cost, played.moves) == (True, None, 4, 4)
    assert played.steps[0] == Step(Cell(1, 0), Cell(0, 0), 0, "key", "walk", 1)
    assert played.keys == {"red": 1}
    assert pickle.loads(pickle.dumps(played)) == played


def test_a_replay_stops_before_a_move_that_is_not_legal():
    played = keymaze.replay(["K.SDE"], "LRRR")
    assert (played.finished, played.moves, played.steps[-1].to_cell) == (False, 2, Cell(2, 0))
    assert played.fault


def test_a_replay_tells_slides_flips_and_jumps():
    played = keymaze.replay(["!@~~t#t=$"], "LR", legend=LEGEND)
    assert [step.motion for step in played.steps] == ["press", "walk", "slide", "slide"]
    assert played.flips == [(0, "blue")]
    assert played.jumps == [Jump(0, 2, Cell(6, 0))]


def test_a_replay_names_cells_as_the_editor_does():
    levels = LEGEND.parent / "levels"
    (maze,) = keymaze.load(levels / "crypt.ldtk", legend=levels / "dungeon.toml", level="Crypt")
    assert keymaze.replay(maze, keymaze.solve(maze).route).steps[0].from_cell == LevelCell(2, 2, "Crypt")


@pytest.mark.parametrize("rows", [["r.@R$"], ["@#@R$", "r#...", "###.#"], ["r#@R$", "@####"], ["/,@=$"]])
def test_the_rest_of_a_shortest_route_is_shortest(rows):
    maze = keymaze.Maze(rows, legend=LEGEND)
    best = keymaze.solve(maze)
    for length in range(len(best.route) + 1):
        before = best.route[:length]
        if before[-1:].isdigit():
            continue
        rest = keymaze.solve_after(maze, before)
        whole = keymaze.replay(maze, before + rest.route)
        assert whole.finished
        assert whole.cost == keymaze.replay(maze, before).cost + rest.steps == best.steps


def test_a_solution_after_a_route_begins_where_that_ends():
    rest = keymaze.solve_after(["K.SDE"], "LLR")
    assert (rest.steps, rest.route, rest.cells) == (3, "RRR", [Cell(x, 0) for x in range(1, 5)])
    assert rest._repr_svg_() == keymaze.solve(["K.SDE"])._repr_svg_()
    copy = pickle.loads(pickle.dumps(rest))
    assert (copy, copy.cells) == (rest, rest.cells)


def test_nothing_finishes_after_a_soft_lock():
    maze = keymaze.Maze([".Kk@K$"], legend=LEGEND)
    trap = keymaze.check(maze).softlock
    assert trap.cell == trap.door == keymaze.replay(maze, trap.route).steps[-1].to_cell == Cell(1, 0)
    rest = keymaze.solve_after(maze, trap.route)
    assert (rest.status, rest.route, rest.cells) == ("unsolvable", None, [])


def test_a_route_that_is_not_legal_cannot_be_continued():
    with pytest.raises(keymaze.Error, match="not legal"):
        keymaze.solve_after(["K.SDE"], "R")


def test_a_stored_pickle_of_version_3_opens():
    rest, report = pickle.loads(Path(__file__).with_name("routes-3.pickle").read_bytes())
    assert (rest.route, rest.cells[0]) == ("RRR", Cell(1, 0))
    assert (report.decided, report.softlock.cell) == (True, Cell(1, 0))
