"""Plays a given route by the rules of a maze."""

from dataclasses import dataclass, field
from typing import Literal

from . import _native
from ._maze import Cell, LevelCell, MazeLike, as_maze, cell_from
from ._types import Count, Format, Goal, Path, Roles


@dataclass(frozen=True)
class Step:
    """One cell of a move. A slide has several steps, and a jump follows a step into a forced portal."""

    from_cell: Cell | LevelCell
    to_cell: Cell | LevelCell
    """In a "press" the walker stays where it is, and this is the cell of the solid switch."""
    walker: int
    """Walkers count from 0, in the reading order of their starts."""
    event: Literal["none", "key", "door", "switch"]
    """Whether the step picked up a key, opened a door or pressed a switch."""
    motion: Literal["walk", "slide", "jump", "press", "wait"]
    cost: int
    """The cost of the route so far, including the whole move that this step belongs to."""


@dataclass(frozen=True)
class Jump:
    """A jump that a walker on a portal may choose. A route writes it as `[number]`."""

    walker: int
    number: int
    to_cell: Cell | LevelCell


@dataclass(frozen=True)
class Replay:
    """What happened when a route was played. Play stops before the first move that is not legal."""

    steps: list[Step]
    finished: bool
    """Whether the goal is met after `steps`."""
    fault: str | None
    """Why the next move of the route is not legal, or None if the whole route was played."""
    cost: int
    """The cost of `steps`, which is what `solve` calls steps."""
    moves: int
    """How many letters and jumps of the route were played."""
    flips: list[tuple[int, str]]
    """Each time that a kind of gate changed: the index of the step in `steps`, and the kind."""
    keys: dict[str, int]
    """How many keys of each kind are in hand at the end."""
    jumps: list[Jump]
    """The jumps that may be chosen next."""
    variables: dict[str, int] = field(default_factory=dict)
    """The value of each of the maze's own variables at the end."""
    becomings: list[tuple[int, Cell | LevelCell, str]] = field(default_factory=list)
    """Each time that a cell became another: how many of `steps` had been made, the cell and its new rule."""
    assignments: list[tuple[int, str, int]] = field(default_factory=list)
    """Each time that a move changed a variable: how many of `steps` had been made, its name and its value."""
    pushes: int = 0
    """How many of the moves pushed a crate."""
    crate_moves: list[tuple[int, int, Cell | LevelCell | None]] = field(default_factory=list)
    """Each move of a crate: how many of `steps` had been made, its index in `Maze.crates`, and its new cell.

    The cell is None if the crate is gone.
    """
    holds: list[tuple[int, str, int]] = field(default_factory=list)
    """Each time that the held plates of a kind changed in number: the steps made, the kind and the number."""


def replay(
    maze: MazeLike,
    route: str,
    *,
    format: Format | None = None,
    mapping: Roles | None = None,
    legend: Path | None = None,
    goal: Goal | None = None,
    spend_keys: bool = False,
    count: Count | None = None,
) -> Replay:
    """Play a route such as "RRD", "1LLU3RR", "RR[2]D" or "R(DR).U". The options are those of `solve`.

    A move that is not legal raises nothing: it ends the replay, and `fault` says what was wrong.
    """
    maze = as_maze(maze, format, mapping, legend, goal, spend_keys, count)
    steps, *outcome, jumps, variables, becomings, assignments, pushes, crate_moves, holds = _native.replay(
        maze._native, route
    )
    finished, fault, cost, moves, flips, keys = outcome
    crate_moves = [(made, crate, cell and cell_from(*cell)) for made, crate, cell in crate_moves]
    becomings = [(made, cell_from(*cell), name) for made, cell, name in becomings]
    steps = [Step(cell_from(*source), cell_from(*target), *rest) for source, target, *rest in steps]
    jumps = [Jump(walker, number, cell_from(*target)) for walker, number, target in jumps]
    return Replay(
        steps,
        finished,
        fault,
        cost,
        moves,
        flips,
        keys,
        jumps,
        variables,
        becomings,
        assignments,
        pushes,
        crate_moves,
        holds,
    )
