"""Checks arrays, and finds the reader for what their values mean."""

import functools
import operator
from typing import Any

import numpy as np
import numpy.typing as npt

from . import _native
from ._types import Roles

Array = npt.NDArray[Any]
_Entries = tuple[tuple[int, str | tuple[str, str | None]], ...]


def integer_array(cells: npt.ArrayLike, axes: int) -> Array:
    """The same memory, unless its bytes are in another machine's order."""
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
    array: Array, format: str | None, mapping: Roles | None, goal: str | None, spend_keys: bool
) -> _native.ArrayReader:
    if mapping is None:
        # With no start symbol anywhere, any dialect finds the mazes bad.
        return _reader(format or _native.detect_format(array) or "escape", None, goal, spend_keys)
    if format is not None:
        raise _native.Error("give a format or a mapping, not both")
    return _reader(None, tuple(mapping.items()), goal, spend_keys)


@functools.lru_cache(maxsize=64)
def _reader(
    format: str | None, entries: _Entries | None, goal: str | None, spend_keys: bool
) -> _native.ArrayReader:
    if entries is None:
        return _native.ArrayReader(format, None, goal, spend_keys)
    meanings = {operator.index(value): _role_and_kind(meaning) for value, meaning in entries}
    return _native.ArrayReader(None, meanings, goal, spend_keys)


def _role_and_kind(meaning: str | tuple[str, str | None]) -> tuple[str, str | None]:
    if isinstance(meaning, str):
        return meaning, "key" if meaning in ("key", "door") else None
    if not (isinstance(meaning, tuple) and len(meaning) == 2 and meaning[0] in ("key", "door", "exit")):
        raise _native.Error(f"{meaning!r} is neither a role nor a pair of 'key', 'door' or 'exit' and a kind")
    role, kind = meaning
    return _role_and_kind(role) if kind is None else (role, str(kind))
