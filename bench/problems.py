"""Each built-in problem at its largest size, beside a solution written for it alone."""

import subprocess
from pathlib import Path

from tables import best_time, print_head, print_row

DIALECTS = ("door", "escape", "letters", "keytask", "posts", "sokoban")


def milliseconds(words: list[str | Path], test: Path) -> float:
    def job() -> None:
        with test.open() as file:
            if subprocess.check_output(words, stdin=file) != expected:
                raise SystemExit(f"{words[0]} is wrong on {test}")

    expected = test.with_suffix(".ans").read_bytes()
    return 1e3 * best_time(job)


def run(command: Path, student: Path, folder: Path) -> None:
    title = "Milliseconds for the largest tests of each suite together, and the least ratio among them:"
    print_head(title, "problem", "keymaze", "its own solution", "ratio", "least ratio")
    for line in subprocess.check_output([command, "formats"], text=True).splitlines():
        if (name := line.split()[0]) in DIALECTS:
            continue
        subprocess.run(
            [command, "generate", "--format", name, "--suite", folder / name], check=True, capture_output=True
        )
        tests = [test for test in (folder / name).rglob("*.in") if test.stem.endswith(("largest", "crowded"))]
        ours = [milliseconds([command, "solve", "--format", name], test) for test in tests]
        theirs = [milliseconds([student, name], test) for test in tests]
        least = min(slow / fast for slow, fast in zip(theirs, ours, strict=True))
        print_row(f"`{name}`", sum(ours), sum(theirs), sum(theirs) / sum(ours), least)
