"""Every job's report, and the types of the values in reports and arguments."""

# Made by python/tests/generate.py from the definitions of the jobs. Do not edit.

from __future__ import annotations

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from minolab._report import Report

AdversaryKind: TypeAlias = Literal["theorem3", "theorem6", "theorem8", "random", "spiteful"]
"""A strategy for naming pieces. Given fewer colours than its theorem needs, it does what it
can."""

CheckOutcome: TypeAlias = Literal["played", "correct", "incorrect", "illegal-move", "too-high"]
"""What the evaluator made of the moves."""

Claim: TypeAlias = Literal[
    "forever", "pieces-at-least", "pieces-at-most", "lines-at-least", "lines-at-most"
]
"""What a proof shows of each of its positions."""

CoverMode: TypeAlias = Literal["normal", "tetris", "tetris-end", "tsm", "tss", "tsd", "tst", "b2b"]
"""What the clears must be while a setup is built."""

DealerRule: TypeAlias = Literal["any", "bag", "cycle"]
"""Which pieces the adversary may name."""

Direction: TypeAlias = Literal["up", "right", "down", "left"]
"""The side of the pivot on which the child lies."""

Drop: TypeAlias = Literal["soft", "hard", "soft-t", "20g"]
"""How pieces may be dropped."""

DuelEnding: TypeAlias = Literal["lasted", "topped-out", "resigned", "invariant-broken", "stopped"]
"""How a duel ended."""

Edit: TypeAlias = Literal["split", "join", "mirror", "glue", "unglue", "grey", "comment"]
"""A way to make fumens from others."""

Ending: TypeAlias = Literal["lock-out", "block-out", "time-limit", "line-goal", "quit"]
"""Why a game ended."""

Exclude: TypeAlias = Literal["none", "holes", "strict-holes"]
"""Which finished boards to leave out."""

Fate: TypeAlias = dict[str, Any] | Literal["stuck", "continues", "forbidden", "unforced"]
"""What becomes of a placement."""

FontStyle: TypeAlias = Literal["assembled", "puzzle"]
"""Where the pieces of a glyph are drawn."""

Format: TypeAlias = Literal["json", "gnome", "dimacs", "link"]
"""A way to write a puzzle."""

GadgetKind: TypeAlias = Literal["gadget"]
"""Marks a certificate as one of a gadget."""

GameKind: TypeAlias = Literal["game"]
"""The `kind` of a game's certificate."""

GoalKind: TypeAlias = Literal[
    "chain", "colors", "count", "places", "group", "total-colors", "total-count", "score"
]
"""What a goal counts."""

Key: TypeAlias = Literal[
    "left",
    "right",
    "das-left",
    "das-right",
    "cw",
    "ccw",
    "180",
    "down",
    "soft-drop",
    "hard-drop",
    "start-cw",
    "start-ccw",
    "start-180",
]
"""A key press. A piece starts as drawn, centred (rounding left), four rows above the
stack."""

Kind: TypeAlias = Literal[
    "columns",
    "rows",
    "one-row",
    "empty-columns",
    "three-columns",
    "two-rows",
    "two-columns",
    "empty-three-columns",
    "reservoir",
    "file",
]
"""A reduction from 3-Partition to Tetris."""

Level: TypeAlias = Literal["easy", "medium", "hard"]
"""How hard a puzzle should be for its size."""

Lockout: TypeAlias = Literal["partial", "full", "after-clear"]
"""When a piece that locks high loses the game."""

Measure: TypeAlias = Literal["chain", "score"]
"""What makes one chain better than another."""

Method: TypeAlias = Literal["backtracking", "propagation", "frontier", "recoloring"]
"""A way to search."""

Model: TypeAlias = Literal["random", "planted", "scrambled"]
"""A way to draw a puzzle."""

Movement: TypeAlias = Literal["soft", "hard"]
"""How a piece travels."""

PcScoring: TypeAlias = Literal["guideline", "jstris", "tetrio"]
"""The game whose points and attack count."""

PlayerKind: TypeAlias = Literal["theorem1", "greedy", "random", "beam"]
"""A strategy for placing pieces."""

PuyoTarget: TypeAlias = Literal["all", "R", "G", "B", "Y", "P", "garbage", "colored"]
"""The puyos that a goal is about."""

Replay: TypeAlias = Literal["auto", "always", "never"]
"""When a reduction's plays are replayed. That takes quadratic time, where building is
linear."""

ReplayScoring: TypeAlias = Literal["none", "nes", "guideline"]
"""How points are won."""

Side: TypeAlias = Literal["player", "adversary"]
"""One side of the game."""

Spawn: TypeAlias = Literal["any", "drawn"]
"""The orientations in which a piece may start."""

SpinKind: TypeAlias = Literal["mini", "full"]
"""How good a spin is."""

Spins: TypeAlias = Literal["t", "all", "all-mini"]
"""Which pieces can spin."""

Stop: TypeAlias = Literal["time-limit", "memory-limit", "node-limit", "cancelled"]
"""Why a job ended early."""

TetrisGoal: TypeAlias = Literal["clear", "clear-any", "survive"]
"""What counts as a win."""

TieBreak: TypeAlias = Literal["saves", "score", "minimals"]
"""What ranks setups of equal rate."""

Verdict: TypeAlias = Literal["yes", "no", "unknown"]
"""The answer to a yes-or-no question. `Yes` and `No` are proved."""

Winner: TypeAlias = Literal["player", "adversary"]
"""One side of the game."""


class Attempt(TypedDict):
    """One try at a perfect clear."""

    seen: str
    """The held piece, the falling one and the previews, at its start."""
    success: int
    """The queues that the bot wins from there."""
    total: int
    """The queues that can follow."""
    plays: list[Play] | None
    """The perfect clear with the queue that came, unless it failed."""


class BestChain(TypedDict):
    """The best chain that any one move sets off."""

    value: int
    """Its steps or its points, as asked. 0 if nothing pops."""
    optimal: bool
    """Whether no chain is better."""


class BestPlay(TypedDict):
    """A solution in one order of play. The plain checker has replayed and rescored it."""

    score: int
    """Its `attack` if that was asked for, or else its `points`."""
    points: int
    """The points that it wins."""
    attack: int
    """The lines of garbage that it sends."""
    count: int
    """How many queues are given this play."""
    order: str
    """The pieces, in an order in which they can be played."""
    placements: list[Play]
    """Their cells, in that order. A piece may be split across rows that clear before it is
    played."""
    fumen: str
    """The same as one coloured page."""
    clears: list[Clear]
    """Those of them that clear or spin."""


class BlockSize(TypedDict):
    """All blocks of one size on one width. A link is a puyo directly on another of its
    block."""

    lemma: int
    """The lemma's number in the paper."""
    width: int
    """The columns."""
    size: int
    """The puyos in a block."""
    blocks: int
    """How many blocks there are. Two differ unless one is the other moved up or down."""
    fewest_links: int
    """The fewest links that any of them has."""
    with_fewest: int
    """How many have so few."""
    example: list[str]
    """One of those, top first, with `X` for its puyos. The plain rules pop it as one block."""
    held: bool
    """Whether the lemma holds for all the blocks."""


class BookPuzzle(TypedDict):
    """One puzzle of a book."""

    number: int
    """Its place in the book, from 1."""
    title: str
    """Its name, which no other in the book has."""
    grade: int
    """How hard it is, from 1 up. It rises with the tiles to place, and with the effort."""
    effort: int
    """Tiles that backtracking places to find the solution and prove it the only one."""
    colors: int
    """The number of colours."""
    puzzle: TetravexPuzzle
    """The puzzle."""
    grid: list[list[int]]
    """Its one solution, checked by the plain rules."""
    turns: list[list[int]]
    """The quarter turns clockwise of the tile on each cell."""


class Bound(TypedDict):
    """What one theorem gives."""

    theorem: int
    """Its number in the paper."""
    winner: Side
    """Who wins."""
    colors: int
    """The player wins with at most, or the adversary with at least, this many colours."""


class Branch(TypedDict):
    """One resting place of one piece."""

    parent: int | None
    """The index of the branch that it follows, unless it opens the sequence."""
    play: Play
    """The piece and its cells."""
    fate: Fate
    """What becomes of it."""


class Bucket(TypedDict):
    """A bucket with its sequences."""

    board: list[str]
    """The sketch's rows, with each open cell chosen."""
    prime: str
    """The pieces that prep it."""
    step: str
    """The pieces that lower it by one, and leave it prepped."""
    finish: str
    """The pieces that lower it by one, and leave it unprepped."""
    claims: list[str]
    """Its five claims, each as a gadget file."""


class Candidate(TypedDict):
    """The bot's opinion of one move."""

    move: Move
    """The move."""
    expected_score: int
    """The mean of the best scores found after it in the imagined futures. It is an estimate,
    from a search as wide and as deep as that of every other move."""
    chain: int
    """The steps of the chain that the move itself sets off."""
    score: int
    """That chain's points."""


class CaseProof(TypedDict):
    """The proof for one order of pieces on one board under one rotation system."""

    sizes: list[SizeProof]
    """A tree for each number of repeats from 0."""
    pumping: Pumping | None
    """How the last trees stand for all larger ones, if the board has a block."""


class CaseTree(TypedDict):
    """Every way to play one sequence on one board."""

    name: str
    """The board's name."""
    board: list[str]
    """Its rows, top first."""
    sequence: list[str]
    """The pieces played."""
    rotation: str
    """The rotation system."""
    vacuous: bool
    """Whether the board is dead before any play, so that the plays show nothing."""
    lockouts: int
    """Placements that lock out. They lose at once, and have no branch."""
    branches: list[Branch]
    """All other placements, a piece at a time."""
    repeats: NotRequired[int | None]
    """How often its blocks stand, if it has any."""


Cell: TypeAlias = list[int]
"""A cell as `(x, y)`, from the bottom left and from 0. It also serves as an offset."""


class Certificate(TypedDict):
    """A winning strategy for one side of a finite game, or of a sequence that repeats for
    ever."""

    version: int
    """The version of this format, which is 1 for a game and 2 for a sequence."""
    width: int
    """The columns."""
    colors: int
    """The colours, which are written `A`, `B`, …."""
    lookahead: int
    """The pieces seen beyond the falling one. For a sequence, the pieces of one round."""
    height: int
    """The most puyos that a column may hold."""
    winner: Side
    """Whose strategy this is."""
    positions: list[CertifiedPosition]
    """Every position that the strategy reaches, up to mirror images and renamed colours. In the
    adversary's, play only moves to earlier positions."""
    cycle: NotRequired[str]
    """The moves that follow them, again and again."""
    opening: NotRequired[str]
    """If the player survives the sequence: the first moves, such as `0r 1u`."""
    sequence: NotRequired[str]
    """One round of the sequence, such as `AB CD`, if the adversary has no choice."""


