"""Pictures of a policy network and of its training."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lookaround_play.environments.vector import Array, MapAxes, VectorEnvironment
from lookaround_play.environments.vector_grid import VectorGrid
from lookaround_play.learning.network import Network, action_values, policy, state_values
from lookaround_play.render.layout import HEAVY_ARROWS
from lookaround_play.render.scene import (
    BarsPanel,
    GridPanel,
    HeatPanel,
    Mark,
    Overlay,
    Panel,
    Reading,
    Span,
    Sprite,
)
from lookaround_play.render.words import number

_MAP_SIDE = 32


def chances(network: Network, vector: VectorEnvironment, states: Array) -> Array:
    """Each action's probability, for the first seat."""
    return policy(network, vector.observe(states), vector.legal(states))[: len(states)]


def policy_panels(network: Network, vector: VectorEnvironment, states: Array) -> list[Panel]:
    bars, axes = action_bars(network, vector, states), vector.map_axes
    return [bars, policy_map(network, vector, states[0], axes)] if axes else [bars]


def action_bars(network: Network, vector: VectorEnvironment, states: Array) -> BarsPanel:
    seen, scale = vector.observe(states)[:1], vector.reward_scale
    outputs, shares = action_values(network, seen)[0].tolist(), chances(network, vector, states)[0]
    has_q, best = network.outputs == "Q-values", int(shares.argmax())
    bars = {}
    for move in sorted(vector.moves):
        share, name = (
            float(shares[action := vector.moves.index(move)]),
            f"{HEAVY_ARROWS[move]} {move.name.lower()}",
        )
        if not has_q:
            bars[name] = Reading(f"{share:.0%}", share)
        elif share:
            bars[f"{name:<7}{' (best)' if action == best else '':<7}"] = _value(
                outputs[action], scale
            )
    if network.outputs == "policy and value":
        bars["critic: V"] = _value(float(state_values(network, seen)[0]), scale)
    return BarsPanel("Q-values" if has_q else "Action probabilities", bars)


def _value(output: float, scale: float) -> Reading:
    """The network has its values in units of a big reward."""
    return Reading(number(output * scale, 0 if scale > 50 else 2), min(max(output, -1), 1))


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
        cell: at for cell, at in numbers.items() if at is not None and not vector.mdp.outcome[at]
    }
    states, scale = np.array([*playable.values()], dtype=int), vector.reward_scale
    rows, seen = chances(network, vector, states), vector.observe(states)
    caption = f"Its best move with {space.game.piece} on each cell, and "
    if network.outputs == "policy":
        readings = [Reading(f"{share:.0%}", share) for share in rows.max(axis=1).tolist()]
        caption, ends = caption + "how likely that is.", (Reading("unsure", 0), Reading("sure", 1))
    else:
        has_q = network.outputs == "Q-values"
        values = (
            action_values(network, seen, rows > 0).max(axis=1)
            if has_q
            else state_values(network, seen)
        )
        readings = [_value(value, scale) for value in values.tolist()]
        caption += "its Q-value." if has_q else "the critic's value."
        ends = _value(-1, scale), _value(1, scale)
    if None in numbers.values():
        caption += " A blank cell cannot happen now."
    marks = {
        cell: Mark(reading, arrows=(vector.moves[row.argmax()],))
        for cell, row, reading in zip(playable, rows, readings, strict=True)
    }
    return Overlay("Policy map", caption, marks, ends)


def episode_grid(succeeded: Array, settings: Any) -> GridPanel:
    """A square for each of the latest generation's episodes."""
    good, bad = int(succeeded.sum()), int((~succeeded).sum())
    legend: list[Span]
    if getattr(settings, "failure_weight", -1):
        legend = [("succeeded", "good"), ("failed", "bad")]
        title = f"{good:,} successes, {bad:,} failures"
    else:
        legend = [("successes", "good"), ("failures", "dim")]
        title = f"{good / (good + bad):.0%} kept to copy, {bad / (good + bad):.0%} thrown away"
    return GridPanel(title, np.sort(~succeeded).astype(int), legend)


def whose_paddle(vector: VectorEnvironment, sprites: Sequence[Sprite]) -> str:
    """Empty unless the game has two."""
    x = {sprite.role: sprite.x for sprite in sprites}
    if "rival" not in x:
        return ""
    if vector.seats > 1:
        return "both paddles"
    return f"the {'right' if x['paddle'] > x['rival'] else 'left'} paddle"
