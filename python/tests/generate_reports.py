"""The source of `minolab/reports.py`, from the schemas of the installed module."""

import json
import keyword
import re
import textwrap
from collections import defaultdict

from minolab._definitions import Schema, functions
from minolab._definitions import schemas as all_schemas

HEADER = '''\
"""Every job's report, and the types of the values in reports and arguments."""

# Made by python/tests/generate.py from the definitions of the jobs. Do not edit.

from __future__ import annotations

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from minolab._report import Report
'''
SCALARS = {"boolean": "bool", "integer": "int", "null": "None", "number": "float", "string": "str"}
COUNTS = {"Count", "Total"}


def tables() -> dict[str, str | None]:
    """The main list of each job whose report Python shows."""
    return {each["job"]: each["table"] for each in functions().values() if not each["returns"]}


def schemas() -> dict[str, dict[str, Schema]]:
    return {job: sides for job, sides in all_schemas().items() if job in tables()}


def prose(schema: Schema) -> str:
    """A schema's description on one line, without Rust's links."""
    text = " ".join(schema.get("description", "").split())
    return re.sub(r"\[(`[^`]*`)\](\([^ ]*\))?", r"\1", text)


def camel(words: str) -> str:
    return "".join(word.title() for word in words.split())


def docstring(schema: Schema) -> list[str]:
    text = prose(schema).replace("\\", "\\\\").replace('"', "'")
    return textwrap.wrap(f'"""{text}"""', 92) if text else []


def indented(lines: list[str]) -> str:
    return textwrap.indent("\n".join(lines), "    ")


class Module:
    """The definitions of all schemas. Two that share only a name are told apart by their game."""

    def __init__(self) -> None:
        self.games: dict[str, dict[str, str]] = defaultdict(dict)
        self.definitions: dict[str, str] = {}
        for job, sides in schemas().items():
            for name, schema in self.wanted(sides).items():
                self.games[name].setdefault(json.dumps(schema), camel(job.split()[0]))

    @staticmethod
    def wanted(sides: dict[str, Schema]) -> Schema:
        """All that a report holds, and the choices among words that a request offers."""
        asked = sides["request"].get("$defs", {}).items()
        words = {name: each for name, each in asked if "oneOf" in each or "enum" in each}
        return words | dict(sides["report"].get("$defs", {}))

    def refer(self, name: str, root: Schema) -> str:
        if name in COUNTS:
            return "int"
        schema, games = root["$defs"][name], self.games[name]
        name = (games[json.dumps(schema)] if len(games) > 1 else "") + name
        if name not in self.definitions:
            self.definitions[name] = self.define(name, schema, root)
        return name

    def define(self, name: str, schema: Schema, root: Schema) -> str:
        if "properties" not in schema:
            return "\n".join([f"{name}: TypeAlias = {self.type(schema, root)}", *docstring(schema)])
        keys = schema["properties"]
        assert not any(map(keyword.iskeyword, keys)), f"a key of {name} is a word of Python"
        lines = docstring(schema)
        for key, value in self.in_order(schema):
            kind = self.type(value, root)
            is_required = key in schema.get("required", ())
            lines += [
                f"{key}: {kind if is_required else f'NotRequired[{kind}]'}",
                *docstring(value),
            ]
        return f"class {name}(TypedDict):\n{indented(lines)}"

    @staticmethod
    def in_order(schema: Schema) -> list[tuple[str, Schema]]:
        # Only the list of required keys keeps the order of the Rust fields.
        keys = dict.fromkeys([*schema.get("required", ()), *schema["properties"]])
        return [(key, schema["properties"][key]) for key in keys]

    def type(self, schema: Schema | bool, root: Schema) -> str:
        if isinstance(schema, bool) or not schema.keys() - {"description"}:
            return "Any"
        if "$ref" in schema:
            return self.refer(schema["$ref"].rpartition("/")[2], root)
        if "const" in schema or "enum" in schema:
            return f"Literal[{json.dumps(schema.get('enum') or [schema['const']])[1:-1]}]"
        if options := schema.get("oneOf") or schema.get("anyOf"):
            union = " | ".join(dict.fromkeys(self.type(option, root) for option in options))
            return re.sub(r'(?<=")\] \| Literal\[', ", ", union)
        if isinstance(schema["type"], list):
            return " | ".join(self.type(schema | {"type": each}, root) for each in schema["type"])
        if schema["type"] == "array":
            items = schema.get("prefixItems") or [schema["items"]]
            kinds = {self.type(item, root) for item in items}
            return f"list[{kinds.pop() if len(kinds) == 1 else 'Any'}]"
        if schema["type"] == "object":
            return f"dict[str, {self.type(schema.get('additionalProperties', True), root)}]"
        return SCALARS[schema["type"]]

    def report(self, job: str, root: Schema) -> str:
        lines = [*docstring(root), f'job = "{job}"']
        if table := tables()[job]:
            lines.append(f'_table = "{table}"')
        keys = self.in_order(root)
        if counts := [k for k, v in keys if v.get("$ref", "").rpartition("/")[2] in COUNTS]:
            lines.append(f"_counts = {tuple(counts)}")
        lines.append("")
        for key, value in keys:
            kind = self.type(value, root)
            is_settled = key in root.get("required", ()) or kind.endswith("None")
            lines += [f"{key}: {kind}{'' if is_settled else ' | None'}", *docstring(value)]
        return f"class {camel(job)}Report(Report):\n{indented(lines)}"


def source() -> str:
    module = Module()
    reports = [module.report(job, sides["report"]) for job, sides in schemas().items()]
    for sides in schemas().values():
        for name in module.wanted(sides).keys() - sides["report"].get("$defs", {}).keys():
            module.refer(name, sides["request"])
    # An alias is evaluated where it stands, so those that name others come last.
    order = sorted(module.definitions.items(), key=lambda each: ("Literal" not in each[1], each[0]))
    return "\n\n".join([HEADER, *(definition for _, definition in order), *reports])
