"""The pickled state of an object is a tuple: the version of its format, then its fields."""

from typing import Any

from ._native import Error

LATEST_VERSION = 5


def versioned(*fields: Any, version: int = 1) -> tuple[Any, ...]:
    return (version, *fields)


def fields_of(state: tuple[Any, ...]) -> tuple[Any, ...]:
    if state[0] not in range(1, LATEST_VERSION + 1):
        raise Error(f"the pickle has format version {state[0]}; it needs a later release of keymaze")
    return state[1:]
