import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
from boards import learn, new_learner, options_of
from sample_course import SAMPLES, run_until, sample_lesson, sit

from lookaround_play.course.lessons.checking import run_view
from lookaround_play.course.lessons.contents import Entry
from lookaround_play.course.lessons.course import course_folders
from lookaround_play.course.lessons.lesson import lesson_name
from lookaround_play.course.lessons.prose import plain
from lookaround_play.course.lessons.script import read_script
from lookaround_play.course.lessons.setup import Setup
from lookaround_play.course.lessons.views import open_view
from lookaround_play.course.lessons.views.gradients import Sample


@pytest.fixture
def folder(tmp_path):
    return sample_lesson(tmp_path)


@pytest.fixture
def saved(data_folder):
    (data_folder / "lessons").mkdir()
    return data_folder / "lessons" / "ledge.json"


def words(lesson_state):
    return plain(lesson_state.pages()[0])


def test_a_prediction_holds_the_run_and_the_run_holds_the_verdict(folder):
    lesson_state = sit(folder)
    lesson_state.press("enter")
    run_until(lesson_state, lambda: lesson_state.view)
    lesson_state.advance(5)
    assert not lesson_state.press("s") and lesson_state.view.facts()["sweeps"] == 0

    lesson_state.press("2")
    assert "Now watch" in words(lesson_state) and "discounted" not in words(lesson_state)
    run_until(lesson_state, lambda: lesson_state.settled)
    assert "The reward is discounted. ✓ About 0.7. Slips cost time." in words(lesson_state)


def test_a_question_explains_a_wrong_answer_and_keeps_the_right_one_back(tmp_path):
    lesson_state = sit(sample_lesson(tmp_path, ("lesson.toml", "predict = true", "")))
    for key in ("enter", "2"):
        lesson_state.press(key)
    assert "discounted" in words(lesson_state) and "Slips cost" not in words(lesson_state)
    lesson_state.press("1")
    assert "Yes. Slips cost time." in words(lesson_state)


def test_progress_resumes(folder):
    first = sit(folder)
    for key in ("backspace", "enter", "1", "enter", "backspace"):
        first.press(key)
    again = sit(folder)
    assert (again.index, again.picked, again.bookmark.progress.finished) == (1, 0, False)
    for key in ("enter", "enter"):
        again.press(key)
    assert again.left and sit(folder).bookmark.progress.finished


def test_a_skipped_question_is_left_to_do(folder):
    first = sit(folder)
    for _ in first.lesson.steps:
        first.press("enter")
    assert first.left and Entry(folder).state[0] == "1 question left"
    again = sit(folder)
    assert again.index == 1 and again.press("2")
    assert Entry(folder).state[0] == "✓ done"


def test_a_lesson_that_was_saved_as_done_stays_done(folder, saved):
    saved.write_text('{"version":1,"step":"","finished":true,"answers":{}}')
    sit(folder).press("enter")
    assert Entry(folder).state[0] == "✓ done"


def test_the_steps_and_answers_that_saved_progress_names_are_still_there():
    """The sample lists each step's answers, the right one first."""
    now = {lesson_name(folder): folder for folder in course_folders()}
    for name, steps in json.loads((SAMPLES / "lesson-steps-1.json").read_bytes()).items():
        passages = {each.title: each for each in read_script(now[name] / "README.md").passages}
        for title, answers in steps.items():
            marked = {answer.words: answer.right for answer in passages[title].answers}
            assert marked == {words: words == answers[0] for words in answers}


@pytest.mark.parametrize(("key", "shared"), [("x", True), ("s", False)])
def test_a_question_does_not_inherit_a_view_that_the_learner_moved_on(tmp_path, key, shared):
    same = ("lesson.toml", '"walk"', '"sweeps"\nsweeps = 1000')
    lesson_state = sit(sample_lesson(tmp_path, same, ("lesson.toml", "predict = true", "")))
    run_until(lesson_state, lambda: lesson_state.view)
    view = lesson_state.view
    lesson_state.press(key)
    lesson_state.press("enter")
    assert (lesson_state.view is view) == shared


def test_the_sample_of_saved_progress_opens(folder, saved):
    shutil.copy(SAMPLES / "lesson-progress-1.json", saved)
    assert (sit(folder).index, sit(folder).picked) == (1, 1)


@pytest.mark.parametrize(
    "content", [b"", b'{"version":1,"st', b"\xff\x00", b'{"version":1,"step":3}']
)
def test_damaged_progress_is_set_aside(folder, saved, content):
    saved.write_bytes(content)
    lesson_state = sit(folder)
    assert lesson_state.index == 0 and "damaged" in lesson_state.bookmark.trouble
    lesson_state.press("enter")
    assert sit(folder).index == 1 and saved.with_suffix(".damaged").read_bytes() == content


def test_newer_progress_is_left_alone(folder, saved):
    saved.write_text('{"version":2}')
    lesson_state = sit(folder)
    lesson_state.press("enter")
    assert lesson_state.index == 1 and saved.read_text() == '{"version":2}'


def test_a_lesson_goes_on_where_nothing_can_be_saved(folder, data_folder):
    (data_folder / "lessons").write_text("in the way")
    lesson_state = sit(folder)
    lesson_state.press("enter")
    assert lesson_state.index == 1 and "not being saved" in lesson_state.bookmark.trouble


