"""Prints, as JSON, the seconds of long jobs in this process, and on one and two Dask workers."""

import json
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import minolab
from minolab.cluster import Cluster

HARD = Path(__file__).parents[4] / "examples" / "tetravex" / "hard.jsonl"
CASES = {case["name"]: case for case in map(json.loads, HARD.read_text().splitlines())}
JOBS: dict[str, tuple[Callable[..., minolab.Report], dict[str, Any]]] = {
    "tetravex count": (minolab.tetravex.count, {"puzzle": CASES["5x6-c4-planted"]["puzzle"]}),
    "tetravex phase": (
        minolab.tetravex.phase,
        {"size": 5, "colors": [5, 6], "samples": 200, "seed": 1},
    ),
    "deal compare": (minolab.deal.compare, {"games": 64, "seed": 1}),
}


def seconds(run: Callable[[], minolab.Report], expected: dict[str, Any]) -> float:
    """The time of a run, whose answer must be the expected one, or becomes it."""
    start = time.perf_counter()
    answer = run().to_dict() | {"nodes": None}
    elapsed = time.perf_counter() - start
    assert answer == expected.setdefault("answer", answer), "the answers differ"
    return elapsed


def main() -> None:
    with Cluster(workers=1, progress=False) as one, Cluster(workers=2, progress=False) as two:
        for cluster in (one, two):
            cluster.run(minolab.tetravex.phase, size=2)
        for name, (job, arguments) in JOBS.items():
            ways = [partial(job, threads=1), partial(one.run, job), partial(two.run, job)]
            expected: dict[str, Any] = {}
            print(
                json.dumps([name, [seconds(partial(way, **arguments), expected) for way in ways]])
            )


if __name__ == "__main__":
    main()
