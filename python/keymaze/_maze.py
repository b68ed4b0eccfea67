"""Mazes, and the ways to get one."""

import json
import os
import warnings
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import numpy as np
import numpy.typing as npt

from . import _native
from ._arrays import integer_array, reader_for
from ._pickling import fields_of, versioned
from ._types import Count, Format, Goal, Path, Roles, encoded

#: A notebook shows no picture of a maze with more cells than this, since it would store megabytes.
MOST_CELLS_SHOWN = 300_000
#: The fields in version 1 of a pickle. Version 2 appends the mechanics and the reading, version 4
#: the rules of a maze's own, and version 5 its crates.
_PLAIN_FIELDS = 9


class Cell(NamedTuple):
    """A cell as its editor names it. In an array it is `[y, x]`."""

    x: int
    y: int


class LevelCell(NamedTuple):
    """A cell within a level of an LDtk project."""

    x: int
    y: int
    level: str


def cell_from(*fields: Any) -> Cell | LevelCell:
    return Cell(*fields) if len(fields) == 2 else LevelCell(*fields)


def are_rows(cells: Any) -> bool:
    """Whether something is a maze's rows of text."""
    is_list = isinstance(cells, Sequence) or (isinstance(cells, np.ndarray) and cells.ndim == 1)
    return is_list and not isinstance(cells, str) and all(isinstance(row, str) for row in cells)


class Maze:
    """An immutable maze. It can be pickled, and shows as a picture in a notebook."""

    __slots__ = ("_native",)

    def __init__(
        self,
        cells: Sequence[str] | npt.ArrayLike,
        *,
        format: Format | None = None,
        mapping: Roles | None = None,
        legend: Path | None = None,
        goal: Goal | None = None,
        spend_keys: bool = False,
        count: Count | None = None,
    ) -> None:
        """Make a maze from rows of text, or from an integer array of the shape [rows, columns].

        The values of an array are the symbols of `format`, which by default the start symbol names.
        Or they have a `mapping` to roles, such as `{0: "floor", 1: "wall", 2: "start", 3: "exit",
        4: ("key", "red"), 5: ("door", "red")}`. A kind on an exit locks it. A value may also map to the
        fields of a legend's rule, as in `6: {"is": "floor", "cost": 3}`, and the mapping may have a legend's
        settings: "holds", "order", "empty_goal", "ground", "variables", "each_move", "wait", "moves",
        "corners", "strength" and "count". Under "named" it may have the rules that a cell `becomes`, by their
        names. The field "on" of a crate or a start is the value of what lies beneath it.

        `legend` is the path of a legend file, which says what each symbol in `cells` means.
        """
        if isinstance(cells, str | bytes):
            raise TypeError("expected rows or an array; keymaze.parse reads a whole text")
        if isinstance(cells, list) and cells and isinstance(cells[0], Maze):
            raise TypeError("expected one maze, not a list of them; take the first with [0]")
        if mapping is None and are_rows(cells):
            self._native = _native.from_rows(
                list(cast(Any, cells)), format, encoded(legend), goal, spend_keys, count, False, False
            )
        else:
            array = integer_array(cells, 2)
            self._native = reader_for(array, format, mapping, legend, goal, spend_keys, count).read(array)

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._native.width

    @property
    def height(self) -> int:
        """The number of rows."""
        return self._native.height

    @property
    def goal(self) -> Goal:
        """What ends a route."""
        return self._native.goal

    @property
    def count(self) -> Count:
        """What the steps of a solution count."""
        return self._native.count

    @property
    def crates(self) -> list[Cell | LevelCell]:
        """Where the crates are drawn, in reading order."""
        return [cell_from(*fields) for fields in self._native.crates()[0]]

    @property
    def targets(self) -> list[Cell | LevelCell]:
        """The cells that crates are wanted on, in reading order."""
        return [cell_from(*fields) for fields in self._native.crates()[1]]

    @property
    def name(self) -> str:
        """The level's name, or ""."""
        return self._native.name

    @property
    def reading(self) -> dict[str, Any]:
        """How many walls, keys and so on it has, and under "ignored" what its reader left out."""
        return cast(dict[str, Any], json.loads(self._native.reading()))

    def _contents(self) -> tuple[Any, ...]:
        fields = self._native.pack()
        mechanics, _reading, *later = (*fields[_PLAIN_FIELDS:], None, None, None, None)[:4]
        return (*fields[:_PLAIN_FIELDS], mechanics, *later)

    def __eq__(self, other: object) -> bool:
        return self._contents() == other._contents() if isinstance(other, Maze) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._native.pack()[:3])

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        return f"<keymaze.Maze{name} {self.height}x{self.width}, goal {self.goal!r}>"

    def _repr_svg_(self) -> str | None:
        if self.width * self.height > MOST_CELLS_SHOWN:
            return None
        return _native.draw(self._native, "svg", "maze", "auto", None, (None, None)).decode()

    def __getstate__(self) -> tuple[Any, ...]:
        fields = self._native.pack()
        return versioned(*fields, version={0: 1, 2: 2, 3: 4, 4: 5}[len(fields) - _PLAIN_FIELDS])

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._native = _native.unpack(fields_of(state))


MazeLike = Maze | Sequence[str] | npt.ArrayLike


def wrapped(native: _native.Maze) -> Maze:
    maze = Maze.__new__(Maze)
    maze._native = native
    return maze


def as_maze(
    maze: MazeLike,
    format: Format | None,
    mapping: Roles | None,
    legend: Path | None,
    goal: Goal | None,
    spend_keys: bool,
    count: Count | None,
) -> Maze:
    if not isinstance(maze, Maze):
        return Maze(
            maze, format=format, mapping=mapping, legend=legend, goal=goal, spend_keys=spend_keys, count=count
        )
    if format is not None or mapping is not None or legend is not None:
        raise _native.Error(
            "a format, a mapping or a legend is for rows and arrays, and this maze is already read"
        )
    return wrapped(maze._native.with_rules(goal, spend_keys, count)) if goal or spend_keys or count else maze


def load(
    file: Path,
    *,
    format: Format | None = None,
    legend: Path | None = None,
    goal: Goal | None = None,
    spend_keys: bool = False,
    count: Count | None = None,
    level: str | None = None,
    project: Path | None = None,
) -> list[Maze]:
    """Every maze in a text, Tiled or LDtk file, or in a folder. The options are those of the command."""
    return _read(os.fsencode(file), True, format, legend, goal, spend_keys, count, level, project)


def parse(
    text: str | bytes,
    *,
    format: Format | None = None,
    legend: Path | None = None,
    goal: Goal | None = None,
    spend_keys: bool = False,
    count: Count | None = None,
    level: str | None = None,
    project: Path | None = None,
) -> list[Maze]:
    """As `load`, for the contents of a file."""
    return _read(text, False, format, legend, goal, spend_keys, count, level, project)


def _read(
    source: str | bytes,
    is_file: bool,
    format: Format | None,
    legend: Path | None,
    goal: Goal | None,
    spend_keys: bool,
    count: Count | None,
    level: str | None,
    project: Path | None,
) -> list[Maze]:
    mazes, oddities = _native.read(
        source, is_file, format, encoded(legend), goal, spend_keys, count, level, encoded(project)
    )
    for oddity in oddities:
        warnings.warn(oddity, stacklevel=3)
    return [wrapped(maze) for maze in mazes]
