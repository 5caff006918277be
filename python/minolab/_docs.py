"""Describes a function in the words of its job's definition."""

from __future__ import annotations

import inspect
import textwrap

from minolab._definitions import Definition
from minolab._report import Report

_LIMITS = (
    "`time_limit` in seconds, `memory_limit` in bytes or as `512M`, `node_limit` and `threads`. "
    "A search that reaches one reports its best so far, and says so in `stopped`."
)
_CHECKPOINT = "A file to which the work is saved as it goes, and from which a later call goes on."


def document(
    definition: Definition, signature: inspect.Signature, kind: type[Report] | None
) -> str:
    """A function's docstring: what it does, its arguments, its report and its example."""
    words = {param["name"]: _describe(param) for param in definition["params"]}
    words |= {"limits": _LIMITS, "checkpoint": _CHECKPOINT}
    arguments = (
        textwrap.fill(
            f"{name}: {words[name]}", 96, initial_indent=" " * 4, subsequent_indent=" " * 8
        )
        for name in signature.parameters
    )
    sections = [definition["about"], "\n".join(["Args:", *arguments])]
    if kind is not None:
        summary = (inspect.getdoc(kind) or "").splitlines()[0]
        sections.append(f"Returns:\n    {kind.__name__}: {summary}")
    sections.append("Example:\n" + textwrap.indent(definition["doctest"].strip(), " " * 4))
    return "\n\n".join(sections)


def _describe(param: Definition) -> str:
    if param["kind"]["is"] != "choice":
        return str(param["help"])
    choices = ", ".join(f"`{choice['name']}`" for choice in param["kind"]["of"])
    return f"{param['help']} One of {choices}."
