"""Make the pictures in the README and the docs by running the product.

Run: python docs/pictures/make.py
"""

import io
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PIL import Image
from playwright.sync_api import sync_playwright
from rich.console import Console
from rich.segment import Segment, Segments
from terminal_png import screen_picture

import lookaround_play as lp
from lookaround_play.core.storage import DATA_VARIABLE
from lookaround_play.course.contest.contest import field_of, run_contest
from lookaround_play.course.contest.entrants import Entrant, with_pseudonyms
from lookaround_play.course.contest.page import write_page
from lookaround_play.course.lessons.course import course_folders
from lookaround_play.course.lessons.lesson import read_lesson
from lookaround_play.course.lessons.lesson_state import LessonState
from lookaround_play.course.lessons.progress import Bookmark
from lookaround_play.play.launch import open_match
from lookaround_play.play.menu.preview import preview
from lookaround_play.render.controls import screen_keys
from lookaround_play.render.pixels.frame import Painter
from lookaround_play.render.pixels.gif import FRAMES_A_SECOND, to_image, write_gif
from lookaround_play.run.options import Options
from lookaround_play.terminal.canvas import Canvas
from lookaround_play.terminal.frame import paint_frame
from lookaround_play.terminal.lesson_frame import paint_lesson

HERE = Path(__file__).parent
ASSIGNMENT = HERE.parents[1] / "lessons" / "assignments" / "7-pacman"


def run_for(match, seconds):
    for _ in range(round(seconds * 40)):
        match.advance(1 / 40)


def terminal_picture(match, width, height):
    canvas = Canvas.blank(width, height)
    paint_frame(canvas, match.scene(), match.controls)
    return canvas_picture(canvas)


def canvas_picture(canvas):
    console = Console(
        file=io.StringIO(), width=canvas.width, color_system="truecolor", no_color=False
    )
    for y in range(canvas.height):
        console.print(Segments([*canvas.segments(y), Segment.line()]))
    return screen_picture(console.file.getvalue())


def save(picture, name):
    picture.quantize(255).save(HERE / name, optimize=True)


def watch_picture():
    """Of the hundred moves after the tour, the one with the most colour on the board."""
    match = open_match(Options(agent="sarsa"), watch=True, train=None)
    run_for(match, 30)
    most = 0
    for _ in range(100):
        match.press("s")
        run_for(match, 0.3)
        marks = match.scene().overlay.marks.values()
        colour = sum(abs(mark.whole.heat) for mark in marks if mark.whole)
        if colour > most and not match.ending:
            match.press("space")
            most, picture = colour, terminal_picture(match, 132, 44)
    save(picture, "watch.png")


def tour_picture(name, size, **options):
    """A few steps into the greedy game with which the tour ends."""
    match = open_match(Options(**options), watch=True, train=None)
    while not match.greedy_game or match.greedy_game.steps < 3:
        run_for(match, 0.1)
    save(terminal_picture(match, *size), name)


def lesson_picture():
    """Lesson 2's update by hand, after a wrong prediction."""
    lesson = read_lesson(course_folders()[1])
    with TemporaryDirectory() as folder, patch.dict(os.environ, {DATA_VARIABLE: folder}):
        lesson_state = LessonState(lesson, Bookmark(lesson.name))
        for key in ("enter", "enter", "enter", "4"):
            lesson_state.press(key)
        while not lesson_state.settled:
            run_for(lesson_state, 1)
    run_for(lesson_state, 1)
    canvas = Canvas.blank(80, 24)
    paint_lesson(canvas, lesson_state, screen_keys("list"), scroll=0)
    save(canvas_picture(canvas), "lesson.png")


def window_picture():
    """A few steps into an episode, once the tour is over."""
    match = open_match(Options(agent="q-learning", layout="v2"), watch=True)
    run_for(match, 30)
    while match.learner.score != -3:
        match.press("s")
    run_for(match, 1)
    surface = Painter((1280, 720)).paint(match.scene(), match.controls)
    to_image(surface).save(HERE / "window.png", optimize=True)


def games_film():
    """The games as they play themselves on the home screen, a few seconds of each."""

    def scenes():
        for game, layout in (("pacman", "full"), ("pong", "arcade"), ("breakout", "invader")):
            match = preview(Options(game=game, layout=layout))
            run_for(match, 6)
            for _ in range(4 * FRAMES_A_SECOND):
                match.advance(1 / FRAMES_A_SECOND)
                yield match.scene()

    with (HERE / "games.gif").open("wb") as file:
        write_gif(file, scenes(), Painter((600, 410), bars=False))


def race_picture():
    methods = "q-learning sarsa expected-sarsa double-q n-step-sarsa sarsa-lambda dyna-q"
    options = dict(layout="cliff-walk", alpha=0.5, gamma=1, episodes=500, agents=500)
    lp.race(agent=methods.split(), **options).save(HERE / "cliff-race.png", force=True)
    save(Image.open(HERE / "cliff-race.png").convert("RGB").reduce(2), "cliff-race.png")


def contest_picture():
    """The term project's solution, with more and more of its features taken away."""
    code = (ASSIGNMENT / "teacher" / "solution.py").read_text("utf-8")
    careless = code.replace("if not view.within(1, *ways_on)", "if False and view.within(1)")
    timid = careless.replace("scared_moves > 2", "scared_moves > 99")
    entries = [code, code + "MyAgent.alpha = 0.002", careless, timid, code + "del MyAgent.value"]
    entrants = [Entrant(str(n), {"my_agent.py": own.encode()}) for n, own in enumerate(entries)]
    field = field_of("pacman", with_pseudonyms(entrants, 0))
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "contest.html")
        write_page(run_contest("pacman", field, 0, None, None, print), file, overwrite=False)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 560})
        page.goto(file.as_uri())
        page.click("table button")
        page.wait_for_timeout(5_000)
        save(Image.open(io.BytesIO(page.screenshot())).convert("RGB"), "contest.png")


if __name__ == "__main__":
    window_picture()
    games_film()
    tour_picture("cliff.png", (100, 26), layout="cliff", agent="sarsa")
    tour_picture("approximate-q.png", (120, 30), agent="approximate-q")
    watch_picture()
    lesson_picture()
    race_picture()
    contest_picture()
