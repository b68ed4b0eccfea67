import json
import resource
import signal
import subprocess
from pathlib import Path

import pytest
from terminal import Terminal

TRAPS = json.loads((Path(__file__).parent / "traps.json").read_text())


def capped(megabytes):
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))


@pytest.mark.parametrize("trap", TRAPS, ids=lambda trap: trap["why"])
def test_mazes_that_break_shortcuts(cli, tmp_path, trap):
    maze = tmp_path / "maze"
    maze.write_text("\n".join(trap["rows"]))
    words = ["--format", trap["format"], *trap["flags"], maze]
    assert cli.json("solve", *words)[0]["steps"] == trap["steps"]
    cli("verify", *words, "-", stdin=cli("solve", "--route", *words).stdout)
    (report,) = cli.json("check", *words, status=int(trap["softlock"] or trap["steps"] is None))
    assert (report["steps"], bool(report["softlock"])) == (trap["steps"], trap["softlock"])


def test_the_judges_cases_for_key_task(cli, shared):
    assert (
        cli("solve", shared("public/keytask/maps.in")).stdout == shared("public/keytask/maps.out").read_text()
    )


@pytest.mark.parametrize(
    ("maze", "line"),
    [
        ("S.E", "2"),
        ("SWE", "-1"),
        ("PKE", "2"),
        ("PEK", "No solution"),
        ('["@.a..","###.#","b.A.B"]', "8"),
        ("*.X", "Escape possible in 2 steps."),
        ("*RX", "The poor student is trapped!"),
    ],
)
def test_each_dialect_words_its_answers(cli, maze, line):
    done = cli("solve", stdin=maze)
    assert (done.stdout, done.stderr) == (line + "\n", "")


def test_routes_json_and_stats(cli):
    mazes = "1 3\nPKE\n1 3\nPEK\n"
    assert cli("solve", "--route", stdin=mazes).stdout == "2 RR\nNo solution\n"
    assert cli("solve", "--route", stdin="b@#@a").stdout in ("2 1L2R\n", "2 2R1L\n")
    assert cli.json("solve", "--route", stdin=mazes) == [
        {"file": "<stdin>", "case": 1, "status": "solved", "steps": 2, "route": "RR"},
        {"file": "<stdin>", "case": 2, "status": "unsolvable", "steps": None, "route": None},
    ]
    done = cli("solve", "--stats", "--method", "legs", stdin="S.E")
    assert (done.stdout, done.stderr) == (
        "2\n",
        "<stdin>, maze 1: 3 cells, 0 rectangles, 0 tiles, 0 states, solver legs\n",
    )


def test_a_fault_comes_after_the_answers_before_it_and_hides_no_other_file(cli, tmp_path):
    (tmp_path / "bad").write_text("1 2\nSE\n1 2\nS?\n")
    (tmp_path / "good").write_text("S..E")
    done = cli("solve", "bad", "absent", "good", cwd=tmp_path, status=2)
    assert done.stdout == "1\n3\n"
    assert done.stderr.splitlines() == [
        "bad:4:2: unknown symbol '?': the door dialect has W.SEKD",
        "absent: cannot open the file: No such file or directory",
    ]


def test_a_files_name_stays_text(cli, tmp_path):
    name = 'a"\x1b[31m\n.txt'
    (tmp_path / name).write_text("SE")
    assert cli.json("solve", name, cwd=tmp_path)[0]["file"] == name
    assert "\x1b" not in cli("solve", name + "x", cwd=tmp_path, status=2).stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["solv"], "unknown command 'solv'; choose solve,"),
        (["solve", "--rout3"], "--rout3"),
        (["solve", "--format", "maze"], "choose abc184e, "),
        (["solve", "--threads", "0"], "--threads"),
        (["solve", "--time-limit", "nan"], "--time-limit"),
        (["solve", "--method", "legs", "--spend-keys"], "needs one walker"),
        (["solve", "--level", "A"], "only in an LDtk project"),
    ],
)
def test_bad_usage_names_its_cause(cli, words, cause):
    assert cause in cli(*words, stdin="SKDE", status=2).stderr


def test_an_unknown_instruction_set_is_refused(cli):
    assert "neon, avx2 or avx512" in cli("solve", stdin="SE", env={"KEYMAZE_SIMD": "mmx"}, status=2).stderr


@pytest.mark.parametrize(
    "header", ["2000000000 5\n", "30000 30000\n", "30000 30000\nS" + "." * 29999 + "\n"], ids=len
)
def test_a_size_that_is_only_claimed_takes_no_memory(cli, unsanitized, header):
    message = cli("solve", stdin=header, preexec_fn=capped(200), status=2).stderr
    assert "past the limit" in message or "of its 30000 rows" in message


def test_a_stream_of_mazes_takes_no_more_memory_than_a_few(cli, unsanitized):
    stream = cli.generate("escape", "dense", "500x500").removeprefix("1\n") * 300
    assert len(cli("solve", "--threads", 1, stdin=stream, preexec_fn=capped(32)).stdout.splitlines()) == 300


def test_each_answer_comes_before_the_next_maze_is_sent(cli):
    with subprocess.Popen(
        [cli.path, "solve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as solver:
        for steps in (1, 2, 3):
            solver.stdin.write(b"1 %d\nS%sE\n" % (steps + 1, b"." * (steps - 1)))
            assert solver.stdout.readline() == b"%d\n" % steps


def test_a_closed_pipe_is_quiet_and_a_full_disk_is_an_error(cli, tmp_path):
    mazes = tmp_path / "mazes"
    mazes.write_text("1 2\nSE\n" * 100_000)
    piped = subprocess.run(["sh", "-c", '"$0" solve "$1" | head -n 1', cli.path, mazes], capture_output=True)
    assert (piped.stdout, piped.stderr) == (b"1\n", b"")
    with open("/dev/full", "w") as full:
        done = subprocess.run([cli.path, "solve", mazes], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2
    assert b"No space left" in done.stderr


@pytest.mark.parametrize("limit", [["--time-limit", 0.3], ["--memory-limit", 8]])
def test_a_limit_gives_bounds_and_the_other_mazes_are_answered(cli, endless, limit):
    mazes = f"61 61\n{endless}1 2\n@a\n"
    hard, easy = cli.json("solve", *limit, stdin=mazes, status=3)
    assert (hard["status"], hard["steps"], easy["steps"]) == ("limit", None, 1)
    assert 0 < hard["lower_bound"] <= hard.get("best_steps", hard["lower_bound"])
    assert cli("solve", *limit, stdin=mazes + "x", status=2).stdout == "Limit reached\n1\n"


def test_the_default_memory_limit_heeds_a_cap_on_address_space(cli, unsanitized, endless):
    assert cli("solve", stdin=endless, preexec_fn=capped(60), status=3).stdout == "Limit reached\n"


def test_a_terminal_shows_progress_and_ctrl_c_stops_the_search(cli, tmp_path, endless):
    (tmp_path / "maze").write_text(endless)
    with Terminal([cli.path, "solve", tmp_path / "maze"], columns=200) as terminal:
        assert "at least" in terminal.read(until="states)")
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.process.wait(timeout=60) == -signal.SIGINT
