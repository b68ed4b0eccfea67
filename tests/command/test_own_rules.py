"""Conditions and effects from a legend: the contract's cases, the findings, the faults and the recipes."""

import json
import re
from xml.etree import ElementTree

import pytest
from PIL import Image

OWN = ("--legend", "examples/own-rules.toml")
BASE = """rule = [
  { symbols = "#", is = "wall" }, { symbols = ".", is = "floor" }, { symbols = "@", is = "start" },
  { symbols = "$", is = "exit" }, { symbols = "k", is = "key", kind = "small" },
"""
COAT = "variables = { coat = { max = 2 } }\n"


@pytest.fixture
def legend(tmp_path):
    def write(rules, settings=COAT):
        (tmp_path / "game.toml").write_text(f"{settings}{BASE}{rules}\n]\n")
        return "--legend", tmp_path / "game.toml"

    return write


def test_each_case_of_the_contract(cli, shared, tmp_path):
    symbols = shared("cases/effects.toml").read_text()
    for case in json.loads(shared("cases/effects.json").read_text()):
        maze = "\n".join(case["rows"])
        (tmp_path / "case.toml").write_text(case.get("settings", "") + symbols)
        words = ["--legend", tmp_path / "case.toml", *(["--goal", case["goal"]] if "goal" in case else [])]
        (solution,) = cli.json("solve", "--route", *words, stdin=maze)
        (report,) = cli.json(
            "check", *words, stdin=maze, status=int(case["steps"] is None or case["softlock"])
        )
        assert solution["steps"] == report["steps"] == case["steps"], case["about"]
        assert (report["softlock"] is not None) == case["softlock"], case["about"]


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("lava", "3 DDR"),
        ("spikes", "6 RR.RRR"),
        ("belt", "2 RD"),
        ("thick-ice", "11 LLLLRRRRRRR"),
        ("skates", "7 LLRRRRD"),
        ("fuel", "9 RRRDURRRR"),
        ("one-item", "16 LLRRRRLLDURRRRRR"),
        ("two-switches", "10"),
        ("missable", "9 LLRRRRRRR"),
    ],
)
def test_each_recipe_is_as_the_docs_show_it(cli, root, tmp_path, name, answer):
    words = ("--legend", f"examples/recipes/{name}.toml", f"examples/recipes/{name}.txt")
    assert cli("solve", "--route", *words).stdout.startswith(answer)
    cli("draw", "--scale", 36, "-o", tmp_path / "now.svg", *words)
    assert (tmp_path / "now.svg").read_text() == (root / f"docs/pictures/{name}.svg").read_text()
    legend = (root / words[1]).read_text()
    shown = "".join(line for line in legend.splitlines(True) if not re.search('"[#@]"', line))
    assert shown in (root / "docs/own-rules.md").read_text()


@pytest.mark.parametrize(
    ("maze", "type", "words"),
    [
        ("@rRbBR$", "unmet-condition", "the red door at (5, 0) needs coat == 1"),
        ("r.@>.R$", "soft-lock", "needs coat == 1, and the red coat at (0, 0) cannot be reached"),
        ("@!$", "deadly", "the lava at (1, 0), which is deadly"),
        ("@^^$", "deadly", "deadly while phase == 1"),
        ("@<$", "wrong-way", "the belt left at (1, 0), which sends a player elsewhere"),
    ],
)
def test_a_failure_names_its_rule(cli, maze, type, words):
    (report,) = cli.json("check", *OWN, stdin=maze, status=1)
    assert report["findings"][0]["type"] == type
    assert words in report["findings"][0]["message"]


@pytest.mark.parametrize(
    ("maze", "types"),
    [("@.$", []), ("@rR$", []), ("@r$", ["unread-variable"]), ("R@b$", ["never-true"])],
)
def test_a_rule_that_does_nothing_in_a_level_is_a_warning(cli, maze, types):
    (report,) = cli.json("check", *OWN, stdin=maze)
    assert [finding["type"] for finding in report["findings"]] == types


def test_a_variable_that_the_legend_never_reads_is_told_of_once(cli, legend):
    words = legend('{ symbols = "r", is = "floor", do = "coat = 1" }')
    for maze in ("@$", "@r$"):
        (report,) = cli.json("check", *words, stdin=maze)
        assert [finding["type"] for finding in report["findings"]] == ["unread-variable"]


@pytest.mark.parametrize(
    ("fields", "culprit", "words"),
    [
        ('if = "1 + caot"', "caot", "the nearest is 'coat'"),
        (r'if = "has(\"smal\") or 1"', r"\"smal", "the nearest is 'small'"),
        (r'if = "\u0031 + é"', "é", "unknown variable"),
        ('if = "coat = 1"', "= 1", "to compare, write '=='"),
        ("do = 'coat += 1; coat ++'", "++", "expected '=', '+=' or '-='"),
        ("if = \"__import__('os')\"", "__import__", "unknown function"),
        ('becomes = "flor"', '"flor', "the nearest is 'floor'"),
        ('sends = "UR"', '"UR', "moves = 8"),
        ("deadly = 1", "1 }", "true, false or a condition"),
    ],
)
def test_a_fault_has_its_line_and_column(cli, legend, fields, culprit, words):
    rule = f'{{ symbols = "a", is = "floor", {fields} }}'
    message = cli("solve", *legend(rule), stdin="@$", status=2).stderr
    assert f"game.toml:5:{rule.index(culprit) + 1}: " in message
    assert words in message


