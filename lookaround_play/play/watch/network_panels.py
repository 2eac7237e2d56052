"""Pictures of a policy network and of its training."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lookaround_play.environments.vector import Array, MapAxes, VectorEnvironment
from lookaround_play.environments.vector_grid import VectorGrid
from lookaround_play.learning.network import Network, policy
from lookaround_play.learning.snapshots import Check
from lookaround_play.render.layout import HEAVY_ARROWS
from lookaround_play.render.scene import (
    BarsPanel,
    CurvePanel,
    GridPanel,
    HeatPanel,
    Mark,
    Overlay,
    Panel,
    Reading,
    Series,
    Span,
)

_MAP_SIDE = 32


def chances(network: Network, vector: VectorEnvironment, states: Array) -> Array:
    """Each action's probability, for the first seat."""
    return policy(network, vector.observe(states), vector.legal(states))[: len(states)]


def policy_panels(network: Network, vector: VectorEnvironment, states: Array) -> list[Panel]:
    bars, axes = action_bars(network, vector, states), vector.map_axes
    return [bars, policy_map(network, vector, states[0], axes)] if axes else [bars]


def action_bars(network: Network, vector: VectorEnvironment, states: Array) -> BarsPanel:
    shares = sorted(zip(vector.moves, chances(network, vector, states)[0].tolist(), strict=True))
    bars = {f"{move.arrow} {move.name.lower()}": Reading(f"{p:.0%}", p) for move, p in shares}
    return BarsPanel("Action probabilities", bars)


def policy_map(
    network: Network, vector: VectorEnvironment, state: Array, axes: MapAxes
) -> HeatPanel:
    """Which way it would push for each place of the ball and the paddle, all else as it is."""
    downward, rightward = np.mgrid[-1 : 1 : _MAP_SIDE * 1j, -1 : 1 : _MAP_SIDE * 1j].reshape(2, -1)
    states = np.tile(state, (_MAP_SIDE**2, 1))
    (across, right_edge), (up, top_edge), caption, corners = axes
    states[:, across], states[:, up] = rightward * right_edge, -downward * top_edge
    back, _, forth = chances(network, vector, states).T
    preference = (forth - back).reshape(_MAP_SIDE, -1)
    preference /= max(
        np.abs(preference).max(), 0.01
    )  # so that a new network's small preferences show
    ways = vector.moves[0], vector.moves[-1]
    low, high = (f"{HEAVY_ARROWS[way]} {way.name.lower()}" for way in ways)
    scale = Reading(low, -1), Reading(high, 1)
    return HeatPanel("Policy map: its move", preference, caption, scale, corners, ways)


def policy_overlay(network: Network, vector: VectorEnvironment, state: Any) -> Overlay | None:
    """On a grid: the likeliest move from each cell, all else as it is."""
    if not isinstance(vector, VectorGrid):
        return None
    space, board = vector.space, vector.board
    cells = [(x, y) for x in range(board.width) for y in range(board.height)]
    numbers = {
        cell: space.numbers.get(space.game.place(space.states[state], cell))
        for cell in cells
        if cell not in board.walls
    }
    playable = {
        cell: number
        for cell, number in numbers.items()
        if number is not None and not vector.mdp.outcome[number]
    }
    rows = chances(network, vector, np.array([*playable.values()], dtype=int))
    marks = {
        cell: Mark(
            Reading(f"{row.max():.0%}", float(row.max())), arrows=(vector.moves[row.argmax()],)
        )
        for cell, row in zip(playable, rows, strict=True)
    }
    caption = f"Its likeliest move with {space.game.piece} on each cell, and how likely that is."
    return Overlay("Policy map", caption, marks, (Reading("unsure", 0), Reading("sure", 1)))


def episode_grid(succeeded: Array, settings: Any) -> GridPanel:
    """A square for each of the latest generation's episodes."""
    good, bad = int(succeeded.sum()), int((~succeeded).sum())
    legend: list[Span]
    if getattr(settings, "failure_weight", -1):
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
