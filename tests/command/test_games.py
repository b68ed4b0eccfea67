"""Maps that are wired by their properties, and games of many maps."""

import pytest
from maps import ENDS, HALL, STAIRS, thing, tmx, world

BUTTONS = """{ class = "button", is = "switch", targets_from = "opens" },
    { class = "bars", is = "gate" },"""


def test_each_gate_that_a_switch_refers_to_has_its_own_state(game):
    gates = thing(3, "bars", 3), thing(4, "bars", 5)
    buttons = thing(5, "button", 0, opens=(3,)), thing(6, "button", 4, opens=(4,))
    report = game({"a.tmx": tmx(HALL, *ENDS, *gates, *buttons)}, BUTTONS)
    assert (report["steps"], report["read"]["gates"], report["read"]["walls"]) == (7, 2, 7)
    report = game({"a.tmx": tmx(HALL, *ENDS, *gates, buttons[0])}, BUTTONS, status=1)
    assert 'no switch to work the gate "id 4" at (5, 0)' in report["findings"][0]["message"]


def test_a_reference_to_nothing_names_the_file_and_the_thing(game):
    done = game({"a.tmx": tmx(HALL, *ENDS, thing(5, "button", 0, name="Red", opens=(9,)))}, BUTTONS, status=2)
    assert done.stderr.startswith("a.tmx:5: the switch \"Red\" at (0, 0): its property 'opens' refers to '9'")


def test_a_key_may_refer_to_its_door(game):
    rules = """{ class = "key", is = "key", kind_from = "opens" },
        { class = "door", is = "door", kind_from = "id" },"""
    things = (
        thing(3, "key", 0, opens=(5,)),
        thing(4, "key", 2, opens=(6,)),
        thing(5, "door", 3),
        thing(6, "door", 4),
    )
    assert game({"a.tmx": tmx(HALL, *ENDS, *things)}, rules)["steps"] == 7


STAIRS_DOWN = thing(7, "stairs", 3, map="down/b.tmx", to_x=1, to_y=0)
STAIRS_UP = thing(7, "stairs", 0, map="../a.tmx", to_x=2, to_y=0)


def test_maps_that_lead_to_each_other_are_one_maze(game):
    files = {
        "a.tmx": tmx(HALL, ENDS[0], STAIRS_DOWN),
        "down/b.tmx": tmx(HALL, ENDS[1], STAIRS_UP),
    }
    assert game(files, STAIRS)["steps"] == 7
    files["down/b.tmx"] = tmx(["...#...", "#######"], ENDS[1], STAIRS_UP)
    assert {"x": 6, "y": 0, "level": "b"} in game(files, STAIRS, status=1)["findings"][0]["cells"]
    files["a.tmx"] = files["a.tmx"].replace("down/b", "gone")
    assert "a.tmx:4: cannot read the map 'gone.tmx'" in game(files, STAIRS, status=2).stderr


def test_a_portal_leads_to_an_object_by_its_name_or_its_link(game):
    rules = """{ class = "warp", is = "portal", to_from = "target", link_from = "tag" },
        { class = "spot", is = "decoration" },"""
    things = (
        thing(3, "warp", 2, tag="a", target="b"),
        thing(4, "warp", 5, tag="b", target="Home"),
        thing(5, "spot", 0, name="home"),
    )
    assert game({"a.tmx": tmx(["...#...", "#######"], *ENDS, *things)}, rules)["steps"] == 2


def test_wide_stairs_are_one_end_of_their_link(game):
    things = thing(3, "stairs", 2, size=(1, 2)), thing(4, "stairs", 4, size=(1, 2))
    assert (
        game({"a.tmx": tmx(["...#...", "...#..."], *ENDS, *things)}, '{ class = "stairs", is = "portal" }')[
            "steps"
        ]
        == 4
    )


def test_a_world_joins_its_maps_by_a_list_or_a_pattern(game):
    maps = {"m0_0.tmx": tmx(HALL, ENDS[0]), "m1_0.tmx": tmx(HALL, ENDS[1])}
    pattern = {"patterns": [{"regexp": r"m(\d+)_(\d+)\.tmx", "multiplierX": 112, "multiplierY": 32}]}
    for layout in (world(("m0_0", 0, 0), ("m1_0", 7, 0)), pattern):
        assert game({"a.world": layout, **maps})["steps"] == 12
    assert "'a.world' is not a map" in game({"a.world": {"maps": [{"fileName": "a.world"}]}}, status=2).stderr


