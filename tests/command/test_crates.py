"""Crates from the command: Sokoban's files, the public levels, the findings, the editors and the pictures."""

import csv

import pytest
from maps import thing, tmx
from PIL import Image

CRATES = ("--legend", "examples/crates.toml")
LEVEL = "  ####\n###  #\n#@$ .#\n######\n"
XML = """<?xml version="1.0" encoding="ISO-8859-1"?>
<SokobanLevels><Title>Caf\xe9</Title><LevelCollection>
<Level Id="Caf\xe9" Width="6" Height="4"><L>  ####</L><L>###  #</L><L>#@$ .#</L><L>######</L></Level>
<Level Id="Open"><L>#####</L>
<L>#@$.</L><L>#####</L></Level>
</LevelCollection></SokobanLevels>"""


@pytest.mark.parametrize(
    "text",
    [
        LEVEL,
        LEVEL.replace("\n", "\r\n").rstrip(),
        "\ufeff" + LEVEL.replace(" ", "-"),
        LEVEL.replace(" ", "_").replace("@", "p").replace(".#", ".#  ; the only crate"),
        "2-4#|3#2-#|#@$-.#|2(3#)",
        "A set\nAuthor: nobody\n\n##########\n\n1\n"
        + LEVEL
        + "Title: One\nComment:\n#####\n#@$.#\nComment-End:\n",
    ],
)
def test_a_level_as_collections_have_it(cli, text):
    assert cli("solve", "--route", stdin=text).stdout == "2 RR\n"
    assert cli("solve", "--route", "--format", "sokoban", stdin=text).stdout == "2 RR\n"


def test_titles_name_the_levels(cli):
    text = (
        f"; Notes\n\n; First\n\n{LEVEL}\n{LEVEL}Title: Second\nAuthor: x\n\nThird\n{LEVEL}; Fourth\n{LEVEL}"
    )
    lines = [line for line in cli("check", stdin=text).stdout.splitlines() if "can be finished in" in line]
    assert [line.split(":")[0].split()[-1] for line in lines] == ["First", "Second", "Third", "Fourth"]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (LEVEL.replace("@", " "), '<stdin>:7:1: level 2 ("Bad"): it has no walker'),
        (LEVEL.replace(".#", ". "), '<stdin>:9:5: level 2 ("Bad"): its wall is open at (4, 2)'),
        (LEVEL.replace("$ ", "$x"), "<stdin>:9:4: level 2 (\"Bad\"): unknown symbol 'x'"),
        (LEVEL + LEVEL, '<stdin>:13:2: level 2 ("Bad"): it has a second walker'),
        ("5#|#@$.#|99999999999#", "a run length is past the limit"),
        ("5#|#@$.#|2000(2000(2000#))", "a run length is past the limit"),
        ("5#|#@$.#|5(#", "is not closed"),
    ],
)
def test_a_bad_level_is_named_with_its_line(cli, bad, message):
    done = cli("solve", stdin=f"{LEVEL}\n; Bad\n{bad}", status=2)
    assert done.stdout == "2\n"
    assert message in done.stderr


def test_an_xml_collection(cli, tmp_path):
    (tmp_path / "set.slc").write_bytes(XML.encode("latin-1"))
    done = cli("check", tmp_path, status=2)
    assert "level Café: can be finished in 2 steps" in done.stdout
    assert 'level 2 ("Open"): its wall is open' in done.stderr


def test_routes_and_counts(cli, tmp_path):
    (tmp_path / "level.xsb").write_text("#######\n#@ $ .#\n#######\n")
    level = tmp_path / "level.xsb"
    (solution,) = cli.json("solve", "--route", level)
    assert [solution[name] for name in ("steps", "route", "pushes", "lurd")] == [3, "RRR", 2, "rRR"]
    assert cli("solve", "--route", "--count", "pushes", level).stdout == "2 rRR\n"
    for answer, status in (("3 rRR", 0), ("3 3r", 0), ("3 R2(r)", 0), ("3 rRl", 1), ("3 9999999999r", 1)):
        cli("verify", level, "-", stdin=answer, status=status)
    cli("verify", "--count", "pushes", level, "-", stdin="2 rRR")


