"""Whether a level can be finished, why not, and whether a player can get stuck."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from . import _native
from ._maze import Cell, LevelCell, MazeLike, as_maze, cell_from
from ._pickling import fields_of, versioned
from ._types import Count, Format, Goal, Path, Roles, Severity


class Finding(NamedTuple):
    """Something that a designer should know, and the cells at which to look."""

    type: str
    severity: Severity
    message: str
    cells: list[Cell | LevelCell]


class Softlock(NamedTuple):
    """A legal route after which the level cannot be finished."""

    route: str
    door: Cell | LevelCell
    """The same as `cell`, under an older name."""

    @property
    def cell(self) -> Cell | LevelCell:
        """Where the route ends. In a level of keys and doors alone, this is the door that wastes a key."""
        return self.door


@dataclass
class Report:
    """What `check` found. It can be pickled."""

    finishable: bool | None
    """None if a limit came first."""
    steps: int | None
    """The steps of a shortest route, if the level can be finished and no limit came first."""
    softlock: Softlock | None
    findings: list[Finding]
    """The most severe first. One has the type "limit" if a limit was met."""
    decided: bool = field(default=True, repr=False)
    """Whether both verdicts are known. If it is False, a `softlock` of None proves nothing."""

    def __getstate__(self) -> tuple[Any, ...]:
        return versioned(self.finishable, self.steps, self.softlock, self.findings, self.decided, version=3)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.finishable, self.steps, self.softlock, self.findings, *later = fields_of(state)
        # Before version 3, only the wording of the "limit" finding told which question a limit cut short.
        self.decided = (
            later[0]
            if later
            else all(one.type != "limit" or "how few steps" in one.message for one in self.findings)
        )


def check(
    maze: MazeLike,
    *,
    format: Format | None = None,
    mapping: Roles | None = None,
    legend: Path | None = None,
    goal: Goal | None = None,
    spend_keys: bool = False,
    count: Count | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    steps: bool = True,
    all_traps: bool = False,
) -> Report:
    """Exact verdicts on a level, with their causes. The options are those of `solve`.

    With `steps=False` the least steps are not sought, which is often far quicker. With `all_traps=True`
    there is a "soft-lock" finding for each cell in which a losing move can end; that is its first cell.
    """
    maze = as_maze(maze, format, mapping, legend, goal, spend_keys, count)
    report = json.loads(_native.check(maze._native, (time_limit, memory_limit), steps, all_traps))
    trap = report["softlock"]
    softlock = Softlock(trap["route"], cell_from(*trap["cell"].values())) if trap else None
    findings = [
        Finding(
            one["type"], one["severity"], one["message"], [cell_from(*at.values()) for at in one["cells"]]
        )
        for one in report["findings"]
    ]
    return Report(report["finishable"], report["steps"], softlock, findings, report["decided"])