class CertifiedPosition(TypedDict):
    """A position in which the adversary is to name a piece, and what the winner does there."""

    board: list[str]
    """The rows, top first."""
    moves: NotRequired[str]
    """For the player: the falling piece's move, such as `0r`, for each of AA, AB, …, BB, …
    named."""
    piece: NotRequired[str]
    """For the adversary: the piece to name."""
    queue: NotRequired[str]
    """The pieces named and not yet placed, such as `AB CC`."""


class ChainStep(TypedDict):
    """One step of a chain."""

    field: list[str]
    """The field just before the pop."""
    groups: list[list[Any]]
    """The colour and size of each group that pops."""
    cells: list[list[int]]
    """Every cell that is emptied, garbage too."""
    score: int
    """The step's points."""


class CheckedInvariant(TypedDict):
    """A claim of a proof that was checked after every move."""

    source: str
    """The theorem or lemma."""
    statement: str
    """The claim."""
    held: bool
    """Whether it always held."""
    tests: int
    """The moves that put it to the test, or for a claim about what vanishes, the blocks."""


class Clear(TypedDict):
    """A piece that clears lines or spins."""

    placement: int
    """Its index in `placements`."""
    piece: str
    """Its letter."""
    lines: int
    """The lines that it clears."""
    spin: SpinKind | None
    """The best spin by which it can come to its place."""


class Column(TypedDict):
    """An entry of the data dictionary."""

    name: str
    """Its heading."""
    unit: str
    """What its numbers count, if it holds any."""
    description: str
    """What it holds."""


class Combo(TypedDict):
    """A combo that cannot go on. The plain checker has replayed it."""

    ren: int
    """Its clears, less one."""
    plays: list[Play]
    """Its plays, each on the board as it then is."""
    fumen: str | None
    """A page for each play, if the board is low enough for fumen."""


class Comparison(TypedDict):
    """What one dealer dealt, and how long the bot lasted."""

    bot: str
    """The bot."""
    dealer: str
    """The dealer."""
    seed: int
    """The seed used."""
    width: int
    """The board's columns."""
    height: int
    """The board's rows."""
    preview: int
    """Pieces dealt ahead."""
    lines: list[int]
    """The lines of each finished game, up to `max_lines`."""
    mean_lines: Estimate | None
    """Their mean, if there are two or more. With `survivors`, the bot's true mean is higher."""
    survivors: int
    """Games that were stopped at `max_lines`."""
    pieces: int
    """Pieces placed in all."""
    forfeits: list[Forfeit]
    """The games that a program forfeited. Their lines count."""
    rivals: list[Rival]
    """The bots of `against`, in the same games."""
    complete: bool
    """Whether every game was played."""
    stopped: Stop | None
    """Why not, if a limit was reached."""
    frequencies: dict[str, float]
    """Each piece's share of those dealt, by its letter."""
    fit_share: float
    """The share that fitted the contour when they were dealt."""
    droughts: list[list[int]]
    """Each length of a stretch with no I, and how often it came, shortest first."""
    sz_runs: list[list[int]]
    """The same for unbroken runs of S and Z."""
    survival: list[Survival]
    """The survival curve."""


class Counterexample(TypedDict):
    """A game that does not have the answer of its numbers."""

    puzzle: TetrisPuzzle
    """The game, with the rules that it was played by."""
    plays: list[Play] | None
    """If its numbers have no partition, a win that the plain checker has replayed."""


class CoveredSetup(TypedDict):
    """A setup and its share of the queues."""

    board: list[str]
    """The rows under the pieces, top first."""
    order: str
    """The pieces, in an order in which they can be played."""
    placements: list[Play]
    """Their cells, in that order. A piece may be split across rows that clear before it is
    played."""
    fumen: str
    """The same as one coloured page."""
    covered: int
    """The queues that can build it."""


class Cycle(TypedDict):
    """A way to play for ever."""

    opening: list[Move]
    """The first moves, from the empty board."""
    cycle: list[Move]
    """The moves that follow, again and again. They last whole rounds, and restore the board."""


class Damage(TypedDict):
    """Where a recording stops being readable. All before it is used."""

    line: int
    """The first line that is not used, from 1."""
    cause: str
    """What is wrong with it."""


class Decision(TypedDict):
    """What to play with some pieces in view."""

    parent: int | None
    """The place in the tree, from 0, of the decision before it. The first has none."""
    seen: str
    """The held piece, the falling one and the previews, the last of which has just come into
    view."""
    board: list[str]
    """The rows as they then are, top first."""
    success: int
    """The queues that it wins."""
    total: int
    """The queues that are still possible."""
    plays: list[Play]
    """One play while pieces are hidden, and then all that are left. None if every queue is
    lost."""
    fumen: str | None
    """Those plays, a page for each."""
    weight: NotRequired[float | None]
    """Their mean weight, if weights were given."""


Depth: TypeAlias = int | list[int]


class Difficulty(TypedDict):
    """How much search a puzzle takes."""

    effort: int
    """Tiles placed by backtracking, for each solution that it finds."""
    exact: bool
    """Whether the whole search was run. If not, `effort` comes from its first part."""


class Divergence(TypedDict):
    """The first point at which a replay differs from what was recorded."""

    piece: int
    """The piece that was in play, from 1."""
    recorded: str
    """What the recording says."""
    replayed: str
    """What these rules give."""


class DrawScore(TypedDict):
    """How one picture of a folder fared."""

    name: str
    """Its name."""
    previous: int | None
    """The moves of the answer that it came with."""
    seconds: float
    """The time that it took."""
    verdict: Verdict
    """Whether the picture can be drawn."""
    moves: str | None
    """The moves in the contest's notation, if it can."""
    count: int | None
    """How many they are."""
    lower_bound: int | None
    """It is proved that no drawing has fewer moves. Nothing for an impossible picture."""
    optimal: bool
    """Whether `count` meets `lower_bound`."""
    reason: str | None
    """Why the picture is impossible."""
    stopped: Stop | None
    """The limit that ended the search before a proof."""
    target: DrawTarget
    """The picture, as it was read."""
    plays: list[Play]
    """Where each piece lands."""
    nodes: int
    """The stacks looked at, and the steps of the bound."""


class DrawTarget(TypedDict):
    """A picture to draw, on its board."""

    width: int
    """The board's columns."""
    height: int
    """The board's rows."""
    rows: list[str]
    """The picture's rows, top first: `#` or `*` is filled, and `.` or a space is empty."""


class Drawing(TypedDict):
    """Pieces on the starting board, with the cleared rows kept."""

    order: str
    """The pieces, in an order in which they can be played."""
    placements: list[Play]
    """Their cells, in that order. A piece may be split across rows that clear before it is
    played."""
    fumen: str
    """The same as one coloured page."""


class Estimate(TypedDict):
    """A measured value with its 95% confidence interval."""

    value: float
    """The value in the sample."""
    low: float
    """The interval's lower end."""
    high: float
    """The interval's upper end."""


class Example(TypedDict):
    """One queue's perfect clear, replayed by the plain checker."""

    queue: str
    """The queue."""
    plays: list[Play]
    """The plays, on the board without its full rows."""
    fumen: str | None
    """A page for each play, if the board is low enough for fumen."""


class Extension(TypedDict):
    """Key puyos, which pop nothing, and the longer chain that they make."""

    keys: list[list[Any]]
    """Each key puyo's colour and cell."""
    field: list[str]
    """The field with them, top first."""
    trigger: Trigger
    """That field's best trigger."""


class FewerLines(TypedDict):
    """The rate of a perfect clear in fewer lines than were taken by default."""

    lines: int
    """The lines to clear."""
    success: int
    """Queues with a perfect clear in so many lines."""
    total: int
    """The queues, as they are counted for so many lines."""


class Fewest(TypedDict):
    """The fewest setups with which each order of a leftover gets the best rate that it can."""

    setups: list[PcSetup]
    """The setups. A mirror image is a setup of its own here."""
    best_for: list[int]
    """For each of them, the orders for which it is a best one."""
    optimal: bool
    """Whether it is proved that no fewer will do."""
    rate: float
    """The chance of a perfect clear, from 0 to 1, when each order takes its best setup."""


class Fit(TypedDict):
    """A stack of the seven tetrominoes, 8 rows high."""

    wrong_cells: int
    """Wanted cells that it leaves empty, plus unwanted ones that it fills."""
    width: int
    """Its columns."""
    plays: list[Play]
    """Straight drops that build it, moved to the left wall."""


class Forfeit(TypedDict):
    """A game that a program lost because it hung, died or suggested no legal move."""

    game: int
    """The game's place in `lines`, from 1."""
    pieces: int
    """The pieces that it had placed by then."""
    reason: str
    """What it did."""


class GadgetCertificate(TypedDict):
    """The proof of a gadget's claim."""

    kind: GadgetKind
    """What it is about."""
    version: int
    """The version of this format, which is 1."""
    gadget: str
    """The gadget's file, which is the claim."""
    rotations: list[Rotation]
    """Rotation systems that replace the file's own."""
    repeats: int | None
    """The only number of repeats that is claimed, unless all are."""
    cases: list[CaseProof]
    """A proof for each board, order of pieces and rotation system, nested in that order."""


class GameCertificate(TypedDict):
    """The result of a game against a dealer, with the strategies that prove it."""

    kind: GameKind
    """What it is about."""
    version: int
    """The version of this format, which is 1."""
    rules: GameRules
    """The game."""
    winner: Winner
    """Who wins it."""
    pieces: int | None
    """If the adversary wins, the most pieces that the player can be sure to place."""
    lines: int | None
    """If the adversary wins, the most lines that the player can be sure to clear."""
    proofs: list[Proof]
    """The player's win needs one, and the adversary's needs the other four."""


class GameRules(TypedDict):
    """The rules of a game against a dealer, which starts on an empty board."""

    width: int
    """The columns."""
    height: int
    """The rows under the lock-out line."""
    dealer: DealerRule
    """Which pieces the adversary may name."""
    set: str
    """The letters of the pieces."""
    preview: int
    """The pieces seen beyond the falling one."""
    hold: bool
    """Whether one piece may be held."""
    movement: Movement
    """How a piece travels."""
    lockout: Lockout
    """When a piece that locks high loses."""
    spawn: Spawn
    """The orientations in which a piece may start."""
    rotation: Rotation
    """How pieces turn."""


class GarbageDrop(TypedDict):
    """Garbage that falls on the field."""

    after: int
    """How many pairs come before it."""
    columns: list[int]
    """The puyos for each column."""


