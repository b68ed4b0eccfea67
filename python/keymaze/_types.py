"""The words that arguments take, which are those of the command."""

import os
from collections.abc import Mapping
from typing import Any, Literal

#: One of `keymaze.formats()`.
Format = str
Goal = Literal[
    "exit", "keys", "keys-then-exit", "all-keys", "all-keys-then-exit", "crates", "crates-then-exit"
]
Count = Literal["moves", "pushes"]
Method = Literal["auto", "legs", "marking", "two-wave"]
Status = Literal["solved", "unsolvable", "limit"]
Severity = Literal["info", "warning", "error"]
View = Literal["route", "distance", "reach", "softlock", "maze", "repair"]
EditSort = Literal["move", "add", "remove", "open", "wall"]
Measure = Literal[
    "steps", "open_steps", "rounds", "reachable", "regions", "longest", "walls_to_open", "softlock"
]
Medium = Literal["text", "svg", "png", "gif"]

#: From each value of an array to a role, a role and a kind, or the fields of a rule; and from the name of a
#: setting to its value.
Roles = Mapping[Any, Any]
Path = str | os.PathLike[str]


def encoded(file: Path | None) -> bytes | None:
    """An optional path in the form that the native module takes."""
    return None if file is None else os.fsencode(file)
