import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import keymaze
import numpy as np
import pytest

ROLES = {0: "floor", 1: "wall", 2: "start", 3: "exit", -4: ("key", "red"), 5000: ("door", "red")}


@pytest.fixture
def crypt(root):
    return keymaze.load(root / "examples/levels/crypt.ldtk", legend=root / "examples/levels/dungeon.toml")[0]


def test_rows_text_symbols_and_a_mapping_give_the_same_solution():
    ways = [
        keymaze.solve(["K.SDE"]),
        keymaze.solve(keymaze.parse("1 5\nK.SDE\n")[0]),
        keymaze.solve(np.frombuffer(b"K.SDE", np.uint8)[None]),
        keymaze.solve(np.array([list("K.SDE")], "S1"), format="door"),
        keymaze.solve(np.array([[-4, 0, 2, 5000, 3]], ">i4"), mapping=ROLES),
        keymaze.solve(keymaze.Maze([[-4, 0, 2, 5000, 3]], mapping=ROLES), method="two-wave"),
    ]
    for solution in ways:
        assert (solution.status, solution.steps, solution.route) == ("solved", 6, "LLRRRR")
        assert solution.cells == [(x, 0) for x in (2, 1, 0, 1, 2, 3, 4)]


def test_a_solution_outlives_changes_to_its_array():
    cells = np.array([list(b"S.E")], np.uint8)
    solution = keymaze.solve(cells)
    cells[:] = ord("W")
    assert solution.route == "RR"


def test_no_route_and_a_limit(endless):
    solution = keymaze.solve(["SWE"])
    assert (solution.status, solution.steps, solution.route, solution.cells) == ("unsolvable", None, None, [])
    solution = keymaze.solve(endless.split(), memory_limit=8)
    assert (solution.status, solution.steps) == ("limit", None)
    assert solution.lower_bound <= solution.best_steps == len(solution.cells) - 1


def test_the_rules_are_keyword_arguments():
    maze = keymaze.Maze(["b.a@AA>"])
    assert [
        keymaze.solve(maze, **rules).steps
        for rules in ({}, {"goal": "keys"}, {"goal": "keys-then-exit"}, {"spend_keys": True})
    ] == [5, 3, 9, None]


def test_check_names_cells_as_the_editor_does(crypt):
    report = keymaze.check(crypt)
    assert (report.finishable, report.steps, report.findings[0].type) == (True, 32, "soft-lock")
    assert report.softlock.door == report.findings[0].cells[0] == keymaze.LevelCell(3, 5, "Crypt")
    assert keymaze.solve(crypt).cells[0] == (2, 2, "Crypt")


def test_errors_have_the_commands_messages(cli, tmp_path):
    (tmp_path / "bad").write_text("1 3\nS?E\n")
    with pytest.raises(keymaze.Error) as caught:
        keymaze.load(tmp_path / "bad")
    assert f"{caught.value}\n" == cli("solve", tmp_path / "bad", status=2).stderr
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    ("cells", "options", "error", "cause"),
    [
        ("S.E", {}, TypeError, "keymaze.parse"),
        (np.zeros((2, 2)), {}, TypeError, "float64"),
        (np.zeros((2, 2, 2), int), {}, ValueError, "shape"),
        (np.zeros((0, 2), np.uint8), {"format": "door"}, keymaze.Error, "at least 1"),
        ([], {}, keymaze.Error, "no rows"),
        ([[2, 9, 3]], {"mapping": ROLES}, keymaze.Error, r"the value 9 at \(1, 0\) is not in the mapping"),
        (np.array([list(b"S E")]), {}, keymaze.Error, "no symbol of the door dialect"),
        (np.array([list(b"SES")]), {}, keymaze.Error, r"at \(2, 0\): a second start"),
        ([[0]], {"mapping": {0: "lava"}}, keymaze.Error, "unknown role 'lava'"),
        ([[0]], {"mapping": {0: ("wall", "red")}}, keymaze.Error, "neither a role"),
        ([[0]], {"mapping": {n: ("key", str(n)) for n in range(300)}}, keymaze.Error, "64 kinds"),
        (["SE"], {"goal": "win"}, keymaze.Error, "choose exit, keys, keys-then-exit, all-keys"),
        (["SE"], {"time_limit": -1}, keymaze.Error, "above 0"),
    ],
)
def test_bad_arguments_name_their_cause(cells, options, error, cause):
    with pytest.raises(error, match=cause):
        keymaze.solve(cells, **options)


def test_a_rule_that_matches_nothing_is_a_warning(tmp_path):
    (tmp_path / "legend").write_text(
        'rule = [{symbols="1", is="start"}, {symbols="a", is="key"}, {symbols="b", is="exit"}]'
    )
    with pytest.warns(UserWarning, match="match"):
        keymaze.parse("1a", legend=tmp_path / "legend")


def test_the_distance_field_has_both_layers():
    assert keymaze.distance_field(["K.SDEW."]).tolist() == [
        [[4, 5, 6, -1, 0, -1, -1]],
        [[4, 3, 2, 1, 0, -1, -1]],
    ]
    with pytest.raises(keymaze.Error, match="one walker"):
        keymaze.distance_field(["@a@"])


def test_generate_and_draw_agree_with_the_command(cli, tmp_path):
    text = keymaze.generate("escape", "braid", size=(9, 12), cases=2, seed=5, solvable=True)
    assert text == cli.generate("escape", "braid", "9x12", "--cases", 2, "--seed", 5, "--solvable")
    cells = keymaze.generate_batch("escape", "braid", size=(9, 12), cases=2, seed=5, solvable=True)
    assert [keymaze.Maze(one) for one in cells] == keymaze.parse(text)
    cli("draw", "-o", tmp_path / "theirs.png", stdin=text)
    assert keymaze.draw(cells[0], tmp_path / "ours.png").data == (tmp_path / "theirs.png").read_bytes()
    assert (tmp_path / "ours.png").read_bytes() == (tmp_path / "theirs.png").read_bytes()
    assert str(keymaze.draw(cells[0], medium="text")) == cli("draw", stdin=text).stdout


