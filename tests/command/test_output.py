"""What the command writes harms neither the files that were there nor the log of a CI runner."""

import json
import os
import resource
import signal
import subprocess

import pytest
from maps import ENDS, HALL, thing, tmx


def test_a_file_that_is_too_large_leaves_no_draft_and_the_old_one_whole(cli, tmp_path):
    (tmp_path / "a.svg").write_text("old")

    def cap_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    done = cli("draw", "-o", tmp_path / "a.svg", "examples/door.txt", status=2, preexec_fn=cap_files)
    assert "cannot write the file" in done.stderr
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("a.svg", "old")]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_during_a_write_leaves_no_draft(cli, tmp_path, number):
    maze = tmp_path / "maze.txt"
    maze.write_text(cli.generate("escape", "maze", "301x301"))
    for _ in range(200):
        with subprocess.Popen([cli.path, "draw", "--show", "maze", "-o", tmp_path / "a.svg", maze]) as run:
            while run.poll() is None and not any(name.startswith(".") for name in os.listdir(tmp_path)):
                pass
            run.send_signal(number)
        assert sorted(os.listdir(tmp_path)) == ["a.svg", "maze.txt"]
        if run.returncode == -number:
            return
    pytest.skip("every write was over before the signal came")


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_file_that_is_written_over_keeps_its_mode(cli, tmp_path, mode):
    (tmp_path / "a.svg").touch()
    (tmp_path / "a.svg").chmod(mode)
    cli("draw", "-o", tmp_path / "a.svg", "examples/door.txt")
    assert (tmp_path / "a.svg").stat().st_mode & 0o777 == mode


@pytest.mark.parametrize(
    "name", ["::error::x", "  ::stop-commands::x", "a##[error]x", "##vso[task.complete]x"]
)
@pytest.mark.parametrize(
    "words",
    [
        ["check"],
        ["check", "--json"],
        ["solve", "--stats"],
        ["draw"],
        ["legend"],
        ["validate", "--format", "door"],
    ],
)
def test_no_name_becomes_a_command_to_a_runner(cli, tmp_path, name, words):
    (tmp_path / name).write_text(tmx(HALL, *ENDS, thing(3, "Lever", 3, name=name)))
    (tmp_path / "a.world").write_text(json.dumps({"maps": [{"fileName": name}]}))
    for file in (name, "a.world", name + ".absent"):
        done = subprocess.run([cli.path, *words, file], cwd=tmp_path, capture_output=True, text=True)
        for line in (done.stdout + done.stderr).splitlines():
            assert not line.lstrip().startswith("::") and "##[" not in line and "##vso[" not in line
        if "--json" in words and done.stdout:
            assert json.loads(done.stdout)["file"] == file