def test_a_view_that_cannot_open_says_why_and_the_lesson_goes_on(folder):
    (folder / "ledge.lay").write_text("_ _ 1")
    lesson_state = sit(folder)
    run_until(lesson_state, lambda: lesson_state.settled)
    assert "there is no start" in str(lesson_state.scene().panels)
    lesson_state.press("enter")
    assert lesson_state.index == 1


@pytest.mark.parametrize(
    "options",
    [
        {"layout": "textbook", "agent": "sarsa", "episodes": 5},
        {"layout": "v3", "noise": 0.1},
        {"layout": "tiny", "agent": "approximate-q"},
    ],
)
def test_updates_rewind_to_just_what_they_were(options):
    view = open_view(Setup("updates", options_of(**options)))
    seen = []
    for key in ["s", "s", "s", "s", "s", "s", "s", "s"]:
        seen.append((view.facts(), view.scene().panels))
        view.press(key)
    for before in reversed(seen):
        view.press("z")
        assert (view.facts(), view.scene().panels) == before


def test_a_step_after_a_rewind_makes_the_same_update():
    view = open_view(Setup("updates", options_of(layout="textbook")))
    seen = []
    for key in ["up", "down", "s", "left", "right"]:
        view.press(key)
        seen.append((view.facts(), view.scene().panels))
    for _ in seen:
        view.press("z")
    for before in seen:
        view.press("s")
        assert (view.facts(), view.scene().panels) == before


def test_progress_that_an_editor_gave_a_bom_is_kept(folder, saved):
    saved.write_text('{"version": 1, "step": "What is it worth?"}', "utf-8-sig")
    lesson_state = sit(folder)
    assert (lesson_state.index, lesson_state.bookmark.trouble) == (1, "")


def test_sweeps_can_open_settled_with_sums_that_read_as_arithmetic():
    setup = Setup("sweeps", options_of(layout="textbook"), sweeps=1000, at_once=True, cell=(3, 2))
    view = open_view(setup)
    sums = ["".join(words for words, _ in line) for line in view.scene().panels[0].lines]
    assert view.done and "↑ .9×(−.8×1 + .1×.48 + .1×.28) = −0.65" in sums


def test_sweeps_step_and_rewind():
    view = open_view(Setup("sweeps", options_of(layout="textbook")))
    values = []
    for key in "sssz":
        view.press(key)
        values.append(view.facts()["value_2_0"])
    assert values == pytest.approx([0, 0.72, 0.7848, 0.72])


@pytest.mark.parametrize(
    "options", [{"layout": "textbook"}, {"layout": "cliff", "gamma": 1}, {"layout": "v3"}]
)
def test_policy_iteration_only_improves_and_ends_at_the_optimum(options):
    setup = Setup("sweeps", options_of(**options), sweeps=1000, at_once=True)
    view = open_view(replace(setup, method="policy iteration", at_once=1))
    starts = [view.facts()["start"]]
    while "stable" not in str(view.scene().status):
        view.press("s")
        starts.append(view.facts()["start"])
    assert min(np.diff(starts)) > -1e-9
    assert starts[-1] == pytest.approx(open_view(setup).facts()["start"])


def test_a_row_gives_a_cell_one_chance_on_the_board_and_in_the_table():
    view = open_view(Setup("row", options_of(layout="textbook", noise=0.5), cell=(2, 1)))
    view.advance(0)
    scene = view.scene()
    assert scene.overlay.marks[3, 1].whole.text == "11%"
    assert ["(3,1)", "0.10", "0.11"] in [line[0][0].split() for line in scene.panels[0].lines]


def test_w_goes_through_the_weights_that_the_step_lists():
    view = open_view(Setup("gradients", options_of(layout="cliff"), weights=("baseline", "return")))
    view._job.results = [Sample(np.array([True, False]), *np.ones((3, 2)))]
    seen = [view.press("w") and view.scene().status[0][0] for _ in range(2)]
    assert seen == ["weight ±1", "with baseline"]


def test_training_is_the_run_that_the_train_command_makes():
    request = options_of(layout="cliff", episodes=60, seed=3)
    learner = new_learner(layout="cliff", seed=3)
    learn(learner, 1_000_000, 60)
    facts = run_view(Setup("training", request))
    assert facts["updates"] == learner.steps
    assert facts["start"] == max(learner.policy().values(learner.env.game.start))


def test_a_race_draws_its_estimate_under_the_discounted_value_and_not_the_score():
    request = options_of(layout="cliff", episodes=30, alpha=1)
    view = open_view(Setup("race", request, agents=2, show=("estimate", "results")))
    assert not view.scene().panels[0].series  # a prediction can hold it
    run_until(view, lambda: view.done)
    facts, (exact, learnt) = view.facts(), view.scene().panels[0].series
    assert (facts["optimum"], facts["true_value"]) == pytest.approx((10, 10 * 0.9**6))
    assert (exact.label, exact.y[-1]) == ("true value", facts["true_value"])
    assert learnt.y[-1] == facts["estimate"] <= facts["true_value"] + 1e-9


def test_every_weighting_is_the_return_less_a_constant():
    sample = Sample(np.array([True, False, False, False]), *np.ones((3, 4)))
    shifts = [sample.weights("return") - sample.weights(kind) for kind in ("baseline", "wins")]
    assert np.array_equal(shifts, [[-0.5] * 4, [-1] * 4])
