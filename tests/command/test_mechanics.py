import json
from xml.etree import ElementTree

import pytest
from PIL import Image

LEGEND = ("--legend", "examples/mechanics.toml")
EVERY_MECHANIC = "@/=:!s#st.t\n.>,~%k#ox#r\n.KK.ggG%.R$\n"


def test_each_case_of_the_contract(cli, root):
    for case in json.loads((root / "tests/command/mechanics.json").read_text()):
        words = [
            "--legend",
            "tests/command/mechanics.toml",
            *(["--goal", case["goal"]] if "goal" in case else []),
        ]
        maze = "\n".join(case["rows"])
        fails = case["steps"] is None or case["softlock"]
        (solution,) = cli.json("solve", *words, stdin=maze)
        (report,) = cli.json("check", *words, stdin=maze, status=int(fails))
        assert solution["steps"] == report["steps"] == case["steps"], case["about"]
        assert (report["softlock"] is not None) == bool(case["softlock"]), case["about"]


@pytest.mark.parametrize(
    ("maze", "type", "words"),
    [
        ("r@>.R$", "soft-lock", "after the ledge at (2, 0), the red key at (0, 0) cannot be reached"),
        ("r@o#xR$", "soft-lock", "after the hole portal at (2, 0), the red key at (0, 0)"),
        ("r@%R$", "soft-lock", "after the crumbling floor at (2, 0)"),
        ("Kk@,K$", "soft-lock", "spends a key on the small door at (0, 0)"),
        ("@=$", "missing-switch", "no switch to work the blue gate at (1, 0)"),
        ("@=/$", "unreachable-switch", "lies behind its own gate"),
        ("@<$", "wrong-way", "goes only in the wrong direction"),
        ("$R@%r", "crumbles", "would have to be entered twice"),
        ("@~~~\n##$#", "no-foothold", "stop or turn on the ice"),
        ("g@G$", "too-few-keys", "needs 2"),
        ("@/=:$", "shut-gate", "the blue gate at"),
    ],
)
def test_a_failure_names_its_cause(cli, maze, type, words):
    (report,) = cli.json("check", *LEGEND, stdin=maze, status=1)
    assert report["findings"][0]["type"] == type
    assert words in report["findings"][0]["message"]


def test_crumbling_floors_that_do_not_matter_cost_no_states(cli):
    rows = ["@" + "." * 40, *["..%." * 10 + ".", "." * 41] * 10, "." * 40 + "$"]
    (report,) = cli.json("check", *LEGEND, "--memory-limit", 20, stdin="\n".join(rows))
    assert report["decided"]


def test_a_crumbled_floor_that_stops_a_slide_is_not_forgotten(cli):
    # Only once the floor has crumbled can a slide stop above the ledge.
    rows = ["$#####", "@.~~%.", ".##v#.", ".##.#.", ".####.", "......"]
    (report,) = cli.json("check", *LEGEND, stdin="\n".join(rows), status=1)
    assert report["softlock"]["cell"] == report["softlock"]["door"] == {"x": 3, "y": 3}
    cli("check", *LEGEND, stdin="\n".join(rows).replace("%", "."))


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ('is = "wall", cost = 2', "'cost' is no field of a wall"),
        ('is = "door", worth = 2', "'worth' is no field of a door"),
        ('is = "floor", cost = 0', "from 1 to 1000000"),
        ('is = "floor", cost = 1000001', "from 1 to 1000000"),
        ('is = "floor", enter = "X"', "UDLR"),
        ('is = "exit", needs = 2', "give the exit a kind"),
        ('is = "switch", does = "flip"', "toggle"),
        ('is = "portal", forced = "no"', "true or false"),
    ],
)
def test_a_bad_field_names_its_line(cli, tmp_path, rule, cause):
    (tmp_path / "legend").write_text(f'rule = [\n{{ symbols = "?", {rule} }}]')
    message = cli("solve", "--legend", tmp_path / "legend", stdin="?", status=2).stderr
    assert "legend:2:" in message
    assert cause in message


@pytest.mark.parametrize(("maze", "cause"), [("@s$", "leads to none"), ("@sss$", "leads to 2")])
def test_a_forced_portal_leads_to_one_cell(cli, maze, cause):
    message = cli("solve", *LEGEND, stdin=maze, status=2).stderr
    assert "(1, 0)" in message
    assert cause in message


def test_verify_replays_jumps_and_slides(cli, tmp_path):
    (tmp_path / "maze").write_text("@t#t~~.$")
    cli("verify", *LEGEND, tmp_path / "maze", "-", stdin="4 R[2]RR")
    done = cli("verify", *LEGEND, tmp_path / "maze", "-", stdin="4 R[3]RR", status=1)
    assert "does not lead to [3]" in done.stdout + done.stderr


def test_a_wall_switch_is_pressed_from_its_best_side(cli):
    assert cli("solve", *LEGEND, stdin="..@#@\n#!.##\n$#.##\n.#.##\n..=##").stdout == "9\n"


def test_costs_add_up_past_32_bits(cli, tmp_path):
    (tmp_path / "legend").write_text("ground = { cost = 1000000 }")
    assert (
        cli("solve", "--legend", tmp_path / "legend", stdin="@" + "." * 9999 + ">").stdout == "10000000000\n"
    )


def test_a_thousand_keys_count(cli):
    assert cli("solve", *LEGEND, "--goal", "all-keys", stdin="@" + "g" * 1000).stdout == "1000\n"


def test_there_may_be_many_kinds_of_switch(cli, tmp_path):
    rules = ['{ symbols = "@", is = "start" }', '{ symbols = "$", is = "exit" }']
    symbols = [chr(0x4E00 + number) for number in range(600)]
    for number, symbol in enumerate(symbols):
        does = 'is = "gate"' if number % 2 else 'is = "switch", does = "set"'
        rules.append(f'{{ symbols = "{symbol}", kind = "{number // 2}", {does} }}')
    (tmp_path / "legend").write_text(f"rule = [{', '.join(rules)}]")
    (report,) = cli.json("check", "--legend", tmp_path / "legend", stdin=f"@{''.join(symbols)}$")
    assert (report["steps"], report["softlock"]) == (601, None)


@pytest.mark.parametrize("view", ["maze", "route", "distance", "reach", "softlock"])
def test_every_view_takes_every_mechanic(cli, tmp_path, view):
    for medium in ("svg", "png", "gif"):
        cli("draw", *LEGEND, "--show", view, "-o", tmp_path / f"picture.{medium}", stdin=EVERY_MECHANIC)
    assert ElementTree.parse(tmp_path / "picture.svg").getroot().tag.endswith("svg")
    assert Image.open(tmp_path / "picture.png").width >= 11 * 24
    assert (Image.open(tmp_path / "picture.gif").n_frames > 1) == (view not in ("maze", "softlock"))


def test_the_terminal_tells_each_mechanic_from_the_others(cli):
    row = cli("draw", *LEGEND, "--show", "maze", stdin="@/=:!t>,~%ox.$").stdout.splitlines()[1]
    assert len({row[at : at + 2] for at in range(0, 28, 2)}) == 14
