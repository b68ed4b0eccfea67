"""Text as games store it: words, codes of several characters, skipped lines and posts."""

import pytest

WORDS = """cells = "words"
rule = [{ symbols = ["0", "grass"], is = "floor" }, { symbols = [1, -1], is = "wall" },
        { symbols = "20", is = "start" }, { symbols = "3", is = "exit" }]
"""
PAIRS = """cells = 2
rule = [{ symbols = ["  ", ". "], is = "floor" }, { symbols = "##", is = "wall" },
        { symbols = "P1", is = "start" }, { symbols = "E ", is = "exit" }]
"""
MOUSE = "o---o---o---o\n| S |     G |\no   o   o---o\n|           |\no---o---o---o\n"


@pytest.fixture
def solve(cli, tmp_path):
    def run(legend, text, status=0):
        (tmp_path / "game.toml").write_text(legend)
        done = cli("solve", "--route", "--legend", tmp_path / "game.toml", stdin=text, status=status)
        return done.stdout + done.stderr

    return run


@pytest.mark.parametrize(
    "text",
    [
        "20,1,3\n0,0,0\n",
        '\ufeff"20";"-1";"3"\r\n"grass";"0";"0"',
        "20 1 3\n\n0\t0  0 \n",
        "2 3\n20 1 3\n0 0 0\n",
        "[[20, 1, 3], [0, 0, 0]]",
        '[\n  ["20", "1", "3"],\n  ["0", "0", "0"]\n]\n',
        "int map[2][3] = {\n    {20, 1, 3},\n    {0, 0, 0},\n};\n",
        "level = np.array([[20, 1, 3],\n                  [0, 0, 0]])\n",
    ],
)
def test_words(solve, text):
    assert solve(WORDS, text) == "4 DRRU\n"


def test_a_row_of_two_numbers_is_no_size(solve):
    assert solve(WORDS, "20 0\n1 3\n") == "2 RD\n"


def test_a_bad_word_has_its_place(solve):
    assert "<stdin>:1:19: unknown symbol '7'" in solve(WORDS, "[[20, 1, 3], [0,  7, 0]]", status=2)
    assert "<stdin>:2:" in solve(WORDS, "20,1,3\n0,0\n", status=2)


@pytest.mark.parametrize("text", ["P1##E \n    . \n", "P1##E\r\n    .\r\n", "2 3\nP1##E \n      \n"])
def test_two_characters_a_cell(solve, text):
    assert solve(PAIRS, text) == "4 DRRU\n"


def test_skipped_lines_may_hold_anything(solve):
    assert solve("skip = 3\n" + WORDS, "name: 1 2\n7\n\n20,0,3\n") == "2 RR\n"
    assert solve("skip = 1\n", "@@@@\n1 3\nS.E\n") == "2 RR\n"
    assert "within the 3 lines" in solve("skip = 3\n" + WORDS, "20,3\n", status=2)


@pytest.mark.parametrize("legend", [WORDS, PAIRS, "skip = 2\n" + WORDS])
def test_what_is_generated_is_read(cli, solve, tmp_path, legend):
    (tmp_path / "game.toml").write_text(legend)
    text = cli(
        "generate", "--legend", tmp_path / "game.toml", "--size", "6x9", "--cases", 3, "--solvable"
    ).stdout
    assert [line[0] != "-" for line in solve(legend, text).splitlines()] == [True] * 3


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        (MOUSE, "4 DRUR\n"),
        (MOUSE.replace("\n", "  \r\n"), "4 DRUR\n"),
        ("Final, 2019\n" + MOUSE + "\n" + MOUSE + "The next\n" + MOUSE, "4 DRUR\n" * 3),
        ("  + +-+\n  | |\n  + + +\n  |   |\n  +-+-+\n", "3 DRU\n"),
        ("+--+--+\n|     |\n+  +--+\n\n+--+--+\n", "1 R\n"),
        ("+--+--+\n|S |  |\n|  |  |\n+  +  +\n|     |\n|     |\n+--+  +\n", "2 DR\n"),
    ],
)
def test_posts_are_detected(cli, text, answers):
    assert cli("solve", "--route", stdin=text).stdout == answers


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (MOUSE.replace("| S | ", "| S  |"), "2:6: expected no wall here"),
        (MOUSE.replace("G", "?"), "2:11: unknown symbol '?'"),
        (MOUSE.replace("S", " "), "no start is marked"),
        (MOUSE[:-14], "must end with a row of posts"),
    ],
)
def test_posts_out_of_line_are_refused(cli, text, words):
    assert words in cli("solve", stdin=text, status=2).stderr


def test_a_framed_title_is_no_maze_of_posts(cli):
    assert cli("solve", stdin="+-----+\n| one |\n+-----+\n1 3\nS.E\n").stdout == "2\n"


def test_generated_posts_are_solved(cli):
    text = cli.generate("posts", "maze", "7x9", "--cases", 3)
    assert [solution["steps"] > 0 for solution in cli.json("solve", stdin=text)] == [True] * 3
