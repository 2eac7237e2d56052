"""Watching on the games other than PacMan, and with features."""

import pytest
from boards import learn, options_of

from lookaround_play.play.launch import open_match
from lookaround_play.render.scene import BarsPanel, Direction, TextPanel
from lookaround_play.terminal.canvas import Canvas
from lookaround_play.terminal.frame import paint_frame
from lookaround_play.terminal.panels import paint_panel


def watch(**options):
    return open_match(options_of(**options), watch=True)


def screen(match, width=80, height=24):
    canvas = Canvas.blank(width, height)
    paint_frame(canvas, match.scene(), match.controls)
    return "\n".join(canvas.lines())


def curve_after(match, episodes):
    for _ in range(10_000):
        if episodes in match.progress.results:
            return match.progress.panel(*match.history.exploring())
        match.progress.advance()
    raise AssertionError(f"No test after {episodes} episodes.")


def press(match, *keys):
    for key in keys:
        assert match.press(key)


@pytest.mark.parametrize(
    "options", [{"layout": "p1"}, {"layout": "b1"}, {"agent": "approximate-q"}]
)
def test_the_tour_ends_in_a_won_game(options):
    match = watch(**options)
    for _ in range(600):
        match.advance(0.1)
        if match.greedy_game and match.ending:
            break
    assert (bool(match.greedy_game), match.ending) == (True, "Won!")
    untrained, *_, greedy = curve_after(match, match.learner.episodes).series
    assert greedy.y[-1] > 400 > untrained.y[0] + 150


def test_approximate_q_is_seen_to_rise_within_its_first_episodes():
    match = watch(agent="approximate-q", layout="small")
    assert curve_after(match, 0).title.endswith("→ ?")
    match.history.add(match.learner.advance(3))
    untrained, greedy = curve_after(match, 3).series  # three exploring episodes are only luck
    assert untrained.y[-1] == greedy.y[0] < 0 < 500 < greedy.y[-1]


def test_where_any_walk_scores_the_same_the_curve_counts_moves():
    match = watch(agent="dyna-q", layout="dyna-maze")
    learn(match.learner, 10_000, 20)
    curve = curve_after(match, 20)
    assert curve.title.startswith("Moves")
    assert curve.series[-1].y[0] > 300 > 20 > curve.series[-1].y[-1]


@pytest.mark.parametrize("layout", ["p1", "b2"])
def test_the_balls_cell_shows_the_very_state_that_is_being_played(layout):
    match = watch(layout=layout)
    learn(match.learner, 3_000)
    checked = 0
    for _ in range(40):
        press(match, "s")
        state, marks = match.animation.state, match.scene().overlay.marks
        if not match.ending and (mark := marks[state.ball.cell]).whole:
            values, actions = match.policy.values(state), match.env.game.actions(state)
            assert actions[values.index(max(values))] in mark.arrows
            assert not mark.footnote
            assert len(marks) > 3
            checked += 1
    assert checked > 20


def test_exits_show_their_pay_and_any_key_takes_one():
    match = watch(layout="cliff")
    assert screen(match).count("−100") == 3
    press(match, "right", "up")
    assert match.learner.latest.transition.action == Direction.STAY
    assert "exit steered" in screen(match)
    assert match.ending == "Lost"


def test_the_weights_that_a_move_used_are_marked_and_change():
    match = watch(agent="approximate-q")
    press(match, "left")
    [weights] = [panel for panel in match.scene().panels if isinstance(panel, BarsPanel)]
    changed = [name for name, reading in weights.bars.items() if reading.heat]
    assert changed == ["• bias", "• among dots", "• eats dot", "• toward dot"]
    assert " 0.018 = 0.002·(9−0)" in screen(match)


def test_a_big_maze_has_no_noise_dial_and_a_top_speed_that_a_frame_can_hold():
    match = watch(agent="approximate-q", layout="full")
    assert not match.press("N")
    press(match, *"+" * 20)
    match.advance(5)  # even after a stall
    assert 0 < match.learner.steps <= 400


def test_weights_that_run_away_are_reported_and_the_screen_goes_on():
    match = watch(agent="approximate-q", alpha=1.0, gamma=1.0)
    learn(match.learner, 10_000, 30)
    press(match, "s", "v")
    text = screen(match, 120, 40)
    assert "Weights ran away" in text
    assert "Its values ran away" in text


def test_a_sum_that_is_cut_short_says_so():
    sums = TextPanel("", [[("1,000,009 = 9 + 1,000,000", "plain")]])
    paint_panel(canvas := Canvas.blank(20, 2), sums)
    assert canvas.lines()[1].rstrip() == "1,000,009 = 9 + …"
