from collections.abc import Callable
from typing import Any

from ._arrays import Array
from ._types import Count, Format, Goal, Medium, Status

_Limits = tuple[float | None, float | None]
_Solution = tuple[Status, int | None, str | None, int | None, int | None, tuple[int, str] | None]

version: str

class Error(ValueError):
    """Bad input or a bad request. The message is the one that the command gives."""

class Maze:
    width: int
    height: int
    goal: Goal
    name: str
    count: Count
    def crates(self) -> tuple[list[tuple[Any, ...]], list[tuple[Any, ...]]]: ...
    def with_rules(self, goal: str | None, spend_keys: bool, count: str | None, /) -> Maze: ...
    def cells_of(self, before: str, route: str, /) -> list[tuple[Any, ...]]: ...
    def reading(self) -> str: ...
    def pack(self) -> tuple[Any, ...]: ...

class ArrayReader:
    def __init__(
        self,
        format: str | None,
        legend: bytes | None,
        mapping: dict[int, dict[str, str]] | None,
        goal: str | None,
        spend_keys: bool,
        count: str | None,
        settings: dict[str, Any],
        /,
    ) -> None: ...
    def read(self, cells: Array, /) -> Maze: ...
    def quick_steps(self, cells: Array, /) -> int | None: ...
    def solve_batch(
        self,
        cells: Array,
        steps: Array,
        limits: _Limits,
        threads: int | None,
        mark_bad_mazes: bool,
        one_start: bool,
        /,
    ) -> str | None: ...
    def measure_batch(
        self,
        cells: Array,
        values: Array,
        only: list[str],
        limits: _Limits,
        threads: int | None,
        mark_bad_mazes: bool,
        /,
    ) -> None: ...

class Generator:
    def __init__(
        self,
        format: str | None,
        family: str,
        rows: int,
        columns: int,
        keys: int | None,
        cases: int,
        seed: int,
        solvable: bool,
        legend: bytes | None,
        allowed: tuple[float | None, float | None],
        steps: tuple[int, int] | None,
        /,
    ) -> None: ...
    def text(self) -> str: ...
    def fill(self, cells: Array, /) -> None: ...

def unpack(state: tuple[Any, ...], /) -> Maze: ...
def from_rows(
    rows: list[str],
    format: str | None,
    legend: bytes | None,
    goal: str | None,
    spend_keys: bool,
    count: str | None,
    keeps_symbols: bool,
    allows_bare_walls: bool,
    /,
) -> Maze: ...
def read(
    source: str | bytes,
    is_file: bool,
    format: str | None,
    legend: bytes | None,
    goal: str | None,
    spend_keys: bool,
    count: str | None,
    level: str | None,
    project: bytes | None,
    /,
) -> tuple[list[Maze], list[str]]: ...
def formats() -> list[str]: ...
def answers(text: str | bytes, format: str | None, legend: bytes | None, /) -> list[str]: ...
def detect_format(cells: Array, /) -> Format | None: ...
def solve(maze: Maze, method: str, limits: _Limits, needs_route: bool, /) -> _Solution: ...
def solve_after(maze: Maze, route: str, limits: _Limits, /) -> _Solution: ...
def replay(maze: Maze, route: str, /) -> tuple[Any, ...]: ...
def check(maze: Maze, limits: _Limits, with_steps: bool, all_traps: bool, /) -> str: ...
def repair(
    maze: Maze, edits: list[str], most: int | None, steps: tuple[int, int] | None, limits: _Limits, /
) -> tuple[str, list[Maze]]: ...
def measure(maze: Maze, only: list[str], limits: _Limits, /) -> str: ...
def distance_field(maze: Maze, make_array: Callable[[int], Array], /) -> Array: ...
def field_facts(maze: Maze, /) -> list[str]: ...
def medium_of(file: bytes, /) -> Medium: ...
def write_file(file: bytes, contents: bytes, /) -> None: ...
def draw(maze: Maze, medium: str, show: str, method: str, scale: int | None, limits: _Limits, /) -> bytes: ...
def draw_solution(
    maze: Maze,
    before: str,
    status: str,
    steps: int | None,
    route: str | None,
    lower_bound: int | None,
    best_steps: int | None,
    /,
) -> str: ...
def minigrid_solve(snapshot: bytes, limits: _Limits, /) -> tuple[int, bytes, int]: ...
def minigrid_solve_batch(
    snapshots: list[bytes], limits: _Limits, threads: int | None, /
) -> list[tuple[int, bytes, int]]: ...
def minigrid_action_costs(snapshot: bytes, limits: _Limits, /) -> list[int]: ...
def minigrid_can_be_won(snapshot: bytes, limits: _Limits, /) -> bool | None: ...
def minigrid_draw(snapshot: bytes, actions: bytes, /) -> str: ...
def minigrid_trace(snapshot: bytes, actions: bytes, /) -> list[tuple[Any, ...]]: ...
