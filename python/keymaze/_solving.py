"""Shortest routes, for one maze or for millions."""

import warnings
from typing import Any, Literal

import numpy as np
import numpy.typing as npt

from . import _native
from ._arrays import Array, batch_of, integer_array, reader_for
from ._maze import MOST_CELLS_SHOWN, Cell, LevelCell, Maze, MazeLike, as_maze, cell_from, wrapped
from ._pickling import fields_of, versioned
from ._types import Count, Format, Goal, Method, Path, Roles, Status

_NO_LIMITS = (None, None)


class Solution:
    """What `solve` or `solve_after` found. It can be pickled, and shows as a picture in a notebook."""

    __slots__ = ("_before", "_maze", "_pushing", "_route", "best_steps", "lower_bound", "status", "steps")

    def __init__(
        self,
        maze: Maze | tuple[_native.ArrayReader, Array],
        status: Status,
        steps: int | None,
        route: str | None = None,
        lower_bound: int | None = None,
        best_steps: int | None = None,
        pushing: tuple[int, str] | None = None,
        before: str = "",
    ) -> None:
        """For the package's own use. The maze and the route are worked out when they are first asked for."""
        self._maze = maze
        self._before = before
        self._route = route
        self._pushing = pushing
        self.status = status
        """"solved", "unsolvable" or "limit"."""
        self.steps = steps
        """The steps of a shortest route. None unless solved."""
        self.lower_bound = lower_bound
        """On a limit: no route is shorter."""
        self.best_steps = best_steps
        """On a limit: the steps of the shortest route found, if any."""

    @property
    def maze(self) -> Maze:
        """The maze that was solved."""
        maze = self._maze
        if not isinstance(maze, Maze):
            reader, cells = maze
            maze = self._maze = wrapped(reader.read(cells))
        return maze

    @property
    def route(self) -> str | None:
        """Such as "RRD": a route of `steps` or `best_steps` steps, or None."""
        if self._route is None and self.steps is not None:
            self._route = _native.solve(self.maze._native, "auto", _NO_LIMITS, True)[2]
        return self._route

    @property
    def pushes(self) -> int | None:
        """How many moves of the route push a crate. None if there is no route, or no crate."""
        return self._pushing[0] if self._pushing else None

    @property
    def lurd(self) -> str | None:
        """The route as Sokoban's players write it, with only the pushes in capitals. None if `pushes` is."""
        return self._pushing[1] if self._pushing else None

    @property
    def cells(self) -> list[Cell | LevelCell]:
        """The cell that the route leaves first, then each that it enters. Empty if there is no route."""
        return [cell_from(*fields) for fields in self.maze._native.cells_of(self._before, self.route or "")]

    def _fields(self) -> tuple[Status, int | None, str | None, int | None, int | None]:
        return self.status, self.steps, self.route, self.lower_bound, self.best_steps

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return NotImplemented
        return self._fields() == other._fields() and self._before == other._before and self.maze == other.maze

    def __repr__(self) -> str:
        return f"<keymaze.Solution {self.status}{'' if self.steps is None else f', steps={self.steps}'}>"

    def _repr_svg_(self) -> str | None:
        if self.maze.width * self.maze.height > MOST_CELLS_SHOWN:
            return None
        return _native.draw_solution(self.maze._native, self._before, *self._fields())

    def __getstate__(self) -> tuple[Any, ...]:
        if self._pushing:
            return versioned(self.maze, *self._fields(), self._before, self._pushing, version=5)
        if self._before:
            return versioned(self.maze, *self._fields(), self._before, version=3)
        return versioned(self.maze, *self._fields())

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        fields = fields_of(state)
        self._maze, self.status, self.steps, self._route, self.lower_bound, self.best_steps = fields[:6]
        self._before = fields[6] if len(fields) > 6 else ""
        self._pushing = fields[7] if len(fields) > 7 else None


