import asyncio
import sys

import numpy as np
import pytest
from boards import learn, options_of

from lookaround_play.play.launch import open_match
from lookaround_play.render.scene import Series
from lookaround_play.render.words import brief
from lookaround_play.terminal.app import LookaroundApp
from lookaround_play.terminal.canvas import Canvas
from lookaround_play.terminal.frame import paint_frame
from lookaround_play.terminal.match_screen import HelpScreen, MatchScreen
from lookaround_play.terminal.plot import plot


def watch(**options):
    return open_match(options_of(agent="sarsa", **options), watch=True, train=None)


def drive(match, script):
    """Run `script(pilot, screen text)` against the real app. Returns the app's exit status."""
    screen = MatchScreen(match)
    app = LookaroundApp(screen)

    async def run():
        async with app.run_test(size=(80, 24)) as pilot:
            await pilot.pause(0.05)
            await script(pilot, lambda: "\n".join(screen.view.canvas.lines()))

    asyncio.run(run())
    return app.return_code


@pytest.mark.parametrize("layout", ["v2", "v3", "v4", "tiny"])
def test_everything_is_there_at_80x24(layout):
    match = watch(layout=layout)
    learn(match.learner, 5_000)
    match.press("s")

    async def script(pilot, text):
        for part in (
            "Q-values",
            "new Q = Q + α·(target − Q)",
            "Greedy score",
            "Moves tried",
            "■ tried",
            "q quit",
        ):
            assert part in text()
        assert all(control.shown in text() for control in match.controls)
        assert set(text()) & set("▲▼◀")

    drive(match, script)


def painted(match, width=80, height=24):
    canvas = Canvas.blank(width, height)
    layout = paint_frame(canvas, match.scene(), match.controls)
    return layout, "\n".join(canvas.lines())


def test_the_values_under_pacman_are_spelt_out_and_a_greedy_game_is_named():
    match = watch(layout="v3")
    learn(match.learner, 2_000)
    assert "GREEDY" not in painted(match)[1]
    match.press("g")
    layout, text = painted(match)
    line = text.partition("At PacMan")[2].splitlines()[0]
    assert line.split()[1::2] == [brief(q) for q in match.policy.values(match.env.game.start)]
    assert "GREEDY GAME" in text
    assert layout.geometry.cell_size == 8


@pytest.mark.parametrize(
    ("agent", "board", "cell_size"), [("sarsa", "p1", 6), ("approximate-q", "full", 2)]
)
def test_a_wide_board_is_whole_at_80x24_with_the_update_under_it(agent, board, cell_size):
    match = open_match(options_of(agent=agent, layout=board), watch=True)
    match.press("s")
    layout, text = painted(match)
    assert (layout.geometry.cell_size, layout.board.width) == (cell_size, layout.geometry.columns)
    assert "α·(reward + γ·" in text
    assert "Greedy score" in text


def test_a_rate_has_a_fixed_axis():
    canvas = Canvas.blank(30, 5)
    plot(canvas, [Series("", np.arange(2), np.array([5.7, 8.6]), percent=True)], "generations")
    top, *_, bottom = canvas.lines()
    assert top.strip() == "100%│"
    assert bottom.lstrip().startswith("0%│")


def test_keys_reach_the_match_and_q_quits():
    match = watch()

    async def script(pilot, text):
        await pilot.press("left", "E", "plus", "v")
        await pilot.pause(0.1)
        assert all(part in text() for part in ("steered", "ε=0.2", "State values"))
        await pilot.press("question_mark")
        assert isinstance(pilot.app.screen, HelpScreen)
        await pilot.press("escape", "q")

    assert drive(match, script) == 0


def test_ctrl_c_gives_status_130():
    assert drive(watch(), lambda pilot, _: pilot.press("ctrl+c")) == 130


def test_a_tiny_terminal_pauses_with_a_note_and_then_goes_on():
    match = watch()

    async def script(pilot, text):
        async with asyncio.timeout(60):
            await pilot.resize_terminal(20, 5)
            while "Paused" not in text():
                await pilot.pause(0.01)
            clock = match.clock
            await pilot.pause(0.15)
            assert match.clock == clock
            await pilot.resize_terminal(80, 24)
            while "Q-values" not in text() or match.clock == clock:
                await pilot.pause(0.01)

    drive(match, script)


@pytest.mark.parametrize("layout", ["v3", "v4"])
def test_the_board_grows_with_the_screen_and_every_size_can_be_painted(layout):
    match = watch(layout=layout)
    learn(match.learner, 2_000)
    scene = match.scene()

    def board_width(*size):
        return paint_frame(Canvas.blank(*size), scene, match.controls).board.width

    for width in (36, 51, 52, 66, 99, 133, 300):
        for height in (12, 17, 31, 90):
            assert 0 < board_width(width, height) <= width
    assert board_width(160, 45) >= 1.9 * board_width(80, 24) >= 76


@pytest.mark.skipif(sys.platform == "win32", reason="no file there can have this name")
def test_a_boards_name_stays_text(tmp_path):
    path = tmp_path / "[red]迷路\x1b.lay"
    path.write_text("%%%%%\n%P .%\n%%%%%")

    async def script(pilot, text):
        assert r"[red]迷路\x1b.lay" in text()

    drive(watch(layout=str(path)), script)
