import copy
import pickle
import subprocess
import sys
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from scipy import stats

from lookaround_play import InputError
from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.games.arcade import levels, pong
from lookaround_play.games.catalog import GAMES, choose_game, shipped_layouts
from lookaround_play.games.grid import STEP_LIMIT
from lookaround_play.mdp.noise import transition_row
from lookaround_play.render.scene import Direction

UP, DOWN, LEFT, RIGHT, STAY = Direction
BOARDS = [(GAMES[game].title, name) for game in GAMES for name in shipped_layouts(game)]
COURTS = [("Pong", "arcade"), *(("Breakout", level) for level in levels.SHIPPED)]


def make(game, **options):
    return gymnasium.make(f"Lookaround/{game}-v0", **options)


def play(env, seed, steps=200):
    """What random actions lead to."""
    env.action_space.seed(seed)
    seen = [env.reset(seed=seed)[0]]
    for _ in range(steps):
        observation, reward, terminated, truncated, _ = env.step(env.action_space.sample())
        assert observation in env.observation_space
        seen += [observation, reward]
        if terminated or truncated:
            env.reset()
    return [np.asarray(each).tolist() for each in seen]


@pytest.fixture(autouse=True)
def no_screen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")


@pytest.mark.parametrize(
    "imports",
    [
        "import gymnasium, lookaround_play",
        "import lookaround_play.cli.main, importlib.util, sys\n"
        "importlib.util.find_spec('gymnasium')\n"
        "assert not {'gymnasium', 'numpy'} & set(sys.modules)\n"
        "import gymnasium.spaces",
    ],
)
def test_either_may_be_imported_first(imports, pytestconfig):
    code = f"{imports}\nprint(gymnasium.spec('Lookaround/PacMan-v0').kwargs)"
    run = [sys.executable, "-W", "error", "-c", code]
    printed = subprocess.check_output(run, cwd=pytestconfig.rootpath, text=True)
    assert printed.strip() == "{'game': 'pacman'}"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("game", "layout"), BOARDS + COURTS)
def test_every_board_passes_gymnasiums_check(game, layout):
    planes = {"observation": "planes"} if (game, layout) in BOARDS else {}
    env = make(game, layout=layout, **planes).unwrapped
    check_env(env, skip_render_check=True, skip_close_check=True)
    assert play(env, 1, 40) == play(env, 1, 40)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("PacMan", {"noise": 0.1}),
        ("PacMan", {"noise": 0.5, "observation": "planes"}),
        ("Gridworld", {}),
        ("Pong", {"layout": "arcade", "observation": "features", "opponent": "predict"}),
        ("Breakout", {"layout": "gates", "observation": "features"}),
    ],
)
def test_every_kind_passes_with_every_render_mode(game, options):
    env = make(game, **options)
    check_env(env.unwrapped)
    assert play(env, 1) == play(env, 1) != play(env, 2)


def test_a_board_too_big_to_number_is_seen_as_planes():
    env = make("PacMan", layout="medium").unwrapped
    maps = dict(zip(env.planes, env.reset()[0], strict=True))
    maze = env.env.game.maze
    for plane, cells in {
        "dot": maze.dots,
        "pacman": [maze.pacman],
        "ghost stay": maze.ghosts,
    }.items():
        assert {(x, y) for y, x in np.argwhere(maps[plane] == 1).tolist()} == set(cells)


@pytest.mark.parametrize(("game", "layout"), [("PacMan", "v3"), ("Pong", "p1"), ("Breakout", "b1")])
def test_planes_tell_every_playing_state_apart(game, layout):
    env = make(game, layout=layout, observation="planes").unwrapped
    states = [state for state in env.env.space.states if not env.env.game.outcome(state)]
    assert len({env._observe(state).tobytes() for state in states}) == len(states)


@pytest.mark.parametrize(("game", "layout"), [("PacMan", "v3"), ("Gridworld", "textbook")])
def test_value_iteration_on_p_finds_the_games_own_optimum(game, layout, cli_json):
    p = make(game, layout=layout).unwrapped.P
    values = [0.0] * len(p)
    for _ in range(70):
        for state, actions in reversed(p.items()):
            values[state] = max(
                sum(odds * (pay + 0.9 * values[to] * (not end)) for odds, to, pay, end in row)
                for row in actions.values()
            )
    rows = [row for actions in p.values() for row in actions.values()]
    assert [sum(odds for odds, *_ in row) for row in rows] == pytest.approx([1] * 5 * len(p))
    assert values[0] == pytest.approx(cli_json("inspect --layout", layout)["optimal_value"], 1e-4)


def first_steps(env, action, count):
    env.reset(seed=0)
    return Counter((env.reset(), env.step(action)[0])[1] for _ in range(count))


def test_an_illegal_action_is_a_random_legal_one_where_he_cannot_stay():
    env = make("PacMan", layout="v3").unwrapped
    assert env.reset()[1]["action_mask"].tolist() == [0, 0, 1, 1, 0]
    counts, row = first_steps(env, UP, 2000), env.P[0][UP]
    assert {env.states[state].pacman for state in counts} == {(0, 0), (2, 0)}
    expected = [2000 * odds for odds, *_ in row]
    assert stats.chisquare([counts[to] for _, to, *_ in row], expected).pvalue > 0.01


