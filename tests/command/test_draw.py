import os
import resource
import signal
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageSequence
from terminal import Terminal

CORRIDOR = "#######\n#r.*RX#\n#######\n"
WALL, FLOOR, RED = (0x3A, 0x3F, 0x4B), (0xF7, 0xF5, 0xEF), (0xD7, 0x26, 0x1E)
BEFORE_KEY, AFTER_KEY = (0x00, 0x72, 0xB2), (0xD5, 0x5E, 0x00)
SCALE = 40
VIEWS = ["route", "distance", "reach", "softlock", "maze"]


def sampler(image):
    """Gives the colour at a point, in cells from the corner of the maze."""
    pixels = image.convert("RGB").load()
    left, top = next(
        (x, y)
        for y in range(image.height)
        for x in range(image.width - SCALE)
        if all(pixels[x + i, y] == WALL for i in range(SCALE))
    )
    return lambda x, y: pixels[left + int(x * SCALE), top + int(y * SCALE)]


@pytest.mark.parametrize(
    ("words", "maze", "picture"),
    [
        ([], "K..SDE", ["Shortest route: 8 steps", "k1←→←→@ K > "]),
        ([], "b.@#@a", ["Shortest route: 3 steps", "b1← @1██@2a2"]),
        ([], "S.WE", ["No route. In colour: what can be reached", "@ 0 ██> "]),
        (
            ["--show", "reach"],
            "a@.A.>#.",
            ["Shortest route: 6 steps. In colour: what can be reached", "a @ 0 A 1 > ██x "],
        ),
        (
            ["--show", "reach", "--spend-keys"],
            "a@A.A.>",
            ["No route. In colour: what can be reached", "a @ A 1 A x > "],
        ),
        (
            ["--show", "softlock", "--spend-keys"],
            ".A.a@A>",
            ["Soft-lock after 3 steps: a key is wasted on the 'a' door at (1, 0)", "  A!← a1@ A > "],
        ),
        (["--show", "maze"], "P#KE", ["1 row, 4 columns, goal: exit", "@ ██k >K"]),
        (
            ["--show", "distance"],
            "K.S.D.E",
            [
                "Shortest route: 8 steps",
                "without the key        with the key",
                "k   1 @   1 K     >    k   3 @   5 K   7 >  ",
            ],
        ),
    ],
)
def test_small_drawings_as_text(cli, words, maze, picture):
    assert cli("draw", *words, stdin=maze).stdout.splitlines()[: len(picture)] == picture


def test_a_named_method_shows_its_own_waves(cli):
    lines = cli("draw", "--show", "distance", "--method", "two-wave", stdin="K.S.D.E").stdout.splitlines()
    assert "from the exit" in lines[1]
    assert lines[2].endswith("k   5 @   3 K   1 >  ")


def test_a_wide_maze_is_scaled_down_to_the_terminal(cli, tmp_path):
    (tmp_path / "maze").write_text(cli.generate("door", "rooms", "60x200", "--solvable"))
    with Terminal([cli.path, "draw", tmp_path / "maze"], columns=70, NO_COLOR="1") as terminal:
        lines = terminal.read().splitlines()
    assert lines[1] == "Scaled down to fit: a square is 6x6 cells."
    assert max(map(len, lines)) <= 70
    with Terminal([cli.path, "draw", tmp_path / "maze"]) as terminal:
        assert "\x1b[38;5;" in terminal.read()


def test_a_png_has_the_wall_the_key_and_both_passes(cli, tmp_path):
    cli("draw", "--scale", SCALE, "-o", tmp_path / "a.png", stdin=CORRIDOR)
    at = sampler(Image.open(tmp_path / "a.png"))
    assert (at(3.5, 2.5), at(2.5, 1.95)) == (WALL, FLOOR)
    assert at(1.2, 1.5) == at(4.2, 1.5) == RED
    assert (at(2.6, 1.3), at(2.4, 1.7)) == (BEFORE_KEY, AFTER_KEY)