def test_verify_follows_diagonals_and_waits(cli, legend, tmp_path):
    words = legend(
        '{ symbols = "^", is = "floor", deadly = "coat == 0" }',
        COAT + 'moves = 8\nwait = true\neach_move = "coat = 1"\n',
    )
    (tmp_path / "in").write_text("@##\n#^#\n##$\n")
    for route, status in ((".(DR)(DR)", 0), ("(DR)(DR).", 1)):
        (tmp_path / "out").write_text(f"3 {route}\n")
        done = cli("verify", *words, tmp_path / "in", tmp_path / "out", status=status)
    assert "deadly while coat == 0" in done.stdout + done.stderr


def test_generate_uses_the_scripted_symbols(cli):
    text = cli("generate", *OWN, "--size", "15x25", "--solvable", "--cases", 3).stdout
    assert set("rR!^>2") <= set(text)
    assert all(solution["steps"] for solution in cli.json("solve", *OWN, stdin=text))


@pytest.mark.parametrize("view", ["route", "distance", "reach", "softlock", "maze"])
def test_each_view_in_each_medium(cli, tmp_path, view):
    words = ("draw", *OWN, "--show", view, "examples/volcano.txt")
    assert "red door: needs coat == 1" in cli(*words).stdout
    for ending in ("svg", "png", "gif"):
        cli(*words, "-o", tmp_path / f"picture.{ending}")
    assert "deadly while phase == 1" in "".join(
        ElementTree.parse(tmp_path / "picture.svg").getroot().itertext()
    )
    assert Image.open(tmp_path / "picture.png").size[0] > 400


def tiled(objects, rows=1):
    def one(id, kind, x, y=0, **properties):
        listed = [
            {"name": name, "type": "object" if isinstance(value, int) else "string", "value": value}
            for name, value in properties.items()
        ]
        return {
            "id": id,
            "type": kind,
            "x": 16 * x,
            "y": 16 * y,
            "width": 16,
            "height": 16,
            "properties": listed,
        }

    layer = {
        "type": "objectgroup",
        "name": "things",
        "objects": [one(*place, **more) for *place, more in objects],
    }
    return json.dumps(
        {
            "type": "map",
            "orientation": "orthogonal",
            "width": 7,
            "height": rows,
            "tilewidth": 16,
            "tileheight": 16,
            "layers": [layer],
            "tilesets": [],
        }
    )


MAP_RULES = """rule = [
    { class = "hero", is = "start" }, { class = "goal", is = "exit" }, { class = "lever", is = "switch" },
"""


def test_a_map_gives_scripts_by_its_properties(cli, tmp_path):
    (tmp_path / "game.toml").write_text(
        COAT
        + MAP_RULES
        + '{ class = "Altar", is = "floor", do_from = "effect" },'
        + '{ class = "Guard", is = "floor", if_from = "asks" }]'
    )
    for asks, status, words in (
        ("coat == 2", 0, "7 steps"),
        ("coat == 1", 1, "the guard at (3, 0) needs"),
        ("cot", 2, "nearest is 'coat'"),
    ):
        things = [
            (1, "Altar", 0, {"effect": "coat = 2"}),
            (2, "hero", 1, {}),
            (3, "Guard", 3, {"asks": asks}),
            (4, "goal", 6, {}),
        ]
        (tmp_path / "map.tmj").write_text(tiled(things))
        done = cli("check", "--legend", "game.toml", "map.tmj", cwd=tmp_path, status=status)
        assert words in done.stdout + done.stderr


@pytest.mark.parametrize(("needs", "steps"), [("1", 6), ("2", 8), ('"all"', 8), ("3", None)])
def test_a_gate_counts_the_switches_that_it_refers_to(cli, tmp_path, needs, steps):
    (tmp_path / "game.toml").write_text(
        MAP_RULES + f'{{ class = "bars", is = "gate", sources_from = "levers", needs = {needs} }}]'
    )
    things = [(1, "lever", 0, 0, {}), (2, "lever", 1, 1, {}), (3, "hero", 1, 0, {}), (6, "goal", 5, 0, {})]
    text = json.loads(tiled([*things, (4, "bars", 4, 0, {})], rows=2))
    text["layers"][0]["objects"][-1].update(
        height=32,
        properties=[
            {"name": "levers", "type": "list", "value": [{"type": "object", "value": id} for id in (1, 2)]}
        ],
    )
    (tmp_path / "map.tmj").write_text(json.dumps(text))
    assert cli.json("solve", "--legend", "game.toml", "map.tmj", cwd=tmp_path)[0]["steps"] == steps


def test_a_portal_reads_a_map_and_a_cell_from_one_text(cli, tmp_path):
    (tmp_path / "game.toml").write_text(
        MAP_RULES
        + '{ class = "warp", is = "portal", to_from = "action", to_pattern = "teleport {map},{x},{y}*" }]'
    )
    (tmp_path / "cave 2.tmj").write_text(tiled([(1, "goal", 6, {})]))
    for action, status, words in (
        ("teleport cave 2,4,0,0.3", 0, "4\n"),
        ("talk to,me", 2, "is not laid out as"),
    ):
        (tmp_path / "town.tmj").write_text(tiled([(1, "hero", 0, {}), (2, "warp", 2, {"action": action})]))
        done = cli("solve", "--legend", "game.toml", "town.tmj", cwd=tmp_path, status=status)
        assert words in done.stdout + done.stderr
