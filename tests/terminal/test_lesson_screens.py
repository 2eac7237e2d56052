import asyncio

import pytest
from sample_course import run_until, sample_lesson, sit
from textual.events import Click, Key

from lookaround_play.course.lessons.course import course_folders
from lookaround_play.terminal.app import LookaroundApp
from lookaround_play.terminal.canvas import Canvas
from lookaround_play.terminal.home_screen import HomeScreen
from lookaround_play.terminal.lesson_frame import paint_lesson
from lookaround_play.terminal.lesson_glossary import GlossaryScreen
from lookaround_play.terminal.lesson_screen import CourseScreen, LessonScreen


def drive(first_screen, script):
    async def run():
        app = LookaroundApp(first_screen)
        async with app.run_test(size=(80, 24)) as pilot:
            await script(app, pilot)

    asyncio.run(run())


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():
            await asyncio.sleep(0.01)


async def press(app, key):
    """Quicker than the pilot, which waits for the processor to be idle."""
    app.post_message(Key(key, key if len(key) == 1 else None))
    await asyncio.sleep(0)


async def opened(app):
    await until(lambda: isinstance(app.screen, LessonScreen) and app.screen.view.canvas.width)
    return app.screen.view


def text(view):
    view.redraw()
    return "\n".join(view.canvas.lines())


@pytest.mark.parametrize("folder", course_folders(), ids=lambda folder: folder.name)
@pytest.mark.slow
def test_a_lesson_can_be_taken_by_keys_and_fits_80x24(folder):
    """What the views go on to find is for `lesson check`, which waits for every run."""
    course = CourseScreen([folder])

    async def script(app, pilot):
        await press(app, "enter")
        view = await opened(app)
        lesson_state = view.match
        for index, step in enumerate(lesson_state.lesson.steps):
            await until(
                lambda at=index, step=step: (
                    lesson_state.index == at and (lesson_state.view or not step.setup)
                )
            )
            assert step.passage.title in text(view) and not view.hidden_rows
            for answer in range(len(step.passage.answers)):
                await press(app, str(answer + 1))
                await until(lambda answer=answer: lesson_state.picked == answer)
                assert f" {answer + 1})" not in text(view) and not view.hidden_rows
            await press(app, "enter")
        await until(lambda: app.screen is course)
        assert "✓ done" in text(course.view)

    drive(course, script)


def test_escape_closes_the_code_and_only_then_the_lesson():
    course = CourseScreen(course_folders(), 1)

    async def script(app, pilot):
        lesson_state = (await opened(app)).match
        await until(lambda: lesson_state.view)
        await press(app, "c")
        await until(lambda: lesson_state.showing_code)
        await press(app, "escape")
        await until(lambda: not lesson_state.showing_code)
        await pilot.pause()
        assert isinstance(app.screen, LessonScreen)
        await press(app, "escape")
        await until(lambda: app.screen is course)

    drive(course, script)


def click(view, words):
    y, row = next(each for each in enumerate(text(view).split("\n")) if words in each[1])
    view.on_click(Click(view, row.index(words), y, 0, 0, 1, False, False, False))


def test_the_mouse_answers_and_turns_and_g_opens_the_glossary(tmp_path):
    async def script(app, pilot):
        view = await opened(app)
        click(view, "next")
        click(view, "What is the start")
        assert (view.match.index, view.match.picked) == (1, None)
        click(view, "Exactly 1")
        assert view.match.picked == 1
        click(view, "back")
        assert view.match.index == 0
        await press(app, "g")
        await until(lambda: isinstance(app.screen, GlossaryScreen) and app.screen.query("Static"))
        assert "Bootstrapping" in str(app.screen.query_one("Static").render())

    drive(CourseScreen([sample_lesson(tmp_path)], 0), script)


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
def test_the_walker_does_not_hide_its_cells_number(tmp_path, size):
    row = ("lesson.toml", '"walk"', '"row"\nmoves = ["up"]'), ("lesson.toml", 'like = "Try it"', "")
    lesson_state = sit(sample_lesson(tmp_path, *row))
    run_until(lesson_state, lambda: lesson_state.view)
    paint_lesson(canvas := Canvas.blank(*size), lesson_state, [], 0)
    assert "90%" in "".join(canvas.lines())


def test_home_leads_to_the_lessons_and_back():
    home = HomeScreen()

    async def script(app, pilot):
        home.home.cursor = [getattr(each, "label", "") for each in home.home.entries].index(
            "Lessons"
        )
        await press(app, "enter")
        await until(lambda: isinstance(app.screen, CourseScreen) and app.screen.view.canvas.width)
        course = app.screen
        for key in ("down", "enter"):
            await press(app, key)
        view = await opened(app)
        await until(lambda: view.match.view)
        for key in ("up", "c"):
            await press(app, key)
        await until(lambda: view.match.showing_code)
        assert "target = step.reward + settings.gamma * next_value" in text(
            view
        ) and "new Q = Q + α" in text(view)
        for key in ("pagedown", "q"):
            await press(app, key)
        await until(lambda: app.screen is course)
        assert "step 2/" in text(course.view)
        for key in "rrq":
            await press(app, key)
        await until(lambda: app.screen is home)
        assert course.view.match.entries[1].bookmark.progress.step == ""

    drive(home, script)


def test_page_down_scrolls_a_long_step_and_then_turns(tmp_path):
    folder = sample_lesson(tmp_path, ("README.md", "Walk to", "word " * 160 + "LAST. Walk to"))

    async def script(app, pilot):
        view = await opened(app)
        assert "PgDn for more" in text(view) and "LAST" not in text(view)
        await press(app, "pagedown")
        await until(lambda: "LAST" in text(view))
        click(view, "▲ PgUp")
        await until(lambda: "LAST" not in text(view))
        click(view, "PgDn for more")
        await until(lambda: "LAST" in text(view))
        assert view.match.index == 0
        await press(app, "pagedown")
        await until(lambda: view.match.index == 1)

    drive(CourseScreen([folder], 0), script)


@pytest.mark.parametrize("size", [(36, 12), (60, 20), (76, 12), (120, 30), (250, 70)])
def test_any_size_can_be_painted(tmp_path, size):
    lesson_state = sit(sample_lesson(tmp_path))
    for title in ("Try it", "What is it worth?", "The end"):
        run_until(lesson_state, lambda: lesson_state.view or not lesson_state.step.setup)
        canvas = Canvas.blank(*size)
        paint_lesson(canvas, lesson_state, [], 0)
        assert title in "".join(canvas.lines())
        lesson_state.press("enter")
