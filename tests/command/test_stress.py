import re
import signal
import subprocess
import time
from pathlib import Path

import pytest
from terminal import heed_ctrl_c

COMMON = ["one-mark", "swaps-sides", "16-bits", "endless", "crash"]
FLAWS = [("door", flaw) for flaw in ["always-fetches-key", *COMMON]]
FLAWS += [("escape", flaw) for flaw in ["walks-through-exit", "nearest-key", "no-reset", *COMMON]]


def compiled(source, program):
    subprocess.run(
        ["c++", "-std=c++20", "-O1", "-w", "-x", "c++", "-", "-o", program], input=source.encode(), check=True
    )
    return program


@pytest.fixture(scope="module")
def contestant(tmp_path_factory):
    return compiled(
        (Path(__file__).parent / "contestant.cpp").read_text(), tmp_path_factory.mktemp("built") / "a.out"
    )


@pytest.fixture(scope="module")
def suites(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("suites")
    for format in ("door", "escape"):
        cli("generate", "--format", format, "--suite", folder / format)
    return folder


def passes(command, test):
    try:
        done = subprocess.run(
            command, input=test.read_bytes(), capture_output=True, timeout=2 if "endless" in command else 60
        )
    except subprocess.TimeoutExpired:
        return False
    return done.returncode == 0 and done.stdout == test.with_suffix(".ans").read_bytes()


@pytest.mark.parametrize(("format", "flaw"), FLAWS)
def test_each_flaw_is_caught_shrunk_and_failed_by_the_suite(cli, contestant, suites, format, flaw):
    command = [contestant, format, flaw]
    done = cli("stress", "--format", format, "--", *command, status=1)
    cli("validate", "--format", format, stdin=done.stdout)
    if flaw != "16-bits":
        assert len(re.findall("[^0-9 \n]", done.stdout)) <= 30
    assert {"endless": "time limit", "crash": "crashed"}.get(flaw, "expected '") in done.stderr
    assert "@ start" in done.stderr
    assert not all(passes(command, test) for test in sorted((suites / format).rglob("*.in")))


@pytest.mark.parametrize("format", ["door", "escape"])
def test_a_right_program_passes(cli, contestant, suites, format):
    assert (
        cli("stress", "--format", format, "--loose", "--rounds", 300, "--", contestant, format).stdout == ""
    )
    assert all(passes([contestant, format], test) for test in (suites / format).rglob("*.in"))


@pytest.mark.parametrize("format", ["letters", "keytask"])
def test_routes_are_accepted(cli, format):
    cli("stress", "--format", format, "--rounds", 40, "--time-limit", 60, "--", cli.path, "solve", "--route")


def test_the_published_programs(cli, shared, unsanitized, tmp_path):
    door, escape = (shared(f"baselines/{name}-article.txt").read_text() for name in ("door", "escape"))
    first = door[door.index("#include") : door.index("#include<iostream>")]
    # The escape article has lost its line breaks, so its comments would swallow code.
    escape = re.sub(
        r"//[^\x00-\x7f]+(=[^\x00-\x7f]+k \+ [^\x00-\x7f]+k)?", "", escape[escape.index("#include") :]
    )
    cli("stress", "--format", "escape", "--rounds", 300, "--", compiled(escape, tmp_path / "escape"))
    cli(
        "stress",
        "--format",
        "door",
        "--rounds",
        300,
        "--",
        compiled(door[door.index("#include<iostream>") :], tmp_path / "second"),
    )
    cli(
        "stress",
        "--format",
        "door",
        "--loose",
        "--",
        compiled(first[: first.rindex("}") + 1], tmp_path / "first"),
        status=1,
    )


@pytest.mark.parametrize(
    ("command", "cause"),
    [(["true"], "there is no answer"), (["yes"], "limit on output"), (["false"], "status 1")],
)
def test_a_program_that_reads_nothing_or_floods_is_no_trouble(cli, command, cause):
    assert cause in cli("stress", "--format", "door", "--", *command, status=1).stderr


def test_no_shell_reads_the_command(cli, tmp_path):
    assert (
        "cannot start"
        in cli("stress", "--format", "door", "--", "true; touch x", cwd=tmp_path, status=2).stderr
    )
    assert not (tmp_path / "x").exists()


def is_alive(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rsplit(")", 1)[1].split()[0] != "Z"
    except OSError:
        return False


@pytest.mark.parametrize("by_ctrl_c", [False, True])
def test_the_whole_process_group_is_ended(cli, tmp_path, by_ctrl_c):
    children = tmp_path / "children"
    words = ["stress", "--format", "door", "--time-limit", "60" if by_ctrl_c else "0.3", "--"]
    program = ["sh", "-c", 'sleep 600 & echo $! >> "$0"; wait', children]
    with subprocess.Popen(
        [cli.path, *words, *program],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=heed_ctrl_c,
    ) as stress:
        while not (children.exists() and children.read_text()):
            time.sleep(0.01)
        if by_ctrl_c:
            stress.send_signal(signal.SIGINT)
    assert stress.returncode == (-signal.SIGINT if by_ctrl_c else 1)
    deadline = time.monotonic() + 30
    while any(map(is_alive, children.read_text().split())):
        assert time.monotonic() < deadline
        time.sleep(0.01)
