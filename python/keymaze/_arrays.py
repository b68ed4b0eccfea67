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
_SETTINGS = ("holds", "order", "goal", "empty_goal", "ground")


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


def reader_for(
    array: Array,
    format: str | None,
    mapping: Roles | None,
    legend: Path | None,
    goal: str | None,
    spend_keys: bool,
) -> _native.ArrayReader:
    if legend is not None:
        if mapping is not None:
            raise _native.Error("give a legend or a mapping, not both")
        # This reader is not cached, because the file may change between calls.
        return _native.ArrayReader(format, encoded(legend), None, goal, spend_keys, ({}, [], False, {}))
    if mapping is None:
        # If there is no start symbol anywhere, the mazes are bad in every dialect, so any will do.
        return _reader(format or _native.detect_format(array) or "escape", None, goal, spend_keys)
    if format is not None:
        raise _native.Error("give a format or a mapping, not both")
    try:
        return _reader(None, tuple(mapping.items()), goal, spend_keys)
    except TypeError:  # A dict or a list cannot be a key of the cache.
        return _reader(None, tuple((key, _hashable(one)) for key, one in mapping.items()), goal, spend_keys)


def _hashable(value: Any) -> Any:
    if isinstance(value, Mapping):
        return frozenset((name, type(one), one) for name, one in value.items())
    return tuple(value) if isinstance(value, list) else value


@functools.lru_cache(maxsize=64)
def _reader(
    format: str | None, entries: _Entries | None, goal: str | None, spend_keys: bool
) -> _native.ArrayReader:
    settings = {name: value for name, value in entries or () if isinstance(name, str)}
    if unknown := set(settings) - set(_SETTINGS):
        raise _native.Error(f"{min(unknown)!r} is neither a value nor a setting: {', '.join(_SETTINGS)}")
    if isinstance(order := settings.get("order", ()), str):
        raise _native.Error("'order' must be a list of kinds")
    rules = {operator.index(value): _rule(rule) for value, rule in entries or () if value not in settings}
    holds = {str(kind): operator.index(count) for kind, _, count in settings.get("holds", ())}
    return _native.ArrayReader(
        format,
        None,
        None if entries is None else rules,
        goal or settings.get("goal"),
        spend_keys,
        (holds, [*map(str, order)], bool(settings.get("empty_goal")), _fields(settings.get("ground", ()))),
    )


def _fields(fields: Iterable[tuple[str, type, Any]]) -> dict[str, str]:
    """Converts the values of fields to the text that a legend would have."""
    return {
        name: str(value).lower() if isinstance(value, bool | np.bool_) else str(value)
        for name, _, value in fields
        if value is not None
    }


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
