"""Reads what wins an environment, as the clauses of a snapshot."""

import enum
import functools
import os
import sys
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from .._native import Error
from ._things import GOAL, Things

_VERIFIER = "minigrid.envs.babyai.core.verifier"


class Verb(enum.IntEnum):
    """As in minigrid.hpp."""

    GO_TO = 0
    OPEN = 1
    PICK_UP = 2
    PUT_NEXT = 3
    ENTER_GOAL = 4
    REMEMBER = 5
    STAND_BY = 6
    UNLOCK = 7
    TAKE = 8
    FETCH = 9
    PUT_NEAR = 10
    OPEN_SECOND = 11


Clause = list[int]


def _clause(
    verb: Verb,
    members: Sequence[int] = (),
    anchors: Sequence[int] = (),
    cells: Sequence[Any] = (),
    flags: tuple[bool, bool, bool, bool] = (False, False, False, False),
) -> Clause:
    places = [int(coordinate) for cell in cells for coordinate in cell]
    return [verb, *flags, len(members), *members, len(anchors), *anchors, len(cells), *places]


ENTER_GOAL = _clause(Verb.ENTER_GOAL)


def _enter_goal(env: Any, things: Things) -> list[Clause]:
    if GOAL not in things.tiles:
        raise Error(f"{type(env).__name__} has no goal, so nothing wins it")
    return [ENTER_GOAL]


def _name_of(instruction: Any) -> str:
    cls = type(instruction)
    if cls.__module__ != _VERIFIER:
        raise Error(f"the instruction {cls.__name__} is not one of BabyAI's own, so its rules are unknown")
    return cls.__name__


def _instruction(
    env: Any, things: Things, instruction: Any, is_later: bool, is_met: bool, may_fail: bool
) -> Clause:
    name = _name_of(instruction)
    seen = getattr(instruction, "preCarrying", None)
    if seen is not None and seen is not env.carrying and not is_met:
        raise Error("the hand was changed from outside, so the mission's verifier is out of step")
    flags = is_later, may_fail and bool(getattr(instruction, "strict", False)), is_met, seen is not None
    if name == "PutNextInstr":
        members, anchors = (
            things.numbers(instruction.desc_move.obj_set),
            things.numbers(instruction.desc_fixed.obj_set),
        )
        # BabyAI's verifier would mistake a failed drop for a drop in the held object's last recorded cell.
        x, y = (
            (-1, -1) if things.held not in members or env.carrying.cur_pos is None else env.carrying.cur_pos
        )
        if x >= 0 and any(
            abs(x - things.cells[one][0]) + abs(y - things.cells[one][1]) == 1 for one in anchors
        ):
            raise Error("the object in hand was put there from outside, and still lies beside its target")
        return _clause(Verb.PUT_NEXT, members, anchors, flags=flags)
    members = things.numbers(instruction.desc.obj_set)
    if name != "GoToInstr":
        return _clause(Verb.OPEN if name == "OpenInstr" else Verb.PICK_UP, members, flags=flags)
    recorded = {(int(x), int(y)) for x, y in instruction.desc.obj_poss}
    present = {things.cells[member] for member in members} - {(-1, -1)}
    if not present <= recorded:
        raise Error("an object was moved from outside, so the mission's verifier is out of step")
    return _clause(Verb.GO_TO, members, cells=sorted(recorded - present), flags=flags)


def _babyai(env: Any, things: Things) -> list[Clause]:
    if os.environ.get("BABYAI_DONE_ACTIONS") or sys.modules[_VERIFIER].use_done_actions:
        raise Error("BABYAI_DONE_ACTIONS is set, and missions that wait for `done` are not modelled")
    whole = env.instrs
    name = _name_of(whole)
    parts = [(whole, False)]
    if name in ("BeforeInstr", "AfterInstr"):
        if whole.strict:
            raise Error("a strict sequence of instructions is not modelled")
        parts = [(whole.instr_a, whole.a_done == "success"), (whole.instr_b, whole.b_done == "success")]
    clauses = []
    for turn, (part, is_met) in enumerate(reversed(parts) if name == "AfterInstr" else parts):
        if _name_of(part) == "AndInstr":
            for child, status in ((part.instr_a, part.a_done), (part.instr_b, part.b_done)):
                clauses.append(_instruction(env, things, child, turn == 1, status == "success", False))
        else:
            clauses.append(_instruction(env, things, part, turn == 1, is_met, True))
    return clauses


