"""Names that are not unique, paths, classes and worlds, as Tiled itself reads them."""

import json

import pytest
from maps import ENDS, HALL, STAIRS, thing, tmx, world

BY_ID = (
    '{ class = "key", is = "key", kind_from = "opens" }, { class = "door", is = "door", kind_from = "id" },'
)
COLOURED = """{ class = "key", is = "key", kind = "red" },
    { class = "door", is = "door", kind_from = "lock.color" },
    { class = "door", is = "floor" },"""
BLOCKED = ["...#...", "#######"]


def project(*types):
    return {"propertyTypes": list(types)}


def custom_class(name, uses, **members):
    def member(name, value):
        if isinstance(value, tuple):
            return {"name": name, "type": "class", "propertyType": value[0], "value": value[1]}
        return {"name": name, "type": "string", "value": value}

    return {
        "type": "class",
        "name": name,
        "useAs": uses,
        "members": [member(*item) for item in members.items()],
    }


def door_with(properties, template=""):
    box = 'x="48" y="0" width="16" height="16"'
    return f'<object id="3" type="door" {template} {box}><properties>{properties}</properties></object>'


@pytest.mark.parametrize("names", [("x/a", "y/a"), ("a", "y/a"), ("x/A", "y/a")])
def test_maps_of_one_name_keep_their_ids_apart(game, names):
    files = {
        "a.world": world((names[0], 0, 0), (names[1], 7, 0)),
        f"{names[0]}.tmx": tmx(HALL, ENDS[0], thing(2, "key", 0, opens=(3,)), thing(3, "door", 4)),
        f"{names[1]}.tmx": tmx(HALL, ENDS[1], thing(3, "door", 4)),
    }
    assert game(files, BY_ID, status=1)["findings"][0]["cells"] == [{"x": 4, "y": 0, "level": names[1]}]


def test_a_level_of_a_shared_name_is_chosen_by_its_path(game):
    files = {
        "a.world": world(("x/a", 0, 0), ("y/a", 7, 0)),
        "x/a.tmx": tmx(BLOCKED, *ENDS),
        "y/a.tmx": tmx(HALL, *ENDS),
    }
    assert game(files, words=["--json", "--level", "y/a"])["steps"] == 5
    assert "choose x/a or y/a" in game(files, words=["--level", "a"], status=2).stderr


def test_a_portal_leads_to_the_file_beside_its_map_before_any_other_of_that_name(game):
    files = {
        "hub.tmx": tmx(BLOCKED, *ENDS, thing(7, "stairs", 2, map="cave/a", to_x=0, to_y=0)),
        "cave/a.tmx": tmx(HALL, thing(7, "stairs", 2, map="hub", to_x=4, to_y=0)),
        "cave/hub.tmx": tmx(HALL),
    }
    assert game(files, STAIRS, status=1)["finishable"] is False


def test_a_reference_to_an_id_that_two_objects_have_is_refused(game):
    things = thing(3, "key", 0, opens=(4,)), thing(4, "door", 3), thing(4, "door", 4)
    assert "two objects have the id 4" in game({"a.tmx": tmx(HALL, *ENDS, *things)}, BY_ID, status=2).stderr


def test_a_file_property_of_a_class_is_relative_to_the_project(game):
    stairs = {"type": "class", "name": "stairs", "useAs": ["object"]}
    stairs["members"] = [{"name": "map", "type": "file", "value": "b.tmx"}]
    files = {
        "maps/a.tmx": tmx(HALL, ENDS[0], thing(7, "stairs", 2, to_x=0, to_y=0)),
        "maps/b.tmx": tmx(HALL, ENDS[1]),
        "b.tmx": tmx(BLOCKED, ENDS[1]),
        "g.tiled-project": project(stairs),
    }
    assert game(files, STAIRS, status=1)["finishable"] is False


@pytest.mark.parametrize(
    ("uses", "is_locked"), [(["object"], True), (["tile", "layer", "property"], False), (None, False)]
)
def test_a_class_gives_defaults_only_to_what_it_is_used_as(game, uses, is_locked):
    door = custom_class("door", uses, lock=("Lock", {}))
    types = (
        custom_class("Lock", ["object"], color="red"),
        custom_class("Lock", ["property"], color="blue"),
        door,
    )
    files = {"a.tmx": tmx(HALL, *ENDS, door_with(""), thing(4, "key", 0)), "g.tiled-project": project(*types)}
    assert game(files, COLOURED, status=int(is_locked))["finishable"] != is_locked


