"""Broken maps that would pass but for a doubt, and their sound twins, which must get none."""

import pytest
from maps import ENDS, HALL, STAIRS, thing, tmx, world

LEDGE = '{ class = "ledge", is = "floor", enter = "R" },'
LOCKS = '{ class = "key", is = "key" }, { class = "door", is = "door" },'
TWO_HALLS = [".......", "#######", "......."]


def hall(*things, rows=HALL):
    return {"a.tmx": tmx(rows, *ENDS, *things)}


def with_layer(name, tile):
    """A second layer, with one tile in the middle of the hall."""
    data = ",".join(str(tile if place == 3 else 0) for place in range(14))
    layer = f'<layer name="{name}" width="7" height="2"><data encoding="csv">{data}</data></layer>'
    return {"a.tmx": tmx(HALL, *ENDS).replace("<objectgroup>", layer + "<objectgroup>")}


def two_levels(layer):
    return {
        "a.world": world(("a", 0, 0), ("b", 7, 0)),
        "a.tmx": tmx(HALL, ENDS[0]),
        "b.tmx": tmx(HALL, ENDS[1]).replace("Walls", layer),
    }


def behind_thin_door(x):
    return hall(thing(3, "door", 3.55, size=(0.1, 1)), thing(4, "key", x, 0.4, size=(0.1, 0.1)))


def wired(kind):
    return hall(thing(3, "lever", 0, color="red"), thing(4, "bars", 3, color=kind))


def stairs(**properties):
    return hall(thing(3, "stairs", 2, to_y=0, **properties))


CASES = {
    "no wall was found in b": (two_levels("Mauern"), two_levels("Walls"), ""),
    "the same tile is wall": (with_layer("Layer 3", 1), with_layer("Layer 3", 2), ""),
    "is floor by its layer": (
        hall(thing(3, "Door", 3)),
        hall(thing(3, "Rug", 3)),
        '{ layer = "*", is = "floor" }',
    ),
    "between itself and the centre": (behind_thin_door(3.8), behind_thin_door(2.8), LOCKS),
    "spills over a part of a wall": (
        hall(thing(3, "door", 3, size=(1, 1.6)), thing(4, "key", 0), rows=TWO_HALLS),
        hall(thing(3, "door", 3, size=(1, 1.4)), thing(4, "key", 0), rows=TWO_HALLS),
        LOCKS,
    ),
    "flipped or turned": (
        with_layer("Drops", 2 | 1 << 31),
        with_layer("Drops", 2 | 1 << 30),
        '{ layer = "Drops", is = "floor", enter = "R" }',
    ),
    'enter_from = "facing"': (
        hall(thing(3, "ledge", 3, facing="left")),
        hall(thing(3, "ledge", 3, facing="Right")),
        LEDGE,
    ),
    '"oneWay", which no rule reads': (
        hall(thing(3, "door", 3, oneWay="true"), thing(4, "key", 0)),
        hall(thing(3, "door", 3, facing="left"), thing(4, "key", 0)),
        LOCKS,
    ),
    'needs_from = "keysNeeded"': (
        hall(thing(3, "door", 3, keysNeeded=3), thing(4, "key", 0)),
        hall(thing(3, "door", 3, keysNeeded=1), thing(4, "key", 0)),
        LOCKS,
    ),
    "is called red, but": (
        hall(thing(3, "door", 3, name="Blue door"), thing(4, "key", 0, name="Red key")),
        hall(thing(3, "door", 3, name="Red door"), thing(4, "key", 0, name="Red key")),
        LOCKS,
    ),
    'wired by "Red"': (
        wired("Red"),
        wired("red"),
        """{ class = "lever", is = "switch", kind_from = "color" },
        { class = "bars", is = "gate", kind_from = "color" }""",
    ),
    'where its rule reads "map"': (stairs(to_x=4, mpa="b.tmx"), stairs(to_x=4), STAIRS),
    "leads onto the exit": (stairs(to_x=6), stairs(to_x=5), STAIRS),
    "suggests something that moves": (hall(thing(3, "Boulder", 3)), hall(thing(3, "Pebble", 3)), ""),
    "suggests something deadly": (hall(thing(3, "Lava", 3)), hall(thing(3, "LavaLamp", 3)), ""),
    "suggests an enemy": (hall(thing(3, "Guard", 3)), hall(thing(3, "Guard", 3, patrol="loop")), ""),
    "looks like its size": (
        hall(thing(3, "pillar", 0, length=4)),
        hall(thing(3, "pillar", 0, length=1, width=16)),
        '{ class = "pillar", is = "wall" }',
    ),
    'enter_from = "position"': (
        hall(thing(3, "ledge", 3, position="west")),
        hall(thing(3, "ledge", 3, position="east")),
        LEDGE,
    ),
    '"coin" is asked for but has no key': (
        hall(thing(3, "door", 3), thing(4, "key", 0, kind="coins")),
        hall(thing(3, "door", 3), thing(4, "key", 0, kind="coin")),
        """{ class = "key", is = "key", kind_from = "kind" },
        { class = "door", is = "door", kind = "coin", needs = "all" }""",
    ),
}


@pytest.mark.parametrize("words", CASES)
def test_only_the_broken_twin_is_in_doubt(game, words):
    broken, sound, rules = CASES[words]
    findings = game(broken, rules, status=1)["findings"]
    assert any(words in finding["message"] for finding in findings if finding["type"] == "doubtful"), findings
    assert game(sound, rules)["finishable"]


def test_a_rule_may_test_how_a_tile_is_flipped(game):
    rules = """{ properties = { flip = "x" }, is = "floor", enter = "L" },
        { layer = "Drops", is = "floor", enter = "R" }"""
    report = game(with_layer("Drops", 2 | 1 << 31), rules, status=1)
    assert [finding["type"] for finding in report["findings"]] == ["wrong-way"]


def test_a_goal_of_keys_whose_rule_matches_nothing_is_in_doubt(game):
    report = game(
        hall(thing(3, "Coin", 0)), '{ class = "Gem", is = "key" }', "goal = 'all-keys-then-exit'", status=1
    )
    assert "matches nothing" in report["findings"][0]["message"]


@pytest.mark.parametrize("severity", ["ignore", "info"])
def test_no_severity_passes_a_level_that_cannot_be_finished(game, severity):
    report = game(hall(thing(3, "door", 3)), LOCKS, f"[severity]\nmissing-key = '{severity}'", status=1)
    assert [(finding["type"], finding["severity"]) for finding in report["findings"]] == [
        ("missing-key", "error")
    ]
