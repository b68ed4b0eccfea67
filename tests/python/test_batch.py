import os
import runpy
import subprocess
import sys
import tracemalloc

import keymaze
import numpy as np
import pytest

ZELDA = {46: "floor", 35: "wall", 80: "start", 75: "key", 69: ("exit", "key")}


def one_by_one(cells, **options):
    return [keymaze.solve(keymaze.Maze(maze, **options)).steps or -1 for maze in cells]


@pytest.mark.parametrize("format", ["door", "escape", "letters", "keytask"])
@pytest.mark.parametrize("size", [(16, 16), (7, 11), (17, 16), (5, 70)])
def test_a_batch_agrees_with_single_mazes(format, size):
    cells = keymaze.generate_batch(format, size=size, cases=300)
    steps = keymaze.solve_batch(cells, format=format)
    assert steps.dtype == np.int64
    assert steps.tolist() == one_by_one(cells) == [keymaze.solve(maze).steps or -1 for maze in cells]


@pytest.mark.parametrize("simd", ["portable", "avx2"])
def test_tiny_mazes_on_each_instruction_set(simd):
    script = """import keymaze
print(keymaze.solve_batch(keymaze.generate_batch("escape", size=(16, 16), cases=2000)).tolist())"""
    printed = subprocess.check_output(
        [sys.executable, "-c", script], env={**os.environ, "KEYMAZE_SIMD": simd}, text=True
    )
    assert printed.strip() == str(one_by_one(keymaze.generate_batch("escape", size=(16, 16), cases=2000)))


@pytest.mark.parametrize("side", [16, 20])
def test_any_strides_and_any_integers(side):
    cells = keymaze.generate_batch("escape", size=(side, side), cases=100)
    expected = keymaze.solve_batch(cells)
    cells.flags.writeable = False
    views = [
        cells[:, ::-1, ::-1],
        cells.transpose(0, 2, 1),
        np.asfortranarray(cells),
        np.repeat(cells, 2, axis=2)[..., ::2],
    ]
    for same in [cells, *views, *(cells.astype(dtype) for dtype in ("i1", ">u2", "i4", "u8"))]:
        assert (keymaze.solve_batch(same) == expected).all()
        assert (keymaze.solve_batch(same, mapping=ZELDA) == expected).all()
    assert (keymaze.solve_batch(cells[::-3]) == expected[::-3]).all()
    assert (keymaze.solve_batch(np.broadcast_to(cells[5], (9, side, side))) == expected[5]).all()


@pytest.mark.parametrize("rules", [{}, {"goal": "keys"}, {"goal": "keys-then-exit"}, {"spend_keys": True}])
@pytest.mark.parametrize("exit", ["exit", ("exit", "key"), "floor"])
def test_raw_noise_gets_the_answer_or_the_mark_of_a_single_maze(rules, exit):
    options = {"mapping": {0: "floor", 1: "wall", 2: "start", 3: exit, 4: "key", 5: "door"}, **rules}
    cells = np.random.default_rng(1).choice(7, (600, 4, 5), p=[0.549, 0.2, 0.06, 0.06, 0.06, 0.07, 0.001])

    def answer(maze):
        try:
            return keymaze.solve(keymaze.Maze(maze, **options)).steps or -1
        except keymaze.Error:
            return -3

    assert keymaze.solve_batch(cells, on_error="mark", **options).tolist() == [answer(maze) for maze in cells]


def test_a_bad_maze_is_named_or_marked():
    cells = np.array([[list(row)] for row in (b"...", b"PKE", b"PEK", b"PPE", b"PK?", b"PK.")], np.uint8)
    assert keymaze.solve_batch(cells, on_error="mark").tolist() == [-3, 2, -1, -3, -3, -3]
    with pytest.raises(keymaze.Error, match=r"^maze 2: at \(1, 0\): a second start"):
        keymaze.solve_batch(cells[1:])


def test_a_limit_is_marked(endless):
    hard = np.array([list(row.encode()) for row in endless.split()], np.uint8)
    easy = np.full_like(hard, ord("."))
    easy[0, :2] = list(b"@a")
    assert keymaze.solve_batch([hard, easy], memory_limit=4).tolist() == [-2, 1]


