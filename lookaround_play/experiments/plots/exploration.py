"""Figures of what L and G explored: pair by pair, and laid out on the board."""

import math

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle

from lookaround_play.experiments.baselines import pair_cells, tested_space
from lookaround_play.experiments.comparison import Comparison, Explored
from lookaround_play.experiments.plots.style import (
    BLUE,
    INK,
    ORANGE,
    PALE,
    TEAL,
    VIOLET,
    add_title,
    styled_figure,
)
from lookaround_play.mdp.enumeration import StateSpace
from lookaround_play.mdp.model import Floats
from lookaround_play.render import palette
from lookaround_play.render.scene import Sprite
from lookaround_play.render.words import number

_COLOURS = {
    Explored.NEITHER: PALE,
    Explored.L_ONLY: TEAL,
    Explored.G_ONLY: ORANGE,
    Explored.BOTH: "#b4b9d6",
}
_MOST_OUTLINED = 12_000  # squares; beyond that, the lines between them would hide them
_MOST_LABELLED = 12  # cells across a board
_PADDLES = {"paddle": ("agent's paddle", BLUE), "rival": ("rival's paddle", VIOLET)}
_MARKERS = {  # by sprite role: its name in the legend, its marker and its size
    "pacman": ("PacMan's start", "o", 8),
    "ball": ("the ball's start", "o", 6),
    "walker": ("start", "o", 8),
    "ghost": ("a ghost's start", "^", 8),
    "dot": ("dot", "o", 5),
    "capsule": ("capsule", "D", 6),
    "brick": ("brick", "s", 5),
    "exit": ("exit", "s", 6),
}


def exploration_figure(comparison: Comparison) -> Figure:
    overlap, grid = comparison.overlap, comparison.exploration
    with styled_figure() as figure:
        axes = figure.subplots()
        _draw_grid(axes, comparison)
        counts = np.bincount(grid, minlength=len(Explored))
        order = (Explored.BOTH, Explored.L_ONLY, Explored.G_ONLY, Explored.NEITHER)
        figure.legend(
            [Patch(color=_COLOURS[kind]) for kind in order],
            [f"{kind.label}: {counts[kind]:,}" for kind in order],
            title="One square for each state-action pair, as the first L and the first G left it",
            loc="outside lower center",
            ncols=len(order),
        )
        shares = zip(("P_{LG}", "P_L", "P_G", "D_{LG}"), (*overlap, overlap.d_lg), strict=True)
        axes.set_title(
            "    ".join(f"${name}$ = {share:.3f}" for name, share in shares)
            + f"    (means over {comparison.agents:,} agents a side)",
            parse_math=True,
        )
        add_title(figure, comparison.experiment.title)
    return figure


def _draw_grid(axes: Axes, comparison: Comparison) -> None:
    """A square for each pair, row by row, from the start state to the states furthest from it."""
    grid = comparison.exploration
    columns = math.ceil(math.sqrt(2.6 * len(grid)))
    rows = math.ceil(len(grid) / columns)
    squares = np.full(rows * columns, np.nan)
    squares[: len(grid)] = grid
    colours = ListedColormap([_COLOURS[kind] for kind in Explored])
    axes.imshow(
        squares.reshape(rows, columns),
        cmap=colours,
        vmin=0,
        vmax=max(Explored),
        interpolation="nearest",
    )
    if len(grid) <= _MOST_OUTLINED:
        line = {"color": "white", "linewidth": min(50 / columns, 1.5)}
        axes.vlines(np.arange(columns) + 0.5, -0.5, rows - 0.5, **line)  # type: ignore[arg-type]
        axes.hlines(np.arange(rows) + 0.5, -0.5, columns - 0.5, **line)  # type: ignore[arg-type]
    axes.set_axis_off()


