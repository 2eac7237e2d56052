from pathlib import Path

import numpy as np
import pytest
from boards import env, learn, maze, maze_spec, new_learner

from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.games.catalog import choose_game
from lookaround_play.learning.features import FEATURES, features
from lookaround_play.render.scene import Direction
from lookaround_play.run.checkpoints import load_agent, snapshot_of
from lookaround_play.run.training import evaluate

SAMPLE = Path(__file__).parents[1] / "samples" / "linear-agent-1.agent"
LEFT, RIGHT = Direction.LEFT, Direction.RIGHT


def features_on(game, state=None):
    """For each action, the names of the features that are on, apart from those that all share."""
    state = state or game.start
    return {
        action: {name for name, value in zip(FEATURES, values, strict=True) if value}
        - {"bias", "among dots"}
        for action, values in zip(game.actions(state), features(game.view(state)), strict=True)
    }


def learner_on(board, seed=0, **settings):
    spec = choose_game(layout=board) if isinstance(board, str) else board
    return new_learner(GridEnvironment(spec, seed=seed), seed, agent="approximate-q", **settings)


def weights(learner):
    return [*learner.policy().weights.values()]


def test_the_way_to_a_dot_goes_around_walls():
    assert features_on(maze(".%P .", " %%% ", "     ")) == {RIGHT: {"toward dot"}}
    assert features_on(maze(".% P   .", " %%%%%% ", "        ")) == {
        LEFT: set(),
        RIGHT: {"toward dot"},
    }


def test_a_dot_beside_a_ghost_is_no_meal():
    on = features_on(maze(" " * 9 + ".P.G"))
    assert on == {LEFT: {"eats dot", "toward dot"}, RIGHT: {"ghost near", "cornered"}}


def test_a_dead_end_with_a_ghost_behind_is_a_corner():
    assert features_on(maze(". P   G"))[LEFT] == {"cornered"}
    assert features_on(maze(". P" + " " * 20 + "G"))[LEFT] == {"toward dot"}


@pytest.mark.parametrize(("fright", "feature"), [(20, "toward prey"), (1, "ghost near")])
def test_a_scared_ghost_is_prey_until_it_is_about_to_wake(fright, feature):
    game = maze(".P G" + " " * 9)
    state = game.start._replace(ghosts=(game.start.ghosts[0]._replace(fright=fright),))
    assert features_on(game, state)[RIGHT] - {"cornered"} == {feature}


def test_a_dot_out_of_reach_is_not_sought():
    assert features_on(maze("P %.")) == {RIGHT: set()}


def test_two_updates_by_hand():
    learner = learner_on(maze_spec("P.."), alpha=0.1, gamma=0.5)
    learner._weights[:] = [1, 0, 2, 3, 4, 5, 6]
    learner.step()  # Q = 1 + 0 + 2 + 3, as is the best next Q: the target is 9 + 0.5 · 6
    terms = [learner.latest.terms[name] for name in ("Q", "next_value", "target", "new_Q")]
    assert terms == pytest.approx((6, 6, 12, 8.4))
    assert weights(learner) == pytest.approx([1.6, 0.6, 2.6, 3.6, 4, 5, 6])
    assert learner.step(RIGHT).scores.tolist() == [518]
    assert (learner.latest.terms["target"], weights(learner)[0]) == pytest.approx(
        (509, 1.6 + 50.06)
    )


def test_an_episode_cut_at_the_step_limit_still_looks_ahead():
    learner = learn(learner_on(maze_spec("P %.")), 999)
    assert learner.step().scores.tolist() == [-1_000]
    terms = learner.latest.terms
    assert terms["target"] == pytest.approx(-1 + 0.9 * terms["next_value"])
    assert terms["next_value"] < -1


@pytest.mark.parametrize("exploration", ["epsilon-greedy", "boltzmann"])
def test_the_size_of_the_runs_changes_nothing(exploration):
    whole, pieces = (learner_on("small", exploration=exploration) for _ in range(2))
    learn(whole, 700)
    for _ in range(100):
        learn(pieces, 7)
        pieces.policy().values(pieces.env.game.start)
    assert (weights(pieces), pieces.episodes) == (weights(whole), whole.episodes)


def test_fifty_episodes_are_enough_to_win_on_the_medium_maze():
    rates = []
    for seed in range(4):
        learner = learner_on("medium", seed)
        learn(learner, 10**6, 50)
        rates.append(evaluate(learner.policy(), 25).win_rate)
    assert np.mean(rates) >= 0.85


def test_a_saved_agent_comes_back_whole(tmp_path):
    learner = learner_on("small", alpha=0.003)
    learn(learner, 500)
    snapshot_of(learner).save(tmp_path / "a.agent", overwrite=False)
    saved = load_agent(tmp_path / "a.agent")
    assert saved.settings == {"agent": "approximate-q", **learner.settings.values()}
    assert saved.policy(env("v3")).weights == learner.policy().weights


def test_the_stored_sample_wins_in_a_maze_that_it_never_saw(cli_json):
    assert load_agent(SAMPLE).game.layout == "medium"
    assert cli_json("evaluate --layout small --episodes 20 --agent", SAMPLE)["win_rate"] >= 0.9


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["train --agent sarsa --layout medium"], "--agent approximate-q"),
        (["train --agent approximate-q --layout p1"], "PacMan only"),
        (["evaluate --layout b1 --agent", SAMPLE], "PacMan only"),
        (["evaluate --noise 0.1 --agent", SAMPLE], "--noise 0"),
        (["train --agent approximate-q --alpha 1 --gamma 1 --episodes 30"], "Lower --alpha"),
    ],
)
def test_refusals_say_what_to_do_instead(refusal, command, cause):
    assert cause in refusal(*command)
