"""A pickled object is the version of its form, then its fields."""

from typing import Any

from ._native import Error

VERSION = 1


def versioned(*fields: Any) -> tuple[Any, ...]:
    return (VERSION, *fields)


def fields_of(state: tuple[Any, ...]) -> tuple[Any, ...]:
    if state[0] != VERSION:
        raise Error(f"the pickle has format version {state[0]}; it needs a later release of keymaze")
    return state[1:]
