"""Reads an environment's grid and hand."""

import functools
import re
from typing import Any

from .._native import Error

GOAL, LAVA = 3, 4
TILES = {"wall": 1, "floor": 2, "goal": GOAL, "lava": LAVA}
THINGS = {"door": 0, "key": 1, "ball": 2, "box": 3}
_COLOURS = {name: number for number, name in enumerate(("red", "green", "blue", "purple", "yellow", "grey"))}
_MODULE = "minigrid.core.world_object"

# Marks a cell that is not a standard tile, and so must be examined individually.
_OTHER = 255
_OTHERS = re.compile(bytes([_OTHER]))


class _TileCodes(dict[type, int]):
    def __missing__(self, cls: type) -> int:
        code = self[cls] = TILES.get(cls.__name__.lower(), _OTHER) if cls.__module__ == _MODULE else _OTHER
        return code


_tile_codes = _TileCodes({type(None): 0})


@functools.cache
def _standard_type(cls: type) -> str:
    """The standard MiniGrid type that a class behaves as. Raises `Error` if the class changes its rules."""
    for base in cls.__mro__:
        if base.__module__ == _MODULE:
            return base.__name__.lower()
        if changed := {"can_overlap", "can_pickup", "toggle", "__eq__", "__bool__"} & vars(base).keys():
            raise Error(f"the object {base.__name__} has its own {min(changed)}, so its rules are unknown")
    raise Error(f"the grid holds a {cls.__name__}, which is no object of MiniGrid's")


def _type_of(thing: Any) -> str:
    cls: type = type(thing)
    name = _standard_type(cls)
    if name != thing.type and (name, thing.type) != ("worldobj", "wall"):
        raise Error(
            f"the object {type(thing).__name__} calls itself {thing.type!r}, so its rules are unknown"
        )
    return str(thing.type)


class Things:
    """The tiles, and the doors and objects in the order of a snapshot."""

    def __init__(self, env: Any) -> None:
        self.all: list[Any] = []
        self.cells: list[tuple[int, int]] = []
        self.fields: list[int] = []
        self._numbers: dict[int, int] = {}
        self._colours = _COLOURS
        cells, width = env.grid.grid, env.grid.width
        self.tiles = bytearray(map(_tile_codes.__getitem__, map(type, cells)))
        for index in [match.start() for match in _OTHERS.finditer(self.tiles)]:
            name = _type_of(cells[index])
            self.tiles[index] = TILES.get(name, 0)
            if name in THINGS:
                self._add(cells[index], name, (index % width, index // width))
        self.held = -1 if env.carrying is None else self._add_object(env.carrying)

    @property
    def count(self) -> int:
        return len(self.all)

    def numbers(self, things: Any) -> list[int]:
        """The numbers of some things. A thing that has left the level is omitted."""
        return [self._numbers[id(thing)] for thing in things if id(thing) in self._numbers]

    def like(self, type: str, colour: str) -> list[int]:
        return self.numbers(thing for thing in self.all if thing.type == type and thing.color == colour)

    def _add_object(self, thing: Any) -> int:
        name = _type_of(thing)
        if name not in ("key", "ball", "box"):
            raise Error(f"a box or the hand holds a {name}, which is not modelled")
        return self._add(thing, name, (-1, -1))

    def _add(self, thing: Any, name: str, cell: tuple[int, int]) -> int:
        number = len(self.all)
        if self._numbers.setdefault(id(thing), number) != number:
            raise Error(f"one and the same {name} is in two places; give each place an object of its own")
        state = 0
        if name == "door":
            if thing.is_open and thing.is_locked:
                raise Error(f"the door at {cell} is both open and locked")
            state = 0 if thing.is_open else 2 if thing.is_locked else 1
        if thing.color not in self._colours:
            self._colours = {**self._colours, thing.color: len(self._colours)}
        self.all.append(thing)
        self.cells.append(cell)
        contents = thing.contains if name == "box" else None
        self.fields += (
            THINGS[name],
            self._colours[thing.color],
            state,
            *cell,
            -1 if contents is None else number + 1,
        )
        if contents is not None:
            self._add_object(contents)
        return number