def test_a_long_diagonal_world_takes_no_memory_for_its_gaps(game):
    # Its rectangle would have 2,500,000,000 cells.
    rows = ["." * 250] * 249 + ["." * 125 + "#" + "." * 124]
    places = [(f"m{n}", (n + 1) // 2 * 250, n // 2 * 250) for n in range(400)]
    files = {"a.world": world(*places), **dict.fromkeys([f"m{n}.tmx" for n in range(400)], tmx(rows))}
    files |= {"m0.tmx": tmx(rows, thing(1, "start", 0)), "m3.tmx": tmx(rows, thing(1, "exit", 0))}
    done = game(files, words=["--json", "--time-limit", "0.001"], status=3)
    assert (done["read"]["walls"], done["read"]["portals"]) == (400, 0)


def test_keys_in_one_cell_add_up_and_one_on_the_start_is_held(game):
    rules = '{ class = "key", is = "key", spent = true }, { class = "door", is = "door", needs = 3 },'
    things = thing(3, "key", 0), thing(4, "key", 0), thing(5, "key", 1), thing(6, "door", 3)
    assert game({"a.tmx": tmx(HALL, *ENDS, *things)}, rules)["steps"] == 7
    assert game({"a.tmx": tmx(HALL, *ENDS, *things)}, rules, "goal = 'keys'")["steps"] == 0
    assert game({"a.tmx": tmx(HALL, *ENDS, *things)}, rules, "goal = 'all-keys'")["steps"] == 1


def test_what_is_empty_may_be_wall_and_the_uppermost_ground_wins(game):
    rules = '{ class = "path", is = "floor", cost_from = "cost" },'
    things = thing(3, "path", 1, size=(5, 1), cost=9), thing(4, "path", 2, size=(3, 1), cost=2)
    assert game({"a.tmx": tmx(["......."] * 2, *ENDS, *things)}, rules, "empty = 'wall'")["steps"] == 16


def test_a_doubt_is_settled_by_a_rule_or_by_its_severity(game):
    files = {
        "a.tmx": tmx(HALL, *ENDS, thing(3, "IronDoor", 3), thing(4, "WallTorch", 4), thing(5, "Rock", 5))
    }
    (finding,) = game(files, status=1)["findings"]
    assert (finding["type"], finding["cells"]) == ("doubtful", [{"x": 3, "y": 0}])
    assert game(files, '{ class = "IronDoor", is = "decoration" }')["read"]["ignored"][0] == {
        "class": "IronDoor",
        "count": 1,
    }
    assert game(files, settings="[severity]\ndoubtful = 'ignore'")["findings"] == []
    assert "a.tmx:5: no rule matches" in game(files, settings="unmatched = 'error'", status=2).stderr


def test_an_idle_rule_is_in_doubt_only_beside_what_it_may_be_meant_for(game):
    files = {"a.tmx": tmx(HALL, *ENDS, thing(3, "Chest", 3))}
    game(files, '{ class = "Gem", is = "key" }')
    assert (
        'class = "Chest"'
        in game(files, '{ class = "Chset", is = "key" }', status=1)["findings"][0]["message"]
    )


def test_annotations_point_at_the_line_and_keep_names_as_text(game):
    files = {"a,b.tmx": tmx(HALL, *ENDS, thing(3, "door", 3, name="50%\n::error::##[x]"))}
    lines = game(
        files, '{ class = "door", is = "door" }', status=1, words=["--annotate", "github"]
    ).stdout.splitlines()
    (command,) = [line for line in lines if line.startswith("::")]
    assert command.startswith("::error file=a%2Cb.tmx,line=5,title=missing-key::")
    assert "50%25" in command


def test_a_map_full_of_keys_is_refused_before_memory_is_taken(game):
    things = [thing(3, "door", 0, size=(4096, 4096))]
    text = tmx(HALL, *ENDS, *things).replace('width="7" height="2" tilew', 'width="4096" height="4096" tilew')
    assert "limit of 2^24" in game({"a.tmx": text}, '{ class = "door", is = "door" }', status=2).stderr


def test_a_starter_legend_guesses_the_wiring(cli, tmp_path):
    (tmp_path / "a.tmx").write_text(
        tmx(
            HALL,
            ENDS[0],
            thing(2, "Lever", 0, opens=(3,)),
            thing(3, "Bars", 2),
            STAIRS_DOWN.replace("down/", ""),
        )
    )
    (tmp_path / "b.tmx").write_text(tmx(HALL, ENDS[1], thing(3, "IcePatch", 2, size=(4, 1))))
    legend = cli("legend", "a.tmx", "b.tmx", cwd=tmp_path).stdout
    assert 'is = "switch"  # guessed' in legend
    (tmp_path / "game.toml").write_text(legend)
    assert cli("solve", "--legend", "game.toml", "a.tmx", cwd=tmp_path).stdout == "4\n"


def test_text_may_have_comments_and_short_rows(cli, tmp_path):
    (tmp_path / "legend").write_text("comment = ';'\npad = '#'")
    assert cli("solve", "--legend", tmp_path / "legend", stdin="; 1 2\n@.\n;.\n...>\n").stdout == "4\n"


def test_a_starter_legend_ties_a_key_to_the_door_that_it_refers_to(cli, tmp_path):
    (tmp_path / "a.tmx").write_text(tmx(HALL, *ENDS, thing(3, "Key", 0, target=(4,)), thing(4, "Door", 3)))
    (tmp_path / "game.toml").write_text(cli("legend", "a.tmx", cwd=tmp_path).stdout)
    assert "in 7 steps" in cli("check", "--strict", "--legend", "game.toml", "a.tmx", cwd=tmp_path).stdout


@pytest.mark.parametrize("way_out", ["exit", "stairs"])
def test_a_gate_shuts_the_exit_or_the_portal_under_it(game, way_out):
    things = [ENDS[0], thing(3, "bars", 3), thing(4, way_out, 3, to_x=5, to_y=0)]
    things += [ENDS[1]] if way_out == "stairs" else []
    files = {"a.tmx": tmx(["....#..", "#######"], *things)}
    (finding,) = game(files, BUTTONS + STAIRS, status=1)["findings"]
    assert finding["type"] == "missing-switch" and "the gate on the " in finding["message"]
    files = {"a.tmx": tmx(["....#..", "#######"], *things, thing(5, "button", 0, opens=(3,)))}
    report = game(files, BUTTONS + STAIRS)
    assert (report["steps"], report["read"]["gates"]) == (4 if way_out == "exit" else 5, 1)


@pytest.mark.parametrize(
    ("wall", "door", "steps"),
    [
        ((3, -1, 1, 4), (3, 0, 1, 1), 7),
        ((3, 0, 2, 2), (3, 0, 1, 1), None),
        ((3.9, 0, 0.2, 2), (3.9, 0, 0.2, 1), 7),
        ((3.9, 0, 0.2, 2), (3, 0, 1, 1), None),
        ((3.9, 0, 0.2, 2), (3.6, 0, 0.1, 1), None),
    ],
)
def test_a_door_replaces_just_the_part_of_a_wall_that_it_is_drawn_in(game, wall, door, steps):
    rules = '{ class = "wall", is = "wall" }, { class = "key", is = "key" }, { class = "door", is = "door" },'
    things = (
        thing(3, "key", 0),
        thing(4, "wall", *wall[:2], size=wall[2:]),
        thing(5, "door", *door[:2], size=door[2:]),
    )
    assert game({"a.tmx": tmx(HALL, *ENDS, *things)}, rules, status=int(steps is None))["steps"] == steps


@pytest.mark.parametrize(
    ("ways", "steps"),
    [("Left | Right", 5), ("east", 5), ("horizontal", 5), ("N,S", None), ("up and left", None)],
)
def test_directions_may_be_words(game, ways, steps):
    rules = '{ class = "step", is = "floor", enter_from = "ways" },'
    files = {"a.tmx": tmx(HALL, *ENDS, thing(3, "step", 3, ways=ways))}
    assert game(files, rules, status=int(steps is None))["steps"] == steps
    files = {"a.tmx": tmx(HALL, *ENDS, thing(3, "step", 3, ways="up-right"))}
    assert "or words such as" in game(files, rules, status=2).stderr
