"""Judges' problems."""

from . import _native
from ._types import Format, Path, encoded


def formats() -> list[Format]:
    """The names of the built-in dialects and problems, for any `format`."""
    return _native.formats()


def answers(text: str | bytes, *, format: Format | None = None, legend: Path | None = None) -> list[str]:
    """The answer to each maze of an input, worded as its judge expects and held to any deadline."""
    return _native.answers(text, format, encoded(legend))
