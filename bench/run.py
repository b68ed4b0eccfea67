"""Prints the tables of docs/benchmarks.md. Usage: run.py BUILD_FOLDER [NAME...]"""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import minigrid_peers
import python_peers
import whole_runs

import problems


def main(build: Path, names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        benchmarks: dict[str, Callable[[], object]] = {
            **{
                name: partial(subprocess.run, [build / "bench/keymaze_bench", name], check=True)
                for name in (
                    "one-key",
                    "scale",
                    "many-keys",
                    "curve",
                    "frontier",
                    "cliffs",
                    "check",
                    "mechanics",
                    "drawn",
                    "own-rules",
                    "crates",
                    "repair",
                    "mixed",
                    "crumbling",
                    "scattered",
                )
            },
            "command": partial(whole_runs.solving, build / "keymaze", Path(folder)),
            "tools": partial(whole_runs.tools, build / "keymaze", Path(folder)),
            "problems": partial(problems.run, build / "keymaze", build / "bench/student", Path(folder)),
            "minigrid": minigrid_peers.run,
            "python": python_peers.run,
        }
        if unknown := set(names) - set(benchmarks):
            raise SystemExit(f"unknown benchmark {min(unknown)}; choose among {', '.join(benchmarks)}")
        for name in names or benchmarks:
            benchmarks[name]()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
