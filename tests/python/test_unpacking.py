"""A result that gains a field must unpack as it did; docs/compatibility.md says how."""

import dataclasses

import keymaze
from keymaze import minigrid

# These lists never change. A new class of result gets a new entry.
TUPLES = {
    "Cell": ("x", "y"),
    "LevelCell": ("x", "y", "level"),
    "Finding": ("type", "severity", "message", "cells"),
    "Softlock": ("route", "door"),
}
DATACLASSES = {
    "Report": ("finishable", "steps", "softlock", "findings"),
    "Replay": ("steps", "finished", "fault", "cost", "moves", "flips", "keys", "jumps"),
    "Step": ("from_cell", "to_cell", "walker", "event", "motion", "cost"),
    "Jump": ("walker", "number", "to_cell"),
    "Edit": ("edit", "cell", "to", "kind"),
    "Repair": ("edits", "steps", "advice", "rows", "maze"),
    "Repairs": ("status", "least", "repairs", "lower_bound"),
    "Picture": ("medium", "data"),
    "Demonstrations": ("observations", "actions", "rewards", "starts", "seeds", "skipped"),
}
CLASSES = {
    name: value
    for module in (keymaze, minigrid)
    for name, value in vars(module).items()
    if name in module.__all__ and isinstance(value, type)
}


def test_each_tuple_has_the_items_that_it_was_released_with():
    assert {name: cls._fields for name, cls in CLASSES.items() if issubclass(cls, tuple)} == TUPLES


def test_each_dataclass_matches_its_released_fields_first():
    found = {name: cls.__match_args__ for name, cls in CLASSES.items() if dataclasses.is_dataclass(cls)}
    assert {name: fields[: len(DATACLASSES[name])] for name, fields in found.items()} == DATACLASSES
