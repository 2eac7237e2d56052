import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import softmax
from scipy.stats import chisquare

from lookaround_play.learning.exploration import (
    ExplorationSettings,
    action_probabilities,
    boltzmann,
    boltzmann_weight,
    epsilon_greedy,
    greedy,
)

DRAWS = 6_000


def assert_chooses(expected, choose, values, *settings):
    rng, expected = np.random.default_rng(0), np.array(expected)
    choices = [choose(np.array(values, float), *settings, rng) for _ in range(DRAWS)]
    seen = np.bincount(choices, minlength=len(values))
    assert not seen[expected == 0].any()
    assert chisquare(seen[expected > 0], DRAWS * expected[expected > 0]).pvalue > 0.001


def test_greedy_shares_ties_and_never_takes_less():
    assert_chooses([0, 1 / 3, 0, 1 / 3, 1 / 3], greedy, [1, 5, 1, 5, 5])


@pytest.mark.parametrize(("choose", "setting"), [(epsilon_greedy, 0.1), (boltzmann, 1.5)])
def test_equal_values_give_a_uniform_choice(choose, setting):
    assert_chooses([0.25] * 4, choose, [-500] * 4, setting)


def test_epsilon_greedy():
    assert_chooses([0.1, 0.8, 0.1], epsilon_greedy, [0, 2, 1], 0.3)


def test_boltzmann_is_the_softmax():
    values = np.array([0.5, -1, 2, 1])
    assert_chooses(softmax(values / 1.5), boltzmann, values, 1.5)


def test_boltzmann_does_not_overflow():
    assert [boltzmann_weight(value, 1000, 0.01) for value in (1000, 999)] == [1, 0]
    assert {
        boltzmann(np.array([999.0, 1000]), 0.01, np.random.default_rng(0)) for _ in range(50)
    } == {1}


@given(st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=5), st.floats(0.001, 1e6))
def test_boltzmann_weights_give_the_softmax_at_any_scale(values, temperature):
    weights = np.array([boltzmann_weight(value, max(values), temperature) for value in values])
    expected = softmax((np.array(values) - max(values)) / temperature)
    assert weights / weights.sum() == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("exploration", ["epsilon-greedy", "boltzmann"])
def test_the_stated_probabilities_are_those_of_the_choices(exploration):
    settings, values = ExplorationSettings(exploration=exploration, epsilon=0.3), [2, 0, 2, 1]
    assert_chooses(action_probabilities(np.array(values, float), settings), settings.choose, values)


@pytest.mark.parametrize(("choose", "setting"), [(epsilon_greedy, 1), (boltzmann, 1e6)])
def test_an_illegal_action_is_never_chosen(choose, setting):
    assert_chooses([0, 0.5, 0, 0.5, 0], choose, [-np.inf, -500, -np.inf, -500, -np.inf], setting)