class Glyph(TypedDict):
    """One character: a stack of the seven tetrominoes, or of fewer for punctuation."""

    char: str
    """The capital letter, digit or punctuation mark. Curly quotes and dashes are given as `'`,
    `'` and `-`."""
    width: int
    """Its columns."""
    height: int
    """Its rows: always 8."""
    plays: list[Play]
    """Straight drops that build it. A row as wide as the glyph does not clear."""
    lifts: list[int]
    """For each play, how many rows over its place it is drawn. Only punctuation has any but
    0."""
    line: int
    """Its line of the text, from 0."""
    x: int
    """The cells to its left on that line."""


class Guide(TypedDict):
    """Solutions that are ready to post."""

    title: str
    """Its title."""
    notes: list[str]
    """Sentences that say what was asked and what was found."""
    board: list[str]
    """The setup in grey, with a row for each line to clear, top first."""
    total: int
    """Distinct queues."""
    pages: list[GuidePage]
    """The first 20,000 solutions. Each adds as many queues as any later one would, unless a
    limit was reached."""
    kept: list[SaveRate]
    """The queues with which those solutions keep each piece, under any wish, mode or best score
    that was asked for. None if the last bag is not known."""
    fumen: str | None
    """The pages as one fumen, with the rates as comments. Nothing if there is no solution."""
    html: str | None
    """The HTML page, if `guide` asked for it and no file has it."""


class GuidePage(TypedDict):
    """A solution in its place in a guide."""

    order: str
    """The pieces, in an order in which they can be played."""
    placements: list[Play]
    """Their cells, in that order. A piece may be split across rows that clear before it is
    played."""
    fumen: str
    """The same as one coloured page."""
    covered: int
    """The queues that can play it."""
    clears: list[Clear]
    """The pieces that clear or spin when it is played in this order."""
    cumulative: int
    """The queues that it or one before it covers."""
    saves: list[SaveCount]
    """The saves that it makes, the likeliest first. None if the last bag is not known."""


class Header(TypedDict):
    """The first line of a recording."""

    minolab_recording: int
    """The version of the file's format: 1."""
    rules: int
    """The version of the rules under which the game was played."""
    seed: int
    """The dealer's seed."""
    player: str
    """Who played, as they chose to be named."""
    started: int | None
    """When the game began, in seconds since 1970, if that is known."""
    key_release: bool
    """Whether releases are real. If not, each press is released at once, and a held key arrives
    as many presses."""
    settings: Settings
    """The rules of the game."""
    drops: NotRequired[bool]
    """Whether the input `drop` works, as it does for an environment's placements."""


class Instead(TypedDict):
    """A change of one setting, with which the search finds something."""

    key: str
    """The setting's key in the request."""
    value: int
    """The value to give it."""


Label: TypeAlias = int | str
"""What one side of a tile carries. The number `1` and the text `'1'` are different
labels."""


class LastBag(TypedDict):
    """The bag from which a queue's last pieces are drawn."""

    pieces: str
    """What it holds before the first of them is drawn. Nothing if the bag was given as
    `none`."""
    first: int
    """The place of that first one in the queue, from 1."""


LearnedEstimate: TypeAlias = str
"""What guides `longest`. A poor one costs lines, and never truth. JSON has the text of its
file."""


class Move(TypedDict):
    """Where a pair is dropped. It is written `2 up`, or `2u` for short (`{:#}`)."""

    x: int
    """The pivot's column, from 0 at the left."""
    dir: Direction
    """The child's side."""


class Opening(TypedDict):
    """What a player may see at the start, and the best move then."""

    seen: str
    """The held piece, the falling one and the previews."""
    success: int
    """The queues that best play wins from here."""
    total: int
    """The queues that begin so."""
    best: Play | None
    """A move that wins that many, on the board without its full rows; none if all are lost."""
    optimal: bool
    """Whether no play does better. If not, this is the best that was found before a limit."""
    moves: NotRequired[list[RatedMove]]
    """Every first move under the lines to clear, best first, if they were asked for."""
    tree: NotRequired[list[Decision]]
    """The decision tree, if it was asked for. Each decision comes before those that follow from
    it."""
    weight: NotRequired[float | None]
    """Their mean weight, if weights were given."""


class OtherRules(TypedDict):
    """Keys of a puzzle, with other values than their defaults."""

    goal: NotRequired[TetrisGoal | None]
    """The goal, if it changes."""
    hold: NotRequired[bool | None]
    """Whether a piece may be held, if that changes."""
    lockout: NotRequired[Lockout | None]
    """When a piece that locks high loses, if that changes."""


class Page(TypedDict):
    """One page of a fumen."""

    board: list[str]
    """The rows before the page's piece, top first."""
    piece: Play | None
    """The page's piece."""
    lock: bool
    """Whether the piece locks, and full rows clear, before the next page."""
    comment: str
    """The page's comment."""


class PcSetup(TypedDict):
    """One way to fill a shape, or one setup of a leftover."""

    order: str
    """The pieces, in an order in which they can be played."""
    placements: list[Play]
    """Their cells, in that order. A piece may be split across rows that clear before it is
    played."""
    fumen: str
    """The same as one coloured page."""
    covered: int
    """The queues that can build it, or one of its `congruents`."""
    perfect_clear: list[int] | None
    """The next queues that have a perfect clear, and all of them. Absent if it was not asked
    for, the setup stands above the lines, a limit came first, or a warning says why."""
    next: str | None
    """The pattern of those next queues."""
    congruents: list[Drawing]
    """For a leftover, the other ways to make the same shape of the same pieces."""
    mirror: Drawing | None
    """For a leftover, its mirror image, if that is a setup with the same figures."""
    saves: int | None
    """With `then`, the next queues that can make the save."""
    minimals: int | None
    """With `then`, the size of its minimals."""
    score: float | None
    """With `then`, the mean best score of the next queues that have a perfect clear."""


class Period(TypedDict):
    """How one sequence on one board is proved for every number of repeats."""

    name: str
    """The board's name."""
    sequence: list[str]
    """The pieces played."""
    rotation: str
    """The rotation system."""
    repeats: int
    """The most repeats that were played out."""
    period: int
    """Each larger size is proved to behave as that with so many repeats fewer."""


class PhaseRow(TypedDict):
    """What the puzzles with one number of colours were like."""

    colors: int
    """The number of colours."""
    samples: int
    """Puzzles drawn."""
    undecided: int
    """Puzzles that were neither solved nor refuted within their nodes."""
    uncounted: int
    """Puzzles whose count was cut short. If any, `solutions` and `count_nodes` are lower
    bounds."""
    solvable: Estimate
    """The share that is proved solvable."""
    unique: Estimate
    """The share that is proved to have exactly one solution."""
    solutions: Estimate
    """The mean number of solutions."""
    predicted_solutions: float
    """N! / K^E: the mean that chance predicts if all tiles are told apart."""
    solve_nodes: Estimate
    """The median nodes to find a solution or prove that there is none."""
    count_nodes: Estimate
    """The median nodes to count all solutions."""


class Pin(TypedDict):
    """A tile that must lie on a given cell."""

    tile: int
    """An index into the puzzle's tiles."""
    cell: list[int]
    """`[x, y]` from the bottom left, from 0, then a place along each further axis."""
    turn: NotRequired[int | None]
    """Its quarter turns clockwise, from 0 to 3. If absent, it may turn as the other tiles
    may."""


class Play(TypedDict):
    """One piece put in place."""

    piece: str
    """The piece's letter or name."""
    cells: list[Cell]
    """Where it locks, on the board as it is at that moment. May be left out if `keys` is
    given."""
    keys: NotRequired[list[Key]]
    """The keys that take it there."""


class Proof(TypedDict):
    """One side's strategy, as the positions that it reaches. A position is a board and a
    situation."""

    claim: Claim
    """What it shows."""
    preview: int
    """The previews that the player looks at. Its own strategy may need fewer than the game
    has."""
    mirror: bool
    """Whether each position also stands for its mirror image."""
    situations: list[str]
    """Each as `HELD:QUEUE:LEFT`, such as `T:SZ:IJL`, when the adversary is to name a piece."""
    boards: list[ProofBoard]
    """The boards, each with its situations."""


class ProofBoard(TypedDict):
    """The positions of a proof that share a board."""

    rows: str
    """The rows, top first and between slashes, such as `#.../##.#`."""
    deals: NotRequired[str]
    """For the adversary: the piece to name in each of those."""
    marks: NotRequired[str]
    """For the claim `forever`, the same as Base64, in which place 8i + j is the bit 2^j of byte
    i."""
    plays: NotRequired[str]
    """For the player: the placements that it needs here, such as `TN3,0 IE9,1`."""
    situations: NotRequired[list[int]]
    """Places in the proof's list of situations, from 0 and rising."""
    values: NotRequired[list[int]]
    """The pieces or lines for each of those, unless the claim is `forever`."""


class Pumping(TypedDict):
    """How a proof repeats along a stretch of a block that no piece has touched."""

    period: int
    """The copies of a block after which it repeats."""
    margin: int
    """The rows or columns at each end of a stretch within which it need not."""


class PuyoGoal(TypedDict):
    """What a puzzle asks for: a count, a clear, or both after the same move. As text it is
    `chain 4`, `group 8+ B`, `clear all` or `chain 5 clear R`."""

    at_least: NotRequired[bool]
    """Whether a larger count will do."""
    clear: NotRequired[PuyoTarget | None]
    """The puyos of which none may remain."""
    color: NotRequired[PuyoTarget]
    """The puyos that are counted."""
    kind: NotRequired[GoalKind | None]
    """What is counted."""
    n: NotRequired[int | None]
    """The number that the count must equal."""


class PuyoPuzzle(TypedDict):
    """A field of the real game, with any pairs to come, their moves and a goal."""

    version: int
    """The version of this format, which is 1."""
    field: list[str]
    """Rows of six, top first: `R G B Y P`, `O` for garbage, `H` for a hard puyo and `.` for
    empty."""
    garbage: NotRequired[list[GarbageDrop]]
    """Garbage that falls between the pairs."""
    goal: NotRequired[PuyoGoal | None]
    """What a nazo puzzle asks for."""
    moves: NotRequired[list[Move]]
    """The moves of the first so many pairs."""
    pairs: NotRequired[list[str]]
    """Pairs such as `RG`, the pivot first."""


Queue: TypeAlias = str | list[str]
"""The pieces of a puzzle, in order."""


class QueueScore(TypedDict):
    """One queue's best play."""

    queue: str
    """The queue."""
    score: int
    """Its best score."""
    play: int
    """The index in `plays` of a play that makes it."""


class RatedMove(TypedDict):
    """A first move."""

    play: Play
    """Where the piece locks."""
    success: int
    """The queues that it wins."""
    total: int
    """The queues that are still possible."""
    weight: NotRequired[float | None]
    """Their mean weight, if weights were given."""


