import subprocess

import pytest


@pytest.mark.parametrize(
    ("file", "line", "complaint"),
    [
        ("src/draw/x.cpp", '#include "solve/planner.hpp"', "may not include from solve/"),
        ("src/task/x.hpp", "#include <solve/planner.hpp>", "may not include from solve/"),
        ("cli/x.cpp", '#include "../src/solve/planner.hpp"', "may not include from ../"),
        ("src/solve/x.cpp", "bool is_key = role == Role::key;", "must read the task"),
        ("src/verify/x.cpp", "bool slides(const Ground& ground);", "must read the task"),
        ("src/heuristics/x.cpp", '#include "level/tread.hpp"', "may not include from level/"),
        ("src/verify/x.cpp", '#include "solve/planner.hpp"', None),
    ],
)
def test_the_build_refuses_an_include_that_goes_the_wrong_way(root, tmp_path, file, line, complaint):
    for folder in (tmp_path / "src/solve", tmp_path / "src/level", (tmp_path / file).parent):
        folder.mkdir(parents=True, exist_ok=True)
    (tmp_path / file).write_text(line + "\n")
    command = ["cmake", f"-DROOT={tmp_path}", "-P", root / "cmake/Layers.cmake"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode != 0) == (complaint is not None)
    assert (complaint or "") in done.stderr
