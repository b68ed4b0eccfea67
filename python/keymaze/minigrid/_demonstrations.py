"""Optimal episodes, as arrays."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import numpy.typing as npt

from ._planning import solve
from ._wrappers import step_once


@dataclass(frozen=True)
class Demonstrations:
    """The steps of some episodes, end to end. Each observation is the one before its action."""

    observations: Any
    """An array or, where an observation is a dict, a dict of arrays."""
    actions: npt.NDArray[np.int64]
    rewards: npt.NDArray[np.float64]
    starts: npt.NDArray[np.int64]
    """The index of the first step of each episode."""
    seeds: npt.NDArray[np.int64]
    """The seed of each episode."""
    skipped: dict[int, str]
    """The status of each seed that has no proved plan."""


def demonstrations(
    env: str | Callable[[], Any] | Any,
    seeds: Iterable[int],
    *,
    progress: bool = True,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Demonstrations:
    """Plays an optimal episode for each seed, with tqdm's progress bar unless `progress` is False.

    `env` is an environment, its id, or a function that makes one. The last two give each seed a new one,
    since in a few of BabyAI's a level depends on those before it.
    """
    import gymnasium

    if progress:
        from tqdm.auto import tqdm

        seeds = tqdm(seeds, unit="level")

    observations: list[Any] = []
    actions: list[int] = []
    skipped: dict[int, str] = {}
    rewards, starts, played = [], [], []
    for seed in seeds:
        level = (
            gymnasium.make(f"minigrid:{env}" if ":" not in env else env)
            if isinstance(env, str)
            else env()
            if callable(env)
            else env
        )
        observation, _ = level.reset(seed=int(seed))
        plan = solve(level, time_limit=time_limit, memory_limit=memory_limit)
        if plan.status != "solved":
            skipped[int(seed)] = plan.status
            continue
        starts.append(len(actions))
        played.append(seed)
        for action in plan.actions or []:
            observations.append(observation)
            observation, reward, *_ = step_once(level, action)
            actions.append(action)
            rewards.append(reward)
    return Demonstrations(
        _stacked(observations),
        np.array(actions, np.int64),
        np.array(rewards, np.float64),
        np.array(starts, np.int64),
        np.array(played, np.int64),
        skipped,
    )


def _stacked(observations: list[Any]) -> Any:
    if observations and isinstance(observations[0], dict):
        return {name: _stacked([one[name] for one in observations]) for name in observations[0]}
    return np.array(observations)
