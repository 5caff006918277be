"""The function of `minolab.pc` that is no job."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Literal

from minolab import _native
from minolab._given import plain
from minolab._types import Array, Text

__all__ = ["boards"]


def boards(source: Text | Sequence[str] | Array, *, page: int | Literal["all"] = 1) -> list[str]:
    """Splits a text or a file with a fumen on each line into boards for the other functions.

    Args:
        source: The fumens, or their file.
        page: The page of each fumen, from 1, or `all`.

    >>> len(boards("v115@vhBRQJUGJ", page="all"))
    2
    """
    return list(json.loads(_native.read_boards({"source": plain(source), "page": plain(page)})[0]))
