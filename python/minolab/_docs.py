"""Describes a job's arguments in the words of its request's schema."""

from __future__ import annotations

import functools
import inspect
import json
import re
import textwrap
from collections.abc import Callable
from typing import Any

from minolab import _native
from minolab._report import Report

Schema = dict[str, Any]

_LIMITS = (
    "`time_limit` in seconds, `memory_limit` in bytes or as `512M`, `node_limit` and `threads`. "
    "A search that reaches one reports its best so far, and says so in `stopped`."
)


@functools.cache
def schemas() -> dict[str, dict[str, Schema]]:
    """The schemas of the `request` and the `report` of each job."""
    return dict(json.loads(_native.schemas()))


def prose(schema: Schema) -> str:
    """A schema's description on one line, without Rust's links."""
    return re.sub(
        r"\[(`[^`]*`)\](\([^ ]*\))?", r"\1", " ".join(schema.get("description", "").split())
    )


def target(schema: Schema, root: Schema) -> Schema:
    """The definition that a key refers to, past any choice of null."""
    if "$ref" in schema:
        return dict(root["$defs"][schema["$ref"].rpartition("/")[2]])
    options = [option for option in schema.get("anyOf", ()) if option != {"type": "null"}]
    return target(options[0], root) if len(options) == 1 else schema


def keys_of(root: Schema) -> dict[str, Schema]:
    """A request's keys at every depth. Of two with one name, the outer one is kept."""
    keys: dict[str, Schema] = {}
    objects = [root]
    for each in objects:
        for key, schema in each.get("properties", {}).items():
            keys.setdefault(key, schema)
            objects.append(target(schema, root))
    return keys


def _describe(schema: Schema, root: Schema) -> str:
    kind = target(schema, root)
    choices = [
        f"`{name}`"
        for option in kind.get("oneOf", [kind])
        for name in option.get("enum", [option["const"]] if "const" in option else [])
    ]
    return prose(schema) + (f" One of {', '.join(choices)}." if choices else "")


def document(build: Callable[..., object], kind: type[Report], notes: dict[str, str]) -> str:
    """The function's own docstring, with its arguments and its report before the example."""
    request = schemas()[kind.job]["request"]
    words = {key: _describe(schema, request) for key, schema in keys_of(request).items()}
    words |= notes | {"limits": _LIMITS}
    arguments = (
        textwrap.fill(
            f"{name}: {words[name]}", 96, initial_indent=" " * 4, subsequent_indent=" " * 8
        )
        for name in inspect.signature(build).parameters
    )
    summary, _, example = (inspect.getdoc(build) or "").partition("\n\n>>>")
    sections = [summary, "\n".join(["Args:", *arguments])]
    sections.append(
        f"Returns:\n    {kind.__name__}: {(inspect.getdoc(kind) or '').splitlines()[0]}"
    )
    sections.append("Example:\n" + textwrap.indent(f">>>{example}", " " * 4))
    return "\n\n".join(sections)
