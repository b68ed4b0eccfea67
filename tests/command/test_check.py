from string import ascii_lowercase, ascii_uppercase

import pytest
from terminal import Terminal


@pytest.mark.parametrize("editor", ["tmx", "ldtk"])
def test_the_example_levels(cli, editor):
    files = [f"examples/levels/{name}.{editor}" for name in ("cellar", "crypt")]
    cellar, crypt = cli.json("check", "--legend", "examples/levels/dungeon.toml", *files, status=1)
    assert cellar["findings"] == []
    assert (cellar["finishable"], cellar["steps"], cellar["softlock"]) == (True, 56, None)
    assert (crypt["finishable"], crypt["steps"]) == (True, 32)
    finding = crypt["findings"][0]
    assert (finding["type"], finding["severity"]) == ("soft-lock", "error")
    assert (finding["cells"][0]["x"], finding["cells"][0]["y"]) == (3, 5)


@pytest.mark.parametrize(
    ("level", "legend", "steps"),
    [
        ("jam-game/tile-based-game.ldtk", "jam-game", 397),
        ("ldtk/Typical_TopDown_example.ldtk", "topdown", 58),
        ("ldtk/Typical_TopDown_example.ldtk", "topdown-buttons", 152),
    ],
)
def test_published_games(cli, shared, level, legend, steps):
    (report,) = cli.json("check", "--legend", shared(f"cases/{legend}.toml"), shared(f"public/{level}"))
    assert (report["finishable"], report["steps"], report["softlock"]) == (True, steps, None)
    assert ("doubtful" in [finding["type"] for finding in report["findings"]]) == (legend == "topdown")


def test_a_fault_in_a_file_is_the_last_word(cli):
    done = cli("check", "--legend", "examples/levels/dungeon.toml", stdin="<map", status=2)
    assert len(done.stderr.splitlines()) == 1


def test_warnings_fail_only_when_strict(cli):
    assert "[warning: missing-key]" in cli("check", stdin="B@>").stdout
    cli("check", "--strict", stdin="B@>", status=1)
    cli("check", "--strict", stdin="a@A>\n....")


def test_bad_input_outranks_a_fault_and_hides_no_report(cli):
    assert "walled-off" in cli("check", "absent.tmx", "-", stdin="@#>", status=2).stdout


def test_a_limit_is_not_fine(cli):
    (report,) = cli.json("check", "--spend-keys", "--memory-limit", 0.0001, stdin=".Aa@A>", status=3)
    assert report["finishable"] is None
    assert "limit" in [finding["type"] for finding in report["findings"]]


def test_colour_is_for_terminals_that_want_it(cli, root):
    words = [cli.path, "check", root / "examples/door.txt"]
    with Terminal(words) as coloured, Terminal(words, NO_COLOR="1") as plain:
        assert "\x1b[" in coloured.read()
        assert plain.read() == cli(*words[1:]).stdout


def test_a_starter_legend_reads_its_own_map(cli, tmp_path):
    (tmp_path / "game.toml").write_text(cli("legend", "examples/levels/cellar.tmx").stdout)
    level = "examples/levels/cellar.tmx"
    assert cli("solve", "--legend", tmp_path / "game.toml", level).stdout == cli("solve", level).stdout


def test_the_verdict_says_when_the_goal_is_the_keys(cli):
    assert "the goal is the keys" in cli("check", stdin="@a\n").stdout
    assert "goal" not in cli("check", stdin="@a>\n").stdout


def test_letter_case_is_folded_in_any_alphabet(cli, tmp_path):
    (tmp_path / "legend.toml").write_text(
        """rule = [{ symbols = "@", is = "start" }, { symbols = ">", is = "exit" },
        { symbols = "äж", is = "key", kind_from = "symbol" },
        { symbols = "ÄЖ", is = "door", kind_from = "symbol" }]""",
        encoding="utf-8",
    )
    (report,) = cli.json("check", "--legend", tmp_path / "legend.toml", stdin="@äÄжЖ>\n", env={"LC_ALL": "C"})
    assert report["steps"] == 5


def test_no_steps_gives_the_verdicts_alone(cli, endless):
    (report,) = cli.json("check", "--no-steps", stdin=endless)
    assert (report["finishable"], report["steps"], report["decided"]) == (True, None, True)


def test_a_verdict_comes_before_the_steps_and_outlives_a_limit(cli, endless):
    lines = cli("check", "--time-limit", 0.5, stdin=endless, status=3).stdout.splitlines()
    assert "no player can get stuck" in lines[0]
    assert "how few steps" in lines[-1]
    assert sum("can be finished" in line for line in lines) == 1


def test_the_page_has_failures_first_and_names_stay_text(cli, tmp_path):
    for name, text in {"<i>good.txt": "S.E", "shut.txt": "SDE", "bad.txt": "S?E"}.items():
        (tmp_path / name).write_text(text)
    cli("check", "--html", "page.html", "<i>good.txt", "shut.txt", "bad.txt", cwd=tmp_path, status=2)
    page = (tmp_path / "page.html").read_text()
    assert page.index("bad.txt") < page.index("shut.txt") < page.index("&lt;i&gt;good.txt")
    assert (page.count("<svg"), page.count("<i>"), page.count("src=")) == (3, 0, 0)
    assert "missing-key" in page
    assert "would replace" in cli("check", "--html", "shut.txt", "bad.txt", cwd=tmp_path, status=2).stderr


def test_a_key_is_not_said_to_lie_behind_a_door_on_the_other_side(cli):
    (report,) = cli.json("check", "--legend", "examples/mechanics.toml", stdin="kR@Kr$\n#####~\n", status=1)
    assert {finding["message"] for finding in report["findings"]} == {
        "keys lie behind each other's doors: the small key at (0, 0) is behind the red door at (1, 0), which "
        "needs the red key at (4, 0), which is behind the small door at (3, 0), which needs the first key"
    }


def test_that_a_level_can_be_finished_is_told_while_the_search_for_a_trap_goes_on(cli, tmp_path):
    """Two walkers who can slide over a switch defeat the diagrams, and 26 toggles the other searches."""
    rules = [
        '{ symbols = "#", is = "wall" }, { symbols = ".", is = "floor" }, { symbols = "@", is = "start" }',
        '{ symbols = "$", is = "exit" }, { symbols = "/", is = "switch", kind = "a", slippery = true }',
        *(f'{{ symbols = "{kind}", is = "switch", kind = "{kind}" }}' for kind in ascii_lowercase),
        *(f'{{ symbols = "{kind.upper()}", is = "gate", kind = "{kind}" }}' for kind in ascii_lowercase),
    ]
    (tmp_path / "legend.toml").write_text(f"rule = [{', '.join(rules)}]")
    rows = ["#".join(ascii_uppercase), "@@.//.".ljust(50, ".") + "$", ".".join(ascii_lowercase)]
    arguments = ("check", "--legend", tmp_path / "legend.toml", "--time-limit", 1)
    lines = cli(*arguments, stdin="\n".join(rows), status=3).stdout.splitlines()
    assert lines[0] == "<stdin>: can be finished; looking for a way to get stuck"
    assert lines[1] == "<stdin>: can be finished, but the check is incomplete"
