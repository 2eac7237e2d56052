"""Pictures of a policy network and of its training."""

from collections.abc import Sequence

import numpy as np

from lookaround_play.games.arcade import breakout, pong
from lookaround_play.games.arcade.physics import PADDLE_RANGE, X, Y
from lookaround_play.learning.policy.boards import VectorGrid
from lookaround_play.learning.policy.courts import VectorPong
from lookaround_play.learning.policy.network import Array, Network, policy
from lookaround_play.learning.policy.simulator import VectorEnvironment
from lookaround_play.learning.policy.training import Check, Generation
from lookaround_play.render.layout import HEAVY_ARROWS
from lookaround_play.render.scene import (
    BarsPanel,
    CurvePanel,
    GridPanel,
    HeatPanel,
    Mark,
    Overlay,
    Reading,
    Series,
    Span,
)

_MAP_SIDE = 32


def chances(network: Network, simulator: VectorEnvironment, states: Array) -> Array:
    """Each action's probability, for the first seat."""
    return policy(network, simulator.observe(states), simulator.legal(states))[: len(states)]


def action_bars(network: Network, simulator: VectorEnvironment, states: Array) -> BarsPanel:
    shares = sorted(
        zip(simulator.moves, chances(network, simulator, states)[0].tolist(), strict=True)
    )
    bars = {f"{move.arrow} {move.name.lower()}": Reading(f"{p:.0%}", p) for move, p in shares}
    return BarsPanel("Action probabilities", bars)


def policy_map(network: Network, simulator: VectorEnvironment, state: Array) -> HeatPanel:
    """Which way it would push for each place of the ball and the paddle, all else as it is."""
    downward, rightward = np.mgrid[-1 : 1 : _MAP_SIDE * 1j, -1 : 1 : _MAP_SIDE * 1j].reshape(2, -1)
    states = np.tile(state, (_MAP_SIDE**2, 1))
    if isinstance(simulator, VectorPong):
        states[:, Y], states[:, pong.RIGHT] = -downward, rightward * PADDLE_RANGE
        caption, corners = "y is the ball, x the paddle", ("ball above paddle", "ball below paddle")
    else:
        states[:, X], states[:, breakout.PADDLE] = rightward, -downward * PADDLE_RANGE
        caption, corners = "x is the ball, y the paddle", ("ball to its left", "ball to its right")
    back, _, forth = chances(network, simulator, states).T
    lean = (forth - back).reshape(_MAP_SIDE, -1)
    lean /= max(np.abs(lean).max(), 0.01)  # so that a young network's faint leanings show
    ways = simulator.moves[0], simulator.moves[-1]
    low, high = (f"{HEAVY_ARROWS[way]} {way.name.lower()}" for way in ways)
    scale = Reading(low, -1), Reading(high, 1)
    return HeatPanel("Policy map: its move", lean, caption, scale, corners, ways)


def policy_overlay(network: Network, simulator: VectorGrid, state: int) -> Overlay:
    """The likeliest move from each cell, all else as it is."""
    table, board = simulator.table, simulator.board
    cells = [(x, y) for x in range(board.width) for y in range(board.height)]
    numbers = {
        cell: table.numbers.get(table.game.place(table.states[state], cell))
        for cell in cells
        if cell not in board.walls
    }
    playable = {
        cell: number
        for cell, number in numbers.items()
        if number is not None and not simulator.mdp.outcome[number]
    }
    rows = chances(network, simulator, np.array([*playable.values()], dtype=int))
    marks = {
        cell: Mark(
            Reading(f"{row.max():.0%}", float(row.max())), arrows=(simulator.moves[row.argmax()],)
        )
        for cell, row in zip(playable, rows, strict=True)
    }
    caption = f"Its likeliest move with {table.game.piece} on each cell, and how likely that is."
    return Overlay("Policy map", caption, marks, (Reading("unsure", 0), Reading("sure", 1)))


def episode_grid(generation: Generation) -> GridPanel:
    """A square for each of the latest generation's episodes."""
    succeeded = generation.succeeded
    good, bad = int(succeeded.sum()), int((~succeeded).sum())
    legend: list[Span]
    if generation.learner.settings.failure_weight:
        legend = [("succeeded", "good"), ("failed", "bad")]
        title = f"{good:,} successes, {bad:,} failures"
    else:
        legend = [("kept", "good"), ("thrown away", "dim")]
        title = f"{good / (good + bad):.0%} kept, {bad / (good + bad):.0%} thrown away"
    return GridPanel(title, np.sort(~succeeded).astype(int), legend)


def win_curve(checks: Sequence[Check], rival: str) -> CurvePanel:
    title = f"Wins{rival}"
    if not checks:
        return CurvePanel(title, [], "generations")
    generations = np.array([check.generation for check in checks])
    wins = np.array([100 * check.win_rate for check in checks])
    return CurvePanel(
        f"{title}: {wins[-1]:.0f}%", [Series("", generations, wins, percent=True)], "generations"
    )