class ReplayScore(TypedDict):
    """How far a game has come."""

    points: int
    """Points won."""
    lines: int
    """Lines cleared."""
    level: int
    """The level."""
    pieces: int
    """Pieces locked."""


class Rival(TypedDict):
    """How another bot fared in the same games."""

    bot: str
    """Its name."""
    preview: int
    """Pieces dealt ahead to it."""
    lines: list[int]
    """Its lines in each game, up to `max_lines`."""
    mean_lines: Estimate | None
    """Their mean, if there are two or more."""
    survivors: int
    """Games that were stopped at `max_lines`."""
    pieces: int
    """Pieces placed in all."""
    forfeits: list[Forfeit]
    """The games that it forfeited. Their lines count."""
    lead: Estimate | None
    """The mean of its lines less those of the first bot, game by game."""
    wins: int
    """Games in which it cleared more than the first bot."""
    losses: int
    """Games in which it cleared fewer."""


Rotation: TypeAlias = str | dict[str, str]
"""A rotation system."""


class SaveCount(TypedDict):
    """A save that one solution makes."""

    save: str
    """Its pieces."""
    count: int
    """The queues with which the solution makes it."""


class SaveMinimals(TypedDict):
    """A smallest set of solutions that make a save wherever one solution can."""

    count: int
    """The size of the set."""
    lower_bound: int
    """No smaller set covers the queues."""
    optimal: bool
    """Whether `count` is proved to be the fewest."""
    success: int
    """The queues that the set covers."""
    solutions: list[GuidePage]
    """Its solutions. Each adds as many queues as any later one would."""
    fumen: str | None
    """The same as one fumen, with the rates as comments. Nothing if there is no solution."""


class SaveRate(TypedDict):
    """The queues that allow something."""

    save: str
    """Pieces, or a wish."""
    count: int
    """The queues that have a perfect clear with it."""
    failures: NotRequired[list[str] | None]
    """If they were asked for, the first queues that fail the wish, in the order T I L J S Z O.
    With `priority`, they fail the wishes before it too."""
    label: NotRequired[str | None]
    """The wish's label, if it has one."""
    minimals: NotRequired[SaveMinimals | None]
    """The fewest solutions for it, if they were asked for and no limit came first."""


class ScoreCount(TypedDict):
    """The queues that have one best score."""

    score: int
    """The score."""
    count: int
    """How many queues can make it, and no more."""


class SearchedWin(TypedDict):
    """A game that `puyo game` shows the player to win with no lookahead, and so with any."""

    width: int
    """The columns."""
    colors: int
    """The player wins with at most this many colours."""
    height: int
    """The player stays within this height."""


class Settings(TypedDict):
    """The rules of a real-time game. Delays and speeds are in ticks."""

    width: int
    """Columns, from 4 to 16."""
    height: int
    """Rows, from 4 to 24."""
    board: list[str]
    """The rows that the game starts with, top first."""
    dealer: str
    """The dealer's name, and any parameter after a colon."""
    rotation: str
    """`srs`, `classic`, `nes`, `srs+` or `jstris-180`."""
    lockout: Lockout
    """When a piece that locks high loses."""
    preview: int
    """Pieces shown ahead, up to 12."""
    hold: bool
    """Whether a piece may be set aside, once for each piece locked."""
    ghost: bool
    """Whether the place where the piece would land is shown."""
    hard_drop: bool
    """Whether the hard drop works."""
    tick_rate: int
    """Ticks a second, up to 1000."""
    gravity: list[int]
    """Ticks a row at each level from 0, the last for all above it. 0 is no gravity."""
    start_level: int
    """The level at the start."""
    lines_per_level: int
    """Lines for each new level. With 0 the level stays."""
    repeat_delay: int
    """Ticks before a held shift repeats."""
    repeat_period: int
    """Ticks between its repeats. With 0 it goes all the way at once."""
    soft_drop: int
    """Ticks a row while soft drop is held. With 0 it goes all the way at once."""
    lock_delay: int
    """Ticks for which a piece may rest. With 0 it locks when it next fails to fall."""
    lock_resets: int
    """Shifts and turns that may restart the lock delay, until the piece reaches a new low."""
    entry_delay: int
    """Ticks from a lock to the next piece."""
    clear_delay: int
    """Further ticks if rows cleared."""
    scoring: ReplayScoring
    """How points are won."""
    show_score: bool
    """Whether the player sees the score, lines, level and time."""
    time_limit: int
    """Seconds of play after which the game ends, or 0."""
    line_goal: int
    """Lines after which the game ends, or 0."""


class SizeProof(TypedDict):
    """The proof at one number of repeats."""

    branches: list[Branch]
    """Every placement, by piece, then by parent, then by its sorted cells."""
    arrival: NotRequired[list[Play] | None]
    """Plays that end in an allowed outcome, if the claim demands them."""


class SkippedPage(TypedDict):
    """A page that was passed over."""

    fumen: int
    """Its fumen among those given, from 1."""
    page: int
    """Its page in that fumen, from 1."""
    error: str
    """Why it cannot be read."""


class SolitaireGame(TypedDict):
    """One game, as the plain rules played it."""

    chain: int
    """The steps of its best chain."""
    score: int
    """That chain's points."""
    record: PuyoPuzzle
    """The pairs dealt and the moves made."""


class Solution(TypedDict):
    """One way to make a perfect clear. The plain checker has replayed it with one of its
    queues."""

    order: str
    """The pieces, in an order in which they can be played."""
    placements: list[Play]
    """Their cells, in that order. A piece may be split across rows that clear before it is
    played."""
    fumen: str
    """The same as one coloured page."""
    covered: int
    """The queues that can play it."""
    clears: list[Clear]
    """The pieces that clear or spin when it is played in this order."""


class Spin(TypedDict):
    """A T-spin that can be built. With only some of its pieces, the T cannot spin there and
    clear the same rows. The plain checker has replayed it."""

    order: str
    """The pieces, in an order in which they can be played."""
    placements: list[Play]
    """Their cells, in that order. A piece may be split across rows that clear before it is
    played."""
    fumen: str
    """The same as one coloured page."""
    lines: int
    """The lines that the T clears."""
    mini: bool
    """Whether the spin is a mini."""
    name: str | None
    """`FIN`, `ISO` or `NEO`, if the spin has such a name."""
    holes: int
    """Empty cells right under a block once the lines have cleared."""


class Survival(TypedDict):
    """A point of a survival curve."""

    lines: int
    """A number of lines."""
    share: Estimate
    """The share of games that cleared so many."""


class Table(TypedDict):
    """Rows of numbers, texts and truth values. Null is a value that does not exist."""

    columns: list[Column]
    """The columns, in order."""
    rows: list[list[Any]]
    """A value for each column, for each row."""


class TableCell(TypedDict):
    """What is known of one game."""

    width: int
    """The columns."""
    colors: int
    """The colours."""
    lookahead: int
    """The pieces seen beyond the falling one."""
    paper_winner: Side | None
    """The winner of the unbounded game by the paper. Nothing if it leaves the cell open."""
    theorem: int | None
    """The theorem that says so."""
    adversary_height: int
    """The adversary is proved to win at every height up to this one."""
    player_height: int | None
    """A height at which the player is proved to win: here, or with fewer columns or pieces
    seen."""
    settled: bool
    """Whether the paper leaves the cell open and the search settles it."""


class TetravexPuzzle(TypedDict):
    """A board and one tile for each of its cells. It serialises as the puzzle file."""

    width: int
    """Cells in a row."""
    height: int
    """Cells in a column."""
    torus: bool
    """Whether opposite borders must match too."""
    tiles: list[list[Label]]
    """Each tile's top, right, bottom and left label, then two for each further axis."""
    depth: NotRequired[Depth | None]
    """The extent along a third axis, or a list of extents along further axes."""
    frame: NotRequired[Label | None]
    """The label that all outer sides carry, and no inner side."""
    pins: NotRequired[list[Pin]]
    """Tiles whose cells are given."""
    turn: NotRequired[bool]
    """Whether tiles may be turned."""
    version: NotRequired[int | None]
    """The version of this format: 2 with `turn` or `frame`, or else 1. It may be left out."""


class TetrisPuzzle(TypedDict):
    """A Tetris puzzle as it is written. It is checked when a job takes it."""

    board: list[str]
    """Rows, top first. `.`, `_` and space are empty; `#`, `X` and piece letters are filled."""
    queue: Queue
    """The pieces to play."""
    goal: TetrisGoal
    """What counts as a win."""
    agility: NotRequired[int | None]
    """The most shifts and turns between two drops. By default there is no limit."""
    height: NotRequired[int | None]
    """Rows under the lock-out line. By default 20, or the number of rows given if that is
    more."""
    hold: NotRequired[bool]
    """Whether one piece may be held back."""
    lockout: NotRequired[Lockout]
    """When a piece that locks high loses."""
    movement: NotRequired[Movement]
    """How a piece travels."""
    pieces: NotRequired[dict[str, list[str]]]
    """Extra polyominoes by name, each as rows."""
    rotation: NotRequired[Rotation]
    """How tetrominoes turn."""
    spawn: NotRequired[Spawn]
    """The orientations in which a piece may start."""
    version: NotRequired[int | None]
    """The version of this format, which is 1."""
    width: NotRequired[int | None]
    """Columns. By default the rows' width, or else 10."""


class TetrisSetup(TypedDict):
    """A game on an empty board that ends in a reduction's start board."""

    puzzle: TetrisPuzzle
    """A puzzle of survival."""
    plays: list[Play]
    """Its plays."""


class Trial(TypedDict):
    """One instance under one rotation system."""

    rotation: str
    """The rotation system's name."""
    numbers: list[int]
    """The instance."""
    has_partition: bool
    """Whether the numbers have a partition."""
    winnable: Verdict
    """Whether the game can be won."""
    faults: list[str]
    """What else went wrong, such as the line of a play that is not legal."""


class Trigger(TypedDict):
    """The fewest puyos of one colour that pop something when dropped in one column, and their
    chain."""

    color: str
    """The colour."""
    x: int
    """The column, from 0 at the left."""
    puyos: int
    """How many it takes, from 1 to 3."""
    chain: int
    """The steps of the chain."""
    score: int
    """Its points."""
    garbage: int
    """The garbage puyos that the points send."""


class UntestedInvariant(TypedDict):
    """A claim of a proof that nothing in a duel put to the test."""

    source: str
    """The theorem or lemma."""
    statement: str
    """The claim."""


class WeightsFile(TypedDict):
    """A bot's weights, as they are stored."""

    version: int
    """The version of this format: 1."""
    weights: dict[str, float]
    """The weight of each feature. One that is left out has none."""