def _take(env: Any, things: Things) -> list[Clause]:
    return [_clause(Verb.TAKE, things.numbers([env.obj]))]


def _stand_by(env: Any, _: Things) -> list[Clause]:
    return [_clause(Verb.STAND_BY, cells=[env.target_pos])]


Reader = Callable[[Any, Things], list[Clause]]

# Keyed by the name of the class that defines `step`.
_READERS: dict[str, Reader] = {
    "RoomGridLevel": _babyai,
    "BlockedUnlockPickupEnv": _take,
    "KeyCorridorEnv": _take,
    "ObstructedMazeEnv": _take,
    "UnlockPickupEnv": _take,
    "GoToDoorEnv": _stand_by,
    "GoToObjectEnv": _stand_by,
    "UnlockEnv": lambda env, things: [_clause(Verb.UNLOCK, things.numbers([env.door]))],
    "FetchEnv": lambda env, things: [_clause(Verb.FETCH, things.like(env.targetType, env.targetColor))],
    "MemoryEnv": lambda env, _: [_clause(Verb.REMEMBER, cells=[env.success_pos, env.failure_pos])],
    "PutNearEnv": lambda env, things: [
        _clause(Verb.PUT_NEAR, things.like(env.move_type, env.moveColor), cells=[env.target_pos])
    ],
    "RedBlueDoorEnv": lambda env, things: [
        _clause(Verb.OPEN_SECOND, things.numbers([env.blue_door]), things.numbers([env.red_door]))
    ],
}


_Class = TypeVar("_Class", bound=type)
# The mark is kept on the class itself, so that it goes with a class that is pickled by value.
_VOUCHED = "_keymaze_step_keeps_the_rules"


def vouch_for(cls: _Class) -> _Class:
    """Promises that the `step` of an environment's class keeps the rules of the class that it derives from.

    That `step` may count, log, or change observations and rewards. If it changes what an action does or when
    an episode ends, plans will be wrong. A subclass with a `step` of its own needs its own promise. This
    returns the class, and so serves as a decorator.
    """
    if not isinstance(cls, type) or not any(base.__name__ == "MiniGridEnv" for base in cls.__mro__):
        raise TypeError(f"expected a subclass of MiniGridEnv, not {cls!r}")
    setattr(cls, _VOUCHED, True)
    return cls


@functools.cache
def reader_for(cls: type) -> Reader:
    """Raises `Error` unless every `step` that an environment of the class runs is known."""
    if not any(base.__name__ == "MiniGridEnv" for base in cls.__mro__):
        raise TypeError(f"expected a MiniGrid environment or a snapshot, not {cls.__name__}")
    reader = None
    for base in cls.__mro__:
        is_minigrids = base.__module__.startswith("minigrid.")
        if is_minigrids and base.__name__ == "MiniGridEnv":
            return reader or _enter_goal
        changed = {"step", "front_pos", "dir_vec", "update_objs_poss"} & vars(base).keys()
        if _VOUCHED in vars(base) and not is_minigrids:
            changed -= {"step"}
        if changed:
            if base.__name__ == "DynamicObstaclesEnv":
                raise Error(f"{cls.__name__} is stochastic: its obstacles move at random")
            if reader or not is_minigrids or base.__name__ not in _READERS:
                advice = "; if it keeps them, pass the class to vouch_for" if changed == {"step"} else ""
                raise Error(f"{base.__name__} has its own {max(changed)}, so its rules are unknown{advice}")
            reader = _READERS[base.__name__]
    raise Error(f"{cls.__name__} is not built on MiniGrid's own MiniGridEnv")
