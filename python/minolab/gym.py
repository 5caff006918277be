"""Tetris for reinforcement learning. Importing this registers it with Gymnasium.

>>> import gymnasium
>>> env = gymnasium.make("minolab/Tetris-v0", dealer="hatetris")
>>> observation, info = env.reset(seed=1)
>>> action = env.action_space.sample(info["action_mask"])
>>> observation, reward, terminated, truncated, info = env.step(action)
>>> int(observation["board"].sum())
4
"""

from __future__ import annotations

import json
import operator
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

try:
    import gymnasium
except ModuleNotFoundError as missing:
    missing.add_note("Install it with: pip install 'minolab[gym]'")
    raise
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from minolab import _native
from minolab._errors import InputError
from minolab._given import given, plain, to_json
from minolab._types import Rows

__all__ = ["KEYS", "PIECES", "Options", "TetrisEnv", "TetrisVectorEnv"]

PIECES = "IJLOSTZ"
"""The pieces by their numbers in an observation. 7 is no piece."""

KEYS = ("none", "left", "right", "soft-drop", "hard-drop", "cw", "ccw", "180", "hold")
"""The key actions by their numbers."""

Arrays: TypeAlias = dict[str, Any]
Frame: TypeAlias = str | NDArray[np.uint8]

_MOST_ENVS = 1 << 16
_SCORE = ("lines", "points", "pieces")
_METADATA = {"render_modes": ["ansi", "rgb_array"], "render_fps": 8}


class Options(TypedDict, total=False):
    """The keyword arguments of both environments."""

    actions: Literal["placements", "keys"]
    """By default `placements`: `orientation * width + leftmost column`, and then hold."""
    reward: Literal["lines", "points", "pieces"]
    """What a step's reward counts. By default lines."""
    dealer: str
    """A name from `minolab.deal.dealers()`. By default `7-bag`."""
    board: Rows
    """The rows at the start, a fumen, or a file."""
    width: int
    """From 4 to 16. By default 10."""
    height: int
    """From 4 to 24. By default 20, or 16 for `hatetris`."""
    preview: int
    """Up to 12. By default 5, or what suits a dealer that reads the board."""
    hold: bool
    """Off by default."""
    rotation: str
    """`srs` by default, `classic`, `nes`, `srs+` or `jstris-180`."""
    gravity: int
    """The key actions for each row that the piece falls, or 0 for no gravity. By default 1."""


class _Games:
    """Games in Rust, and their arrays with a row for each."""

    def __init__(
        self, count: int, most_steps: int | None, render_mode: str | None, options: Options
    ) -> None:
        if unknown := options.keys() - Options.__annotations__:
            known = ", ".join(Options.__annotations__)
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}; use {known}")
        if render_mode not in (None, "ansi", "rgb_array"):
            raise InputError(f"`render_mode` is `{render_mode}`; use `ansi` or `rgb_array`")
        if not 1 <= count <= _MOST_ENVS:
            raise InputError(f"`num_envs` is {count}, but must be from 1 to {_MOST_ENVS}")
        start = {key: plain(options.get(key)) for key in ("board", "width", "height")}
        conditions = json.loads(_native.read_conditions(start)[0])
        settings = given(**{key: conditions[key] for key in start})
        settings |= given(
            dealer=options.get("dealer"),
            preview=options.get("preview"),
            rotation=options.get("rotation"),
        )
        settings |= {"hold": options.get("hold", False), "gravity": [options.get("gravity", 1)]}
        actions = options.get("actions", "placements")
        task = {"actions": actions, "reward": options.get("reward", "lines"), "settings": settings}
        self.native = _native.Gym(to_json(task | {"max_episode_steps": most_steps}), count)
        self.observation_space = _observation_space(json.loads(self.native.settings()), actions)
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(self.native.action_count())
        self._count, self._render_mode, self._is_seeded = count, render_mode, False

    def reset(self, seeds: list[int | None], dice: np.random.Generator) -> None:
        for seed in seeds:
            if seed is not None and not 0 <= seed < 2**64:
                raise InputError(f"a seed is {seed}, but must be from 0 to 2**64 - 1")
        if not self._is_seeded:
            seeds = [int(dice.integers(2**53)) if seed is None else seed for seed in seeds]
        self.native.reset(seeds)
        self._is_seeded = True

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]]:
        numbers = np.asarray(actions).astype(np.int64, casting="same_kind", copy=False)
        rewards, terminated, truncated = self.native.step(numbers.tobytes())
        return (
            np.frombuffer(rewards),
            np.frombuffer(terminated, bool),
            np.frombuffer(truncated, bool),
        )

    def sight(self) -> tuple[Arrays, Arrays]:
        """The observations, and the masks and scores."""
        raw = self.native.sight()
        seen = {
            name: np.frombuffer(raw[name], np.int8)
            .reshape(self._count, *space.shape or ())
            .astype(space.dtype, copy=False)
            for name, space in self.observation_space.items()
        }
        info: Arrays = {name: np.frombuffer(raw[name], np.int64) for name in _SCORE}
        info["action_mask"] = np.frombuffer(raw["action_mask"], np.int8).reshape(self._count, -1)
        return seen, info

    def frames(self) -> tuple[Frame, ...] | None:
        if self._render_mode is None:
            return None
        if self._render_mode == "ansi":
            return tuple(self.native.texts())
        return tuple(
            np.frombuffer(pixels, np.uint8).reshape(-1, width, 4)[..., :3].copy()
            for width, pixels in self.native.images()
        )