class Well(TypedDict):
    """A well of Hatetris, and its dealer."""

    dealer: str
    """`hatetris`, `hatetris-mild`, `burgiel`, or a queue that repeats, as in `queue:SZO`."""
    width: int
    """Columns, from 4 to 16."""
    height: int
    """Rows, from 1 to 24."""


class BotRunReport(Report):
    """How a bot fared."""

    job = "bot run"
    _table = "lines"

    bot: str
    """The bot."""
    dealer: str
    """The dealer."""
    seed: int
    """The seed used."""
    width: int
    """The board's columns."""
    height: int
    """The board's rows."""
    preview: int
    """Pieces dealt ahead."""
    lines: list[int]
    """The lines of each finished game, up to `max_lines`."""
    mean_lines: Estimate | None
    """Their mean, if there are two or more. With `survivors`, the bot's true mean is higher."""
    survivors: int
    """Games that were stopped at `max_lines`."""
    pieces: int
    """Pieces placed in all."""
    forfeits: list[Forfeit]
    """The games that a program forfeited. Their lines count."""
    rivals: list[Rival]
    """The bots of `against`, in the same games."""
    complete: bool
    """Whether every game was played."""
    stopped: Stop | None
    """Why not, if a limit was reached."""


class BotTrainReport(Report):
    """What training arrived at."""

    job = "bot train"
    _table = "history"

    weights: WeightsFile
    """The weights after the last whole generation."""
    history: list[float]
    """For each generation, the estimated lines a game of its median candidate."""
    seed: int
    """The seed used."""
    complete: bool
    """Whether every generation was run."""
    stopped: Stop | None
    """Why not, if a limit was reached."""


class DealReport(Report):
    """The pieces dealt."""

    job = "deal"

    pieces: str
    """Their letters."""
    dealer: str
    """The dealer."""
    seed: int
    """The seed used."""
    count: int
    """How many pieces were dealt."""
    lines: int
    """The lines that the bot cleared."""
    losses: int
    """The games that the bot lost."""
    complete: bool
    """Whether all that were asked for were dealt."""
    stopped: Stop | None
    """Why not, if a limit was reached."""


class DealCompareReport(Report):
    """Dealers side by side."""

    job = "deal compare"
    _table = "dealers"

    dealers: list[Comparison]
    """Each dealer, in the order asked."""
    seed: int
    """The seed used."""
    complete: bool
    """Whether every game was played."""
    stopped: Stop | None
    """Why not, if a limit was reached."""


class DrawCheckReport(Report):
    """The evaluator's answer."""

    job = "draw check"

    valid: bool
    """Whether the moves are legal and, if there is a picture, leave it."""
    outcome: CheckOutcome
    """Which of the evaluator's answers this is."""
    output: str
    """What the contest's evaluator prints, byte for byte."""
    count: int
    """The moves that were played, up to the first fault."""
    board: list[str]
    """The board after them, top first, with the letter of each cell's piece."""
    plays: list[Play]
    """Where each piece landed."""


class DrawFolderReport(Report):
    """The contest ranks by pictures solved, then by moves in all."""

    job = "draw folder"
    _table = "pictures"

    pictures: list[DrawScore]
    """The pictures that were searched."""
    solved: int
    """How many were drawn."""
    optimal: int
    """How many were drawn with the fewest moves."""
    count: int
    """The moves of those that were drawn."""
    lower_bound: int
    """The sum of their bounds."""
    failed: list[str]
    """Files that could not be read as pictures."""
    complete: bool
    """Whether every file has a `yes` or a `no`."""
    stopped: Stop | None
    """What ended the job before its last picture was searched out."""


class DrawGlyphReport(Report):
    """The stacks that are nearest to an outline."""

    job = "draw glyph"
    _table = "fits"
    _counts = ("nodes",)

    fits: list[Fit]
    """The fewest wrong cells first, then the smoothest edge. None if the outline is too
    narrow."""
    complete: bool
    """Whether these are proved to be the best."""
    stopped: Stop | None
    """The limit that ended the search, if one did."""
    nodes: int
    """The cells decided."""


class DrawSolveReport(Report):
    """The best drawing found, and how far from optimal it can be."""

    job = "draw solve"
    _counts = ("nodes",)

    verdict: Verdict
    """Whether the picture can be drawn."""
    moves: str | None
    """The moves in the contest's notation, if it can."""
    count: int | None
    """How many they are."""
    lower_bound: int | None
    """It is proved that no drawing has fewer moves. Nothing for an impossible picture."""
    optimal: bool
    """Whether `count` meets `lower_bound`."""
    reason: str | None
    """Why the picture is impossible."""
    stopped: Stop | None
    """The limit that ended the search before a proof."""
    target: DrawTarget
    """The picture, as it was read."""
    plays: list[Play]
    """Where each piece lands."""
    nodes: int
    """The stacks looked at, and the steps of the bound."""


class ExportReport(Report):
    """Games at three levels of detail."""

    job = "export"
    _table = "pieces"

    events: Table
    """A row for each thing that happened."""
    pieces: Table
    """A row for each piece locked."""
    games: Table
    """A row for each game."""
    warnings: list[str]
    """A sentence for each recording that was used only in part."""
    complete: bool
    """Whether every recording was worked through."""
    stopped: Stop | None
    """Why not, if a limit was reached."""


class FontReport(Report):
    """A text in glyphs."""

    job = "font"
    _table = "glyphs"

    glyphs: list[Glyph]
    """A glyph for each character that is not white space."""
    style: FontStyle
    """As requested."""
    color: list[int] | None
    """As requested."""


class FumenEditReport(Report):
    """The fumens made."""

    job = "fumen edit"
    _table = "fumens"

    fumens: list[str]
    """Each as `v115@…`."""
    complete: bool
    """Whether the search ran to its end. If not, counts are lower bounds."""
    stopped: Stop | None
    """The limit that ended it early."""
    skipped: list[SkippedPage]
    """The pages that `glue` cannot read as pieces."""


class FumenShowReport(Report):
    """The pages of some fumens."""

    job = "fumen show"
    _table = "pages"

    pages: list[Page]
    """All pages, in order."""


class PcChanceReport(Report):
    """The rate under best play, beside the rate of a player who knows the whole queue."""

    job = "pc chance"
    _table = "openings"

    success: int
    """The queues that best play wins."""
    success_if_known: int
    """The queues that can be won when the whole queue is known, as `percent` counts."""
    total: int
    """Distinct queues. They are cut to the pieces that can matter, if that leaves them equally
    likely."""
    complete: bool
    """Whether the search ran to its end. If not, counts are lower bounds. With weights, only
    `weight` and `success_if_known` are."""
    stopped: Stop | None
    """The limit that ended it early."""
    openings: list[Opening]
    """The openings, in the order T I L J S Z O. A search that ends early leaves some out."""
    board: list[str]
    """The rows under the line count, top first."""
    lines: int
    """The lines to clear."""
    or_fewer: bool
    """Whether a perfect clear in fewer lines counts too."""
    pieces: int
    """The pieces that clear them."""
    kicks: str
    """The name of the kick table."""
    warnings: list[str]
    """What was left out of the queues."""
    fewer_lines: FewerLines | None
    """The rate in fewer lines, if `lines` was not given, some queue fails, and that rate is not
    0."""
    last_bag: LastBag | None
    """The bag from which saves were worked out, if weights were given."""
    weight: float | None
    """The mean weight under best play, if weights were given."""


class PcCoverReport(Report):
    """Which queues can build the setups."""

    job = "pc cover"
    _table = "setups"

    any: int
    """The queues that can build at least one."""
    all: int
    """The queues that can build each one."""
    total: int
    """Distinct queues."""
    complete: bool
    """Whether the search ran to its end. If not, counts are lower bounds."""
    stopped: Stop | None
    """The limit that ended it early."""
    setups: list[CoveredSetup]
    """The setups, in the order given."""
    failures: list[str]
    """The first 100,000 queues that are proved to build none."""
    skipped: list[SkippedPage]
    """The pages that cannot be read as pieces. They count in no rate."""
    warnings: list[str]
    """Says so if the queues are too short for a setup, or if pages were passed over."""


class PcCycleReport(Report):
    """How the bot fared."""

    job = "pc cycle"
    _table = "attempts"

    failures: int
    """The tries that failed."""
    failure_rate: Estimate | None
    """The mean of each try's exact chance to fail, if there are two or more."""
    mean_run: float | None
    """The mean clears in a row that follow from that rate, unless it is 0."""
    attempts: list[Attempt]
    """Each try."""
    seed: int
    """The seed used."""
    complete: bool
    """Whether every clear was tried."""
    stopped: Stop | None
    """Why not, if a limit was reached."""


class PcLearnReport(Report):
    """What was learned."""

    job = "pc learn"

    weights: str
    """A weight for every save, as `pc chance` and `pc cycle` take them. Sizes of save that a
    limit cut off keep the weights that they started with."""
    seed: int
    """The seed used."""
    complete: bool
    """Whether every deal was played."""
    stopped: Stop | None
    """Why not, if a limit was reached."""


class PcMinimalsReport(Report):
    """The smallest sets of solutions."""

    job = "pc minimals"
    _table = "solutions"

    count: int
    """The size of each of `sets`."""
    lower_bound: int
    """No smaller set covers the queues. It is 0 if a limit ended the listing of solutions."""
    optimal: bool
    """Whether `count` is proved to be the fewest."""
    success: int
    """The queues that each set covers."""
    total: int
    """Distinct queues. They are cut to the pieces that can matter, if that leaves them equally
    likely."""
    complete: bool
    """Whether the search ran to its end. If not, counts are lower bounds."""
    stopped: Stop | None
    """The limit that ended it early."""
    sets: list[list[int]]
    """Sets of indices into `solutions`, those with the fewest `soft_drops` first, and then
    those with the widest covers. A solution whose queues another one covers is in none."""
    shown: int
    """The index of the set that is drawn, and that another job takes from this report."""
    all_sets: bool
    """Whether there are no other such sets."""
    solutions: list[Solution]
    """The solutions that stand in some set, widest cover first."""
    soft_drops: list[int]
    """For each of them, the fewest pieces that cannot fall straight into place, in any order of
    play."""
    score_sum: int | None
    """With `best_score`, the sum of the scores of the queues covered."""
    bags: list[LastBag]
    """With `save`, the bag that the last piece was taken to come from, or each of them."""
    wishes: list[SaveRate]
    """Each wish, with the queues for which it is the first that a solution found meets."""
    guide: Guide | None
    """One set as a guide, if that was asked for."""
    board: list[str]
    """The rows under the line count, top first."""
    lines: int
    """The lines to clear."""
    or_fewer: bool
    """Whether a perfect clear in fewer lines counts too."""
    pieces: int
    """The pieces that clear them."""
    kicks: str
    """The name of the kick table."""
    warnings: list[str]
    """What was left out of the queues."""
    fewer_lines: FewerLines | None
    """The rate in fewer lines, if `lines` was not given, some queue fails, and that rate is not
    0."""


