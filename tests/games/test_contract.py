"""What every grid game promises, on every shipped board."""

import json
import shutil

import gymnasium
import numpy as np
import pytest
from boards import branches, options_of
from contributing import example

from lookaround_play.core.chance import Dice
from lookaround_play.core.resources import shipped
from lookaround_play.core.user_code import load_module
from lookaround_play.games import catalog
from lookaround_play.games.catalog import GAMES, choose_game, shipped_layouts
from lookaround_play.games.grid import Outcome
from lookaround_play.gym import registration
from lookaround_play.learning.table_files import as_state
from lookaround_play.play.launch import open_match
from lookaround_play.play.menu.choices import Menu

BOARDS = [*((game, name) for game in GAMES for name in shipped_layouts(game)), ("windy", "field")]


@pytest.fixture(autouse=True)
def with_the_example_game(tmp_path, monkeypatch):
    """Add CONTRIBUTING.md's game, just as that page says to."""
    (tmp_path / "windy.py").write_text(example("windy.py"), encoding="utf-8")
    layouts = shutil.copytree(shipped("layouts"), tmp_path / "layouts")
    (layouts / "windy").mkdir()
    (layouts / "windy" / "field.lay").write_text(example("field.lay"))
    monkeypatch.setitem(GAMES, "windy", load_module(tmp_path / "windy.py").ENTRY)
    monkeypatch.setattr(catalog, "shipped", lambda _: layouts)


def wander(game, seed, steps=120):
    """The states of random play, which starts again after each ending."""
    rng, state = np.random.default_rng(seed), game.start
    for _ in range(steps):
        yield state
        if game.outcome(state):
            state = game.start
        else:
            actions = game.actions(state)
            state, _ = game.step(state, actions[rng.integers(len(actions))], Dice(rng))


@pytest.mark.parametrize(("name", "layout"), BOARDS)
def test_the_contract(name, layout):
    spec = choose_game(layout=layout)
    game, board = spec.build(), spec.build().board
    assert spec.game == name
    assert GAMES[name].clean(spec.drawing, layout) == spec.drawing
    assert game.outcome(game.start) == Outcome.PLAYING
    assert game.reward_scale > 0

    states = list(wander(game, seed=0))
    assert states == list(wander(spec.build(), seed=0))
    assert len(set(states)) > 5
    for state in set(states):
        assert as_state(json.loads(json.dumps(state))) == state
        for sprite in game.sprites(state):
            assert board.is_open(int(sprite.x), int(sprite.y))
        if game.outcome(state):
            continue
        actions = game.actions(state)
        assert actions
        assert list(actions) == sorted(set(actions))
        assert game.overlay_caption(state, "as now").endswith(".")
        for action in actions:
            _, rewards, chances = zip(*branches(game, state, action), strict=True)
            assert min(chances) > 0
            assert sum(chances) == pytest.approx(1)
            assert np.isfinite(rewards).all()

    piece = next(s for s in game.sprites(game.start) if s.role in ("pacman", "ball", "walker"))
    assert game.place(game.start, (piece.x, piece.y)) == game.start


@pytest.mark.parametrize(("name", "layout"), BOARDS)
def test_a_copy_of_a_board_tells_its_game_however_it_was_saved(name, layout, tmp_path):
    lines = shipped_layouts(name)[layout].read_text().splitlines()
    path = tmp_path / "mine.txt"
    path.write_bytes("\r\n".join(["", *(f"  {line} \t" for line in lines)]).encode("utf-8-sig"))
    mine = choose_game(layout=path)
    assert (mine.game, mine.drawing) == (name, choose_game(layout=layout).drawing)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("inspect --game pong --layout b1", "b1 is a Breakout board"),
        ("train --agent sarsa --layout arcade", "arcade"),
        ("inspect --game breakout --layout gates", "--layout b1"),
        ("inspect --layout p1 --slip 0.1", "only for Gridworld"),
        ("inspect --layout cliff --slip nan", "slip must be from 0 to 1"),
        ("inspect --layout b1 --opponent random", "Breakout has no opponent"),
        ("inspect --layout p1 --opponent teleporting:0.2", "random, following"),
        ("inspect --layout p1 --rules paper", "only for PacMan"),
    ],
)
def test_what_does_not_fit_the_game_is_refused(refusal, command, cause):
    assert cause in refusal(command)


def test_a_file_of_another_game_is_named_as_such(refusal):
    assert "--game pong" in refusal("inspect --game pacman --layout", shipped_layouts("pong")["p1"])


@pytest.mark.parametrize("game", ["pong", "breakout", "gridworld", "windy"])
def test_a_table_trains_saves_and_plays_again_in_noise(cli_json, tmp_path, game):
    agent = tmp_path / "a.agent"
    trained = cli_json("train --agent sarsa --episodes 50 --noise 0.1 --game", game, "--out", agent)
    assert cli_json("evaluate --agent", agent)["mean_reward"] == trained["mean_reward"]


def test_the_example_game_is_solved_played_watched_and_offered(cli_json, monkeypatch):
    assert cli_json("inspect --game windy")["optimal_win_rate"] == pytest.approx(1)
    assert open_match(options_of(game="windy")).scene().sprites
    assert open_match(options_of(game="windy"), watch=True).scene().overlay.marks
    menu = Menu()
    menu.change(menu.rows()[0], -1)
    assert menu.options().layout == "field"
    registration.register_with_gymnasium()
    try:
        assert gymnasium.make("Lookaround/Windy-v0").observation_space.n == 13
    finally:
        del gymnasium.registry["Lookaround/Windy-v0"]