def test_a_notebook_gets_pictures(crypt):
    assert "12 rows" in ElementTree.fromstring(crypt._repr_svg_())[0].text
    assert keymaze.solve(crypt)._repr_svg_() == keymaze.draw(crypt)._repr_mimebundle_()["image/svg+xml"]
    assert "data:image/gif" in keymaze.draw(["SE"], medium="gif")._repr_mimebundle_()["text/html"]


def test_pickles_keep_everything(crypt):
    for maze in (crypt, keymaze.Maze(["*.r"]), keymaze.Maze(["@.a" * 7, "#A@" + "." * 18])):
        for thing in (maze, keymaze.solve(maze), keymaze.check(maze)):
            assert pickle.loads(pickle.dumps(thing)) == thing
        assert keymaze.check(pickle.loads(pickle.dumps(maze))) == keymaze.check(maze)


def test_pickles_of_format_version_1_still_open():
    maze, solution, report = pickle.loads(
        (Path(__file__).parent.parent / "released/1.0.0/crypt.pickle").read_bytes()
    )
    assert (maze.name, solution.steps, len(solution.cells), report.softlock.door) == (
        "Crypt",
        32,
        33,
        (3, 5, "Crypt"),
    )
    assert keymaze.solve(maze).steps == 32
    assert "Ossuary door" in keymaze.check(maze).findings[0].message


def test_a_later_or_damaged_pickle_is_refused(crypt):
    state = crypt.__getstate__()
    for wrong, cause in (((6, *state[1:]), "later release"), ((1, 999, *state[2:]), "damaged")):
        with pytest.raises(keymaze.Error, match=cause):
            keymaze.Maze.__new__(keymaze.Maze).__setstate__(wrong)


def test_python_threads_may_share_mazes_and_arrays():
    cells = keymaze.generate_batch("letters", "braid", size=(15, 15), keys=5, cases=60)
    mazes = [keymaze.Maze(one) for one in cells]

    def answers(_):
        return [keymaze.solve(maze).steps or -1 for maze in mazes], keymaze.solve_batch(cells).tolist()

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(answers, range(12))) == [(answers(0)[0],) * 2] * 12


@pytest.mark.parametrize(
    "call", ["solve(rows)", "solve_batch([[list(row.encode()) for row in rows]] * 3, threads=2)"]
)
def test_ctrl_c_stops_a_long_search(endless, call):
    # The timer's thread can run only if the search has released the GIL.
    script = f"""
import keymaze, os, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
rows = {endless.split()}
threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
keymaze.{call}
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert done.returncode == -signal.SIGINT
    assert done.stderr.endswith(b"KeyboardInterrupt\n")


def test_a_kind_of_none_is_no_kind():
    assert keymaze.solve([[2, 3]], mapping={2: "start", 3: ("exit", None)}).steps == 1


def test_a_list_of_mazes_is_named_as_the_fault():
    with pytest.raises(TypeError, match="one maze, not a list"):
        keymaze.solve(keymaze.parse("S.E"))


def test_a_name_is_not_cut_at_a_zero_byte(root):
    with pytest.raises(keymaze.Error, match="zero byte"):
        keymaze.load(f"{root}/examples/door.txt\0more")


def test_a_lock_in_a_mapping_is_opened_by_its_key_in_any_letter_case():
    roles = {1: "start", 2: "exit", 3: ("key", "Red"), 4: ("door", "RED")}
    assert keymaze.solve(np.array([[3, 1, 4, 2]]), mapping=roles).steps == 4
    apart = {**roles, 5: ("key", "RED")}
    assert keymaze.solve(np.array([[3, 1, 4, 2]]), mapping=apart).status == "unsolvable"


@pytest.mark.parametrize("limit", ["time_limit", "memory_limit"])
@pytest.mark.parametrize("width", [3, 30])
def test_a_negative_limit_is_refused_for_an_array_of_any_size(limit, width):
    with pytest.raises(keymaze.Error, match="above 0"):
        keymaze.solve(np.array([list(b"SE".ljust(width, b"."))]), **{limit: -1})


def test_load_takes_a_folder_and_a_project(root):
    faults = root / "tests/command/faults/project-sibling"
    (open_level,) = keymaze.load(faults)
    (locked,) = keymaze.load(faults / "maps", project=faults / "tiled/g.tiled-project")
    assert (keymaze.solve(open_level).steps, keymaze.solve(locked).steps) == (3, None)


def test_a_report_says_whether_its_verdicts_are_known(endless):
    # The verdicts on this maze are easy, and only its least steps meet the limit.
    report = keymaze.check(endless.split(), time_limit=0.5)
    assert (report.decided, report.steps, report.findings[0].type) == (True, None, "limit")
    report.decided = False
    assert pickle.loads(pickle.dumps(report)).decided is False


@pytest.mark.parametrize(
    ("unknown", "decided"),
    [
        ("how few steps the level takes", True),
        ("whether a player can get stuck", False),
        ("whether the level can be finished", False),
    ],
)
def test_an_older_pickle_of_a_report_learns_whether_it_was_decided(unknown, decided):
    limit = keymaze.Finding(
        "limit", "warning", f"the time limit was reached before it was known {unknown}", []
    )
    report = keymaze.Report.__new__(keymaze.Report)
    report.__setstate__((1, None, None, None, [limit]))
    assert report.decided is decided
