"""repair, measure, check --all-traps, par and generate --steps."""

import csv
import hashlib
import json

import pytest
from maps import thing, tmx

MECHANICS = ("--legend", "examples/mechanics.toml")
CRYPT = ("--legend", "examples/levels/dungeon.toml", "examples/levels/crypt.tmx")


def test_repairs_come_in_the_order_of_preference(cli):
    (found,) = cli.json("repair", stdin="S.D.E\n..WK.\n")
    assert (found["status"], found["least"]) == ("repaired", True)
    assert [one["edits"][0]["edit"] for one in found["repairs"]] == ["move", "add", "remove"]
    assert found["repairs"][0] == {
        "edits": [{"edit": "move", "cell": {"x": 3, "y": 1}, "to": {"x": 0, "y": 1}}],
        "steps": 6,
        "advice": "move the key from (3, 1) to the area of the start, such as (0, 1); "
        "the level then takes 6 steps",
        "rows": ["S.D.E", "K.W.."],
    }


@pytest.mark.parametrize(
    ("maze", "words", "status", "size"),
    [
        ("S.E", (), "sound", None),
        ("SWE", (), "none", None),
        ("WWWWWWWW\nSWWWWWWE\nWWWWWWWW", (), "none", None),
        ("WWWWWWWW\nSWWWWWWE\nWWWWWWWW", ("--edits", "open"), "repaired", 6),
        ("WWWWWWWW\nSWWWWWWE\nWWWWWWWW", ("--most", 6), "repaired", 6),
        ("SDDE", ("--most", 1), "none", None),
        ("S.E\n...", ("--steps", "4..4"), "repaired", 1),
        ("#####\n#@ .#\n#$  #\n#####", (), "repaired", 1),
    ],
)
def test_statuses(cli, maze, words, status, size):
    (found,) = cli.json("repair", *words, stdin=maze, status=int(status == "none"))
    assert (found["status"], found["least"]) == (status, status != "none")
    assert {len(one["edits"]) for one in found["repairs"]} == ({size} if size else set())


def test_a_limit_gives_a_bound(cli):
    maze = cli.generate("letters", "open", "60x60")
    (found,) = cli.json("repair", "--steps", "3000..3001", "--time-limit", 0.2, stdin=maze, status=3)
    assert (found["status"], found["least"], found["lower_bound"] >= 1) == ("limit", False, True)


def test_the_written_file_keeps_all_else(cli, tmp_path):
    (tmp_path / "in.txt").write_bytes(b"Two\r\n2\r\n1 3\r\ns.e\r\n1 4\r\nsdke\r\n")
    cli("repair", "-o", tmp_path / "out.txt", tmp_path / "in.txt")
    assert (tmp_path / "out.txt").read_bytes() == b"Two\r\n2\r\n1 3\r\ns.e\r\n1 4\r\ns.ke\r\n"
    cli("repair", "-o", tmp_path / "out.txt", stdin="S D K E")
    assert (tmp_path / "out.txt").read_text() == "S.KE\n"
    cli("repair", "-o", tmp_path / "out.txt", stdin="SWE", status=1)
    assert (tmp_path / "out.txt").read_text() == "S.KE\n"


@pytest.mark.parametrize(
    "words", [("--edits", "paint"), ("--steps", "9..3"), ("--steps", "x"), ("--most", -1)]
)
def test_a_bad_option_is_refused(cli, words):
    assert cli("repair", *words, stdin="S.E", status=2).stdout == ""


def test_a_map_is_advised_and_never_rewritten(cli, tmp_path):
    assert "(line " in cli("repair", *CRYPT).stdout
    assert "never rewritten" in cli("repair", "-o", tmp_path / "map.tmx", *CRYPT, status=2).stderr
    assert not (tmp_path / "map.tmx").exists()


