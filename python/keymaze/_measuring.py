"""Numbers that say how a level plays, for one level or for millions."""

import json
from collections.abc import Iterable
from typing import Any, Literal, cast, get_args

import numpy as np
import numpy.typing as npt

from . import _native
from ._arrays import Array, batch_of, reader_for
from ._maze import MazeLike, are_rows, as_maze
from ._types import Count, Format, Goal, Measure, Path, Roles, encoded

_ROW = np.dtype([(name, np.int64) for name in get_args(Measure)])


def _listed(only: Measure | Iterable[Measure] | None) -> list[str]:
    return [only] if isinstance(only, str) else list(only or ())


def measure(
    maze: MazeLike,
    *,
    only: Measure | Iterable[Measure] | None = None,
    format: Format | None = None,
    mapping: Roles | None = None,
    legend: Path | None = None,
    goal: Goal | None = None,
    spend_keys: bool = False,
    count: Count | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> dict[str, Any]:
    """The measures of a level, by name, or `only` some of them. The other options are those of `solve`.

    A value that does not apply is None. So is one that a limit cut short, and "unproved" then lists those.
    """
    if mapping is None and are_rows(maze):
        native = _native.from_rows(
            list(cast(Any, maze)), format, encoded(legend), goal, spend_keys, count, False, True
        )
    else:
        native = as_maze(maze, format, mapping, legend, goal, spend_keys, count)._native
    values = json.loads(_native.measure(native, _listed(only), (time_limit, memory_limit)))
    return {name: value for name, value in values.items() if name not in ("file", "case")}


def measure_batch(
    cells: npt.ArrayLike,
    format: Format | None = None,
    *,
    only: Measure | Iterable[Measure] | None = None,
    mapping: Roles | None = None,
    legend: Path | None = None,
    goal: Goal | None = None,
    spend_keys: bool = False,
    count: Count | None = None,
    start: npt.ArrayLike | None = None,
    exit: npt.ArrayLike | None = None,
    on_error: Literal["raise", "mark"] = "raise",
    threads: int | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Array:
    """A structured array with a field for each measure, and a row for each maze.

    -1 is a value that does not apply or was not asked for, and -2 is one that a limit cut short. A maze with
    no start or no exit still has "regions" and "longest". The other options are those of `solve_batch`.
    """
    if on_error not in ("raise", "mark"):
        raise _native.Error(f"unknown on_error {on_error!r}; choose raise or mark")
    array, format = batch_of(cells, format, mapping is not None or legend is not None, start, exit)
    values = np.empty(len(array), _ROW)
    reader = reader_for(array, format, mapping, legend, goal, spend_keys, count)
    reader.measure_batch(
        array, values, _listed(only), (time_limit, memory_limit), threads, on_error == "mark"
    )
    return values
