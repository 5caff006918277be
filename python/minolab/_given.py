"""Arguments in the few types that the readers in Rust take."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Iterable, Mapping
from typing import Any

from minolab._errors import InputError
from minolab._report import Report

_DEEPEST = 32


def plain(value: object, depth: int = 0) -> Any:
    """Arrays, tables and other collections as lists and dicts, with None for a missing cell."""
    if depth > _DEEPEST:
        raise InputError(f"an argument is nested past {_DEEPEST} levels, or holds itself")
    if hasattr(value, "isna") and hasattr(value, "to_numpy"):
        cells = value.to_numpy(dtype=object, na_value=None)
        # A table with one column of texts, such as rows or fumens, is the list of those.
        is_column = cells.shape[1:] == (1,) and all(isinstance(text, str) for text in cells.flat)
        value = cells.ravel() if is_column else cells
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, float):
        # People write a million as `1e6`.
        return None if depth and math.isnan(value) else int(value) if value.is_integer() else value
    if value is None or isinstance(value, int | str | os.PathLike | Report):
        return value
    if isinstance(value, Mapping):
        return {str(key): plain(each, depth + 1) for key, each in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return [plain(each, depth + 1) for each in value]
    raise TypeError(f"cannot use a {type(value).__name__} here: {value!r}")


def all_plain(values: Mapping[str, object]) -> dict[str, object]:
    return {key: plain(value) for key, value in values.items()}


def to_json(values: Mapping[str, object]) -> str:
    try:
        return json.dumps(all_plain(values), allow_nan=False)
    except ValueError as error:
        raise InputError(f"an argument is nan or infinite: {error}") from None


def given(**values: object) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}
