"""The builds for other platforms against this machine's. `./dev platforms` makes them, and runs this."""

import os
import subprocess

import pytest

pytestmark = pytest.mark.skipif("KEYMAZE_PLATFORMS" not in os.environ, reason="./dev platforms runs these")

RUNNERS = {"arm64": ["qemu-aarch64"], "windows": ["wine"], "libcxx": []}
MECHANICS = ["--legend", "examples/mechanics.toml"]
RECIPES = [
    *(
        ["--format", "escape", "--family", family, "--size", "150x170", "--cases", "3"]
        for family in ("dense", "rooms", "braid", "field")
    ),
    [
        "--format",
        "letters",
        "--family",
        "braid",
        "--size",
        "31x31",
        "--keys",
        "14",
        "--cases",
        "6",
        "--solvable",
    ],
    ["--format", "keytask", "--size", "20x20", "--cases", "40"],
    *(["--format", name, "--cases", "30"] for name in ("lightoj1066", "hdu1429")),
    *(["--format", name, "--size", "30x30"] for name in ("cornmaze", "abc420d")),
    [*MECHANICS, "--family", "dungeon", "--size", "13x17", "--cases", "40"],
    [*MECHANICS, "--family", "ice", "--size", "9x12", "--cases", "20"],
]


@pytest.fixture(scope="module", params=RUNNERS)
def other(request, root, tmp_path_factory):
    name = request.param
    command = [*RUNNERS[name], root / "build" / name / ("keymaze.exe" if name == "windows" else "keymaze")]
    environment = {
        **os.environ,
        "WINEDEBUG": "-all",
        "WINEPREFIX": str(root / "build/wine"),
        "LC_ALL": "C.UTF-8",
    }
    if name == "windows":
        # Wine's server ends soon after its last client, and a run that starts just then loses its connection.
        # This keeps it for a minute. It fails, harmlessly, if a server is running already.
        (root / "build/wine").mkdir(exist_ok=True)
        quiet = subprocess.DEVNULL
        subprocess.run(["wineserver", "-p60"], env=environment, stdout=quiet, stderr=quiet, check=False)

    def run(*words, stdin="", status=0, env=(), cwd=root):
        # Wine's server outlives a run, and would hold a pipe open.
        folder = tmp_path_factory.mktemp("run")
        with (folder / "out").open("w") as out, (folder / "errors").open("w") as errors:
            done = subprocess.run(
                [*command, *words],
                input=stdin.encode(),
                stdout=out,
                stderr=errors,
                env={**environment, **dict(env)},
                cwd=cwd,
                timeout=300,
            )
        output, message = ((folder / file).read_bytes().decode() for file in ("out", "errors"))
        assert status in (None, done.returncode), message
        return message if done.returncode == 2 else output

    run.name = name
    return run


@pytest.mark.parametrize("recipe", RECIPES, ids=" ".join)
def test_the_same_bytes_answers_and_routes(cli, other, recipe):
    mazes = cli("generate", *recipe).stdout
    assert other("generate", *recipe) == mazes
    answers = cli("solve", "--route", *recipe[:2], stdin=mazes).stdout
    assert other("solve", "--route", *recipe[:2], stdin=mazes) == answers
    if "escape" in recipe:
        assert other("solve", "--route", stdin=mazes, env={"KEYMAZE_SIMD": "portable"}) == answers


@pytest.mark.parametrize("file", ["crypt.tmx", "crypt.ldtk"])
def test_the_same_verdicts_and_pictures(cli, other, file):
    words = ["--legend", "examples/levels/dungeon.toml", f"examples/levels/{file}"]
    assert other("check", "--json", *words, status=1) == cli("check", "--json", *words, status=1).stdout
    assert other("draw", *words) == cli("draw", *words).stdout


def test_names_beyond_ascii(cli, other, root, tmp_path):
    (tmp_path / "鍵 é").mkdir()
    (tmp_path / "鍵 é/ключ.txt").write_text("@aA>\n")
    (tmp_path / "鍵 é/Ü.toml").write_text(
        'rule = [{ symbols = "@", is = "start" }, { symbols = ">", is = "exit" }, '
        '{ symbols = "a", is = "key", kind = "É" }, { symbols = "A", is = "door", kind = "é" }]'
    )
    words = ["--legend", "鍵 é/Ü.toml", "鍵 é/ключ.txt"]
    assert (
        other("solve", "--json", *words, cwd=tmp_path) == cli("solve", "--json", *words, cwd=tmp_path).stdout
    )
    for _ in range(2):
        other("draw", "-o", "鍵 é/絵.svg", *words, cwd=tmp_path)
    cli("draw", "-o", "own.svg", *words, cwd=tmp_path)
    assert (tmp_path / "鍵 é/絵.svg").read_bytes() == (tmp_path / "own.svg").read_bytes()


def test_the_same_suite(cli, other, tmp_path):
    cli("generate", "--format", "boj17244", "--suite", "own", cwd=tmp_path)
    other("generate", "--format", "boj17244", "--suite", "試験", cwd=tmp_path)
    own, others = (
        {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*.*")}
        for folder in (tmp_path / "own", tmp_path / "試験")
    )
    assert own
    assert others == own


def test_a_map_finds_a_tileset_beyond_ascii(cli, other, root, tmp_path):
    levels = root / "examples/levels"
    (tmp_path / "地図").mkdir()
    (tmp_path / "地図/é.tsx").write_text((levels / "dungeon.tsx").read_text())
    (tmp_path / "地図/склеп.tmx").write_text(
        (levels / "crypt.tmx").read_text().replace("dungeon.tsx", "é.tsx")
    )
    (tmp_path / "game.toml").write_text((levels / "dungeon.toml").read_text())
    other("check", "--html", "地図/ü.html", "--legend", "game.toml", "地図/склеп.tmx", status=1, cwd=tmp_path)
    assert "地図/склеп.tmx</a><td>can be finished in 32 steps" in (tmp_path / "地図/ü.html").read_text()


def test_what_is_left_out_says_so(cli, other, tmp_path):
    assert "built without PNG and GIF" in other("draw", "-o", "a.png", stdin="@>", status=2, cwd=tmp_path)
    assert "built without zstd" in other("solve", "tests/editor/data/rooms_zstd.tmx", status=2)
    if other.name == "windows":
        assert "not available on Windows" in other("stress", "--format", "door", "--", "a", status=2)
        assert (
            other("solve", "tests/editor/data/rooms_zlib.tmx")
            == cli("solve", "tests/editor/data/rooms_csv.tmx").stdout
        )