def solve(
    maze: MazeLike,
    *,
    format: Format | None = None,
    mapping: Roles | None = None,
    legend: Path | None = None,
    goal: Goal | None = None,
    spend_keys: bool = False,
    count: Count | None = None,
    method: Method = "auto",
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Solution:
    """The shortest way through a `Maze`, or through anything that one can be made from.

    `time_limit` is in seconds. `memory_limit` is in megabytes, and is by default half of what the process
    may use. A search that meets either has the status "limit". Ctrl-C stops it.
    """
    if isinstance(maze, np.ndarray) and maze.ndim == 2 and method == "auto":
        array = integer_array(maze, 2)
        reader = reader_for(array, format, mapping, legend, goal, spend_keys, count)
        if (time_limit is not None and not time_limit >= 0) or (
            memory_limit is not None and not memory_limit >= 0
        ):
            raise _native.Error("a limit must be above 0")
        steps = reader.quick_steps(array)
        if steps == -1:
            return Solution((reader, array.copy()), "unsolvable", None)
        if steps is not None:
            return Solution((reader, array.copy()), "solved", steps)
        maze = wrapped(reader.read(array))
    else:
        maze = as_maze(maze, format, mapping, legend, goal, spend_keys, count)
    return Solution(maze, *_native.solve(maze._native, method, (time_limit, memory_limit), False))


def solve_after(
    maze: MazeLike,
    route: str,
    *,
    format: Format | None = None,
    mapping: Roles | None = None,
    legend: Path | None = None,
    goal: Goal | None = None,
    spend_keys: bool = False,
    count: Count | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Solution:
    """The shortest way to finish once the moves of `route` have been played.

    The solution's `steps`, `route` and `cells` cover only what is left to do. Its status is "unsolvable" if
    the level can no longer be finished. A route that is not legal raises `Error`. The options are those of
    `solve`.
    """
    maze = as_maze(maze, format, mapping, legend, goal, spend_keys, count)
    return Solution(maze, *_native.solve_after(maze._native, route, (time_limit, memory_limit)), before=route)


def solve_batch(
    cells: npt.ArrayLike,
    format: Format | None = None,
    *,
    mapping: Roles | None = None,
    legend: Path | None = None,
    goal: Goal | None = None,
    spend_keys: bool = False,
    count: Count | None = None,
    on_error: Literal["raise", "mark"] = "raise",
    one_start: bool = False,
    threads: int | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    start: npt.ArrayLike | None = None,
    exit: npt.ArrayLike | None = None,
) -> npt.NDArray[np.int64]:
    """The least steps of each maze in an integer array of the shape [mazes, rows, columns].

    -1 is no route and -2 a limit. A bad maze raises an `Error` that names its index or, with
    `on_error="mark"`, gets -3. The array may have any strides, and is not copied. The work is done without
    the GIL, on every core unless `threads` says otherwise. The other options are those of `Maze` and `solve`.

    With `one_start=True` a maze with several starts is bad too. If the mapping has an exit and no goal is
    named, a maze without an exit is scored by its keys, and the call gives one warning for all such mazes.

    An array of bools is True at the walls. `start` and `exit` are then each a cell (x, y), or an array with
    one for each maze. Those cells count as floor.
    """
    if on_error not in ("raise", "mark"):
        raise _native.Error(f"unknown on_error {on_error!r}; choose raise or mark")
    array, format = batch_of(cells, format, mapping is not None or legend is not None, start, exit)
    steps = np.empty(len(array), np.int64)
    reader = reader_for(array, format, mapping, legend, goal, spend_keys, count)
    limits = (time_limit, memory_limit)
    if warning := reader.solve_batch(array, steps, limits, threads, on_error == "mark", one_start):
        warnings.warn(warning, stacklevel=2)
    return steps


def distance_field(
    maze: MazeLike,
    *,
    format: Format | None = None,
    mapping: Roles | None = None,
    legend: Path | None = None,
    goal: Goal | None = None,
) -> npt.NDArray[np.int32]:
    """The least steps left to the goal, as `field[layer, y, x]`, for one walker.

    Bit `i` of `layer` says whether fact `i` of `field_facts` is true. With one kind of kept key, layer 0 is
    without the key and layer 1 is with it. The value is -1 where the walker cannot be, or cannot finish from.
    A move is optimal if it lowers the value by its own cost.
    """
    maze = as_maze(maze, format, mapping, legend, goal, False, None)
    size = (maze.height, maze.width)
    return _native.distance_field(maze._native, lambda layers: np.empty((layers, *size), np.int32))


def field_facts(
    maze: MazeLike,
    *,
    format: Format | None = None,
    mapping: Roles | None = None,
    legend: Path | None = None,
    goal: Goal | None = None,
) -> list[str]:
    """All that can change in a maze, such as "key red" or "switch blue": the bits of a field's layers."""
    return _native.field_facts(as_maze(maze, format, mapping, legend, goal, False, None)._native)