@pytest.mark.parametrize("name", ["boxoban-test.txt", "boxoban-medium.txt", "microban.txt"])
@pytest.mark.parametrize("count", ["moves", "pushes"])
def test_public_levels_have_their_least_counts(cli, shared, name, count):
    with shared("public/sokoban/least.csv").open() as file:
        least = {
            int(row["case"]): int(row[count])
            for row in csv.DictReader(file)
            if row["file"] == name and row[count]
        }
    is_hard = name == "microban.txt"
    limit = ("--time-limit", 0.1) if is_hard else ()
    solutions = cli.json(
        "solve", "--count", count, *limit, shared(f"public/sokoban/{name}"), status=3 * is_hard
    )
    assert sum(one["status"] == "solved" for one in solutions) > 50
    if (name, count) == ("boxoban-test.txt", "pushes"):
        least[533] = 16  # The list has 18, which dddRRulURRuRRRllldllluRRRRRdrUUddrU beats.
    for case, steps in least.items():
        one = solutions[case - 1]
        assert one["steps"] == steps or one["lower_bound"] <= steps <= one.get("best_steps", steps), case


@pytest.mark.parametrize(
    ("rows", "type", "words"),
    [
        ("@$xx", "too-few-crates", "1 crate"),
        ("$.x\n.@.", "stuck-crate", "crate at (0, 0)"),
        ("@._.|>", "unheld-plate", "plate at (2, 0)"),
        ("@$>", "crate-in-the-way", "crate at (1, 0)"),
        ("#####\n@.$.x\n.....", "soft-lock", "is pushed to"),
    ],
)
def test_a_finding_names_the_crate(cli, rows, type, words):
    (report,) = cli.json("check", *CRATES, stdin=rows, status=1)
    assert [words in one["message"] for one in report["findings"] if one["type"] == type] == [True], report


def test_in_sokoban_a_soft_lock_is_no_fault(cli):
    for words in ((), ("--format", "sokoban")):
        report = cli.json("check", "--strict", *words, "examples/sokoban.txt")[0]
        assert [(one["type"], one["severity"]) for one in report["findings"]] == [("soft-lock", "info")]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ('{ symbols = "!", is = "crate", on = "?" }', "must be a symbol that a rule lists"),
        ('{ symbols = "!", is = "crate", on = "#" }', "cannot stand on a wall"),
        ('{ symbols = "!", is = "floor", on = "." }', "is for a crate or a start"),
        ('{ symbols = "!", is = "floor", crates = "melt" }', "stop, pass, sink or fill"),
    ],
)
def test_a_bad_rule_is_refused(cli, root, tmp_path, rule, words):
    (tmp_path / "game.toml").write_text((root / CRATES[1]).read_text().rstrip()[:-1] + rule + "]")
    assert words in cli("solve", "--legend", tmp_path / "game.toml", stdin="@>", status=2).stderr


def test_a_map_has_built_in_classes_and_water_by_a_rule(cli, game, tmp_path):
    things = thing(1, "start", 0), thing(2, "Crate", 1)
    (tmp_path / "yard.tmx").write_text(tmx(["....."], *things, thing(3, "Target", 4)))
    assert cli("solve", "--route", tmp_path / "yard.tmx").stdout == "3 RRR\n"
    moat = tmx(["....."], *things, thing(3, "Moat", 3), thing(4, "exit", 4))
    rules = '{ class = "Crate", is = "crate" }, { class = "Moat", is = "wall", crates = "fill" },'
    assert game({"moat.tmx": moat}, rules)["steps"] == 4


@pytest.mark.parametrize("words", [("--format", "sokoban"), (*CRATES, "--solvable")])
def test_generated_levels_can_be_finished(cli, words):
    text = cli("generate", *words, "--size", "8x9", "--cases", 20).stdout
    solutions = cli.json("solve", "--route", *words[:2], stdin=text)
    assert [one["status"] for one in solutions] == ["solved"] * 20
    assert text.count("$") >= 20


def test_pictures_show_crates_and_move_them(cli, tmp_path):
    text = cli("draw", *CRATES, "examples/warehouse.txt").stdout
    assert all(
        words in text for words in ("$$ crate", "=r plate", "water: a crate fills it", "crate (2, 2) →")
    )
    cli("draw", *CRATES, "--scale", 20, "-o", tmp_path / "walk.gif", "examples/warehouse.txt")
    with Image.open(tmp_path / "walk.gif") as walk:
        pixels = []
        for frame in (0, walk.n_frames - 1):
            walk.seek(frame)
            pixels.append({colour: count for count, colour in walk.convert("RGB").getcolors(1 << 16)})
    for colour in ((0xD9, 0xA0, 0x5B), (0x5B, 0x9B, 0xD5)):  # A crate has gone into the water.
        assert 0 < pixels[1][colour] < pixels[0][colour]
