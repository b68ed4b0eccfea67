"""The provably fewest actions for MiniGrid and BabyAI. The expert sees the whole grid.

Importing this needs neither Gymnasium nor MiniGrid.
"""

from typing import TYPE_CHECKING, Any

from ._demonstrations import Demonstrations, demonstrations
from ._missions import vouch_for
from ._planning import Plan, action_costs, best_reward, can_be_won, solve, solve_batch
from ._snapshot import Snapshot, snapshot

if TYPE_CHECKING:
    from ._expert import Expert

__all__ = [
    "Demonstrations",
    "Expert",
    "Plan",
    "Snapshot",
    "action_costs",
    "best_reward",
    "can_be_won",
    "demonstrations",
    "snapshot",
    "solve",
    "solve_batch",
    "vouch_for",
]

# Pickles name a class by its module, and must not depend on the private ones.
Demonstrations.__module__ = Plan.__module__ = Snapshot.__module__ = __name__


def __getattr__(name: str) -> Any:
    if name == "Expert":
        from ._expert import Expert

        return Expert
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