def test_empty_and_wrong_batches():
    assert keymaze.solve_batch(np.empty((0, 4, 4), np.uint8)).shape == (0,)
    assert keymaze.solve_batch(np.empty((2, 0, 4), np.uint8), "door", on_error="mark").tolist() == [-3, -3]
    with pytest.raises(ValueError, match=r"\[mazes, rows, columns\], not \[4, 4\]"):
        keymaze.solve_batch(np.zeros((4, 4), np.uint8))
    with pytest.raises(TypeError, match="float32"):
        keymaze.solve_batch(np.zeros((1, 4, 4), np.float32))
    for options in (
        {"on_error": "skip"},
        {"threads": 0},
        {"format": "zelda"},
        {"format": "door", "mapping": ZELDA},
    ):
        with pytest.raises(keymaze.Error):
            keymaze.solve_batch(np.array([[list(b"SE")]]), **options)


def test_the_array_is_not_copied():
    cells = keymaze.generate_batch("escape", size=(16, 16), cases=10_000)
    tracemalloc.start()
    keymaze.solve_batch(cells)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert 8 * len(cells) <= peak < cells.nbytes / 10


def test_the_dask_recipe_on_two_worker_processes_agrees_with_one_process(root):
    recipe = runpy.run_path(str(root / "examples/dask_batch.py"))
    cells = keymaze.generate_batch("escape", size=(16, 16), cases=20_000)
    cells[7] = ord(".")
    with recipe["Client"](
        n_workers=2, threads_per_worker=1, dashboard_address=None, host="127.0.0.1"
    ) as client:
        assert len(set(client.run(os.getpid).values()) - {os.getpid()}) == 2
        steps = recipe["solve_chunks"](recipe["da"].from_array(cells, chunks=(3000, -1, -1))).compute()
    assert np.array_equal(steps, keymaze.solve_batch(cells, on_error="mark"))


GENERATED = {0: "floor", 1: "start", 2: "exit", 3: ("key", "red")}


@pytest.mark.parametrize("width", [4, 40])
def test_levels_that_have_lost_their_exit_give_one_warning(width):
    levels = np.zeros((500, 1, width), np.uint8)
    levels[:, 0, :4] = [1, 3, 0, 2]
    levels[7::100, 0, 3] = 0
    with pytest.warns(UserWarning, match="no exit in 5 of the 500 mazes, first in maze 7,") as heard:
        steps = keymaze.solve_batch(levels, mapping=GENERATED)
    assert [warning.filename for warning in heard] == [__file__]
    assert steps[6:9].tolist() == [3, 1, 3]


@pytest.mark.filterwarnings("error")
def test_no_warning_if_the_goal_is_named_or_no_exit_is_missing():
    levels = np.array([[[1, 3, 0, 2]], [[1, 3, 0, 0]]])
    assert keymaze.solve_batch(levels, mapping=GENERATED, goal="exit", on_error="mark").tolist() == [3, -3]
    assert keymaze.solve_batch(levels[1:], mapping=GENERATED, goal="keys").tolist() == [1]
    assert keymaze.solve_batch(levels[1:], mapping={**GENERATED, "goal": "keys"}).tolist() == [1]
    assert keymaze.solve_batch(levels, mapping={**GENERATED, 2: "floor"}).tolist() == [1, 1]
    assert keymaze.solve_batch(levels[:1], mapping=GENERATED).tolist() == [3]


@pytest.mark.parametrize("width", [4, 40])
def test_levels_with_several_starts_are_bad_on_request(width):
    levels = np.zeros((2, 1, width), np.uint8)
    levels[:, 0, :4] = [[1, 0, 0, 2], [1, 0, 1, 2]]
    assert keymaze.solve_batch(levels, mapping=GENERATED).tolist() == [3, 1]
    assert keymaze.solve_batch(levels, mapping=GENERATED, one_start=True, on_error="mark").tolist() == [3, -3]
    with pytest.raises(keymaze.Error, match="maze 1: the maze has 2 starts"):
        keymaze.solve_batch(levels, mapping=GENERATED, one_start=True)
