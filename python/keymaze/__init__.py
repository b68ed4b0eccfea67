"""Exact shortest routes through grid mazes with keys and doors.

>>> import keymaze
>>> solution = keymaze.solve(["K.SDE"])
>>> solution.steps, solution.route
(6, 'LLRRRR')
"""

from ._checking import Finding, Report, Softlock, check
from ._drawing import Picture, draw
from ._generating import generate, generate_batch
from ._maze import Cell, LevelCell, Maze, load, parse
from ._measuring import measure, measure_batch
from ._native import Error
from ._native import version as __version__
from ._problems import answers, formats
from ._repairing import Edit, Repair, Repairs, repair
from ._replaying import Jump, Replay, Step, replay
from ._solving import Solution, distance_field, field_facts, solve, solve_after, solve_batch

__all__ = [
    "Cell",
    "Edit",
    "Error",
    "Finding",
    "Jump",
    "LevelCell",
    "Maze",
    "Picture",
    "Repair",
    "Repairs",
    "Replay",
    "Report",
    "Softlock",
    "Solution",
    "Step",
    "__version__",
    "answers",
    "check",
    "distance_field",
    "draw",
    "field_facts",
    "formats",
    "generate",
    "generate_batch",
    "load",
    "measure",
    "measure_batch",
    "parse",
    "repair",
    "replay",
    "solve",
    "solve_after",
    "solve_batch",
]

# Pickles name a class by its module, and must not depend on the private ones.
for _public in (
    Cell,
    Edit,
    Finding,
    Jump,
    LevelCell,
    Maze,
    Picture,
    Repair,
    Repairs,
    Replay,
    Report,
    Softlock,
    Solution,
    Step,
):
    _public.__module__ = __name__
