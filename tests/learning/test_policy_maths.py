import numpy as np
import pytest

from lookaround_play.algorithms import reinforce, success_learning
from lookaround_play.environments.vector import ActionRepeat
from lookaround_play.environments.vector_arcade import VectorPong
from lookaround_play.games.arcade import pong
from lookaround_play.learning import gradients as updates
from lookaround_play.learning import network as nn
from lookaround_play.learning.adam import Adam
from lookaround_play.learning.replay import ReplayBuffer
from lookaround_play.learning.rollouts import Rollouts, play_episodes, sampling


@pytest.mark.parametrize("entropy", [0, 0.3])
@pytest.mark.parametrize("masked", [False, True])
def test_the_gradient_matches_finite_differences(entropy, masked):
    rng = np.random.default_rng(0)
    sizes = (4, 6, 5, 3)
    theta = rng.normal(0, 0.5, nn.parameter_count(sizes))
    seen, actions, weights = rng.normal(size=(9, 4)), rng.integers(2, size=9), rng.normal(size=9)
    legal = np.tile([True, True, False], (9, 1)) if masked else None

    def objective(theta):
        chances = nn.policy(nn.Network(sizes, theta), seen, legal)
        possible = chances[chances > 0]
        likelihood = weights @ np.log(chances[np.arange(9), actions])
        return likelihood - entropy * possible @ np.log(possible)

    nudges = 1e-6 * np.eye(len(theta))
    expected = [(objective(theta + nudge) - objective(theta - nudge)) / 2e-6 for nudge in nudges]
    found = nn.log_policy_gradient(nn.Network(sizes, theta), seen, actions, weights, legal, entropy)
    assert found == pytest.approx(expected, abs=1e-6)


def test_the_gradients_of_values_match_finite_differences():
    rng, sizes = np.random.default_rng(0), (4, 6, 3)
    theta, seen = rng.normal(0, 0.2, nn.parameter_count(sizes)), rng.normal(size=(9, 4))
    actions, weights = rng.integers(2, size=9), rng.uniform(-0.2, 0.2, 9)

    def with_critic(theta):
        network = nn.Network(sizes, theta, "policy and value")
        chances = nn.policy(network, seen)[np.arange(9), actions]
        return weights @ (np.log(chances) + 0.5 * nn.state_values(network, seen))

    def minus_error(theta):
        values = nn.action_values(nn.Network(sizes, theta), seen)[np.arange(9), actions]
        return -np.mean((weights - values) ** 2) / 2

    network = nn.Network(sizes, theta, "policy and value")
    found = {
        with_critic: nn.log_policy_gradient(network, seen, actions, weights, critic=0.5),
        minus_error: nn.td_gradient(nn.Network(sizes, theta), seen, actions, weights),
    }
    for f, gradient in found.items():
        expected = [(f(theta + d) - f(theta - d)) / 2e-6 for d in 1e-6 * np.eye(len(theta))]
        assert gradient == pytest.approx(expected, abs=1e-6)


def test_replay_keeps_the_latest_steps_and_none_that_was_cut_short():
    def two_episodes(first):  # one is won in two steps, and one is cut after three
        steps = np.arange(first, first + 5)
        return Rollouts(steps, None, steps, steps, np.array([2, 3]), np.array([1, 0]), None, None)

    buffer = ReplayBuffer(6)
    buffer.add(two_episodes(0))
    buffer.add(two_episodes(10))
    drawn = buffer.sample(200, np.random.default_rng(0))
    ahead = np.where(drawn.terminated, -1, drawn.next_observations)
    kept = dict(zip(drawn.observations.tolist(), ahead.tolist(), strict=True))
    assert kept == {2: 3, 3: 4, 10: 11, 11: -1, 12: 13, 13: 14}
    assert buffer.in_order(9, 0.5).observations.tolist() == [12, 13]


def steps_of(rollouts, episode):
    end = rollouts.lengths[: episode + 1].sum()
    return slice(end - rollouts.lengths[episode], end)


def test_softmax_survives_huge_logits_and_shuns_illegal_actions():
    chances = nn.softmax(np.array([[1e5, 1e5, 1e6]]), np.array([[True, True, False]]))
    assert chances.tolist() == [[0.5, 0.5, 0]]


