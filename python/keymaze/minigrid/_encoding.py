"""Reads the arrays of MiniGrid's `Grid.encode`, with no need of MiniGrid itself."""

import numpy as np
import numpy.typing as npt

from .._arrays import integer_array
from .._native import Error
from ._things import THINGS, TILES

# The types of cell, in the order in which MiniGrid numbers them.
_TYPES = ("unseen", "empty", "wall", "floor", "door", "key", "ball", "box", "goal", "lava", "agent")


class EncodedThings:
    """The tiles, doors and objects of an encoded grid, in the form that `Things` gives for an environment."""

    def __init__(self, grid: npt.ArrayLike, carrying: npt.ArrayLike | None) -> None:
        shape = np.shape(grid)
        if len(shape) != 3 or shape[2] != 3:
            raise Error(f"an encoded grid has the shape [width, height, 3], not {list(shape)}")
        self.width, self.height = shape[:2]
        self.tiles = bytearray()
        self.fields: list[int] = []
        self.count = 0
        for y, row in enumerate(integer_array(grid, 3).transpose(1, 0, 2).tolist()):
            for x, (code, colour, state) in enumerate(row):
                name = _name_of(code, f"the cell ({x}, {y})")
                self.tiles.append(TILES.get(name, 0))
                if name in THINGS:
                    self._add(name, colour, state, (x, y))
        self.held = -1
        if carrying is not None:
            code, colour, _ = np.asarray(carrying).tolist()
            if (name := _name_of(code, "the hand")) not in ("key", "ball", "box"):
                raise Error(f"the hand can hold a key, a ball or a box, not the type {name!r}")
            self.held = self.count
            self._add(name, colour, 0, (-1, -1))

    def _add(self, name: str, colour: int, state: int, cell: tuple[int, int]) -> None:
        # MiniGrid numbers colours and the states of a door as a snapshot does. It encodes no box's contents.
        self.fields += (THINGS[name], colour, state if name == "door" else 0, *cell, -1)
        self.count += 1


def _name_of(code: int, where: str) -> str:
    if code not in range(len(_TYPES)):
        raise Error(f"{where} has the type {code}, which is none of MiniGrid's")
    if _TYPES[code] in ("unseen", "agent"):
        raise Error(
            f"{where} has the type {_TYPES[code]!r}, which hides what is there; "
            "pass env.grid.encode() and not an observation"
        )
    return _TYPES[code]
