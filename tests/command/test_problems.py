"""The built-in problems, proved by right and wrong programs that share nothing with keymaze."""

import os
import re
import subprocess
from pathlib import Path

import pytest

MISTAKES = {
    "leetcode864": ["one-mark", "ignores-doors"],
    "leetcode1263": ["counts-moves", "walks-through"],
    "aoc2016-24": ["nearest-first", "returns"],
    "boj1194": ["one-mark", "spends-keys", "first-exit"],
    "boj17244": ["nearest-first", "needs-a-thing", "swaps-sides"],
    "programmers159993": ["exit-blocks", "start-blocks", "no-lever"],
    "cleaning-robot": ["nearest-first", "never-impossible", "swaps-sides"],
    "hdu1429": ["just-in-time", "one-mark", "spends-keys"],
    "joi-cheese": ["later-ones-block", "start-blocks", "from-the-start"],
    "lightoj1066": ["crosses-later-ones", "start-blocks", "zero-is-impossible"],
    "abc184e": ["must-jump", "pairs-only", "never-jumps"],
    "cornmaze": ["each-slide-once", "may-stay", "never-slides"],
    "abc420d": ["one-mark", "presses-once"],
}
DIALECTS = ["door", "escape", "letters", "keytask"]
each_problem = pytest.mark.parametrize("name", MISTAKES)


@pytest.fixture(scope="module")
def student(tmp_path_factory):
    program = tmp_path_factory.mktemp("built") / "student"
    subprocess.run(
        ["c++", "-std=c++20", "-O1", Path(__file__).parent / "student.cpp", "-o", program], check=True
    )
    return program


def passes(command, test):
    with test.open() as file:
        done = subprocess.run(command, stdin=file, capture_output=True, timeout=60)
    return done.returncode == 0 and done.stdout == test.with_suffix(".ans").read_bytes()


def cells_in(text):
    rows = [line for line in re.split(r'[][",\n]', text) if " " not in line]
    return sum(map(len, rows[1:] if re.match(r"\d+\n\n", text) else rows))


def test_every_format_is_listed_and_proved(cli):
    listed = [line.split()[0] for line in cli("formats").stdout.splitlines()]
    assert sorted(listed) == sorted([*MISTAKES, *DIALECTS, "posts", "sokoban"])


@each_problem
def test_the_statements_samples(cli, shared, name):
    samples = [
        path for path in shared("public/problems").glob("*.in") if re.fullmatch(rf"{name}(-\d)?", path.stem)
    ]
    assert samples
    for sample in samples:
        done = cli("solve", "--format", name, sample)
        assert (done.stdout, done.stderr) == (sample.with_suffix(".ans").read_text(), "")
        cli("validate", "--format", name, sample)
        cli("verify", "--format", name, sample, sample.with_suffix(".ans"))


@each_problem
def test_a_right_program_survives(cli, student, name):
    rounds = os.environ.get("KEYMAZE_ROUNDS", 300)
    cli("stress", "--format", name, "--rounds", rounds, "--time-limit", 60, "--", student, name)


@pytest.mark.parametrize(("name", "mistake"), [(name, one) for name in MISTAKES for one in MISTAKES[name]])
def test_each_mistake_is_caught_and_shrunk(cli, student, name, mistake):
    failing = cli(
        "stress", "--format", name, "--time-limit", 60, "--", student, name, mistake, status=1
    ).stdout
    cli("validate", "--format", name, stdin=failing)
    assert cells_in(failing) <= 30


@each_problem
def test_the_suite_is_valid_and_fails_each_mistake(cli, student, tmp_path, name):
    if "KEYMAZE_SANITIZED" in os.environ and name in ("abc184e", "joi-cheese"):
        pytest.skip("its largest tests are too slow under a sanitizer")
    cli("generate", "--format", name, "--suite", tmp_path)
    tests = sorted(tmp_path.rglob("*.in"))
    cli("validate", "--format", name, *tests)
    assert [test.name for test in tests if not passes([student, name], test)] == []
    for mistake in MISTAKES[name]:
        assert not all(passes([student, name, mistake], test) for test in tests), mistake


@pytest.mark.parametrize("name", DIALECTS)
def test_a_dialects_legend_says_what_its_reader_does(cli, tmp_path, name):
    (tmp_path / "own.toml").write_text(cli("legend", "--format", name).stdout)
    cli("generate", "--format", name, "--suite", tmp_path)
    tests = [test for test in sorted(tmp_path.rglob("*.in")) if "largest" not in test.name]
    answers = "".join(test.with_suffix(".ans").read_text() for test in tests)
    assert cli("solve", "--legend", tmp_path / "own.toml", *tests).stdout == answers
    cli(
        "stress",
        "--legend",
        tmp_path / "own.toml",
        "--rounds",
        50,
        "--time-limit",
        60,
        "--",
        cli.path,
        "solve",
        "--format",
        name,
    )
