import pickle
import runpy

import keymaze
import numpy as np
import pytest


def test_a_repair_has_edits_rows_and_a_maze():
    found = keymaze.repair(["SDKE"])
    assert (found.status, found.least) == ("repaired", True)
    (first,) = found.repairs
    assert (first.edits, first.rows, first.steps) == ([keymaze.Edit("remove", (1, 0))], ["S.KE"], 3)
    assert keymaze.solve(first.maze).steps == 3
    assert pickle.loads(pickle.dumps(found)) == found
    assert keymaze.repair(["SDKE"], edits="open").status == "none"
    assert keymaze.repair(keymaze.parse("SDKE")[0]).repairs[0].rows == ["S.KE"]
    assert keymaze.repair([[83, 68, 75, 69]]).repairs[0].rows is None


def test_a_batch_has_the_measures_of_each_maze():
    for size in ((9, 9), (20, 17)):
        cells = keymaze.generate_batch("door", size=size, cases=40)
        for row, maze in zip(keymaze.measure_batch(cells), cells, strict=True):
            assert row.tolist() == tuple(-1 if one is None else one for one in keymaze.measure(maze).values())


def test_batches_take_bools_with_a_start_and_an_exit():
    walls = np.array([[[0, 1, 0], [0, 1, 0], [0, 1, 0]], [[0, 1, 0], [0, 1, 0], [0, 0, 0]]], bool)
    assert keymaze.solve_batch(walls, start=(0, 0), exit=(2, 0)).tolist() == [-1, 6]
    assert keymaze.solve_batch(walls, start=(0, 0), exit=[(0, 2), (2, 2)]).tolist() == [2, 4]
    found = keymaze.measure_batch(walls, start=(0, 0), exit=(2, 0), only="walls_to_open")
    assert (found["walls_to_open"].tolist(), found["regions"].tolist()) == ([1, 0], [-1, -1])
    assert keymaze.measure_batch(walls)[["steps", "regions", "longest"]].tolist() == [(-1, 2, 2), (-1, 1, 6)]
    with pytest.raises(keymaze.Error, match="outside"):
        keymaze.solve_batch(walls, start=(3, 0), exit=(0, 0))


def test_all_traps_and_a_range_of_steps():
    report = keymaze.check([".Aa@A>", "##A###"], spend_keys=True, all_traps=True)
    assert [one.cells[0] for one in report.findings if one.type == "soft-lock"] == [(1, 0), (2, 1)]
    assert (
        keymaze.solve_batch(keymaze.generate_batch("door", size=(9, 9), cases=3, steps=(20, 20))).tolist()
        == [20] * 3
    )


def test_the_example_evolves_longer_caves(root, tmp_path, capsys):
    runpy.run_path(str(root / "examples/evolve.py"))["main"](str(tmp_path / "caves.png"))
    words = capsys.readouterr().out.replace(";", "").split()
    assert int(words[4]) > max(60, int(words[1]))
    assert (tmp_path / "caves.png").stat().st_size > 0
