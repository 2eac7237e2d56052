"""The exact optimum, by value iteration. Policy iteration is here for the lessons.

A clean world is sparse. A noisy one is dense, but close to its *mean world*, in which every |ε|
has its average size and which is therefore sparse plus uniform. So we solve the mean world and,
on a board small enough for a few quadratic passes, correct that to the world that was drawn.
"""

from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lookaround_play.core.errors import require_between
from lookaround_play.core.jit import compiled
from lookaround_play.core.threads import interruptibly
from lookaround_play.games.grid import STEP_LIMIT, Outcome, Scoring
from lookaround_play.mdp.model import MDP, Floats, Indices
from lookaround_play.mdp.noise import MEAN_HALF_NORMAL, epsilon, first_key, score_jump

MAX_DRAWN_SIZE = 100_000_000  # pairs times states
TOLERANCE = 1e-9
_TIE = 1e-11  # values that differ by less than this share are equal but for rounding
_MAX_CORRECTIONS = 20

Operator = Callable[[Floats], Floats]


class Solution(NamedTuple):
    q: Floats  # by pair
    values: Floats  # by state


class Stage(NamedTuple):
    """Of policy iteration. After an improvement, the values are still the last policy's."""

    solution: Solution
    chosen: NDArray[np.intp]  # the policy: a pair for each state that is not terminal


class Forecast(NamedTuple):
    """What a policy can expect from an episode, undiscounted."""

    score: float
    win_rate: float


def solves_exactly(mdp: MDP) -> bool:
    """Whether the answers are for this very world, not for the mean one."""
    return mdp.noise == 0 or mdp.pair_count * mdp.state_count <= MAX_DRAWN_SIZE


def solve(mdp: MDP, gamma: float, *, mean: bool = False) -> Solution:
    """Q* and V*. `mean` asks for the mean world, whose optimum stands for many drawn ones.

    Acting greedily on this Q is optimal, even where two values are too close for a float.
    """
    require_between("gamma", gamma, 0, 1)
    if gamma < 1:  # a discounted value looks past a short step limit, as the learners do
        mdp = mdp._replace(step_limit=max(mdp.step_limit, STEP_LIMIT))
    if mdp.noise:  # a jump can reach any state, so no reward is far away
        return _fixed_point(mdp, gamma, best_by_state(mdp), mean)

    # A far reward would be lost in the rounding of the turns' costs. So measure values from
    # `forever`, the value of never ending, which leaves a turn that changes nothing worth 0.
    turn = mdp.jumps.points.turn if gamma**STEP_LIMIT < 1e-6 else 0.0
    forever = turn / (1 - gamma) if turn else 0.0
    ends = mdp.outcome[mdp.next_state] != Outcome.PLAYING
    shifted = mdp._replace(reward=mdp.reward - turn - ends * gamma * forever)
    q, values = _fixed_point(shifted, gamma, best_by_state(mdp), mean)

    pair_states = mdp.pair_states()
    best = q == values[pair_states]
    if gamma == 1 or not values[pair_states].all():  # then going round in circles can tie
        best = _soonest(mdp, np.isclose(q, values[pair_states], rtol=_TIE, atol=0))
    playing = mdp.outcome == Outcome.PLAYING
    values = values + playing * forever
    just_below = np.nextafter(values, -np.inf)[pair_states]
    return Solution(
        np.where(best, values[pair_states], np.minimum(q + forever, just_below)), values
    )


