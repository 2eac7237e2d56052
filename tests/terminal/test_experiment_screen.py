import asyncio

import numpy as np
import pytest

from lookaround_play.experiments.compare import compare
from lookaround_play.experiments.experiment import choose_experiment
from lookaround_play.play.menu.experiments import ExperimentMenu
from lookaround_play.play.watch.live_experiment import LiveExperiment
from lookaround_play.render import panel_layout
from lookaround_play.terminal.app import LookaroundApp
from lookaround_play.terminal.canvas import Canvas
from lookaround_play.terminal.experiment_screen import ExperimentScreen
from lookaround_play.terminal.experiment_view import ExperimentView
from lookaround_play.terminal.home_screen import HomeScreen

SMALL = choose_experiment({"layout": "v2", "noise": 0.1, "agents": 10, "episodes": 200})


def worked_out(live):
    live.work.exception()
    live.advance(0)
    return live


def text_of(view, width=80, height=20):
    canvas = Canvas.blank(width, height)
    view.draw(canvas)
    return "\n".join(canvas.lines())


def test_the_curves_and_the_grid_grow_into_the_commands_result():
    live, result = worked_out(LiveExperiment(SMALL, seconds=2)), compare(SMALL)
    seen = []
    for seconds in (0, 1, 1):
        live.advance(seconds)
        explored = np.count_nonzero(live.exploration().squares)
        seen.append((len(live.curves().series[-1].x), explored, live.finished))
    assert seen[0] == (0, 0, False)
    assert (seen[1][::2], seen[2][::2]) == ((10, False), (20, True))
    assert 0 < seen[1][1] < seen[2][1]
    assert np.array_equal(live.exploration().squares, result.exploration)
    assert np.array_equal(live.curves().series[-1].y, result.learnability.curve)


def test_the_view_shows_everything_at_80_columns_and_survives_any_size():
    view = ExperimentView(SMALL)
    for finished in (False, True):
        for size in ((0, 0), (3, 1), (20, 5), (40, 12), (70, 11), (200, 60)):
            text_of(view, *size)
        assert (compare(SMALL).verdict in text_of(view)) == finished
        worked_out(view.live).advance(60)
    assert all(part in text_of(view) for part in ("optimum", "■ both", "D_LG", "200 episodes"))


def test_a_crowded_grid_has_only_the_colours_of_its_legend():
    panel = worked_out(LiveExperiment(SMALL)).exploration()._replace(squares=np.arange(999) % 4)
    squares, _ = panel_layout.grid_squares(panel, 20, 10, largest=6, background=0)
    assert set(squares.flat) == {colour for _, colour in panel_layout.grid_legend(panel)}


def test_a_board_too_big_is_said_in_the_view():
    view = ExperimentView(choose_experiment({"layout": "full"}))
    worked_out(view.live)
    assert "too big" in text_of(view)


@pytest.mark.parametrize("name", ["Board", "Learner", "Noise", "Opponent"])
def test_every_choice_is_another_experiment(name):
    menu, experiments = ExperimentMenu(), set()

    def setting():
        return next(one for one in menu.settings if one.name == name)

    for _ in setting().choices:
        menu.change(setting(), 1)
        experiments.add(menu.experiment())
    assert len(experiments) == len(setting().choices) > 3


def test_from_the_home_screen_keys_choose_the_experiment(monkeypatch):
    monkeypatch.setattr(
        "lookaround_play.play.menu.experiments.choose_experiment",
        lambda options: choose_experiment(options | {"agents": 2}),
    )
    home = HomeScreen()
    app = LookaroundApp(home)

    async def script():
        async with app.run_test(size=(80, 24)) as pilot:
            home.home.cursor = [one[0] for one in home.home.entries].index("Experiment")
            await pilot.press("enter")
            assert isinstance(app.screen, ExperimentScreen)
            await pilot.press("right", "right", "up", "right", "down", "enter")
            live = app.screen.view.live
            assert (live.experiment.noise, live.experiment.train_opponent) == (0.25, "random")
            await pilot.press("q")
            assert app.screen is home

    asyncio.run(script())
