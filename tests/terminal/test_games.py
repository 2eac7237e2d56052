"""Every game, through the real app's keys. The tests supply the time, so none of them waits."""

import asyncio
from pathlib import Path

import numpy as np
import pytest
from matches import find, match_of, run, run_until
from textual import events
from textual.screen import Screen

from lookaround_play.play.recording.recorder import load_recording
from lookaround_play.play.recording.replay import Replay
from lookaround_play.render import palette
from lookaround_play.terminal import views
from lookaround_play.terminal.app import LookaroundApp
from lookaround_play.terminal.canvas import Canvas
from lookaround_play.terminal.frame import paint_frame
from lookaround_play.terminal.home_screen import HomeScreen, HomeView
from lookaround_play.terminal.keyboard import MovementKeys
from lookaround_play.terminal.match_screen import MatchScreen


@pytest.fixture(autouse=True)
def stopped_clock(monkeypatch):
    monkeypatch.setattr(views, "FRAMES_A_SECOND", 0.001)


def drive(screen, script):
    app = LookaroundApp(screen)

    def text():
        app.screen.view.redraw()
        return "\n".join(app.screen.view.canvas.lines())

    async def session():
        async with app.run_test(size=(80, 24)) as pilot:
            await pilot.pause()
            await script(pilot, text)

    asyncio.run(session())


@pytest.mark.parametrize(
    ("options", "keys", "role", "way", "ending"),
    [
        ({"game": "pacman"}, "left", "pacman", (-1, 0), "Game over."),
        ({"layout": "v3", "rules": "classic"}, "d", "pacman", (1, 0), "Lost."),
        ({"game": "pong", "points": 1}, "up", "paddle", (0, -1), "follow wins, 1 to 0."),
        ({"opponent": "human", "points": 1}, "s", "rival", (0, 1), "wins, 1 to 0."),
        ({"game": "breakout"}, "right", "paddle", (1, 0), "Game over."),
        ({"layout": "p1", "opponent": "following:1"}, "down down", "paddle", (0, 1), "Lost."),
        ({"layout": "b1"}, "left", "paddle", (-1, 0), "Lost."),
        ({"layout": "cliff"}, "right", "walker", (1, 0), "Lost."),
    ],
)
def test_a_game_is_played_to_its_end_and_again(options, keys, role, way, ending):
    match = match_of(**options)

    async def script(pilot, text):
        assert "Press" in text()
        before = find(match.scene(), role)[0]
        await pilot.press(*keys.split())
        run(match, 0.15)
        after = find(match.scene(), role)[0]
        moved = after.x - before.x, after.y - before.y
        assert tuple((step > 0) - (step < 0) for step in moved) == way
        run_until(match, lambda: match.over)
        assert ending in text()
        assert ("High scores" in text()) == (options.get("opponent") != "human")
        await pilot.press("r")
        assert "Press" in text()

    drive(MatchScreen(match), script)


def test_a_click_serves_the_mouse_moves_a_paddle_and_losing_the_focus_pauses():
    match = match_of(game="breakout")

    async def script(pilot, text):
        await pilot.click(offset=(30, 10))
        await pilot.hover(offset=(52, 10))
        run(match, 1)
        assert find(match.scene(), "paddle")[0].x == pytest.approx(18, abs=0.5)
        pilot.app.post_message(events.AppBlur())
        await pilot.pause()
        assert "Paused" in text()

    drive(MatchScreen(match), script)


@pytest.mark.parametrize(
    ("typed", "meant"), [("zqsd", "wasd"), ("dQ", "da"), ("dwq", "dwq"), ("q", "q"), ("цф", "wa")]
)
def test_the_layout_is_guessed_from_the_letters_so_far(typed, meant):
    assert "".join(map(MovementKeys().as_qwerty, typed)) == meant


def test_on_azerty_q_goes_left_and_escape_leaves():
    match = match_of(layout="b1")

    async def script(pilot, text):
        await pilot.press("z", "q")
        run_until(match, lambda: match.over)
        await pilot.press("q")
        assert match.turns[0].action.name == "LEFT"
        assert "esc quit" in text()
        assert pilot.app.return_code is None

    drive(MatchScreen(match), script)


def test_with_no_colour_bad_is_dark_and_good_is_light(monkeypatch):
    def lightness():
        LookaroundApp(Screen())
        return palette.channels(palette.heat_colours([-1, 0, 1])) @ [0.2, 0.7, 0.1]

    monkeypatch.setenv("NO_COLOR", "1")
    assert np.diff(lightness()).min() > 50
    monkeypatch.delenv("NO_COLOR")
    assert lightness()[0] > 150  # orange again


def test_a_lost_game_is_reviewed_move_by_move():
    match = match_of(layout="b1")

    async def script(pilot, text):
        await pilot.press("left")
        run_until(match, lambda: match.over)
        await pilot.press("v")
        worst, second, *_ = match.review.finding.result()
        assert f"▶ move {worst.move}" in text()
        await pilot.press("down")
        assert f"▶ move {second.move}" in text()

    drive(MatchScreen(match), script)


def test_a_replay_steps_both_ways():
    recording = load_recording(Path(__file__).parents[1] / "samples" / "recording-1.replay")

    async def script(pilot, text):
        await pilot.press("right", "right", "left")
        assert f"frame 2/{len(recording)}" in text()

    drive(MatchScreen(Replay(recording)), script)


def test_the_home_screen_opens_a_game_and_q_comes_back_to_its_high_score():
    home = HomeScreen()

    async def until(pilot, done):
        async with asyncio.timeout(30):
            while not done():
                home.home.advance(0.1)
                home.view.tick()
                await pilot.pause()

    async def script(pilot, text):
        await pilot.click(offset=(15, 3))
        assert "Pong" in text()
        await pilot.press("left", "enter")
        await until(pilot, lambda: pilot.app.screen is not home)
        await pilot.press("left")
        run(pilot.app.screen.view.match, 0.4)
        assert "PacMan full" in text()
        assert "q menu" in text()
        await pilot.press("q")
        await until(pilot, lambda: home.home.high_scores)
        assert pilot.app.screen is home
        assert "1st 30" in text()

    drive(home, script)


@pytest.mark.parametrize("size", [(36, 12), (50, 60), (80, 24), (200, 13), (160, 45)])
def test_every_size_shows_the_whole_menu_and_paints_every_game(size):
    view, canvas = HomeView(HomeScreen().home), Canvas.blank(*size)
    view.paint(canvas)
    assert all(word in "".join(canvas.lines()) for word in ("PacMan", "You", "full", "Play"))
    for game in ("pacman", "pong", "breakout", "gridworld"):
        match = match_of(game=game)
        match.finish("Over.", won=True)
        match.start_or_resume()
        match.advance(0.1)
        paint_frame(canvas := Canvas.blank(*size), match.scene(), match.controls)
        assert "Over." in "".join(canvas.lines())
