import io
import os
import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from typing import get_args

import numpy as np
import pygame
import pytest
from boards import options_of
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageSequence

from lookaround_play.play.launch import open_match
from lookaround_play.render import palette
from lookaround_play.render.pixels.frame import Painter
from lookaround_play.render.pixels.gif import write_gif
from lookaround_play.render.pixels.walls import outlines
from lookaround_play.render.scene import (
    BarsPanel,
    Block,
    Board,
    CurvePanel,
    Direction,
    Figure,
    GridPanel,
    HeatPanel,
    Mark,
    Overlay,
    Reading,
    Scene,
    Series,
    Sprite,
    TextPanel,
)

SIZE = (640, 360)
EMPTY = Scene("A title", [("status", "dim")], Board(3, 3), [])
SCALE = (Reading("−1", -1), Reading("1", 1))


def colours(picture):
    return palette.from_channels(picture)


def places_of(colour, painter, scene):
    """Where on the board each pixel of this colour is."""
    rows, columns = np.nonzero(colours(painter.pixels(scene)) == colour)
    return np.array(painter.position(columns + 0.5, rows + 0.5)).T


def panels(value):
    curve = Series("a curve", np.arange(3), np.array([0, value, 1]))
    return [
        TextPanel("Text", [[(f"α = {value}", "plain")]], [[("more", "dim")]]),
        CurvePanel("Curve", [curve, curve._replace(y=-curve.y, tone="bad")], "episodes"),
        GridPanel("Grid", np.arange(99) < 99 * value, [("no", "dim"), ("yes", "good")]),
        BarsPanel("Bars", {"a weight": Reading("1", value)}),
        HeatPanel("Heat", np.full((4, 4), value), "a caption", SCALE),
    ]


@pytest.mark.parametrize("role", [*get_args(Figure), *get_args(Block)])
def test_every_role_is_painted_in_its_own_cell(role):
    sprite, painter = Sprite(role, 2, 0), Painter(SIZE, bars=False)
    places = places_of(palette.sprite_colour(sprite, 0), painter, replace(EMPTY, sprites=[sprite]))
    assert len(places) > 50
    assert np.abs(places - (2, 0)).max() < 0.55


def test_ghosts_differ_in_more_than_colour():
    painter = Painter(SIZE, bars=False)
    scenes = [replace(EMPTY, sprites=[Sprite("ghost", 1, 1, variant=n)]) for n in range(4)]
    bodies = [colours(painter.pixels(scenes[n])) == palette.GHOSTS[n] for n in range(4)]
    assert min((one != other).sum() for one, other in combinations(bodies, 2)) > 200


def test_each_wedge_lies_on_the_side_of_its_action():
    heats = {Direction.UP: 1, Direction.DOWN: -1, Direction.LEFT: 0.5, Direction.RIGHT: -0.5}
    mark = Mark(Reading("1", 1), {way: Reading("1", heat) for way, heat in heats.items()})
    scene = replace(EMPTY, overlay=Overlay("Q", "", {(1, 1): mark}, (Reading("", 0),) * 2))
    for way, heat in heats.items():
        middle = places_of(palette.heat_colour(heat), Painter(SIZE), scene).mean(axis=0)
        assert middle - 1 == pytest.approx(np.array(way.offset) / 3, abs=0.05)


@pytest.mark.parametrize("kind", range(5))
def test_each_kind_of_panel_follows_its_numbers(kind):
    painter = Painter(SIZE)
    before, after = (replace(EMPTY, panels=[panels(value)[kind]]) for value in (0.25, 0.75))
    assert (painter.pixels(before) != painter.pixels(after)).any()


def test_a_floating_panel_covers_the_board_and_does_not_move_it():
    painter, card = Painter(SIZE), TextPanel("Scores", [[("1  500", "plain")]], floats=True)
    before, corner = painter.pixels(EMPTY), painter.position(0, 0)
    assert (painter.pixels(replace(EMPTY, panels=[card])) != before).any()
    assert painter.position(0, 0) == corner


def test_an_array_changed_in_place_is_painted_again():
    painter, grid = Painter(SIZE), panels(0.25)[2]
    before = painter.pixels(replace(EMPTY, panels=[grid]))
    grid.squares[:] = True
    assert (painter.pixels(replace(EMPTY, panels=[grid])) != before).any()


@pytest.mark.parametrize("layout", ["v3", "p1", "b1", "textbook"])
def test_what_is_kept_between_frames_never_shows(layout):
    match = open_match(options_of(layout=layout, agent="sarsa"), watch=True, train=None)
    painter = Painter(SIZE)
    for keys in ("ssssss", "vs", "vvs"):
        for key in keys:
            match.press(key)
            match.advance(0.2)
            kept = painter.pixels(scene := match.scene())
        assert np.array_equal(kept, Painter(SIZE).pixels(scene))


@pytest.mark.parametrize("size", [(480, 320), (480, 700), (1400, 320)])
@pytest.mark.parametrize("board", [Board(2, 1), Board(198, 1), Board(40, 198)])
def test_any_board_fits_any_window_beside_odd_text(size, board):
    odd = "\0[red]\N{ZERO WIDTH SPACE}日本" + "long" * 9999
    mark = Mark(SCALE[1], dict.fromkeys(Direction, SCALE[0]), tuple(Direction), footnote=True)
    scene = Scene(
        odd,
        [(odd, "dim")],
        board,
        [Sprite("pacman", board.width - 1, board.height - 1)],
        Overlay(odd, odd, {(0, 0): mark}, SCALE),
        panels(0.5),
        odd,
    )
    painter = Painter(size)
    painter.paint(scene)
    assert max(painter.position(0, 0)) < 0
    assert np.all(np.add(painter.position(*size), 1) > (board.width, board.height))


@given(st.sets(st.tuples(st.integers(0, 4), st.integers(0, 3))))
def test_the_outlines_of_the_walls_enclose_exactly_the_floor(walls):
    area = 0
    for corners in outlines(Board(5, 4, frozenset(walls))):
        points = np.array([point for point, _, _ in corners])
        area += (points.conjugate() * np.roll(points, -1)).imag.sum() / 2
    assert area == 20 - len(walls)


def test_text_is_still_painted_after_other_code_quits_pygame():
    painter = Painter(SIZE)
    before = painter.pixels(EMPTY)
    pygame.quit()
    assert (painter.pixels(replace(EMPTY, title="Never seen before")) != before).any()


def test_a_gif_shows_each_scene_as_it_was_painted():
    xs = [0, 0.5, 0.5, 2]
    scenes = [replace(EMPTY, sprites=[Sprite("ghost", x, 1)], banner="Hi" * (x == 0)) for x in xs]
    write_gif(file := io.BytesIO(), scenes, Painter(SIZE))
    film = Image.open(file)
    assert (film.n_frames, film.info["loop"], film.info["duration"]) == (4, 0, 40)
    for frame, scene in zip(ImageSequence.Iterator(film), scenes, strict=True):
        errors = np.abs(np.asarray(frame.convert("RGB"), int) - Painter(SIZE).pixels(scene))
        assert errors.max() < 70
        assert errors.mean() < 2


def test_painting_needs_no_display_and_prints_nothing():
    code = """
from lookaround_play.render.pixels.frame import Painter, pygame
from lookaround_play.render.scene import Board, Scene
import sys
assert Painter((200, 100)).pixels(Scene("γ", [], Board(2, 2), [])).shape == (100, 200, 3)
assert not pygame.display.get_init() and "matplotlib" not in sys.modules
"""
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYGAME")}
    done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
