"""Captures everything in an environment that affects the rest of its episode."""

import struct
from typing import Any

import numpy.typing as npt

from .. import _native
from .._native import Error
from ._encoding import EncodedThings
from ._endings import shows_its_end
from ._missions import ENTER_GOAL, Clause, Verb, reader_for
from ._things import GOAL, LAVA, Things
from ._wrappers import limits_time

VERSION = 1
#: The most steps that a snapshot can have left, which stands for no limit.
MOST_STEPS = 2**31 - 1


class Snapshot:
    """The state of an environment, as `snapshot` took it. It can be pickled, and shows in a notebook."""

    __slots__ = ("_bytes", "max_steps", "step_count")

    def __init__(self, data: bytes, step_count: int, max_steps: int) -> None:
        """For the package's own use."""
        self._bytes = data
        self.step_count = step_count
        self.max_steps = max_steps

    @classmethod
    def from_encoding(
        cls,
        grid: npt.ArrayLike,
        agent_pos: tuple[int, int],
        agent_dir: int,
        *,
        max_steps: int,
        step_count: int = 0,
        carrying: npt.ArrayLike | None = None,
    ) -> "Snapshot":
        """A level that is won by entering a goal tile, from the array that `Grid.encode()` gives.

        The arguments are named as an environment's fields are; `carrying` is the `encode()` of the object in
        hand. An encoding does not say what is in a box, so each box is empty, as it is after `Grid.decode`.
        An agent on lava or on the goal has ended its episode. This needs neither MiniGrid nor Gymnasium.
        """
        things = EncodedThings(grid, carrying)
        x, y = map(int, agent_pos)
        if x not in range(things.width) or y not in range(things.height) or agent_dir not in range(4):
            raise Error(f"the agent must be on the grid and face 0 to 3, not be at {x, y} facing {agent_dir}")
        if GOAL not in things.tiles:
            raise Error("the grid has no goal, so nothing wins it")
        steps_left = 0 if things.tiles[y * things.width + x] in (GOAL, LAVA) else max_steps - step_count
        data = _packed((things.width, things.height), (x, y, agent_dir), steps_left, things, [ENTER_GOAL])
        return cls(data, int(step_count), int(max_steps))

    def __eq__(self, other: object) -> bool:
        return self.__getstate__() == other.__getstate__() if isinstance(other, Snapshot) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._bytes)

    def __repr__(self) -> str:
        return f"<keymaze.minigrid.Snapshot at step {self.step_count} of {self.max_steps}>"

    def _repr_svg_(self) -> str:
        return _native.minigrid_draw(self._bytes, b"")

    def __getstate__(self) -> tuple[Any, ...]:
        return VERSION, self._bytes, self.step_count, self.max_steps

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        match state:
            case (1, bytes(), int(), int()):
                _, self._bytes, self.step_count, self.max_steps = state
            case (int(version), *_) if version > VERSION:
                raise Error(f"the snapshot has format version {version}; it needs a later release of keymaze")
            case _:
                raise Error("the snapshot is damaged")


def snapshot(env: Any) -> Snapshot:
    """The present state of an environment, through any wrappers. It changes nothing.

    It raises `keymaze.Error` if the environment is stochastic, has no goal or has rules of its own.
    """
    return env if isinstance(env, Snapshot) else snapshot_within(env, None)


def snapshot_within(env: Any, steps: int | None) -> Snapshot:
    """As `snapshot`, but `steps`, if it is given, takes the place of the steps that the episode has left."""
    steps_left = MOST_STEPS
    core = getattr(env, "unwrapped", env)
    if hasattr(core, "num_envs"):
        raise TypeError("this is a vector of environments; take each of its `envs`, or wrap each in Expert")
    read_mission = reader_for(core.__class__)
    while env is not core:
        if limits_time(env.__class__):
            steps_left = min(steps_left, env._max_episode_steps - (env._elapsed_steps or 0))
        env = env.env
    if "step" in vars(env):
        raise Error("the environment's step has been replaced, so its rules are unknown")
    if env.agent_pos is None or env.agent_dir is None or env.agent_dir < 0 or not hasattr(env, "step_count"):
        raise Error("the environment has not been reset")

    things = Things(env)
    clauses = read_mission(env, things)
    step_count, max_steps = int(env.step_count), int(env.max_steps)
    steps_left = min(steps_left, max_steps - step_count) if steps is None else steps
    if step_count > 0 and shows_its_end(env, things, Verb(clauses[0][0])):
        steps_left = 0
    size, pose = (env.grid.width, env.grid.height), (*env.agent_pos, env.agent_dir)
    return Snapshot(_packed(size, pose, steps_left, things, clauses), step_count, max_steps)


def _packed(
    size: tuple[int, int],
    pose: tuple[int, ...],
    steps_left: int,
    things: Things | EncodedThings,
    clauses: list[Clause],
) -> bytes:
    """The stored form, which docs/compatibility.md describes."""
    numbers = [*size, *pose, things.held, max(0, min(steps_left, MOST_STEPS))]
    numbers += (things.count, *things.fields, len(clauses))
    for clause in clauses:
        numbers += clause
    return struct.pack(f"<{len(numbers)}i", *numbers) + things.tiles
