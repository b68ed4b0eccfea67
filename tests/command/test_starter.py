"""The starter legend, and the advice in doubts: each is right, or absent."""

import pytest
from maps import ENDS, HALL, thing, tmx, world

LOCKS = '{ class = "key", is = "key" }, { class = "door", is = "door" },'


@pytest.fixture
def starter(cli, tmp_path):
    """The rules that are in force in a map's starter legend, and the steps under them."""

    def start(*things, rows=HALL):
        (tmp_path / "a.tmx").write_text(tmx(rows, *ENDS, *things))
        (tmp_path / "game.toml").write_text(legend := cli("legend", "a.tmx", cwd=tmp_path).stdout)
        steps = int(cli("solve", "--legend", "game.toml", "a.tmx", cwd=tmp_path).stdout)
        return "\n".join(line for line in legend.splitlines() if not line.startswith("#")), steps

    return start


def test_a_kind_comes_from_values_that_keys_and_doors_share(starter):
    key = thing(3, "Keycard", 0, item="Brass", color="shiny", type="pickup")
    rules, steps = starter(key, thing(4, "IronDoor", 3, requires="brass", type="wood"))
    assert (rules.count("kind_from"), steps) == (2, 7)
    assert 'kind_from = "item"' in rules and 'kind_from = "requires"' in rules


def test_no_kind_comes_from_values_that_they_do_not_share(starter):
    rules, steps = starter(thing(3, "Keycard", 0, type="pickup"), thing(4, "IronDoor", 3, type="wood"))
    assert ("kind_from" in rules, steps) == (False, 7)
    assert starter(thing(3, "Keycard", 0, colour="red"), thing(4, "IronDoor", 3, colour="blue"))[1] == -1


def test_a_key_and_a_door_may_refer_to_each_other(starter):
    assert starter(thing(3, "Key", 0, opens=(4,)), thing(4, "Door", 3, key=(3,)))[1] == 7
    assert starter(thing(3, "Key", 0), thing(4, "Door", 3, key=(3,)))[1] == 7


@pytest.mark.parametrize(
    ("ledge", "steps"),
    [(thing(3, "Ledge", 3, side="West"), -1), (thing(3, "LedgeRight", 3), 5), (thing(3, "Ledge", 3), 5)],
)
def test_a_ledge_leads_where_the_map_says(starter, ledge, steps):
    assert starter(ledge)[1] == steps


@pytest.mark.parametrize(
    "odd",
    [
        thing(3, "Hero", 3),
        thing(3, "Ladder", 3),
        thing(3, "GardenGate", 3),
        thing(3, "WoodenDoor", 3),
        thing(3, "Barrier", 3, solid="false"),
        thing(3, "Boulder", 3),
    ],
)
def test_a_guess_that_the_map_contradicts_is_left_out(starter, odd):
    rules, steps = starter(odd)
    assert ("guessed" in rules, steps) == (False, 5)


def test_objects_of_no_class_are_told_apart_by_their_type(starter):
    things = thing(3, "", 0, type="key"), thing(4, "", 3, type="door"), thing(5, "", 4, type="rug")
    assert starter(*things)[1] == 7


@pytest.mark.parametrize(
    ("key", "door", "advice"),
    [
        ({"item": "brass"}, {"requires": "brass"}, 'kind_from = "requires"'),
        ({}, {"target": "Level2"}, None),
        ({}, {"type": "wood"}, None),
        ({}, {"other": (1,)}, None),
    ],
)
def test_kind_from_is_advised_only_where_a_key_has_the_value(game, key, door, advice):
    files = {"a.tmx": tmx(HALL, *ENDS, thing(3, "key", 0, **key), thing(4, "door", 3, **door))}
    (message,) = [
        one["message"] for one in game(files, LOCKS, status=1)["findings"] if "the door" in one["message"]
    ]
    assert advice in message if advice else "kind_from" not in message


def test_like_doubts_in_several_levels_are_one_finding(game):
    files = {"a.world": world(*[(f"m{n}", 7 * n, 0) for n in range(3)])}
    files |= {f"m{n}.tmx": tmx(HALL, thing(3, f"Spikes{n}", 3), *ENDS[n : n + 1]) for n in range(3)}
    (finding,) = game(files, status=1)["findings"]
    assert finding["message"].endswith("(and 2 more like it)") and len(finding["cells"]) == 3


def test_an_entity_with_no_name_goes_by_its_class(cli, shared):
    level = shared("public/ldtk/Typical_TopDown_example.ldtk")
    (report,) = cli.json("check", "--legend", shared("cases/topdown.toml"), level)
    assert any('"Button"' in finding["message"] for finding in report["findings"])
    assert not any("-c640-" in finding["message"] for finding in report["findings"])
