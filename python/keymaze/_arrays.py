"""Checks arrays, and finds the reader for what their values mean."""

import functools
import operator
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import numpy.typing as npt

from . import _native
from ._types import Path, Roles, encoded

Array = npt.NDArray[Any]
_Entries = tuple[tuple[Any, Any], ...]
_SETTINGS = (
    "holds",
    "order",
    "goal",
    "empty_goal",
    "ground",
    "variables",
    "each_move",
    "wait",
    "moves",
    "corners",
    "named",
    "strength",
    "count",
)


def integer_array(cells: npt.ArrayLike, axes: int) -> Array:
    """Checks an array's shape and type. The array is copied only if it has a foreign byte order."""
    array = np.asarray(cells)
    if array.ndim != axes:
        wanted = "[mazes, rows, columns]" if axes == 3 else "[rows, columns]"
        raise ValueError(f"expected an array of the shape {wanted}, not {list(array.shape)}")
    dtype = array.dtype
    if dtype.kind in "ui":
        return array if dtype.isnative else array.astype(dtype.newbyteorder("="))
    if dtype == "S1":
        return array.view(np.uint8)
    raise TypeError(f"expected an array of integers, not of {dtype}")


def batch_of(
    cells: npt.ArrayLike,
    format: str | None,
    is_explained: bool,
    start: npt.ArrayLike | None,
    exit: npt.ArrayLike | None,
) -> tuple[Array, str | None]:
    """An array of mazes, and its format. An array of bools, which are walls, becomes one of symbols."""
    walls = np.asarray(cells)
    if walls.dtype != np.bool_:
        if start is not None or exit is not None:
            raise _native.Error("'start' and 'exit' are for an array of bools")
        return integer_array(walls, 3), format
    if format is not None or is_explained:
        raise _native.Error("an array of bools has only walls, so it takes no format, mapping or legend")
    symbols = integer_array(walls.astype(np.uint8), 3)
    symbols *= ord("W") - ord(".")
    symbols += ord(".")
    for name, cell in (("start", start), ("exit", exit)):
        if cell is None:
            continue
        places = np.asarray(cell)
        if places.dtype.kind not in "ui" or places.shape not in ((2,), (len(symbols), 2)):
            raise _native.Error(f"'{name}' must be a cell (x, y), or one for each maze")
        if ((places < 0) | (places >= symbols.shape[:0:-1])).any():
            raise _native.Error(f"the {name} is outside the maze")
        symbols[np.arange(len(symbols)), places[..., 1], places[..., 0]] = ord(name[0].upper())
    return symbols, "door"


def reader_for(
    array: Array,
    format: str | None,
    mapping: Roles | None,
    legend: Path | None,
    goal: str | None,
    spend_keys: bool,
    count: str | None,
) -> _native.ArrayReader:
    if legend is not None:
        if mapping is not None:
            raise _native.Error("give a legend or a mapping, not both")
        # This reader is not cached, because the file may change between calls.
        return _native.ArrayReader(format, encoded(legend), None, goal, spend_keys, count, {})
    if mapping is None:
        # If there is no start symbol anywhere, the mazes are bad in every dialect, so any will do.
        return _reader(format or _native.detect_format(array) or "escape", None, goal, spend_keys, count)
    if format is not None:
        raise _native.Error("give a format or a mapping, not both")
    try:
        return _reader(None, tuple(mapping.items()), goal, spend_keys, count)
    except TypeError:  # A dict or a list cannot be a key of the cache.
        return _reader(
            None, tuple((key, _hashable(one)) for key, one in mapping.items()), goal, spend_keys, count
        )


def _hashable(value: Any) -> Any:
    if isinstance(value, Mapping):
        return frozenset((name, type(one), _hashable(one)) for name, one in value.items())
    return tuple(value) if isinstance(value, list) else value