class PcPathReport(Report):
    """Every solution that covers a queue."""

    job = "pc path"
    _table = "solutions"

    unique: int
    """The number of solutions. Piece borders tell them apart; the order of play does not."""
    minimal: int | None
    """The number of `minimal_solutions`, which is not the fewest that cover all. Unless
    `complete` it is at most 1, since one solution not yet found might cover the queues of all
    the others. Absent if the queues of all solutions do not fit in the memory limit."""
    success: int
    """Queues with a perfect clear."""
    total: int
    """Distinct queues. They are cut to the pieces that can matter, if that leaves them equally
    likely."""
    complete: bool
    """Whether the search ran to its end. If not, counts are lower bounds."""
    stopped: Stop | None
    """The limit that ended it early."""
    solutions: list[Solution]
    """The solutions, widest cover first."""
    minimal_solutions: list[int]
    """The indices of those whose queues no other one covers, with one of any that cover the
    same. Empty if `minimal` is absent."""
    guide: Guide | None
    """The solutions as a guide, if that was asked for."""
    board: list[str]
    """The rows under the line count, top first."""
    lines: int
    """The lines to clear."""
    or_fewer: bool
    """Whether a perfect clear in fewer lines counts too."""
    pieces: int
    """The pieces that clear them."""
    kicks: str
    """The name of the kick table."""
    warnings: list[str]
    """What was left out of the queues."""
    fewer_lines: FewerLines | None
    """The rate in fewer lines, if `lines` was not given, some queue fails, and that rate is not
    0."""


class PcPercentReport(Report):
    """The perfect-clear rate, for a player who knows the whole queue."""

    job = "pc percent"

    success: int
    """Queues with a perfect clear; a lower bound unless `complete`."""
    total: int
    """Distinct queues. They are cut to the pieces that can matter, if that leaves them equally
    likely."""
    percent: float
    """`success` as a percentage of `total`."""
    complete: bool
    """Whether every queue was decided."""
    stopped: Stop | None
    """The limit that ended the search early."""
    failures: list[str]
    """The first queues that are proved to fail, in the order T I L J S Z O."""
    example: Example | None
    """A solution for the first queue that has one."""
    method: str
    """The search used: `tilings` or `boards`."""
    board: list[str]
    """The rows under the line count, top first."""
    lines: int
    """The lines to clear."""
    or_fewer: bool
    """Whether a perfect clear in fewer lines counts too."""
    pieces: int
    """The pieces that clear them."""
    kicks: str
    """The name of the kick table."""
    warnings: list[str]
    """What was left out of the queues."""
    fewer_lines: FewerLines | None
    """The rate in fewer lines, if `lines` was not given, some queue fails, and that rate is not
    0."""


class PcRenReport(Report):
    """The combos of a board and a queue."""

    job = "pc ren"
    _table = "combos"

    max_ren: int | None
    """The longest combo's clears, less one; none if no piece clears a line."""
    complete: bool
    """Whether the search ran to its end. If not, counts are lower bounds."""
    stopped: Stop | None
    """The limit that ended it early."""
    board: list[str]
    """The board without its full rows, top first."""
    combos: list[Combo]
    """The combos, longest first. Those that end on one board with one piece in hand count
    once."""


class PcSavesReport(Report):
    """What can be saved. A save is the piece not played, with the undrawn rest of the last
    bag."""

    job = "pc saves"
    _table = "saves"

    success: int
    """Queues with a perfect clear."""
    total: int
    """Distinct queues. They are cut to the pieces that can matter, if that leaves them equally
    likely."""
    complete: bool
    """Whether the search ran to its end. If not, counts are lower bounds."""
    stopped: Stop | None
    """The limit that ended it early."""
    wishes: list[SaveRate]
    """Each wish of the request. Empty if some solutions were not found, since `!` could
    overcount."""
    any_wish: int
    """The queues that meet at least one of `wishes`."""
    kept: list[SaveRate]
    """Each single piece, as part of any save."""
    saves: list[SaveRate]
    """Each whole save, the likeliest first."""
    bags: list[LastBag]
    """The bag that the last piece was taken to come from, or each of them."""
    board: list[str]
    """The rows under the line count, top first."""
    lines: int
    """The lines to clear."""
    or_fewer: bool
    """Whether a perfect clear in fewer lines counts too."""
    pieces: int
    """The pieces that clear them."""
    kicks: str
    """The name of the kick table."""
    warnings: list[str]
    """What was left out of the queues."""
    fewer_lines: FewerLines | None
    """The rate in fewer lines, if `lines` was not given, some queue fails, and that rate is not
    0."""


class PcScoreReport(Report):
    """Each queue's best score, for a player who knows the whole queue."""

    job = "pc score"
    _table = "queues"

    mean: float | None
    """The mean best score of the queues that have a perfect clear, unless there are none.
    Unless `complete`, it is that of the best found so far, and may be above or below the true
    one."""
    mean_of_all: float
    """The mean over all queues, where one with no perfect clear scores 0. A lower bound unless
    `complete`."""
    success: int
    """Queues with a perfect clear; a lower bound unless `complete`."""
    total: int
    """Distinct queues. They are cut to the pieces that can matter, if that leaves them equally
    likely."""
    complete: bool
    """Whether the search ran to its end. If not, `plays` and `queues` are empty."""
    stopped: Stop | None
    """The limit that ended it early."""
    scores: list[ScoreCount]
    """How many queues have each best score, highest first."""
    plays: list[BestPlay]
    """One best play for each queue: the highest score first, and then the most queues."""
    queues: list[QueueScore]
    """The first queues that have a perfect clear, in the order T I L J S Z O."""
    board: list[str]
    """The rows under the line count, top first."""
    lines: int
    """The lines to clear."""
    or_fewer: bool
    """Whether a perfect clear in fewer lines counts too."""
    pieces: int
    """The pieces that clear them."""
    kicks: str
    """The name of the kick table."""
    warnings: list[str]
    """What was left out of the queues."""
    fewer_lines: FewerLines | None
    """The rate in fewer lines, if `lines` was not given, some queue fails, and that rate is not
    0."""


class PcSetupReport(Report):
    """The ways to fill a shape, or the best setups of a leftover."""

    job = "pc setup"
    _table = "setups"

    any: int
    """The queues that can build at least one."""
    total: int
    """Distinct queues. They are cut to the pieces that can matter, if that leaves them equally
    likely."""
    complete: bool
    """Whether the search ran to its end. If not, counts are lower bounds."""
    stopped: Stop | None
    """The limit that ended it early."""
    board: list[str]
    """The rows that were filled already, top first."""
    setups: list[PcSetup]
    """The setups, by their perfect-clear rate and then by their share of the queues."""
    instead: list[Instead]
    """If there are none, settings with which a short search found one."""
    warnings: list[str]
    """Why some setups have no perfect-clear rate."""
    rated: int | None
    """For a leftover, how many setups were rated. Those that no pieces could finish need no
    rating."""
    fewest: Fewest | None
    """For a leftover, the fewest setups that give each order its best rate. Absent unless
    `complete`."""


class PcSpinReport(Report):
    """The T-spins that can be built."""

    job = "pc spin"
    _table = "spins"

    count: int
    """The number of `spins`."""
    complete: bool
    """Whether the search ran to its end. If not, counts are lower bounds."""
    stopped: Stop | None
    """The limit that ended it early."""
    board: list[str]
    """The rows that were filled already, top first."""
    fill_top: int
    """Only rows under this one were completed."""
    margin_height: int
    """No piece reaches this row."""
    spins: list[Spin]
    """Full spins first; then by most lines, fewest holes and fewest pieces."""
    instead: list[Instead]
    """If there are none, settings with which a short search found one."""


class PuyoBoundsReport(Report):
    """What the theorems and our own search give for the unbounded game."""

    job = "puyo bounds"
    _table = "bounds"

    bounds: list[Bound]
    """Each theorem that speaks of this width and lookahead."""
    searched: SearchedWin | None
    """A win at this width that no theorem gives."""
    player_colors: int
    """The player wins with this many colours or fewer."""
    adversary_colors: int | None
    """The adversary wins with this many or more. Nothing if no number is known."""
    winner: Side | None
    """The winner with the colours asked about. Nothing if that is open."""
    theorem: int | None
    """The first theorem that says so. Nothing if only the search does."""


class PuyoBuildReport(Report):
    """The games played."""

    job = "puyo build"
    _table = "games"

    games: list[SolitaireGame]
    """Those that were finished."""
    mean_score: float
    """The mean of their scores."""
    standard_error: float | None
    """The standard error of that mean, given two games or more."""
    seed: int
    """The seed that deals them again."""
    complete: bool
    """Whether there are as many as asked for."""
    stopped: Stop | None
    """Why there are fewer, if there are."""


class PuyoChainReport(Report):
    """A field's chain. If moves were played, it is the best-scoring of their chains."""

    job = "puyo chain"
    _table = "steps"

    chain: int
    """The number of steps."""
    score: int
    """The points, with no drop or all-clear bonus."""
    garbage: int
    """The garbage puyos that the points send."""
    all_clear_bonus: int
    """The garbage that the next attack gains: 30 if the field ends all clear, else 0."""
    dead: bool
    """Whether the game is over at the end."""
    after: list[str]
    """The field at the end, with no empty top rows."""
    steps: list[ChainStep]
    """The steps, in order."""
    triggers: list[Trigger]
    """If nothing popped, what would set off a chain on the field at the end, best first."""
    puzzle: PuyoPuzzle
    """What was played."""


class PuyoDuelReport(Report):
    """The course of a duel."""

    job = "puyo duel"

    ending: DuelEnding
    """How it ended."""
    width: int
    """The columns."""
    colors: int
    """The colours."""
    lookahead: int
    """The pieces seen beyond the falling one."""
    pairs: int
    """The pairs placed."""
    vanished: int
    """The puyos that vanished."""
    peak_height: int
    """The greatest height at rest."""
    invariants: list[CheckedInvariant]
    """The claims whose premises the duel met, and which it put to the test."""
    untested: list[UntestedInvariant]
    """The others whose premises it met, such as those about blocks if none vanished."""
    heights: list[list[int]]
    """Up to 400 points `[pairs placed, greatest height since the point before]`."""
    opening_pieces: list[str]
    """The first pieces, up to 60."""
    opening_moves: list[Move]
    """Their moves."""
    board: list[str]
    """The last board, top first."""
    seed: int
    """The seed that plays it again."""
    stopped: Stop | None
    """The limit that came first, if one did."""


