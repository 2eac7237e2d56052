import numpy as np
import pytest
from boards import env, maze, options_of
from scipy import stats

from lookaround_play.core.chance import Stream, generator
from lookaround_play.games.ghosts import Ghost
from lookaround_play.games.grid import Outcome
from lookaround_play.mdp.enumeration import enumerate_states
from lookaround_play.mdp.noise import (
    epsilon,
    first_key,
    jump_share,
    score_jump,
    transition_row,
    with_noise,
)
from lookaround_play.mdp.sampling import sample_step


def epsilons(mdp, pairs):
    return np.array(
        [[epsilon(mdp.noise, first_key(mdp, p) + s) for s in range(mdp.state_count)] for p in pairs]
    )


def test_the_epsilons_are_half_normal_and_unrelated():
    mdp = env(noise=0.5).mdp
    drawn = epsilons(mdp, range(20))
    assert stats.kstest(drawn.ravel(), stats.halfnorm(scale=0.5).cdf).pvalue > 0.01
    other_seed = epsilons(with_noise(mdp, 0.5, seed=1), range(20))
    for a, b in ((drawn[1:], drawn[:-1]), (drawn[:, 1:], drawn[:, :-1]), (drawn, other_seed)):
        assert abs(np.corrcoef(a.ravel(), b.ravel())[0, 1]) < 0.04


def test_a_noisy_world_is_fixed_by_its_seed_and_index():
    clean = env().mdp
    row = transition_row(with_noise(clean, 0.1, 3, index=2), 5)
    assert np.array_equal(row, transition_row(with_noise(clean, 0.1, 3, index=2), 5))
    assert not np.array_equal(row, transition_row(with_noise(clean, 0.1, 3, index=1), 5))


@pytest.mark.parametrize("noise", [0.1, 0.5])
def test_the_sampler_draws_from_the_explicit_formula(noise):
    clean = enumerate_states(maze("P .", "  G", ".  ")).mdp
    mdp, draws = with_noise(clean, noise, seed=4), 40_000
    formula = mdp.state_count * transition_row(clean, 0) + epsilons(mdp, [0])[0]
    formula /= formula.sum()
    assert transition_row(mdp, 0) == pytest.approx(formula)

    rng = generator(0, Stream.PLAY)
    steps = [sample_step(mdp, 0, mdp.action[0], rng) for _ in range(draws)]
    seen = np.bincount([step[0] for step in steps], minlength=mdp.state_count)
    common = draws * formula >= 5  # the test needs the rare states pooled

    def p_value(row):
        pooled = [
            np.append(counts[common], counts[~common].sum()) for counts in (seen, draws * row)
        ]
        return stats.chisquare(*pooled).pvalue

    assert p_value(formula) > 0.001
    assert p_value(transition_row(with_noise(clean, noise, seed=5), 0)) < 1e-9
    assert np.mean([step[3] for step in steps]) == pytest.approx(jump_share(noise), rel=0.15)


@pytest.mark.parametrize("opponent", ["directional:0.6", "teleporting:0.9"])
def test_the_sampler_follows_rows_of_few_and_of_many_branches(opponent):
    mdp = options_of(layout="v2", opponent=opponent).grid().mdp
    rng, row = generator(0, Stream.PLAY), transition_row(mdp, 0)
    steps = [sample_step(mdp, 0, mdp.action[0], rng)[0] for _ in range(20_000)]
    seen = np.bincount(steps, minlength=mdp.state_count)
    assert stats.chisquare(seen[row > 0], len(steps) * row[row > 0]).pvalue > 0.001


def test_the_share_of_jumps():
    assert [round(jump_share(noise), 2) for noise in (0, 0.1, 0.5)] == [0, 0.07, 0.29]


@pytest.mark.parametrize(
    ("pacman", "ghost", "dots", "expected"),
    [
        ((0, 0), (4, 2), 0b11, (-1, Outcome.PLAYING)),
        ((2, 2), (4, 2), 0b10, (9, Outcome.PLAYING)),
        ((2, 2), (4, 2), 0b00, (509, Outcome.WON)),
        ((4, 2), (4, 2), 0b11, (-501, Outcome.LOST)),
        ((4, 3), (1, 0), 0b11, (-501, Outcome.LOST)),  # where the ghost stood
    ],
)
def test_a_jump_from_the_start_of_v3_is_scored_as_a_turn(pacman, ghost, dots, expected):
    table = env("v3", "teleporting:0.2").space
    caught = pacman == ghost
    target = table.numbers[pacman, (Ghost.at(ghost),), dots, 0, caught]
    assert score_jump(table.mdp, 0, target) == expected


@pytest.mark.parametrize(
    ("layout", "ball_before", "after", "expected"),
    [
        ("p1", (8, 1), lambda s: s.paddle == 3 and s.ball.x == 4, (-501, Outcome.LOST)),
        ("p1", (8, 1), lambda s: s.paddle == 2 and s.ball.x == 4, (-1, Outcome.PLAYING)),
        ("p1", (0, 1), lambda s: s.rival == 3 and s.ball.x == 4, (499, Outcome.WON)),
        ("p1", (0, 1), lambda s: s.rival == 2 and s.ball.x == 4, (-1, Outcome.PLAYING)),
        # The miss comes first, even if the ball of the new state is past the other paddle.
        ("p1", (8, 1), lambda s: (*s.ball.cell, *s[1:]) == (0, 1, 3, 3), (-501, Outcome.LOST)),
        ("p1", (4, 1), lambda s: (*s.ball.cell, *s[1:]) == (0, 1, 3, 3), (499, Outcome.WON)),
        ("b1", (7, 4), lambda s: s.paddle == 5 and s.ball.y == 3, (-501, Outcome.LOST)),
        ("b1", (7, 4), lambda s: s.paddle == 6 and s.ball.y == 3, (-1, Outcome.PLAYING)),
        ("b1", (7, 4), lambda s: s.paddle == 5 and not s.bricks, (-491, Outcome.LOST)),
        ("b1", (7, 4), lambda s: s.paddle == 6 and not s.bricks, (509, Outcome.WON)),
    ],
)  # fmt: skip
def test_in_a_jump_the_paddles_move_before_the_ball(layout, ball_before, after, expected):
    table = env(layout).space
    state = next(
        state
        for state in table.states
        if state.ball.cell == ball_before and not table.game.outcome(state)
    )
    targets = [number for number, target in enumerate(table.states) if after(target)]
    assert {score_jump(table.mdp, table.numbers[state], t) for t in targets} == {expected}
