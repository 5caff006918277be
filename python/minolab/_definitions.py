"""What the Rust crate says of its jobs: their options, and the JSON Schemas of their reports."""

from __future__ import annotations

import functools
import json
from typing import Any

from minolab import _native

Schema = dict[str, Any]
Definition = dict[str, Any]


@functools.cache
def functions() -> dict[str, Definition]:
    """The definition of each function, by a name such as `pc.percent`."""
    commands = json.loads(_native.definitions())["commands"]
    return {each["python"].partition("(")[0]: each for each in commands if each["python"]}


@functools.cache
def schemas() -> dict[str, dict[str, Schema]]:
    """The schemas of the `request` and the `report` of each job."""
    return dict(json.loads(_native.schemas()))


def target(schema: Schema, root: Schema) -> Schema:
    """The definition that a key refers to, past any choice of null."""
    if "$ref" in schema:
        return dict(root["$defs"][schema["$ref"].rpartition("/")[2]])
    options = [option for option in schema.get("anyOf", ()) if option != {"type": "null"}]
    return target(options[0], root) if len(options) == 1 else schema
