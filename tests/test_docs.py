"""Runs the examples in the README and the docs, and compares what they print."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


def trimmed(text):
    return [line.rstrip() for line in text.splitlines()]


@pytest.fixture
def folder(tmp_path, monkeypatch, cli):
    for name in ("examples", "dev"):
        (tmp_path / name).symlink_to(ROOT / name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(
        "PATH", os.pathsep.join([str(cli.path.parent), str(Path(sys.executable).parent), os.environ["PATH"]])
    )


@pages_with("console")
def test_commands(page, folder):
    for block in blocks(page, "console"):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, _, expected = example.partition("\n")
            done = subprocess.run(
                command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
            )
            assert trimmed(done.stdout) == trimmed(expected), command


@pages_with("pycon")
def test_python(page, folder):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


@pages_with("cpp")
def test_cpp(page, folder, cli):
    (source,), (expected,) = blocks(page, "cpp"), blocks(page, "output")
    core = cli.path.parent / "src/libkeymaze_core.a"
    subprocess.run(
        ["c++", "-std=c++20", "-I", ROOT / "include", "-x", "c++", "-", "-x", "none", core],
        input=source.encode(),
        check=True,
    )
    assert subprocess.check_output("./a.out", text=True) == expected


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]