@functools.lru_cache(maxsize=64)
def _reader(
    format: str | None, entries: _Entries | None, goal: str | None, spend_keys: bool, count: str | None
) -> _native.ArrayReader:
    settings = {name: value for name, value in entries or () if isinstance(name, str)}
    if unknown := set(settings) - set(_SETTINGS):
        raise _native.Error(f"{min(unknown)!r} is neither a value nor a setting: {', '.join(_SETTINGS)}")
    rules = {operator.index(value): _rule(rule) for value, rule in entries or () if value not in settings}
    rules = {value: _with_beneath(rule, rules) for value, rule in rules.items()}
    return _native.ArrayReader(
        format,
        None,
        None if entries is None else rules,
        goal or settings.get("goal"),
        spend_keys,
        count or settings.get("count"),
        _settings(settings, rules.values()),
    )


def _with_beneath(rule: dict[str, str], rules: dict[int, dict[str, str]]) -> dict[str, str]:
    """Replaces the field "on" by the fields of the value that it names."""
    if "on" not in rule:
        return rule
    beneath = {str(value): fields for value, fields in rules.items()}.get(rule["on"])
    if beneath is None:
        raise _native.Error(f"'on' is {rule['on']}, which is no value of the mapping")
    if beneath["is"] in ("portal", "landing"):
        beneath = {"link": rule["on"], **beneath}
    own = {name: value for name, value in rule.items() if name != "on"}
    return own | {f"on.{name}": value for name, value in beneath.items()}


def _settings(given: dict[str, Any], rules: Iterable[dict[str, str]]) -> dict[str, Any]:
    """Every setting, in the types that the native module takes."""
    if isinstance(order := given.get("order", ()), str):
        raise _native.Error("'order' must be a list of kinds")
    named = {rule["name"]: rule for rule in rules if "name" in rule and rule["is"] in ("wall", "floor")}
    return {
        "holds": {str(kind): operator.index(count) for kind, _, count in given.get("holds", ())},
        "order": [*map(str, order)],
        "empty_goal": bool(given.get("empty_goal")),
        "ground": _fields(given.get("ground", ())),
        "variables": _variables(given.get("variables", frozenset())),
        "each_move": str(given.get("each_move", "")),
        "wait": bool(given.get("wait")),
        "moves": operator.index(given.get("moves", 4)),
        "corners": operator.index(given.get("corners", 2)),
        "strength": operator.index(given.get("strength", 1)),
        "named": named | {str(name): _rule(rule) for name, _, rule in given.get("named", ())},
    }


def _variables(given: Any) -> dict[str, dict[str, int]]:
    fault = _native.Error("""'variables' must be such as {"coat": {"max": 2, "start": 0}}""")
    if not isinstance(given, frozenset) or not all(isinstance(fields, frozenset) for _, _, fields in given):
        raise fault
    variables = {
        str(name): {"start": 0} | {field: operator.index(value) for field, _, value in fields}
        for name, _, fields in given
    }
    if any(fields.keys() != {"max", "start"} for fields in variables.values()):
        raise fault
    return variables


def _fields(fields: Iterable[tuple[str, type, Any]]) -> dict[str, str]:
    return {name: _text(value) for name, _, value in fields if value is not None}


def _text(value: Any) -> str:
    """The value of a field, as the text that a legend would have. Only `sends` may be a table."""
    if isinstance(value, frozenset):
        return ", ".join(sorted(f"{entry} = {way}" for entry, _, way in value))
    return str(value).lower() if isinstance(value, bool | np.bool_) else str(value)


def _rule(rule: Any) -> dict[str, str]:
    if isinstance(rule, frozenset):
        fields = _fields(rule)
    elif isinstance(rule, str):
        fields = {"is": rule}
    elif isinstance(rule, tuple) and len(rule) == 2 and rule[0] not in ("wall", "floor", "start"):
        fields = {"is": rule[0]} if rule[1] is None else {"is": rule[0], "kind": str(rule[1])}
    else:
        raise _native.Error(
            f"{rule!r} is neither a role, a pair of a role and its kind, nor a dict of fields"
        )
    if "is" not in fields or fields.get("spent", "true") not in ("true", "false"):
        raise _native.Error(f"{fields} needs a role under 'is', and True or False under any 'spent'")
    return {"kind": "key", **fields} if fields["is"] in ("key", "door") else fields
