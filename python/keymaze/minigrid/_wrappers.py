"""What the wrappers around an environment do to its rules."""

import functools
from typing import Any

from .._native import Error

_STOCHASTIC = {"StochasticActionWrapper", "StickyAction"}
_CHANGE_ACTIONS = {"NoDeath", "ActionWrapper"}
_REPEAT_ACTIONS = {"MaxAndSkipObservation", "MaxAndSkipEnv", "AtariPreprocessing", "RepeatAction"}


@functools.cache
def limits_time(wrapper: type) -> bool:
    """Whether a class of wrapper is a `TimeLimit`. Raises `Error` if it is known to change the rules."""
    names = {base.__name__ for base in wrapper.__mro__}
    if names & _STOCHASTIC:
        raise Error(f"the wrapper {wrapper.__name__} makes the environment stochastic")
    if names & (_CHANGE_ACTIONS | _REPEAT_ACTIONS):
        raise Error(
            f"the wrapper {wrapper.__name__} changes what actions do; pass env.unwrapped to plan without it"
        )
    return "TimeLimit" in names


def step_once(env: Any, action: Any) -> tuple[Any, Any, bool, bool, dict[str, Any]]:
    """Calls `env.step` in a running episode, and raises `Error` if a wrapper took several steps for the one.

    A wrapper's class does not show this: most that have their own `step` only record or change the reward.
    """
    before = env.unwrapped.step_count
    result: tuple[Any, Any, bool, bool, dict[str, Any]] = env.step(action)
    if (taken := env.unwrapped.step_count - before) > 1:
        raise Error(
            f"a wrapper in {env} took {taken} steps for one action, so no plan holds; "
            "put that wrapper outside the expert"
        )
    return result
