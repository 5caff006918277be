import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import minolab
from minolab.gym import KEYS, PIECES

NAME = "minolab/Tetris-v0"
VARIANTS = [
    {},
    {"actions": "keys", "hold": True, "reward": "points"},
    {"dealer": "hatetris", "width": 6},
    {"dealer": "bust-head", "hold": True, "board": ["#########."], "height": 8},
    {"actions": "keys", "rotation": "nes", "dealer": "nes", "preview": 1, "gravity": 3},
]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", VARIANTS)
def test_gymnasiums_own_checker_passes(options):
    check_env(gymnasium.make(NAME, **options).unwrapped)


@pytest.mark.parametrize("options", VARIANTS)
def test_the_vector_form_is_so_many_single_games(options):
    options = options | {"max_episode_steps": 60}
    together = gymnasium.make_vec(NAME, 3, **options)
    apart = gymnasium.make_vec(NAME, 3, "sync", **options)
    assert isinstance(together, minolab.gym.TetrisVectorEnv)
    assert data_equivalence(together.reset(seed=5), apart.reset(seed=5), exact=True)
    together.action_space.seed(1)
    endings = 0
    for _ in range(300):
        actions = together.action_space.sample()
        step = together.step(actions)
        assert data_equivalence(step, apart.step(actions), exact=True)
        assert step[0] in together.observation_space
        endings += (step[2] | step[3]).sum()
    assert endings >= 12


@pytest.mark.parametrize(
    "dealer", sorted(minolab.deal.dealers().keys() - {"queue", "weights", "message"})
)
def test_a_seed_deals_what_the_dealer_deals(dealer):
    seen, _ = gymnasium.make(NAME, dealer=dealer, preview=3).reset(seed=9)
    dealt = "".join(PIECES[piece] for piece in [seen["piece"], *seen["preview"]])
    assert dealt == minolab.deal.pieces(dealer, count=4, seed=9).pieces


def test_keys_move_the_piece_and_gravity_lowers_it():
    env = gymnasium.make(NAME, actions="keys", dealer="queue:O", width=4, height=4)
    env.reset()
    seen, *_, info = env.step(KEYS.index("left"))
    assert seen["falling"].tolist() == [[0, 0, 0, 0], [1, 1, 0, 0], [1, 1, 0, 0], [0, 0, 0, 0]]
    assert not info["action_mask"][KEYS.index("left")]
    assert np.array_equal(env.unwrapped.action_masks(), info["action_mask"])
    rewards = [env.step(KEYS.index(key))[1] for key in ("hard-drop", "right", "hard-drop")]
    assert rewards == [0, 0, 2]


def test_a_copy_plays_on_by_itself():
    env = gymnasium.make(NAME)
    env.reset(seed=1)
    ahead = copy.deepcopy(env).step(3)
    assert data_equivalence(env.step(3), ahead, exact=True)


def test_games_with_no_seed_differ():
    seen, _ = gymnasium.make_vec(NAME, 2, preview=12, dealer="true-random").reset()
    assert not np.array_equal(*seen["preview"])


@pytest.mark.parametrize(
    ("actions", "words"), [([0, 40], "from 0 to 39"), ([0, -1], "is -1"), ([0], "1 actions for 2")]
)
def test_wrong_actions_are_refused(actions, words):
    env = gymnasium.make_vec(NAME, 2)
    env.reset()
    with pytest.raises(minolab.InputError, match=words):
        env.step(actions)


def test_seeds_may_be_an_array():
    env = gymnasium.make_vec(NAME, 3)
    assert data_equivalence(env.reset(seed=np.arange(5, 8)), env.reset(seed=np.int8(5)), exact=True)
    with pytest.raises(minolab.InputError, match="a seed is -1"):
        env.reset(seed=[1, -1, 2])


@pytest.mark.parametrize("count", [-1, 0, 2**16 + 1, 2**64])
def test_a_wrong_number_of_games_is_refused(count):
    with pytest.raises(minolab.InputError, match="from 1 to 65536"):
        gymnasium.make_vec(NAME, count)