class PuyoForeverReport(Report):
    """Whether a repeating sequence can be survived for ever."""

    job = "puyo forever"

    verdict: Verdict
    """Whether it can within the height that was asked about."""
    meaning: str
    """What has been proved, in words."""
    height: int | None
    """The greatest height at rest during `play`."""
    lower_bound: int
    """No play stays below this height for ever."""
    optimal: bool
    """Whether `height` is proved lowest."""
    width: int
    """The columns."""
    pieces: list[str]
    """The pieces of one round, in letters."""
    play: Cycle | None
    """A way to play for ever, replayed by the plain rules."""
    nodes: int
    """The boards searched."""
    stopped: Stop | None
    """The limit that ended the search. If none did and the verdict is `unknown`, a board of
    height `lower_bound` is too large to search."""
    certificate: Certificate | None
    """The proof of the verdict, checked by the plain rules."""


class PuyoGameReport(Report):
    """The winner of a finite game."""

    job = "puyo game"

    winner: Side | None
    """Nothing if a limit came first, or a height whose boards are too large to solve."""
    verdict: Verdict
    """Whether the player can last for ever."""
    meaning: str
    """What has been proved, in a sentence."""
    adversary_height: int
    """The adversary is proved to win at every height up to this one."""
    player_height: int | None
    """The lowest height at which the player wins, if it does."""
    states: int
    """The most states held at once, up to symmetry. With several threads it varies a little."""
    complete: bool
    """Whether the game is solved, with its certificate if one was asked for."""
    stopped: Stop | None
    """The limit that kept back the winner or the certificate."""
    certificate: Certificate | None
    """The winner's strategy, checked by the plain rules."""


class PuyoGenerateReport(Report):
    """A new puzzle."""

    job = "puyo generate"

    puzzle: PuyoPuzzle | None
    """Nothing if a limit came first."""
    solution: list[Move]
    """Its only solution."""
    seed: int
    """The seed that makes it again."""
    stopped: Stop | None
    """The limit that came first, if one did."""


class PuyoLemmasReport(Report):
    """What the blocks say of the lemmas."""

    job = "puyo lemmas"
    _table = "sizes"

    held: bool
    """Whether both lemmas hold for every block up to the size."""
    sizes: list[BlockSize]
    """By lemma, then by size."""


class PuyoNazoReport(Report):
    """The solutions of a puzzle. Two are distinct if their moves differ."""

    job = "puyo nazo"
    _table = "solutions"
    _counts = ("count",)

    verdict: Verdict
    """Whether there is a solution."""
    count: int
    """How many there are, or a lower bound if the search is not complete."""
    complete: bool
    """Whether the search ran to its end."""
    solutions: list[list[Move]]
    """The first so many, each replayed by the plain rules."""
    nodes: int
    """The positions searched."""
    stopped: Stop | None
    """Why the search ended early, if it did."""
    puzzle: PuyoPuzzle
    """The puzzle that was solved."""
    best: BestChain | None
    """If the best chain was sought, its worth. The puzzle's goal is then to equal that."""
    winnable_with: PuyoGoal | None
    """For a no to an exact number, the same goal with 'at least', if a short search met
    that."""


class PuyoSpeedReport(Report):
    """The vector engine's answer, and what it cost."""

    job = "puyo speed"

    chain: int
    """The number of steps."""
    score: int
    """The points."""
    times: int
    """How often the chain was run."""
    seconds: float
    """The time for all of them."""
    stopped: Stop | None
    """Why it was run less often than asked, if it was."""


class PuyoSuggestReport(Report):
    """The bot's advice, which is not proved best."""

    job = "puyo suggest"
    _table = "candidates"

    candidates: list[Candidate]
    """Every move that the pair can reach, best first, each replayed by the plain rules."""
    puzzle: PuyoPuzzle
    """The position that was rated, with the best move."""
    complete: bool
    """Whether the search ran to its full depth."""
    stopped: Stop | None
    """Why the search was cut short, if it was."""


class PuyoSurviveReport(Report):
    """The best way found to play a sequence."""

    job = "puyo survive"

    height: int
    """The greatest height at rest during `moves`."""
    lower_bound: int
    """No play stays below this height."""
    optimal: bool
    """Whether `height` is proved lowest."""
    width: int
    """The columns."""
    pieces: list[str]
    """Every piece, in letters."""
    moves: list[Move]
    """A move for each piece, replayed by the plain rules."""
    nodes: int
    """The boards searched."""
    stopped: Stop | None
    """The limit that ended the search. If none did and `optimal` is false, a board of height
    `lower_bound` is too large to search."""


class PuyoTableReport(Report):
    """The table, by width, then colours, then lookahead."""

    job = "puyo table"
    _table = "cells"

    cells: list[TableCell]
    """The cells that were finished."""
    complete: bool
    """Whether all were."""
    stopped: Stop | None
    """Why some are missing, if some are."""


class PuyoTriggersReport(Report):
    """What a field at rest would fire."""

    job = "puyo triggers"
    _table = "triggers"

    field: list[str]
    """The field at rest, top first."""
    fired: int
    """The steps of the chain that a field with no moves ran by itself, before it came to
    rest."""
    triggers: list[Trigger]
    """Every trigger, by the plain rules: the longest chains first, then the fewest puyos."""
    extension: Extension | None
    """The fewest key puyos that make a longer chain than any of those, checked by the plain
    rules."""
    lower_bound: int
    """No fewer key puyos lengthen the chain."""
    complete: bool
    """Whether the search ran to its end. If not, as many other key puyos may do better."""
    nodes: int
    """The fields searched."""
    stopped: Stop | None
    """Why the search ended early, if it did."""


class PuyoVerifyReport(Report):
    """Whether a certificate proves its claim."""

    job = "puyo verify"

    verdict: Verdict
    """`no` if it has a fault."""
    claim: str
    """What it claims, in a sentence."""
    valid: bool
    """Whether it was checked to the end and proves its claim."""
    fault: str | None
    """Its first fault."""
    positions: int
    """How many positions it lists."""
    stopped: Stop | None
    """Why the check ended early, if it did."""


class ReplayReport(Report):
    """What a recording holds, up to any damage or divergence."""

    job = "replay"
    _table = "plays"

    header: Header
    """Its settings, seed and versions."""
    score: ReplayScore
    """The last score."""
    played_ms: int
    """Milliseconds played, less pauses."""
    ending: Ending | None
    """Why the game ended. Nothing if the data stops before that."""
    plays: list[Play]
    """Each piece locked."""
    damage: Damage | None
    """Where the file stops being readable, if it does."""
    divergence: Divergence | None
    """Where today's rules give another game than the one recorded, if they do."""


class TetravexBookReport(Report):
    """A book of puzzles."""

    job = "tetravex book"
    _table = "puzzles"

    title: str
    """The title of the book."""
    puzzles: list[BookPuzzle]
    """The puzzles, by rising grade."""
    html: str | None
    """The book to print, if `html` was asked for."""
    complete: bool
    """Whether there are as many as were asked for."""
    seed: int
    """The seed that repeats this book."""
    advice: str | None
    """If the tries for a puzzle ran out, what to change."""
    stopped: Stop | None
    """The limit that ended the search early."""


class TetravexCheckReport(Report):
    """Whether a grid is a solution."""

    job = "tetravex check"

    valid: bool
    """Whether it uses each tile once, obeys the pins and the frame, and matches on every
    edge."""
    fault: str | None
    """The first thing that is wrong."""
    matched: int | None
    """The inner edges whose two sides agree, if the grid obeys all the other rules."""


class TetravexConvertReport(Report):
    """A puzzle, written."""

    job = "tetravex convert"

    text: str | None
    """The file's text, unless a limit was reached."""
    stopped: Stop | None
    """That limit."""


class TetravexCountReport(Report):
    """How many solutions a puzzle has."""

    job = "tetravex count"
    _counts = ("count", "nodes")

    count: int
    """Different grids of labels: swapping equal tiles makes no new one, but turning the board
    or shifting a torus may."""
    complete: bool
    """If false, `count` is a lower bound."""
    method: Method
    """The method that was used."""
    nodes: int
    """Tiles placed during the search."""
    stopped: Stop | None
    """The limit that ended the search early."""


class TetravexDecodeReport(Report):
    """What a tiling of a reduced puzzle says."""

    job = "tetravex decode"

    valid: bool
    """Whether it uses each tile once, obeys the pins and the frame, and matches on every
    edge."""
    fault: str | None
    """The first thing that is wrong."""
    matched: int | None
    """The inner edges whose two sides agree, if the grid obeys all the other rules."""
    clauses: list[list[int]] | None
    """The formula that the puzzle stands for."""
    assignment: list[int] | None
    """The true variables, which satisfy the formula."""


class TetravexGenerateReport(Report):
    """A new puzzle, or word that none was found."""

    job = "tetravex generate"

    verdict: Verdict
    """`yes` if a puzzle was found, or else `unknown`."""
    puzzle: TetravexPuzzle | None
    """The puzzle."""
    grid: list[list[int]] | None
    """A solution, checked by the plain rules."""
    turns: list[list[int]] | None
    """The quarter turns clockwise of the tile on each of its cells."""
    unique: bool | None
    """Whether that is the only solution, if it is known."""
    difficulty: Difficulty | None
    """How much search the puzzle takes."""
    colors: int
    """The number of colours."""
    seed: int
    """The seed that repeats this report."""
    tries: int
    """Puzzles drawn."""
    advice: str | None
    """If none was found, what to change."""
    stopped: Stop | None
    """The limit that ended the search early."""


class TetravexMatchReport(Report):
    """The best board that was found."""

    job = "tetravex match"
    _counts = ("nodes",)

    matched: int
    """The inner edges whose two sides agree, counted by the plain rules."""
    edges: int
    """All the inner edges."""
    bound: int
    """It is proved that no board matches on more edges than this."""
    optimal: bool
    """Whether it is proved that no board is better. If false, that is unknown."""
    grid: list[list[int]]
    """The tile on each cell."""
    turns: list[list[int]]
    """The quarter turns clockwise of the tile on each cell."""
    link: str | None
    """The board in the viewer at e2.bucas.name, if a link can hold it."""
    seed: int
    """The seed that was used."""
    nodes: int
    """Tiles placed during the search."""
    stopped: Stop | None
    """The limit that ended the search before a proof."""


class TetravexPhaseReport(Report):
    """The result of a sweep."""

    job = "tetravex phase"
    _table = "rows"

    board: str
    """The board, in words."""
    model: Model
    """How puzzles were drawn."""
    seed: int
    """The seed that repeats this report."""
    threshold: float
    """K* = (N!)^(1/E): the colours at which one order of N tiles fits its E edges by chance."""
    rows: list[PhaseRow]
    """A row for each number of colours that was finished."""
    complete: bool
    """Whether all were."""
    stopped: Stop | None
    """The limit that ended the sweep early."""


