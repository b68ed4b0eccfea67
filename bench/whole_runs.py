"""The command as users run it, start-up and all."""

import json
import subprocess
from pathlib import Path

import keymaze
import numpy as np
from tables import best_time, print_head, print_row


def milliseconds(*words: str | Path) -> float:
    return 1e3 * best_time(
        lambda: subprocess.run(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    )


def peak_megabytes(*words: str | Path) -> float:
    done = subprocess.run(
        ["/usr/bin/time", "-f", "%M", *words], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True
    )
    return int(done.stderr.split()[-1]) / 1024


def escape_file(folder: Path, family: str, side: int, cases: int) -> Path:
    path = folder / f"{family}-{side}-{cases}.txt"
    path.write_text(keymaze.generate("escape", family, size=(side, side), keys=5, cases=cases, solvable=True))
    return path


def solving(command: Path, folder: Path) -> None:
    print_head(
        "Milliseconds for a file of 50 `escape` mazes of 500x500, and megabytes for one of 5000x5000:",
        "family",
        "`solve`",
        "one thread",
        "`--route`",
        "`cat`",
        "peak MB",
    )
    for family in ("open", "sparse", "dense", "rooms", "maze", "braid", "snake", "halls", "field"):
        file = escape_file(folder, family, 500, 50)
        times = [
            milliseconds(command, "solve", *flags, file) for flags in ([], ["--threads", "1"], ["--route"])
        ]
        large = escape_file(folder, family, 5000, 1)
        print_row(family, *times, milliseconds("cat", file), peak_megabytes(command, "solve", large))
        large.unlink()


def editor_files(folder: Path, side: int) -> dict[str, Path]:
    walls = (keymaze.generate_batch("escape", "sparse", size=(side, side))[0] == ord("#")).astype(np.uint8)
    walls[0] = 0
    cells = ",".join(map(str, walls.ravel().tolist()))
    tiled, ldtk = folder / "large.tmx", folder / "large.ldtk"
    tiled.write_text(
        f'<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="1" tileheight="1">'
        f'<tileset firstgid="1" name="stone"/><layer name="walls" width="{side}" height="{side}">'
        f'<data encoding="csv">{cells}</data></layer><objectgroup name="things">'
        '<object type="start" x="0.5" y="0.5"/><object type="exit" x="9.5" y="0.5"/></objectgroup></map>'
    )
    size = {"__cWid": side, "__cHei": side, "__gridSize": 1}
    things = [
        {"__identifier": name, "px": [x, 0], "__pivot": [0, 0], "width": 1, "height": 1}
        for name, x in (("Start", 0), ("Exit", 9))
    ]
    layers = [
        {"__identifier": "Walls", "__type": "IntGrid", **size, "intGridCsv": walls.ravel().tolist()},
        {"__identifier": "Things", "__type": "Entities", **size, "entityInstances": things},
    ]
    level = {"identifier": "Large", "pxWid": side, "pxHei": side, "layerInstances": layers}
    ldtk.write_text(
        json.dumps({"jsonVersion": "1.5.3", "defaultGridSize": 1, "defs": {"layers": []}, "levels": [level]})
    )
    return {"Tiled": tiled, "LDtk": ldtk}


def tools(command: Path, folder: Path) -> None:
    def row(job: str, *words: str | Path, output: Path | None = None) -> None:
        figures = milliseconds(command, *words), peak_megabytes(command, *words)
        print_row(job, *figures, output.stat().st_size / 1e6 if output else "")

    print_head("The other commands:", "job", "milliseconds", "peak MB", "output MB")
    for side in (1000, 2000):
        for editor, file in editor_files(folder, side).items():
            row(f"check a {side}x{side} {editor} map", "check", file)
    for side, media in ((500, ("svg", "png", "gif")), (5000, ("png",))):
        file = escape_file(folder, "dense", side, 1)
        for medium in media:
            for view in ("route", "distance"):
                picture = folder / f"picture.{medium}"
                row(
                    f"draw the {view} of {side}x{side} as {medium}",
                    "draw",
                    "--show",
                    view,
                    "-o",
                    picture,
                    file,
                    output=picture,
                )
    row(
        "generate 50 of 500x500",
        "generate",
        "--format",
        "escape",
        "--size",
        "500x500",
        "--cases",
        "50",
        "--solvable",
    )
    row("stress `keymaze solve` for 1,000 rounds", "stress", "--format", "escape", "--", command, "solve")
