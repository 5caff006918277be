"""What every report can do."""

from __future__ import annotations

import json
import os
import reprlib
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

from minolab import _native, _notebook, _tables
from minolab._errors import InputError, warn

if TYPE_CHECKING:
    import pandas as pd


class Report:
    """A job's answer. Its attributes are the keys that the command prints under `--json`.

    It draws itself in a notebook, and can be pickled. Values inside it are plain lists and dicts.
    """

    job: ClassVar[str]
    """The job's name, which is as a rule its command."""

    _table: ClassVar[str | None] = None
    _counts: ClassVar[tuple[str, ...]] = ()
    _files = tuple[str, ...]()

    def __init__(self, request: str, report: str) -> None:
        self._request, self._json = request, report
        keys = (key for key in type(self).__annotations__ if not key.startswith("_"))
        vars(self).update(dict.fromkeys(keys) | json.loads(report))
        for key in self._counts:
            # JSON has a count past 2^53 as a text, which may be longer than `int` reads.
            setattr(self, key, int(Decimal(getattr(self, key))))

    def _made_from(self, files: tuple[str, ...]) -> Self:
        self._files = files
        return self

    def to_dict(self) -> dict[str, Any]:
        """The attributes by name."""
        return {key: value for key, value in vars(self).items() if not key.startswith("_")}

    def to_json(self) -> str:
        """What the command prints under `--json`."""
        return self._json

    def to_frame(self, key: str | None = None) -> pd.DataFrame:
        """A pandas data frame with a row for each item of a list.

        Args:
            key: The list, such as `failures`, or one inside it, such as `dealers.survival`. By
                default the report's main list, or else one row of its figures.
        """
        import pandas as pd

        key = key or self._table
        rows = _tables.rows(self.to_dict(), key)
        columns = _tables.columns(self.job, self.to_dict(), key) if key and not rows else None
        return pd.DataFrame(rows, columns=columns)

    def render(self, path: str | os.PathLike[str], *, animate: bool = False) -> None:
        """Writes a picture (`.svg`, `.png`) or an animation (`.gif`, or `.svg` with `animate`).

        It never replaces a file that the job read. The picture of a search that was cut short
        replaces no file, and warns instead.
        """
        picture, complete = self._picture(Path(path).suffix[1:], animate)
        if picture is None:
            raise InputError("this report has no picture")
        for warning in _native.write_file(path, picture, list(self._files), complete):
            warn(warning)

    def _picture(self, ending: str, animate: bool = False) -> tuple[bytes | None, bool]:
        return _native.render(self.job, self._request, self._json, ending, animate)

    def _repr_html_(self) -> str:
        try:
            svg, _ = self._picture("svg")
        except InputError:  # There is nothing to draw, as when a search found no puzzle.
            svg = None
        return _notebook.page(self.job, self.to_dict(), self._table, svg)

    def __repr__(self) -> str:
        def brief(value: object) -> str:
            if isinstance(value, list) and value:
                return f"<{len(value)} item{'s' * (len(value) > 1)}>"
            if isinstance(value, dict):
                return "{...}"
            return str(Decimal(value)) if type(value) is int else reprlib.repr(value)

        shown = (f"{k}={brief(v)}" for k, v in self.to_dict().items() if v is not None)
        return f"{type(self).__name__}({', '.join(shown)})"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.to_dict() == other.to_dict()

    def __reduce__(self) -> tuple[type[Self], tuple[str, str], dict[str, object]]:
        return type(self), (self._request, self._json), {"_files": self._files}