def test_a_value_of_a_class_replaces_the_whole_of_its_templates(game):
    lock = '<property name="lock" type="class" propertytype="Lock"><properties>{}</properties></property>'
    files = {
        "a.tmx": tmx(HALL, *ENDS, door_with(lock.format(""), 'template="d.tx"'), thing(4, "key", 0)),
        "d.tx": f"""<template>{door_with(lock.format('<property name="color" value="red"/>'))}</template>""",
    }
    assert game(files, COLOURED)["read"]["doors"] == 0
    files["g.tiled-project"] = project(custom_class("Lock", ["property"], color="blue"))
    assert "no blue key" in game(files, COLOURED, status=1)["findings"][0]["message"]


def test_a_missing_or_an_ambiguous_project_is_in_doubt(game):
    lock = '<property name="kind" type="int" propertytype="Colour" value="0"/>'
    rules = '{ class = "key", is = "key", kind = "0" }, { class = "door", is = "door", kind_from = "kind" },'
    files = {"a.tmx": tmx(HALL, *ENDS, door_with(lock), thing(4, "key", 0))}
    assert "--project" in game(files, rules, status=1)["findings"][0]["message"]
    files = {"a.tmx": tmx(HALL, *ENDS), "g.tiled-project": project(), "h.tiled-project": project()}
    assert "lies beside it" in game(files, status=1)["findings"][0]["message"]
    game(files, words=["--project", "h.tiled-project"])
    assert "cannot read the project" in game(files, words=["--project", "absent"], status=2).stderr


@pytest.mark.parametrize(
    ("regexp", "fault"),
    [
        (r"m(?P<x>\d+)_(?'y'\d+)", None),
        (r"(?i)\AM(\d+)_([(?<\d]+)\.TMX\z", None),
        (r"m(\d+)_0", "two groups"),
        (r"(?<!x)m(\d+)_(\d+)", "look-behind"),
        (r"m(\d++)_(\d+)", "possessive"),
        (r"m(\d+)\h(\d+)", r"\h"),
    ],
)
def test_a_worlds_pattern_is_read_as_tiled_reads_it_or_refused(game, regexp, fault):
    files = {
        "a.world": {"patterns": [{"regexp": regexp, "multiplierX": 112, "multiplierY": 32}]},
        "m0_0.tmx": tmx(HALL, ENDS[0]),
        "m1_0.tmx": tmx(HALL, ENDS[1]),
        "m1_0.tmx.bak": tmx(BLOCKED),
        "m1_0.notes.json": json.dumps({"todo": []}),
    }
    assert fault in game(files, status=2).stderr if fault else game(files)["steps"] == 12


def test_a_folder_means_the_levels_in_it(cli, game, tmp_path):
    files = {
        "a.world": world(("x/a", 0, 0), ("x/b", 7, 0)),
        "x/a.tmx": tmx(HALL, ENDS[0]),
        "x/b.tmx": tmx(HALL, ENDS[1]),
        "y/cellar.tmx": tmx(HALL, ENDS[1]),
        "y/hall.tmx": tmx(HALL, ENDS[0], thing(7, "stairs", 2, map="cellar", to_x=4, to_y=0)),
        ".git/old.tmx": "",
        "LICENSE.txt": "Not a maze.",
        "package.json": "{}",
    }
    game(files, STAIRS)
    answers = cli.json("solve", "--legend", "game.toml", ".", cwd=tmp_path)
    assert [(one["file"], one["steps"]) for one in answers] == [("./a.world", 12), ("./y/hall.tmx", 3)]
    (tmp_path / "texts").mkdir()
    assert "holds no level" in cli("check", tmp_path / "texts", status=2).stderr
    (tmp_path / "texts/1.txt").write_text("S.E")
    assert cli("solve", tmp_path / "texts").stdout == "2\n"


@pytest.mark.parametrize(
    ("name", "text"), [("a.lua", 'return {\n  version = "1.10",\n}'), ("a.tscn", "[gd_scene format=3]\n")]
)
def test_a_format_that_is_not_read_is_named(cli, tmp_path, name, text):
    (tmp_path / name).write_text(text)
    error = cli("check", tmp_path / name, status=2).stderr
    assert "does not read" in error and ".tmx" in error and "dialect" not in error
    (tmp_path / name).write_text("S.E")
    assert cli("solve", tmp_path / name).stdout == "2\n"


def test_an_empty_legend_is_in_doubt(cli, tmp_path):
    (tmp_path / "empty.toml").write_text("# Nothing yet.\n")
    for level in ("examples/door.txt", "examples/levels/cellar.tmx"):
        assert (
            "is empty"
            in cli("check", "--strict", "--legend", tmp_path / "empty.toml", level, status=1).stdout
        )