def _soonest(mdp: MDP, allowed: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Of the allowed pairs, those that end the game soonest. The others may go round for ever."""
    backup = _clean_backup(mdp._replace(reward=np.full_like(mdp.reward, -1)), gamma=1.0)
    sweeps = _sweeps(
        mdp, lambda values: np.where(allowed, backup(values), -np.inf), best_by_state(mdp)
    )
    q, values = deque(sweeps, maxlen=1)[0]
    return np.isclose(q, values[mdp.pair_states()], rtol=_TIE, atol=0)


def value_iteration(mdp: MDP, gamma: float) -> Iterator[Solution]:
    """Every sweep on the way to the optimum of a clean or mean world."""
    return _sweeps(mdp, _mean_backup(mdp, gamma), best_by_state(mdp))


def policy_iteration(mdp: MDP, gamma: float) -> Iterator[Stage]:
    """Each evaluation and each improvement in turn, from every state's first action."""
    states = mdp.pair_states()
    firsts = chosen = np.unique(states, return_index=True)[1]
    for _ in range(STEP_LIMIT):
        solution = _evaluate_policy(mdp, gamma, chosen)
        yield Stage(solution, chosen)
        q, best = solution.q, np.lexsort((-solution.q, states))[firsts]
        # A tie keeps the old action, or two equal policies could take turns for ever.
        better = ~np.isclose(q[best], q[chosen], rtol=_TIE, atol=0)
        if not better.any():
            return
        chosen = np.where(better, best, chosen)
        yield Stage(solution, chosen)


def _evaluate_policy(mdp: MDP, gamma: float, chosen: NDArray[np.intp]) -> Solution:
    """Sweep with V(s) = Q(s, the policy's action) until the values settle."""
    states = mdp.pair_states()[chosen]

    def follow_policy(q: Floats) -> Floats:
        return np.bincount(states, q[chosen], mdp.state_count).astype(float)

    return _fixed_point(mdp, gamma, follow_policy, mean=True)


def forecast(mdp: MDP, q: Floats) -> Forecast:
    """The exact expectations of the policy that is greedy in `q`."""
    score, win_rate = (
        mdp.at_start(_following(scored, q).values) for scored in (mdp, _paying_for(mdp))
    )
    return Forecast(score, min(win_rate, 1.0))


def risks(mdp: MDP, q: Floats) -> Floats:
    """By pair: the chance of losing, if the later moves are greedy in `q`."""
    return _following(_paying_for(mdp, Outcome.LOST), q).q


def _following(mdp: MDP, q: Floats) -> Solution:
    """The undiscounted values of the policy that is greedy in `q`."""
    pair_states = mdp.pair_states()
    chosen = q == best_by_state(mdp)(q)[pair_states]
    policy = chosen / np.bincount(pair_states, chosen)[pair_states]

    def follow_policy(returns: Floats) -> Floats:
        return np.bincount(pair_states, policy * returns, mdp.state_count).astype(float)

    return _fixed_point(mdp, 1.0, follow_policy, mean=False)


def highest_win_rate(mdp: MDP) -> float:
    """What no policy can beat. The optimum for a γ below 1 may risk a loss in order to win soon."""
    return mdp.at_start(_fixed_point(_paying_for(mdp), 1.0, best_by_state(mdp), False).values)


def _paying_for(mdp: MDP, outcome: Outcome = Outcome.WON) -> MDP:
    win = float(outcome == Outcome.WON)
    return mdp._replace(
        reward=(mdp.outcome[mdp.next_state] == outcome).astype(float),
        jumps=mdp.jumps._replace(points=Scoring(turn=0.0, prize=0.0, win=win, loss=1 - win)),
    )


def best_by_state(mdp: MDP) -> Operator:
    """V(s) = max Q(s, a), and 0 where the game has ended."""
    playing = mdp.outcome == Outcome.PLAYING
    first, end = (ends.astype(np.intp) for ends in (mdp.first_pair[:-1], mdp.first_pair[1:]))
    # Row k holds each state's kth pair, or its last: a few long maxima beat many short ones.
    pairs = np.minimum(first + np.arange(np.max(end - first))[:, np.newaxis], end - 1)
    return lambda q: np.where(playing, q.take(pairs).max(axis=0), 0.0)


def _sweeps(mdp: MDP, backup: Operator, combine: Operator) -> Iterator[Solution]:
    """Sweep n looks n steps ahead, so there is no call for more than an episode has steps."""
    values = np.zeros(mdp.state_count)
    for _ in range(mdp.step_limit):
        q = backup(values)
        before, values = values, combine(q)
        yield Solution(q, values)
        # Without noise, a far reward arrives as a tiny change that still decides the policy.
        if np.allclose(values, before, rtol=1e-14, atol=TOLERANCE if mdp.noise else 0):
            return


def _fixed_point(mdp: MDP, gamma: float, combine: Operator, mean: bool) -> Solution:
    mean_backup = _mean_backup(mdp, gamma)
    correction = np.zeros(mdp.pair_count)

    def settle() -> Solution:
        sweeps = _sweeps(mdp, lambda values: mean_backup(values) + correction, combine)
        return deque(sweeps, maxlen=1)[0]

    solution = settle()
    if mdp.noise == 0 or mean or not solves_exactly(mdp):
        return solution
    for _ in range(_MAX_CORRECTIONS):
        drawn = _drawn_backup(mdp, gamma, solution.values)
        if np.max(np.abs(drawn - solution.q)) < 100 * TOLERANCE:
            break
        correction = drawn - mean_backup(solution.values)
        solution = settle()
    return solution


def _clean_backup(mdp: MDP, gamma: float) -> Operator:
    """Q(s, a) = Σ P(s' | s, a) · (r + γ V(s'))"""
    shape = (mdp.pair_count, mdp.state_count)
    transitions = csr_array((mdp.probability, mdp.next_state, mdp.first_branch), shape)
    starts = mdp.first_branch[:-1].astype(np.intp)
    rewards = np.add.reduceat(mdp.probability * mdp.reward, starts)
    return lambda values: rewards + gamma * (transitions @ values)


def _mean_backup(mdp: MDP, gamma: float) -> Operator:
    clean_backup = _clean_backup(mdp, gamma)
    if mdp.noise == 0:
        return clean_backup

    # `score_jump`, summed over all targets. Grouping them by their places keeps the cost linear.
    jumps, points = mdp.jumps, mdp.jumps.points
    sets = csr_array(jumps.sets, dtype=float)

    def sum_over(rows: Indices, places: Indices, amounts: Floats) -> Floats:
        """For each state, the sum of the amounts of those targets whose place is in its set."""
        return np.asarray(sets @ np.bincount(places, amounts, sets.shape[1]))[rows]

    prizes = sum_over(jumps.prize_cells, jumps.cell, np.full(mdp.state_count, points.prize))
    endings = np.array([points.ending(outcome) for outcome in Outcome])[mdp.outcome]
    weight, pair_states = mdp.noise * MEAN_HALF_NORMAL, mdp.pair_states()
    sudden_endings = [
        (moves, reward)
        for moves, reward in ((jumps.losing_moves, points.loss), (jumps.winning_moves, points.win))
        if sets.sum(axis=1)[moves].any()
    ]

    def backup(values: Floats) -> Floats:
        usual = endings + gamma * values
        total = points.turn * mdp.state_count + prizes + usual.sum()
        for moves, reward in sudden_endings:
            total += sum_over(moves, jumps.first_move, reward - usual)
        q = clean_backup(values)
        q += (weight * (total / mdp.state_count)).take(pair_states)
        q /= 1 + weight
        return q

    return backup


def _drawn_backup(mdp: MDP, gamma: float, values: Floats) -> Floats:
    totals, weight = np.zeros(mdp.pair_count), np.zeros(mdp.pair_count)
    interruptibly(lambda: compiled(_sum_jumps)(mdp, gamma * values, totals, weight))
    clean = _clean_backup(mdp, gamma)(values)
    return (mdp.state_count * clean + totals) / (mdp.state_count + weight)


def _sum_jumps(mdp: MDP, next_values: Floats, totals: Floats, weight: Floats) -> None:
    """For each pair, add up |ε| into `weight`, and |ε| times the jump's return into `totals`."""
    returns = np.empty(len(next_values))
    for state in range(len(next_values)):
        for target in range(len(next_values)):
            reward, outcome = score_jump(mdp, state, target)
            returns[target] = reward + (next_values[target] if outcome == Outcome.PLAYING else 0.0)
        for pair in range(mdp.first_pair[state], mdp.first_pair[state + 1]):
            total = weight_sum = 0.0
            first = first_key(mdp, pair)
            for target in range(len(next_values)):
                size = epsilon(mdp.noise, first + target)
                total += size * returns[target]
                weight_sum += size
            totals[pair], weight[pair] = total, weight_sum
