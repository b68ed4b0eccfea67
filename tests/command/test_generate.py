import hashlib
import re

import pytest

FORMATS = ["door", "escape", "letters", "keytask"]
# Users store seeds in place of mazes, so these never change. A new family gets a line of its own.
CHECKSUMS = {
    "random": "fc2e9df8fdbf",
    "open": "0835d01a7bd8",
    "sparse": "3e355b199ba8",
    "dense": "a1d865d4851c",
    "rooms": "ea421403cedf",
    "maze": "242e640dcdbe",
    "braid": "aedbaf8dc258",
    "snake": "5de07e5c257e",
    "hub": "39ce48cea4a3",
    "halls": "c4eee11f550e",
    "field": "d56960cdb66f",
    "locked-key": "dc349086000b",
    "decoy-key": "f0bed2375a89",
    "spare-key": "f504fe882e04",
    "double-back": "9e572f815357",
    "longest": "292d9a60fa89",
}
LEGEND_CHECKSUMS = {
    "dungeon": "95561677d36d",
    "switches": "da7560cfc4c6",
    "portals": "8963ce49cfb0",
    "ledges": "f16cb7d48565",
    "ice": "d9c48764dee5",
    "crumbling": "0c1429eaed2e",
    "costs": "90b36418fadd",
}
SUITE_CHECKSUMS = {
    "door": "6f7e79990236",
    "escape": "f05f8d807cfa",
    "letters": "77058e673fd6",
    "keytask": "6c03a709c85e",
}


def test_every_family_is_listed_here(cli):
    message = cli("generate", "--format", "door", "--family", "x", "--size", "9x9", status=2).stderr
    assert re.split(", | or ", message.strip().split("choose ")[1]) == [*CHECKSUMS, *LEGEND_CHECKSUMS]


@pytest.mark.parametrize("family", LEGEND_CHECKSUMS)
def test_a_legend_gives_solvable_mazes_with_the_same_bytes(cli, family):
    legend = ("--legend", "examples/mechanics.toml")
    text = cli("generate", *legend, "--family", family, "--size", "11x15", "--cases", 10, "--solvable").stdout
    assert [answer["status"] for answer in cli.json("solve", *legend, stdin=text)] == ["solved"] * 10
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == LEGEND_CHECKSUMS[family]


@pytest.mark.parametrize("family", CHECKSUMS)
def test_the_same_arguments_give_the_same_bytes(cli, family):
    text = "".join(
        cli.generate(format, family, "21x34", "--cases", 3, "--seed", 7, *more)
        for format in FORMATS
        for more in ([], ["--solvable"])
    )
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == CHECKSUMS[family]


@pytest.mark.parametrize("format", FORMATS)
def test_a_suite_has_the_same_bytes_with_any_compiler(cli, tmp_path, format):
    cli("generate", "--format", format, "--suite", tmp_path)
    contents = b"".join(file.read_bytes() for file in sorted(tmp_path.glob("*/*")))
    assert hashlib.sha256(contents).hexdigest()[:12] == SUITE_CHECKSUMS[format]


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("family", CHECKSUMS)
def test_mazes_are_valid_and_solvable_ones_have_a_route(cli, format, family):
    cli("validate", "--format", format, stdin=cli.generate(format, family, "12x17"))
    mazes = cli.generate(format, family, "9x14", "--cases", 100, "--solvable")
    assert [answer["status"] for answer in cli.json("solve", stdin=mazes)] == ["solved"] * 100


@pytest.mark.parametrize("format", FORMATS)
def test_a_locked_key_leaves_no_route(cli, format):
    mazes = cli.generate(format, "locked-key", "9x14", "--cases", 50)
    assert {answer["status"] for answer in cli.json("solve", stdin=mazes)} == {"unsolvable"}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--size", "3x3"], "too small"),
        (["--size", "9"], "ROWSxCOLUMNS"),
        (["--size", "99999x99999"], "2^30"),
    ],
)
def test_a_size_that_cannot_be_is_refused(cli, words, cause):
    done = cli("generate", "--format", "door", *words, status=2)
    assert cause in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize("format", FORMATS)
def test_a_suite_is_valid_and_overwrites_nothing(cli, tmp_path, format):
    cli("generate", "--format", format, "--suite", tmp_path)
    inputs = sorted(tmp_path.rglob("*.in"))
    assert {path.parent.name for path in inputs} == {"sample", "secret"}
    cli("validate", "--format", format, *inputs)
    assert cli("solve", *inputs).stdout == "".join(path.with_suffix(".ans").read_text() for path in inputs)
    inputs[0].unlink()
    inputs[1].write_text("mine")
    assert "already there" in cli("generate", "--format", format, "--suite", tmp_path, status=2).stderr
    assert (inputs[0].exists(), inputs[1].read_text()) == (False, "mine")


def test_a_suite_needs_a_folder(cli, tmp_path):
    cli("generate", "--format", "door", "--suite", "", status=2, cwd=tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_limit_on_the_proof_of_a_route_is_an_error_and_never_another_maze(cli):
    words = [
        "generate",
        "--legend",
        "examples/mechanics.toml",
        "--family",
        "dungeon",
        "--size",
        "41x41",
        "--solvable",
    ]
    assert cli(*words, "--time-limit", 60).stdout == cli(*words).stdout
    failed = cli(*words, "--memory-limit", 0.001, status=2)
    assert "memory limit" in failed.stderr
    assert not failed.stdout