def test_an_illegal_action_is_a_stay_where_that_is_legal():
    env = make("PacMan", layout="v3", rules="classic").unwrapped
    assert {env.states[state].pacman for state in first_steps(env, UP, 50)} == {(1, 0)}


def test_noise_follows_the_world_of_that_seed_whatever_reset_is_given():
    env = make("Gridworld", noise=0.5, noise_seed=3)
    counts = first_steps(env, UP, 20_000)
    observed = [counts[state] for state in range(env.observation_space.n)]
    spec = choose_game("gridworld")
    same, other = (
        20_000 * transition_row(GridEnvironment(spec, 0.5, seed).mdp, 0) for seed in (3, 0)
    )
    assert stats.chisquare(observed, same).pvalue > 0.01 > stats.chisquare(observed, other).pvalue
    assert not hasattr(env.unwrapped, "P")


def test_the_step_limit_truncates_and_an_ending_terminates():
    env = make("Gridworld", slip=0)
    env.reset(seed=0)
    endings = [env.step(LEFT)[2:4] for _ in range(STEP_LIMIT)]
    assert endings == [(False, False)] * (STEP_LIMIT - 1) + [(False, True)]
    env.reset()
    *_, last = (env.step(action) for action in (UP, UP, RIGHT, RIGHT, RIGHT, STAY))
    assert (*last[1:4], last[4]["is_success"]) == (1, True, False, True)
    assert not last[4]["action_mask"].any()
    with pytest.raises(ResetNeeded):
        env.step(UP)


def test_each_game_has_its_own_step_limit():
    limits = [make(entry.title).spec.max_episode_steps for entry in GAMES.values()]
    assert limits == [STEP_LIMIT] * len(GAMES)
    assert make("Pong", layout="arcade").spec.max_episode_steps == pong.STEP_LIMIT
    assert make("Breakout", layout="arcade").spec.max_episode_steps > 10_000


@pytest.mark.parametrize("layout", ["p1", "arcade"])
def test_actions_are_checked(layout):
    env = make("Pong", layout=layout)
    with pytest.raises(ResetNeeded):
        env.step(0)
    env.reset(seed=0)
    for action in (-1, 5):
        with pytest.raises(InputError, match="must be in Discrete"):
            env.step(action)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("PacMan", {"noise": 0.1, "noise_seed": 2, "render_mode": "rgb_array"}),
        ("PacMan", {"layout": "medium", "observation": "pixels"}),
        ("Pong", {"observation": "planes"}),
        ("Pong", {"layout": "arcade", "opponent": "champion", "render_mode": "rgb_array"}),
    ],
)
def test_a_copy_in_the_middle_of_a_game_plays_on_alike(game, options):
    def play_on(env):
        steps = [env.step(np.array(2)), env.reset(), *(env.step(2) for _ in range(3))]
        return [step[0] for step in steps], env.render_mode and env.render()

    env = make(game, **options)
    env.reset(seed=1)
    play_on(env)
    twins = pickle.loads(pickle.dumps(env)), copy.deepcopy(env)
    expected = play_on(env)
    for twin in twins:
        np.testing.assert_equal(play_on(twin), expected)


@pytest.mark.parametrize(("game", "layout"), [("PacMan", "v3"), ("Pong", "arcade")])
def test_pixels_are_an_image_that_follows_the_game(game, layout):
    env = make(game, layout=layout, observation="pixels")
    assert env.observation_space == gymnasium.spaces.Box(0, 255, (84, 84, 3), np.uint8)
    first, _ = env.reset(seed=0)
    *_, later = (env.step(2)[0] for _ in range(3))
    assert later in env.observation_space
    assert not np.array_equal(first, later)


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ("PacMan", {"noise": -1}, "noise must be"),
        ("PacMan", {"noise_seed": 1}, "does not apply"),
        ("PacMan", {"layout": "p1"}, "is a Pong board"),
        ("PacMan", {"layout": "arcade"}, "arcade court"),
        ("PacMan", {"layout": "full", "noise": 0.1}, "too many states"),
        ("Pong", {"layout": "arcade", "noise": 0.1}, "does not apply"),
        ("Pong", {"layout": "arcade", "opponent": "self"}, "one player"),
        ("Pong", {"observation": "state"}, "Unknown observation"),
    ],
)
def test_refusals(game, options, message):
    with pytest.raises(InputError, match=message):
        make(game, **options)


def test_a_users_maze_as_text_and_as_pixels(tmp_path, monkeypatch):
    (maze := tmp_path / "v3").write_text("%%%%%%\n%P. .%\n%%%%%%")
    monkeypatch.setenv("NO_COLOR", "1")
    text, film = (make("PacMan", layout=maze, render_mode=m) for m in ("ansi", "rgb_array_list"))
    for env in (text, film):
        env.reset()
        env.step(RIGHT)
    assert text.render().splitlines() == [" % % % % % %", " %   P   . %", " % % % % % %"]
    yellow = [(frame[..., 0] > 200) & (frame[..., 2] < 100) for frame in film.render()]
    before, after = (np.nonzero(pixels)[1].mean() for pixels in yellow)
    assert after > before + 50
