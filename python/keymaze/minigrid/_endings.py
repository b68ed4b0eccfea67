"""Tells from an environment's state that its episode has ended, since MiniGrid keeps no record of that."""

from typing import Any

from ._missions import Verb
from ._things import GOAL, LAVA, Things


def shows_its_end(env: Any, things: Things, verb: Verb) -> bool:
    """Whether the step that led to this state must have ended the episode, with a win or with a loss.

    `verb` is that of the mission's first clause. An end that leaves no trace, such as `done` in the wrong
    cell, cannot be told.
    """
    x, y = env.agent_pos
    if things.tiles[y * env.grid.width + x] in (GOAL, LAVA):
        return True
    held = env.carrying
    match verb:
        case Verb.REMEMBER:
            return (x, y) in (tuple(env.success_pos), tuple(env.failure_pos))
        case Verb.UNLOCK:
            return bool(env.door.is_open)
        case Verb.TAKE:
            return held is not None and held is env.obj
        case Verb.FETCH:
            return held is not None
        case Verb.PUT_NEAR:
            return held is not None and (held.type, held.color) != (env.move_type, env.moveColor)
        case Verb.OPEN_SECOND:
            return bool(env.blue_door.is_open)
        case _:
            return False
