"""The fewest edits that mend a level."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, cast

from . import _native
from ._maze import Cell, LevelCell, Maze, MazeLike, are_rows, as_maze, cell_from, wrapped
from ._types import Count, EditSort, Format, Goal, Path, Roles, encoded


@dataclass(frozen=True)
class Edit:
    """One change to a level."""

    edit: EditSort
    cell: Cell | LevelCell
    to: Cell | LevelCell | None = None
    """For "move"."""
    kind: str | None = None
    """For "add"."""


@dataclass(frozen=True)
class Repair:
    """Some edits, and the level after them."""

    edits: list[Edit]
    steps: int | None
    """The least steps of the mended level, unless a limit came first."""
    advice: str
    rows: list[str] | None
    """The mended level as text, if the level was read from text and its symbols can express it."""
    maze: Maze = field(repr=False)


@dataclass(frozen=True)
class Repairs:
    """What `repair` found."""

    status: Literal["sound", "repaired", "none", "limit"]
    least: bool
    """Whether it is proved that no fewer edits will do."""
    repairs: list[Repair]
    """Up to three, of one size. On a limit, the best that were found."""
    lower_bound: int | None = None
    """On a limit: no repair has fewer edits."""


def repair(
    maze: MazeLike,
    *,
    edits: EditSort | Iterable[EditSort] | None = None,
    most: int | None = None,
    steps: tuple[int, int] | None = None,
    format: Format | None = None,
    mapping: Roles | None = None,
    legend: Path | None = None,
    goal: Goal | None = None,
    spend_keys: bool = False,
    count: Count | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Repairs:
    """The fewest edits after which a level can be finished, and no player can get stuck.

    `edits` says which sorts may be used, and `most` how many: by default 3, or any number for "open" alone.
    `steps=(least, most)` also asks that the least steps lie there. The other options are those of `solve`.
    """
    sorts: list[str] = [edits] if isinstance(edits, str) else list(edits or ())
    if edits is not None and not sorts:
        raise _native.Error("'edits' must name at least one")
    if mapping is None and are_rows(maze):
        native = _native.from_rows(
            list(cast(Any, maze)), format, encoded(legend), goal, spend_keys, count, True, False
        )
    else:
        native = as_maze(maze, format, mapping, legend, goal, spend_keys, count)._native
    text, mazes = _native.repair(native, sorts, most, steps, (time_limit, memory_limit))
    found = json.loads(text)
    repairs = [
        Repair(
            [*map(_edit_from, one["edits"])], one["steps"], one["advice"], one.get("rows"), wrapped(mended)
        )
        for one, mended in zip(found["repairs"], mazes, strict=True)
    ]
    return Repairs(found["status"], found["least"], repairs, found.get("lower_bound"))


def _edit_from(fields: dict[str, Any]) -> Edit:
    to = cell_from(*fields["to"].values()) if "to" in fields else None
    return Edit(fields["edit"], cell_from(*fields["cell"].values()), to, fields.get("kind"))
