"""The analysis of the Pytris study: do dealers change how a game feels, and does the pile?

Usage: python pytris.py DIR [VERSION...], where DIR is the folder that `minolab study export` wrote.
It pools the versions of the study that are named. With none, it takes that of the latest run.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

RATINGS = ["q_fun", "q_difficulty"]
PILE = ["mean_max_ht", "mean_jaggedness"]
MEASURES = [*RATINGS, "lines", *PILE]
SHUFFLES = 9999


def load(folder: Path) -> pd.DataFrame:
    """The games of those who finished, less practice."""
    games = pd.read_parquet(folder / "games.parquet")
    return games[games["finished"] & ~games["practice"]]


def dealer_effect(games: pd.DataFrame, measure: str) -> float:
    """The p-value of a difference between dealers, by shuffling them within each participant."""
    table = games.pivot_table(measure, index="participant", columns="condition").dropna()
    means, dice = table.to_numpy(dtype=float), np.random.default_rng(0)
    spread = means.mean(axis=0).var()
    shuffled = (dice.permuted(means, axis=1).mean(axis=0).var() for _ in range(SHUFFLES))
    return (1 + sum(bool(other >= spread - 1e-12) for other in shuffled)) / (1 + SHUFFLES)


def within_correlations(games: pd.DataFrame) -> pd.DataFrame:
    """How ratings go with the pile, once each participant's own means are taken away."""
    columns = [*RATINGS, *PILE]
    centred = games[columns] - games.groupby("participant")[columns].transform("mean")
    return centred.corr().loc[RATINGS, PILE]


def main(folder: Path, versions: list[int]) -> None:
    games = load(folder)
    if not games["simulated"].all():
        games = games[~games["simulated"]]
    is_taken = games["version"].isin(versions or games["version"].tail(1))
    for version, runs in games[~is_taken].groupby("version")["participant"].nunique().items():
        print(f"Version {version} is left out, with {runs} of the participants.")
    games = games[is_taken]
    if games.empty:
        sys.exit("Nobody has finished.")
    print(f"{games['participant'].nunique()} participants, {len(games)} games")
    if games["simulated"].any():
        print("They are bots, whose ratings are random.")

    print("\nMeans by dealer")
    table = games.groupby("condition")[MEASURES].mean().round(2).sort_values("lines")
    print(table.to_string())
    print("\nDo dealers differ?")
    for measure in MEASURES:
        print(f"{measure:16} p = {dealer_effect(games, measure):.4f}")
    print("\nCorrelations within participants")
    print(within_correlations(games).round(2).to_string())


if __name__ == "__main__":
    if len(sys.argv) < 2 or not all(word.isdecimal() for word in sys.argv[2:]):
        sys.exit(__doc__)
    main(Path(sys.argv[1]), [int(word) for word in sys.argv[2:]])
