"""Maps that are easy to misread. Each must give the right steps, or say what is in doubt."""

import json
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
CASES = [
    pytest.param(HERE / folder, case, id=case["args"][-1].split("/")[0])
    for folder in ("misreads", "faults")
    for case in json.loads((HERE / folder / "expected.json").read_text())
]


@pytest.mark.parametrize(("folder", "case"), CASES)
def test_the_result_is_one_that_will_do(cli, tmp_path, folder, case):
    starter = tmp_path / "starter.toml"
    if "STARTER" in case["args"]:
        starter.write_text(cli("legend", case["args"][-1], cwd=folder).stdout)
    words = [starter if word == "STARTER" else word for word in case["args"]]
    done = subprocess.run([cli.path, *words], cwd=folder, capture_output=True, text=True)
    results = {
        "warning": done.returncode == 0 and done.stderr != "",
        "error": done.returncode == 2,
        "fails": done.returncode in (1, 2),
    }

    def will_do(right):
        if isinstance(right, int):
            return done.stdout == f"{right}\n"
        return results.get(right, right in done.stdout + done.stderr)

    assert any(map(will_do, case["right"])), (case["why"], done.stdout, done.stderr)


@pytest.mark.parametrize(
    "folder", sorted((HERE / "faults/key-on-start/fuzzed").iterdir()), ids=lambda f: f.name
)
def test_check_agrees_with_solve_where_a_key_lies_on_a_start(cli, folder):
    (solution,) = cli.json("solve", "--legend", "l.toml", "a.tmj", cwd=folder)
    done = subprocess.run(
        [cli.path, "check", "--json", "--legend", "l.toml", "a.tmj"], cwd=folder, capture_output=True
    )
    report = json.loads(done.stdout)
    assert (report["finishable"], report["steps"]) == (True, solution["steps"])
    assert done.returncode == (report["softlock"] is not None)