def test_in_a_gif_the_key_vanishes_and_the_door_opens(cli, tmp_path):
    cli("draw", "--scale", SCALE, "-o", tmp_path / "a.gif", stdin=CORRIDOR)
    frames = [sampler(frame) for frame in ImageSequence.Iterator(Image.open(tmp_path / "a.gif"))]
    assert [at(1.2, 1.5) == RED for at in frames] == [True] * 2 + [False] * 5
    assert [at(4.2, 1.2) == RED for at in frames] == [True] * 5 + [False] * 2
    assert (frames[0](2.6, 1.3), frames[-1](2.6, 1.3), frames[-1](3.5, 2.5)) == (FLOOR, BEFORE_KEY, WALL)


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_of_a_level_opens_in_every_medium(cli, tmp_path, view):
    sizes = set()
    for name in ("a.png", "a.GIF", "a.svg"):
        cli(
            "draw",
            "--show",
            view,
            "--scale",
            12,
            "--legend",
            "examples/levels/dungeon.toml",
            "examples/levels/crypt.ldtk",
            "-o",
            tmp_path / name,
        )
        if name.endswith("svg"):
            svg = ElementTree.parse(tmp_path / name).getroot()
            sizes.add((int(svg.get("width")), int(svg.get("height"))))
        else:
            sizes.add(Image.open(tmp_path / name).convert("RGB").size)
    assert len(sizes) == 1


@pytest.mark.parametrize("family", ["dense", "snake", "longest"])
def test_large_pictures_stay_small(cli, tmp_path, family):
    maze = cli.generate("escape", family, "500x500", "--solvable")
    for view in ("route", "distance"):
        cli("draw", "--show", view, "-o", tmp_path / "a.svg", stdin=maze)
        assert (tmp_path / "a.svg").stat().st_size < 2_000_000
    cli("draw", "-o", tmp_path / "a.gif", stdin=maze)
    assert (tmp_path / "a.gif").stat().st_size < 5_000_000
    assert 2 < Image.open(tmp_path / "a.gif").n_frames <= 61


@pytest.mark.parametrize(
    ("name", "shown"), [('<b>&\\"', '<b>&"'), ("a\\u001b\\uffffb", "a\\x1b\\xef\\xbf\\xbfb")]
)
def test_names_stay_text_in_an_svg(cli, tmp_path, name, shown):
    rules = f'rule = [{{symbols="@", is="start"}}, {{symbols="k", is="key", kind="{name}"}}]'
    (tmp_path / "legend.toml").write_text(rules)
    cli("draw", "--legend", tmp_path / "legend.toml", "-o", tmp_path / "a.svg", stdin="@k")
    assert f"{shown} key" in ElementTree.parse(tmp_path / "a.svg").getroot().itertext()


@pytest.mark.parametrize(
    ("name", "words", "cause"),
    [
        ("a.jpg", [], ".svg, .png or .gif"),
        ("a.png", ["--case", 2], "there is no case 2: the file has 1 maze"),
        ("a.gif", ["--scale", 256], "too large"),
        ("a.png", ["--scale", 0], "--scale"),
    ],
)
def test_a_refusal_leaves_the_old_file(cli, tmp_path, name, words, cause):
    (tmp_path / name).write_text("old")
    assert cause in cli("draw", "-o", tmp_path / name, *words, stdin="S" + "." * 300 + "E", status=2).stderr
    assert (tmp_path / name).read_text() == "old"


def test_a_failed_write_leaves_the_old_file_and_nothing_else(cli, tmp_path):
    def small_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    (tmp_path / "a.svg").write_text("old")
    assert (
        "cannot write"
        in cli("draw", "-o", tmp_path / "a.svg", stdin=CORRIDOR, preexec_fn=small_disk, status=2).stderr
    )
    assert (os.listdir(tmp_path), (tmp_path / "a.svg").read_text()) == (["a.svg"], "old")
