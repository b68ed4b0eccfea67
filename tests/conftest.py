import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


class Command:
    """Runs the built command in the checkout, and holds it to an exit status."""

    def __init__(self):
        self.path = Path(os.environ.get("KEYMAZE_COMMAND", ROOT / "build/release/keymaze"))

    def __call__(self, *words, stdin="", status=0, env=None, **options):
        done = subprocess.run(
            [self.path, *map(str, words)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            env={**os.environ, **(env or {})},
            timeout=300,
            **{"cwd": ROOT, **options},
        )
        assert done.returncode == status, done.stderr
        return done

    def json(self, *words, **options):
        return [json.loads(line) for line in self(*words, "--json", **options).stdout.splitlines()]

    def generate(self, format, family, size, *more):
        return self("generate", "--format", format, "--family", family, "--size", size, *more).stdout


@pytest.fixture(scope="session")
def cli():
    return Command()


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def shared():
    """Finds a file of the public data that lies beside the checkout, or skips the test."""

    def find(name):
        path = ROOT.parent / "shared" / name
        return path if path.exists() else pytest.skip(f"../shared/{name} is absent")

    return find


@pytest.fixture
def unsanitized():
    if "KEYMAZE_SANITIZED" in os.environ:
        pytest.skip("a sanitizer cannot run under a cap on address space")


@pytest.fixture(scope="session")
def endless():
    """A maze that no search finishes: four walkers and many keys of every kind, in the open."""
    rows = [["."] * 61 for _ in range(61)]
    for i in range(104):
        rows[i * 37 % 61][(i * i * 7 + i // 61) % 61] = chr(ord("a") + i % 26)
    for y, x in ((0, 1), (0, 60), (60, 0), (60, 60)):
        rows[y][x] = "@"
    return "".join("".join(row) + "\n" for row in rows)
