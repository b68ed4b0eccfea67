"""Shortest plans. Each function takes an environment or a snapshot, and the limits of `keymaze.solve`."""

from collections.abc import Iterable
from typing import Any

from .. import _native
from .._pickling import fields_of, versioned
from .._types import Status
from ._snapshot import Snapshot, snapshot

_STATUSES: tuple[Status, ...] = ("solved", "unsolvable", "limit")


class Plan:
    """What `solve` found. It can be pickled, and shows as a picture in a notebook."""

    __slots__ = ("_actions", "_lower_bound", "snapshot", "status")

    def __init__(self, start: Snapshot, fields: tuple[int, bytes, int]) -> None:
        """For the package's own use."""
        status, self._actions, self._lower_bound = fields
        self.snapshot = start
        """The state that the plan starts from."""
        self.status = _STATUSES[status]
        """"solved", "unsolvable" or "limit"."""

    @property
    def actions(self) -> list[int] | None:
        """A shortest winning plan, or None. On a limit it is the best so far, and may not be shortest."""
        return list(self._actions) or None

    @property
    def steps(self) -> int | None:
        """The number of actions, proved least. None unless solved."""
        return len(self._actions) if self.status == "solved" else None

    @property
    def lower_bound(self) -> int | None:
        """On a limit: no plan is shorter."""
        return self._lower_bound if self.status == "limit" else None

    @property
    def best_steps(self) -> int | None:
        """On a limit: the number of `actions`, if any were found."""
        return len(self._actions) or None if self.status == "limit" else None

    @property
    def reward(self) -> float | None:
        """The most that can be earned, by MiniGrid's usual formula: 0 if unsolvable, None on a limit."""
        if self.status != "solved":
            return None if self.status == "limit" else 0.0
        return 1 - 0.9 * ((self.snapshot.step_count + len(self._actions)) / self.snapshot.max_steps)

    def __eq__(self, other: object) -> bool:
        return self.__getstate__() == other.__getstate__() if isinstance(other, Plan) else NotImplemented

    def __repr__(self) -> str:
        return f"<keymaze.minigrid.Plan {self.status}{'' if self.steps is None else f', steps={self.steps}'}>"

    def _repr_svg_(self) -> str:
        return _native.minigrid_draw(self.snapshot._bytes, self._actions)

    def __getstate__(self) -> tuple[Any, ...]:
        return versioned(self.snapshot, self.status, self._actions, self._lower_bound)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.snapshot, self.status, self._actions, self._lower_bound = fields_of(state)


def solve(env: Any, *, time_limit: float | None = None, memory_limit: float | None = None) -> Plan:
    """The fewest actions that win from the present state, within the steps that are left."""
    start = snapshot(env)
    return Plan(start, _native.minigrid_solve(start._bytes, (time_limit, memory_limit)))


def solve_batch(
    envs: Iterable[Any],
    *,
    threads: int | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> list[Plan]:
    """A plan for each environment or snapshot, found on every core unless `threads` says otherwise.

    `time_limit` applies to each search separately, and `memory_limit` to all of them together.
    """
    starts = [env if type(env) is Snapshot else snapshot(env) for env in envs]
    results = _native.minigrid_solve_batch(
        [start._bytes for start in starts], (time_limit, memory_limit), threads
    )
    return list(map(Plan, starts, results))


def action_costs(
    env: Any, *, time_limit: float | None = None, memory_limit: float | None = None
) -> list[int]:
    """For each action, the length of the shortest winning plan that begins with that action.

    The length is -1 if there is no such plan, and -2 if a limit was met.
    """
    return _native.minigrid_action_costs(snapshot(env)._bytes, (time_limit, memory_limit))


def best_reward(
    env: Any, *, time_limit: float | None = None, memory_limit: float | None = None
) -> float | None:
    """The `reward` of the best plan."""
    return solve(env, time_limit=time_limit, memory_limit=memory_limit).reward


def can_be_won(
    env: Any, *, time_limit: float | None = None, memory_limit: float | None = None
) -> bool | None:
    """Whether any actions win. None if a limit came before that was known.

    It stops at the first plan that it finds, and so is often far quicker than `solve`.
    """
    return _native.minigrid_can_be_won(snapshot(env)._bytes, (time_limit, memory_limit))