def test_actions_are_sampled_in_proportion():
    chances = np.tile([0, 0.2, 0.8, 0], (20_000, 1))
    counts = np.bincount(nn.sample_actions(chances, np.random.default_rng(0)), minlength=4)
    assert counts[0] == counts[3] == 0
    assert counts[1] == pytest.approx(4000, abs=200)


def test_adams_first_step_is_the_learning_rate_whatever_the_gradients_size():
    step = Adam.at_rest(np.zeros(2)).step(np.array([100.0, -0.01]), 0.1)
    assert step == pytest.approx([0.1, -0.1], rel=1e-4)


def test_returns_are_discounted_from_the_end():
    rewards = np.array([1.0, 0, 4])
    updates.discount(rewards, 0.5)
    assert rewards.tolist() == [2, 2, 4]


@pytest.mark.parametrize(
    ("failure_weight", "baseline", "expected"),
    [
        (-1, False, [1, -1, -1, -1]),
        (0, False, [1, 0, 0, 0]),
        (-0.001, False, [1, -0.001, -0.001, -0.001]),
        (-1, True, [1.5, -0.5, -0.5, -0.5]),
    ],
)
@pytest.mark.parametrize("algorithm", [reinforce, success_learning])
def test_the_weight_of_each_step(algorithm, failure_weight, baseline, expected, monkeypatch):
    rewards, seen = np.array([1, -1, -1, -1], np.float32), []
    episodes = Rollouts(None, None, None, rewards, np.ones(4, int), rewards, rewards, rewards > 0)
    network = nn.Network((1, 1), np.zeros(2))
    monkeypatch.setattr(
        algorithm, "mean_gradient", lambda *args: seen.append(args[2]) or np.ones(2)
    )
    settings = algorithm.Settings(failure_weight=failure_weight, baseline=baseline, updates=1)
    algorithm.update(network, Adam.at_rest(network.theta), episodes, settings, None)
    assert seen == [pytest.approx(expected)]
    assert network.theta == pytest.approx([settings.alpha] * 2)


@pytest.fixture(scope="module")
def self_play():
    rng = np.random.default_rng(0)
    network = nn.random_network((10, 8, 3), rng)
    return network, play_episodes(VectorPong(None), sampling(network), 20, rng)


def test_self_play_gives_each_side_an_episode_of_its_own(self_play):
    _, episodes = self_play
    assert (episodes.outcomes[:20] == -episodes.outcomes[20:]).all()
    assert (episodes.scores == episodes.outcomes).all()
    right, left = (episodes.observations[steps_of(episodes, seat)] for seat in (3, 23))
    assert right[0, 0] == 0
    assert np.abs(np.diff(right[:, 0])).max() == pytest.approx(0.03, abs=1e-5)
    assert (right[:, 0] == -left[:, 0]).all()


def test_each_episodes_gradient_adds_up_to_the_generations(self_play):
    network, episodes = self_play
    returns = updates.discounted_returns(episodes, 0.9)
    assert returns[steps_of(episodes, 5)][-2:] == pytest.approx(
        episodes.outcomes[5] * np.array([0.9, 1])
    )
    each = updates.episode_gradients(network, episodes, returns)
    whole = updates.mean_gradient(network, episodes, returns, np.arange(len(returns)))
    assert len(each) == 40
    assert each.sum(axis=0) / len(returns) == pytest.approx(whole, abs=1e-6)


def test_a_held_action_is_rewarded_once_for_an_ending():
    states = np.array([[0.99, 0.9, 0.03, 0, 0, 0, -0.5, 0]])
    simulator = ActionRepeat(VectorPong(pong.follow), 4)
    rewards, outcomes = simulator.step(states, np.array([1]), np.random.default_rng(0))
    assert (rewards.tolist(), outcomes.tolist()) == ([-1], [-1])


def test_rewarding_by_outcome_pays_only_at_each_episodes_end(self_play):
    _, episodes = self_play
    costly = episodes._replace(rewards=episodes.rewards - 1)
    paid = updates.rewarded_by_outcome(costly)
    assert paid.rewards[steps_of(episodes, 5)].nonzero()[0].tolist() == [episodes.lengths[5] - 1]
    assert (paid.rewards.clip(0) == episodes.rewards.clip(0)).all()
