"""A wrapper that labels each step of an episode with an optimal action."""

from typing import Any, SupportsFloat

import gymnasium
import numpy as np
import numpy.typing as npt

from ._planning import action_costs, solve
from ._snapshot import MOST_STEPS, snapshot, snapshot_within
from ._wrappers import step_once


class Expert(gymnasium.Wrapper, gymnasium.utils.RecordConstructorArgs):  # type: ignore[misc]
    """Adds two numbers to each `info`: "expert_action", which is optimal, and "steps_left" with best play.

    Both are -1 if the level cannot be won or the episode is over. On a limit "steps_left" is -2, and the
    action is that of the best plan found, or -1. It searches only after a reset, and when the agent leaves
    its plan. `step` raises `keymaze.Error` if a wrapper inside this one takes several steps for one action.

    With `ignore_max_steps` it plans as if the episode had no limit on its steps, so that a learner that has
    wasted too many still gets labels. With `all_actions` it adds "optimal_actions", a mask of the 7 actions
    that is true for each one that is proved to begin a shortest plan. That takes a search at every step.
    """

    def __init__(
        self,
        env: Any,
        *,
        time_limit: float | None = None,
        memory_limit: float | None = None,
        ignore_max_steps: bool = False,
        all_actions: bool = False,
    ) -> None:
        self._limits = {"time_limit": time_limit, "memory_limit": memory_limit}
        gymnasium.utils.RecordConstructorArgs.__init__(
            self, **self._limits, ignore_max_steps=ignore_max_steps, all_actions=all_actions
        )
        super().__init__(env)
        self._ignores_max_steps = ignore_max_steps
        self._gives_all_actions = all_actions
        self._ahead: list[int] = []  # The rest of the plan, last action first.
        self._is_proved = True
        self._is_running = False
        self._seen: tuple[Any, ...] = ()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None, **more: Any
    ) -> tuple[Any, dict[str, Any]]:
        observation, info = self.env.reset(seed=seed, options=options, **more)
        self._is_running = True
        self._plan()
        return observation, self._labelled(info)

    def step(self, action: Any) -> tuple[Any, SupportsFloat, bool, bool, dict[str, Any]]:
        follows = self._ahead[-1:] == [int(action)] and self._is_proved and self._fingerprint() == self._seen
        count = self.unwrapped.step_count
        # After the end of an episode a wrapper may start the next one, whose count of steps is its own.
        result = step_once(self.env, action) if self._is_running else self.env.step(action)
        observation, reward, terminated, truncated, info = result
        self._is_running = not (terminated or truncated)
        if not self._is_running:
            self._ahead, self._is_proved = [], True
        elif follows and len(self._ahead) > 1 and self.unwrapped.step_count == count + 1:
            self._ahead.pop()
        else:
            self._plan()
        return observation, reward, terminated, truncated, self._labelled(info)

    def _plan(self) -> None:
        state = snapshot_within(self.env, MOST_STEPS) if self._ignores_max_steps else snapshot(self.env)
        plan = solve(state, **self._limits)
        self._ahead, self._is_proved = (plan.actions or [])[::-1], plan.status != "limit"

    def _optimal_actions(self) -> npt.NDArray[np.bool_]:
        mask = np.zeros(7, np.bool_)
        if self._ahead and self._is_proved:
            # With only as many steps as a shortest plan has, just the optimal actions can still win.
            # That also makes the searches end sooner.
            costs = action_costs(snapshot_within(self.env, len(self._ahead)), **self._limits)
            mask[:] = [cost > 0 for cost in costs]
            mask[self._ahead[-1]] = True  # The plan's own action is optimal even if a limit was met.
        return mask

    def _fingerprint(self) -> tuple[Any, ...]:
        """A summary of the state, enough to notice that the agent or an object was moved between steps."""
        env = self.unwrapped
        return (
            tuple(env.agent_pos),
            env.agent_dir,
            env.carrying,
            env.step_count,
            env.max_steps,
            env.grid.grid.copy(),
        )

    def _labelled(self, info: dict[str, Any]) -> dict[str, Any]:
        self._seen = self._fingerprint()
        steps_left = (len(self._ahead) or -1) if self._is_proved else -2
        info = {**info, "expert_action": self._ahead[-1] if self._ahead else -1, "steps_left": steps_left}
        if self._gives_all_actions:
            info["optimal_actions"] = self._optimal_actions()
        return info
