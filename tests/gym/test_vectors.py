import gymnasium
import numpy as np
import pytest

from lookaround_play import InputError
from lookaround_play.games.arcade import pong


def make_vec(game, count, **options):
    return gymnasium.make_vec(f"Lookaround/{game}-v0", count, **options)


@pytest.mark.parametrize("game", ["Pong", "Breakout"])
def test_a_vector_of_one_plays_an_episode_as_the_single_game_does(game):
    many = make_vec(game, 1, layout="arcade")
    one = gymnasium.make(f"Lookaround/{game}-v0", layout="arcade")
    assert not isinstance(many, gymnasium.vector.SyncVectorEnv)
    assert np.array_equal(many.reset(seed=1)[0][0], one.reset(seed=1)[0])
    rng, rewards, ended = np.random.default_rng(0), [], False
    while not ended:
        actions = rng.integers(3, size=1)
        *results, _ = one.step(actions[0])
        for batch, single in zip(many.step(actions)[:4], results, strict=True):
            assert batch[0] == pytest.approx(single)
        rewards.append(results[1])
        ended = results[2]
    assert any(rewards)


def test_a_game_starts_again_on_the_step_after_it_ends():
    envs = make_vec("Pong", 64, layout="arcade", max_episode_steps=110)
    envs.action_space.seed(0)
    envs.reset(seed=0)
    ended, ages, endings = np.zeros(64, bool), np.zeros(64, int), set()
    for _ in range(200):
        seen, rewards, terminated, truncated, info = envs.step(envs.action_space.sample())
        ages = np.where(ended, 0, ages + 1)
        assert seen in envs.observation_space
        assert not seen[ended, :2].any()
        assert not terminated[ended].any()
        assert np.array_equal(truncated, ages == 110)
        assert np.array_equal(terminated, rewards != 0)
        assert np.array_equal(info["is_success"], rewards == 1)
        ended = terminated | truncated
        endings.update(rewards[ended])
    assert endings == {-1, 0, 1}


def test_the_predicting_script_wins_through_the_interface():
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(make_vec("Pong", 30, layout="arcade"))
    seen, _ = envs.reset(seed=0)
    for _ in range(500):
        seen, *_ = envs.step([pong.predict(state, 0) + 1 for state in seen])
    assert len(envs.return_queue) > 10
    assert set(envs.return_queue) == {1}


def test_some_games_can_be_reset_and_all_rendered():
    envs = make_vec("Pong", 2, layout="arcade", render_mode="rgb_array")
    envs.reset(seed=0)
    moved, *_ = envs.step([0, 2])
    seen, _ = envs.reset(options={"reset_mask": np.array([True, False])})
    assert (seen[0, 0], *seen[1]) == (0, *moved[1])
    assert not np.array_equal(*envs.render())
    for actions in ([0], [0, 3], [0.5, 1]):
        with pytest.raises(InputError, match="2 actions"):
            envs.step(actions)


@pytest.mark.parametrize(("game", "mode"), [("Gridworld", None), ("Pong", "sync")])
def test_grid_games_come_in_vectors_too_and_take_wrappers(game, mode):
    wrappers = [gymnasium.wrappers.FlattenObservation]
    seen, info = make_vec(game, 3, noise=0.1, wrappers=wrappers, vectorization_mode=mode).reset()
    assert (seen.ndim, info["action_mask"].shape) == (2, (3, 5))


def test_an_arcade_vector_collects_frames_or_observes_pixels():
    filmed = make_vec("Pong", 2, layout="arcade", render_mode="rgb_array_list")
    filmed.reset(seed=0)
    filmed.step([0, 2])
    assert [len(frames) for frames in filmed.render()] == [2, 2]
    seen, _ = make_vec("Pong", 2, layout="arcade", observation="pixels").reset()
    assert seen.shape == (2, 84, 84, 3)
