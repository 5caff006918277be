"""Prints the steps a second of an environment under random actions: steps.py FORM ACTIONS GAMES."""

import sys
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np

SECONDS = 2.0
NAMES = {
    "minolab": "minolab.gym:minolab/Tetris-v0",
    "peer": "tetris_gymnasium.envs:tetris_gymnasium/Tetris",
}

Stepper = tuple[int, Callable[[Any], object]]


def single(name: str, **options: Any) -> Stepper:
    env = gymnasium.make(name, **options).unwrapped
    env.reset(seed=1)
    assert isinstance(env.action_space, gymnasium.spaces.Discrete)
    return int(env.action_space.n), lambda actions: env.step(actions[0])[2] and env.reset()


def vector(name: str, games: int, **options: Any) -> Stepper:
    env = gymnasium.make_vec(name, games, **options)
    env.reset(seed=1)
    assert isinstance(env.single_action_space, gymnasium.spaces.Discrete)
    return int(env.single_action_space.n), env.step


def peer_on_jax(games: int) -> Stepper:
    """The peer's functional form, which is no Gymnasium environment and restarts no game itself."""
    import jax
    from tetris_gymnasium.envs import tetris_fn
    from tetris_gymnasium.functional.core import EnvConfig
    from tetris_gymnasium.functional.tetrominoes import TETROMINOES

    config = EnvConfig(width=10, height=20, padding=4, queue_size=7)
    keys = jax.random.split(jax.random.PRNGKey(1), games)
    states = starts = jax.vmap(lambda key: tetris_fn.reset(TETROMINOES, key, config)[1])(keys)

    def one(state: Any, start: Any, action: Any) -> Any:
        state, seen, _, is_over, _ = tetris_fn.step(TETROMINOES, state, action, config)
        return jax.lax.cond(is_over, lambda: start, lambda: state), seen

    together = jax.jit(jax.vmap(one))

    def step(actions: Any) -> object:
        nonlocal states
        states, seen = together(states, starts, actions)
        return seen.block_until_ready()

    return 7, step


def main(form: str, kind: str, games: int) -> None:
    options = {"actions": kind, "hold": True} if form == "minolab" else {}
    if form == "peer-jax":
        choices, step = peer_on_jax(games)
    elif games == 1:
        choices, step = single(NAMES[form], **options)
    else:
        choices, step = vector(NAMES[form], games, **options)
    script = np.random.default_rng(1).integers(choices, size=(997, games))
    step(script[-1])
    steps, start = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - start) < SECONDS:
        step(script[steps % len(script)])
        steps += 1
    print(steps * games / elapsed)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