def explored_by_cell(comparison: Comparison) -> dict[str, Floats]:
    """For G and L, by row and column: the share of that cell's pairs that an agent took."""
    space = tested_space(comparison.experiment)
    board = space.game.board
    x, y = pair_cells(space).T
    cells, size = y * board.width + x, board.width * board.height
    pairs = np.bincount(cells, minlength=size).astype(float)
    pairs[pairs == 0] = np.nan
    return {
        kind: (np.bincount(cells, side.explorers, size) / pairs / comparison.agents).reshape(
            board.height, board.width
        )
        for kind, side in comparison.sides.items()
    }


def board_figure(comparison: Comparison) -> Figure:
    space = tested_space(comparison.experiment)
    by_g, by_l = (100 * shares for shares in explored_by_cell(comparison).values())
    limit = max(float(np.nanmax(np.abs(by_l - by_g))), 5.0)
    panels = (
        ("L explored, %", by_l, ["white", TEAL], (0, 100)),
        ("G explored, %", by_g, ["white", ORANGE], (0, 100)),
        ("L − G", by_l - by_g, [ORANGE, "white", TEAL], (-limit, limit)),
    )
    board = space.game.board
    with styled_figure((10, 1.9 + min(3.1 * board.height / board.width, 4))) as figure:
        for axes, (title, values, stops, (low, high)) in zip(
            figure.subplots(1, 3), panels, strict=True
        ):
            colours = LinearSegmentedColormap.from_list(title, stops).with_extremes(bad=PALE)
            image = axes.imshow(values, cmap=colours, vmin=low, vmax=high)
            _draw_board(axes, space, values, dark_above=0.7 * high)
            axes.set_title(title)
            if board.width > _MOST_LABELLED:
                figure.colorbar(image, location="bottom", shrink=0.8)
        add_title(figure, comparison.experiment.title)
        markers: dict[str, Artist] = {
            str(each.get_label()): each for each in (*axes.lines, *axes.patches) if each.get_label()
        }
        if any(board.is_open(x, y) for y, x in np.argwhere(np.isnan(by_l)).tolist()):
            markers["never there in play"] = Patch(color=PALE)
        figure.legend(
            markers.values(),
            markers,
            title=f"Of the state-action pairs with {space.game.piece} on a cell, "
            "the share that an agent took in training",
            loc="outside lower center",
            ncols=len(markers) or 1,
            fontsize="small",
        )
    return figure


def _draw_board(axes: Axes, space: StateSpace, values: Floats, dark_above: float) -> None:
    board = space.game.board
    for column, row in board.walls:
        axes.add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, color=INK, linewidth=0.5))
    axes.set(xticks=[], yticks=[])
    axes.spines[:].set(visible=True, color=INK, linewidth=2)
    sprites = space.game.sprites(space.game.start)
    for sprite in sprites:
        if sprite.role in _PADDLES:
            _draw_paddle(axes, sprite)
    if board.width > _MOST_LABELLED:
        return
    size = min(75 / max(board.width, board.height * 0.8), 13)
    for (y, x), value in np.ndenumerate(values):
        if not np.isnan(value):
            ink = "white" if abs(value) > dark_above else INK
            axes.text(x, y + 0.05, number(value, 0), color=ink, size=size, ha="center", va="center")
    for sprite in sprites:
        if sprite.role in _MARKERS:
            name, marker, width = _MARKERS[sprite.role]
            colour = palette.css(palette.sprite_colour(sprite._replace(variant=0), 0))
            corner = sprite.x - 0.3, sprite.y - 0.3
            axes.plot(
                *corner, marker, label=name, mfc=colour, mec=INK, ms=width * (size / 13) ** 0.5
            )


def _draw_paddle(axes: Axes, paddle: Sprite) -> None:
    """Only an outline, so that the numbers in its cells still show."""
    name, colour = _PADDLES[paddle.role]
    width, height = math.ceil(paddle.width) - 0.1, math.ceil(paddle.height) - 0.1
    corner = paddle.x - width / 2, paddle.y - height / 2
    axes.add_patch(Rectangle(corner, width, height, fill=False, color=colour, lw=2, label=name))