def _observation_space(settings: dict[str, Any], actions: str) -> spaces.Dict:
    plane = settings["height"], settings["width"]
    parts: dict[str, spaces.Space[Any]] = {
        "board": spaces.MultiBinary(plane),
        "piece": spaces.Discrete(len(PIECES) + 1),
    }
    if settings["preview"]:
        parts["preview"] = spaces.MultiDiscrete([len(PIECES)] * settings["preview"])
    if settings["hold"]:
        parts["held"] = spaces.Discrete(len(PIECES) + 1)
    if actions == "keys":
        parts |= {"falling": spaces.MultiBinary(plane), "orientation": spaces.Discrete(4)}
    return spaces.Dict(parts)


class TetrisEnv(gymnasium.Env[Arrays, int | np.int64]):
    """One game. `Options` has the arguments, and `info` holds the `action_mask` and the score."""

    metadata = _METADATA

    def __init__(self, *, render_mode: str | None = None, **options: Unpack[Options]) -> None:
        self._games = _Games(1, None, render_mode, options)
        self.render_mode = render_mode
        self.observation_space = self._games.observation_space
        self.action_space = self._games.action_space

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, Arrays]:
        """Starts a game. A seed deals the pieces that it deals in `minolab play`."""
        super().reset(seed=seed)
        self._games.reset([seed], self.np_random)
        return self._sight()

    def step(self, action: int | np.int64) -> tuple[Arrays, float, bool, bool, Arrays]:
        rewards, terminated, truncated = self._games.step(action)
        observation, info = self._sight()
        return observation, float(rewards[0]), bool(terminated[0]), bool(truncated[0]), info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, where Stable-Baselines3's `MaskablePPO` looks for it."""
        return np.array(self._sight()[1]["action_mask"], dtype=bool)

    def render(self) -> Any:
        frames = self._games.frames()
        return frames[0] if frames else None

    def _sight(self) -> tuple[Arrays, Arrays]:
        seen, info = self._games.sight()
        score = {name: int(info[name][0]) for name in _SCORE}
        observation = {name: array[0] for name, array in seen.items()}
        return observation, score | {"action_mask": info["action_mask"][0]}


class TetrisVectorEnv(VectorEnv[Arrays, ArrayLike, NDArray[Any]]):
    """Many games that step together in Rust, exactly as so many `TetrisEnv` would.

    A game that has ended starts again on its next step, whose action is ignored.
    """

    metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        **options: Unpack[Options],
    ) -> None:
        self._games = _Games(num_envs, max_episode_steps, render_mode, options)
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_observation_space = self._games.observation_space
        self.single_action_space = self._games.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | NDArray[np.integer] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Arrays, Arrays]:
        """Starts every game. With one seed, game `i` has `seed + i`."""
        if options:
            raise InputError(f"reset takes no options, but got {', '.join(options)}")
        seeds: list[int | None] = [None] * self.num_envs
        if isinstance(seed, Sequence | np.ndarray):
            seeds = [None if each is None else operator.index(each) for each in seed]
        elif seed is not None:
            first = operator.index(seed)
            super().reset(seed=first)
            seeds = list(range(first, first + self.num_envs))
        self._games.reset(seeds, self.np_random)
        return self._sight()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Arrays, NDArray[Any], NDArray[Any], NDArray[Any], Arrays]:
        rewards, terminated, truncated = self._games.step(actions)
        observations, infos = self._sight()
        return observations, rewards, terminated, truncated, infos

    def action_masks(self) -> NDArray[np.bool_]:
        """A row of the mask for each game."""
        return np.array(self._sight()[1]["action_mask"], dtype=bool)

    def render(self) -> Any:
        return self._games.frames()

    def _sight(self) -> tuple[Arrays, Arrays]:
        seen, infos = self._games.sight()
        # Gymnasium's way to say that every game has a key.
        return seen, infos | {f"_{name}": np.ones(self.num_envs, bool) for name in infos}


gymnasium.register(
    "minolab/Tetris-v0",
    entry_point="minolab.gym:TetrisEnv",
    vector_entry_point="minolab.gym:TetrisVectorEnv",
)
