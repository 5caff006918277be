"""The function of `minolab.deal` that gives no report."""

from __future__ import annotations

import json

from minolab import _native

__all__ = ["dealers"]


def dealers() -> dict[str, str]:
    """What each dealer deals, by its name.

    >>> dealers()["burgiel"]
    'S and Z in turn'
    """
    report, _ = _native.run("deal list", "{}", "{}", "{}")
    return {dealer["name"]: dealer["summary"] for dealer in json.loads(report)["dealers"]}