def test_a_failed_check_points_to_repairs_and_pictures_them(cli, tmp_path):
    assert "keymaze repair" in cli("check", "--html", tmp_path / "page.html", *CRYPT, status=1).stdout
    assert (tmp_path / "page.html").read_text().count("<svg") == 2
    assert "S .!k1> " in cli("draw", "--show", "repair", stdin="SDKE").stdout.replace("@", "S")


def test_measures_as_a_table_csv_and_json(cli):
    mazes = "3 5\nK.SDE\n.WWW.\n.W.W.\n3 3\n.W.\n.W.\n...\n"
    first, second = cli.json("measure", stdin=mazes)
    assert list(first.values())[2:] == [6, 2, 2, 7, 2, 8, 0, False]
    assert list(second.values())[2:] == [None, None, None, None, 1, 6, None, None]
    rows = list(
        csv.reader(cli("measure", "--csv", "--only", "longest,steps", stdin=mazes).stdout.splitlines())
    )
    assert rows == [
        ["file", "case", "longest", "steps"],
        ["<stdin>", "1", "8", "6"],
        ["<stdin>", "2", "6", ""],
    ]
    assert cli("measure", "--only", "steps", stdin=mazes).stdout.split("\n")[1:3] == [
        "    6  <stdin>",
        "    -  <stdin>, maze 2",
    ]


def test_all_traps_has_a_finding_for_each_cell(cli):
    maze = ".Aa@A>\n##A###\n##.###"
    (report,) = cli.json("check", "--all-traps", "--spend-keys", stdin=maze, status=1)
    traps = [(one["cells"][0], one["route"]) for one in report["findings"] if one["type"] == "soft-lock"]
    assert traps == [({"x": 1, "y": 0}, "LL"), ({"x": 2, "y": 1}, "LD")]


@pytest.mark.parametrize(
    ("par", "slack", "warns"), [(4, 0, False), (5, 0, True), (6, 2, False), (4, 2, True), ("x", 0, True)]
)
def test_par(game, par, slack, warns):
    stated = f'<properties><property name="Par" value="{par}"/></properties><tileset'
    level = tmx([".....", "#####"], thing(1, "start", 0), thing(2, "exit", 4)).replace("<tileset", stated)
    report = game({"map.tmx": level}, settings=f'par_from = "par"\npar_slack = {slack}', status=int(warns))
    assert [one["type"] for one in report["findings"]] == ["par"] * warns


def test_par_from_a_level_of_ldtk(cli, root, tmp_path):
    project = json.loads((root / "examples/levels/cellar.ldtk").read_text())
    project["levels"][0]["fieldInstances"] = [{"__identifier": "par", "__value": 1}]
    (tmp_path / "game.ldtk").write_text(json.dumps(project))
    (tmp_path / "game.toml").write_text('par_from = "par"\n' + (root / CRYPT[1]).read_text())
    assert (
        "the map's par is 1"
        in cli("check", "--legend", tmp_path / "game.toml", tmp_path / "game.ldtk").stdout
    )


@pytest.mark.parametrize(
    ("reading", "words", "least", "most"),
    [
        (("--format", "letters"), ("--family", "maze", "--size", "31x31", "--keys", 8), 194, 206),
        (("--format", "sokoban"), ("--size", "7x7", "--keys", 2), 20, 22),
        (("--format", "leetcode864"), ("--size", "8x8"), 25, 25),
        (MECHANICS, ("--family", "dungeon", "--size", "11x15"), 30, 33),
    ],
)
def test_generated_levels_pass_and_have_their_steps(cli, reading, words, least, most):
    text = cli("generate", *reading, *words, "--steps", f"{least}..{most}").stdout
    (report,) = cli.json("check", *reading, stdin=text)
    assert least <= report["steps"] <= most


def test_a_seed_gives_the_same_bytes_and_a_hopeless_range_is_refused(cli):
    text = cli.generate("letters", "maze", "11x11", "--steps", "30..31", "--cases", 3)
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == "ca5dd8680b01"
    done = cli("generate", "--format", "door", "--size", "6x6", "--steps", "900..999", status=2)
    assert "the nearest took" in done.stderr