class TetravexReduceReport(Report):
    """A formula's puzzle, and its tiling if the formula can be satisfied."""

    job = "tetravex reduce"

    variables: int
    """The number of variables."""
    clauses: list[list[int]]
    """The clauses, each sorted, without repeats."""
    puzzle: TetravexPuzzle
    """The puzzle, which has one solution for each satisfying assignment (on a torus, up to
    shifts)."""
    labels: int
    """The number of different labels on its tiles."""
    verdict: Verdict
    """Whether the formula can be satisfied, and so the puzzle solved."""
    assignment: list[int] | None
    """The true variables of a satisfying assignment."""
    grid: list[list[int]] | None
    """The tiling that stands for it, checked by the plain rules."""
    stopped: Stop | None
    """The limit that ended the search for an assignment."""


class TetravexSolveReport(Report):
    """Whether a puzzle can be solved, and how."""

    job = "tetravex solve"
    _counts = ("nodes",)

    verdict: Verdict
    """Whether there is a solution."""
    grid: list[list[int]] | None
    """A solution, checked by the plain rules."""
    turns: list[list[int]] | None
    """The quarter turns clockwise of the tile on each of its cells."""
    link: str | None
    """The solution in the viewer at e2.bucas.name, if a link can hold it."""
    unique: bool | None
    """Whether it is the only one, if that was asked and decided."""
    method: Method
    """The method that was used."""
    nodes: int
    """Tiles placed during the search."""
    stopped: Stop | None
    """The limit that ended the search before it had answered."""


class TetrisAuditReport(Report):
    """How a reduction's games ended."""

    job = "tetris audit"

    verdict: Verdict
    """Yes if each game that was tried is won exactly if its numbers have a partition, and no if
    one is not. A yes says nothing of other instances."""
    trials: list[Trial]
    """Each instance under each rotation system, as far as the limits allowed."""
    counterexample: Counterexample | None
    """For a no, the first game with the wrong answer."""
    stopped: Stop | None
    """The limit that ended the work, if one did."""


class TetrisBucketReport(Report):
    """The first bucket that fits a sketch, or that there is none."""

    job = "tetris bucket"

    verdict: Verdict
    """Yes if a bucket is proved for every height, and no if the sketch holds none whose plays
    the fill test forces, and which leave a copy of the block untouched at height 3."""
    bucket: Bucket | None
    """For a yes, the bucket."""
    boards: int
    """The ways to choose the open cells."""
    sequences: float
    """The ways to choose the open pieces."""
    played: int
    """The boards that passed the tests of area and filling, so that pieces were played on
    them."""
    candidates: int
    """The buckets whose sequences work up to height 4, under the first rotation system."""
    complete: bool
    """Whether every board was tried, and every candidate judged as far as the first bucket."""
    stopped: Stop | None
    """The limit that ended the search."""


class TetrisCheckReport(Report):
    """What the plain checker found."""

    job = "tetris check"

    verdict: Verdict
    """Whether the plays win: unknown if a limit ended the replay."""
    valid: bool
    """Whether the replay ended with every play legal and the goal met."""
    stopped: Stop | None
    """The limit that ended the replay before it met a fault or the end."""
    fault: str | None
    """What is wrong."""
    play: int | None
    """The first wrong play, from 1. Absent if only the goal is missed."""


class TetrisDecodeReport(Report):
    """The instance behind a puzzle, and the partition behind its plays."""

    job = "tetris decode"

    verdict: Verdict
    """Whether the plays win by a partition."""
    kind: Kind
    """The reduction."""
    numbers: list[int]
    """The numbers, in the order of the queue."""
    target: int
    """The sum of each triple."""
    partition: list[list[int]] | None
    """For a yes, the numbers in each bucket."""
    stopped: Stop | None
    """For an unknown, the limit that ended the replay."""
    fault: str | None
    """For a no, what is wrong with the plays."""


class TetrisGadgetReport(Report):
    """Whether a gadget's claim holds, with the cases that show it."""

    job = "tetris gadget"
    _table = "trees"

    verdict: Verdict
    """Yes if the claim holds at every size. No if it is refuted, or is vacuous."""
    claim: str
    """The claim in the file's words."""
    assumptions: list[str]
    """What the verdict takes for granted."""
    repeats: int | None
    """For a no on a gadget with blocks, the least number of repeats at which the claim
    fails."""
    counterexample: list[Play] | None
    """Plays that break the claim on the board of the last tree. For an unknown, they may do
    so."""
    completion: list[Play] | None
    """Plays that go on from the counterexample and fill its board. Nothing if the second pass
    gave up, and the verdict is then unknown."""
    stopped: Stop | None
    """The limit that ended the work, if one did."""
    trees: list[CaseTree]
    """A tree for each board, sequence and rotation system, with up to 2 repeats. The last is
    that of the counterexample, if there is one."""
    certificate: GadgetCertificate | None
    """The proof, checked by the plain rules."""
    missed: str | None
    """For a no without a counterexample, where the claim demands an outcome that cannot be
    played."""
    periods: list[Period] | None
    """For each case with a block that is proved at every size, the sizes that show it."""
    undecided: str | None
    """For an unknown, why, and how far the claim is proved."""
    unreached: list[str] | None
    """For a yes, the allowed outcomes that no play reaches, and the sequences that reach
    none."""
    vacuous: str | None
    """For a no without either, why the plays show nothing: a board is dead before any play, or
    it has allowed outcomes and no play reaches one."""


class TetrisGameReport(Report):
    """The winner of a game against a dealer."""

    job = "tetris game"

    winner: Winner | None
    """Nothing if a limit came first, or if the board is too tall to decide."""
    pieces: int | None
    """If the adversary wins, the most pieces that the player can be sure to place."""
    lines: int | None
    """If the adversary wins, the most lines that the player can be sure to clear."""
    least_pieces: int | None
    """Unless the player wins, the pieces that it is proved to place at least."""
    least_lines: int | None
    """Unless the player wins, the lines that it is proved to clear at least."""
    meaning: str
    """What has been proved, in words."""
    plays: list[Play]
    """The start of a game that the player wins, or else a longest game that it can force."""
    boards: int
    """The boards in the last family that was tried."""
    complete: bool
    """Whether the game is solved, with its certificate if one was asked for."""
    stopped: Stop | None
    """The limit that ended the search."""
    certificate: GameCertificate | None
    """The proof, checked by the plain rules."""


class TetrisLearnReport(Report):
    """What was learned."""

    job = "tetris learn"
    _counts = ("examples",)

    seed: int
    """The seed used."""
    examples: int
    """The wells that it learned from."""
    complete: bool
    """Whether those are all that were asked for."""
    stopped: Stop | None
    """Why not, if a limit was reached."""
    estimate: LearnedEstimate
    """The estimate, as the text of its file."""


class TetrisLongestReport(Report):
    """The longest game found."""

    job = "tetris longest"
    _table = "plays"
    _counts = ("nodes",)

    lines: int
    """The lines that `plays` clear."""
    optimal: bool
    """Whether it is proved that no game is longer."""
    repeats_after: int | None
    """If the player can last for ever: the plays after this many can be repeated without
    end."""
    plays: list[Play]
    """The game up to its last line, as the plain checker has replayed it."""
    well: Well
    """The well and the dealer, which a replay code does not name."""
    replay: str
    """The keys of those plays, as a replay code of Hatetris."""
    beam_width: int
    """The width of the beam that found them."""
    nodes: int
    """Wells that the search expanded."""
    stopped: Stop | None
    """The limit that ended the search before a proof, if one did."""


class TetrisPerftReport(Report):
    """The count of lines of play."""

    job = "tetris perft"
    _counts = ("nodes",)

    nodes: int
    """Sequences of placements; a lower bound unless `complete`."""
    complete: bool
    """Whether the count ran to its end."""
    stopped: Stop | None
    """The limit that ended it early."""
    vector_path: str
    """The vector path that counted."""


class TetrisReduceReport(Report):
    """A puzzle that can be won exactly if the numbers have a partition."""

    job = "tetris reduce"

    kind: Kind
    """The reduction."""
    verdict: Verdict
    """Whether the numbers have a partition."""
    numbers: list[int]
    """The numbers as given."""
    target: int
    """The sum that each triple of them needs."""
    shift: int
    """What the puzzle adds to each number, to put all between a quarter and a half of the
    sum."""
    pieces: int
    """The length of the queue."""
    partition: list[list[int]] | None
    """Triples of the given numbers, a bucket each."""
    replayed: bool
    """Whether the plain checker has replayed `plays`, and those of `setup`."""
    stopped: Stop | None
    """The limit that ended the search for a partition, or the replay."""
    puzzle: TetrisPuzzle
    """The puzzle, with its queue spelled out."""
    plays: list[Play] | None
    """The plays that win it."""
    reduction: str | None
    """For the kind `file`, its text, which `decode` reads."""
    setup: TetrisSetup | None
    """For `three-columns`, how ordinary play reaches the start board."""


class TetrisReplayReport(Report):
    """The game that a replay code plays."""

    job = "tetris replay"
    _table = "plays"

    lines: int
    """The lines that it clears, which are its score."""
    plays: list[Play]
    """The pieces that lock inside the well."""
    lost: bool
    """Whether a piece then locks above the well."""
    well: Well
    """The well and the dealer that it was played with."""
    replay: str
    """The same keys in Base2048."""
    stopped: Stop | None
    """The limit that ended the replay early, if one did."""


class TetrisSolveReport(Report):
    """Whether a puzzle can be won, and how."""

    job = "tetris solve"
    _counts = ("nodes",)

    verdict: Verdict
    """The answer."""
    method: str
    """`search`; an easy case, `one-column`, `one-row` or `two-columns`; or the pruning rule
    that settled the puzzle before any move."""
    nodes: int
    """Placements that the search tried."""
    stopped: Stop | None
    """For an unknown, the limit that ended the search."""
    best: list[Play] | None
    """For an unknown, the longest line of play so far."""
    fumen: str | None
    """The solution with a page for each play, if fumen can hold it."""
    plays: list[Play] | None
    """For a yes, plays that the plain checker has replayed."""
    proof: str | None
    """For a no, what proved it."""
    question: str | None
    """For a no, what was asked, with every rule that the answer rests on."""
    winnable_with: OtherRules | None
    """For a no, other rules under which a short search won the puzzle, if it found any."""


class TetrisVerifyReport(Report):
    """Whether a certificate proves its claim."""

    job = "tetris verify"

    verdict: Verdict
    """`no` if it has a fault."""
    claim: str
    """What it claims, in words."""
    valid: bool
    """Whether it was checked to the end and proves its claim."""
    fault: str | None
    """Its first fault."""
    positions: int
    """How many positions it lists."""
    stopped: Stop | None
    """Why the check ended early, if it did."""
