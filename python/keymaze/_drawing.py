"""Pictures of a maze."""

import base64
import os
from dataclasses import dataclass, field

from . import _native
from ._maze import MazeLike, as_maze
from ._types import Count, Format, Goal, Medium, Method, Path, Roles, View


@dataclass(frozen=True)
class Picture:
    """The bytes of a picture. It shows in a notebook, and `str` gives the text of a "text" or an "svg"."""

    medium: Medium
    data: bytes = field(repr=False)

    def __str__(self) -> str:
        return self.data.decode() if self.medium in ("text", "svg") else repr(self)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        if self.medium in ("text", "svg"):
            return {"text/plain" if self.medium == "text" else "image/svg+xml": str(self)}
        return {
            "text/html": f"<img src='data:image/{self.medium};base64,{base64.b64encode(self.data).decode()}'>"
        }


def draw(
    maze: MazeLike,
    file: Path | None = None,
    *,
    show: View = "route",
    medium: Medium | None = None,
    scale: int | None = None,
    method: Method = "auto",
    format: Format | None = None,
    mapping: Roles | None = None,
    legend: Path | None = None,
    goal: Goal | None = None,
    spend_keys: bool = False,
    count: Count | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Picture:
    """Draw a maze and, if a `file` is given, write the picture there, whole or not at all.

    The `medium` is by default the one that the file's extension names, or else "svg". `scale` is the pixels
    a cell. The other options are those of `solve`.
    """
    medium = medium or ("svg" if file is None else _native.medium_of(os.fsencode(file)))
    maze = as_maze(maze, format, mapping, legend, goal, spend_keys, count)
    data = _native.draw(maze._native, medium, show, method, scale, (time_limit, memory_limit))
    if file is not None:
        _native.write_file(os.fsencode(file), data)
    return Picture(medium, data)
