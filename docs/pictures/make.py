"""Make the pictures in the README and the docs by running the product.

Run: python docs/pictures/make.py
"""

import io
from pathlib import Path

from rich.console import Console
from rich.segment import Segment, Segments
from terminal_png import screen_picture

from lookaround_play.lab.request import Request
from lookaround_play.play.launch import open_match
from lookaround_play.terminal.canvas import Canvas
from lookaround_play.terminal.frame import paint_frame

HERE = Path(__file__).parent


def run_for(match, seconds):
    for _ in range(round(seconds * 40)):
        match.advance(1 / 40)


def terminal_picture(match, width, height):
    canvas = Canvas.blank(width, height)
    paint_frame(canvas, match.scene(), match.controls)
    console = Console(file=io.StringIO(), width=width, color_system="truecolor", no_color=False)
    for y in range(height):
        console.print(Segments([*canvas.segments(y), Segment.line()]))
    return screen_picture(console.file.getvalue())


def save(picture, name):
    picture.quantize(255).save(HERE / name, optimize=True)


def watch_picture():
    """The tour, left alone until it is over, and then two single steps into a fresh episode."""
    match = open_match(Request(agent="sarsa"), watch=True, train=None)
    run_for(match, 30)
    while match.learner.position.steps != 2:
        match.press("s")
    run_for(match, 1)
    match.press("space")
    save(terminal_picture(match, 100, 26), "watch.png")


def tour_picture(name, **options):
    """A few steps into the greedy game with which the tour ends."""
    match = open_match(Request(**options), watch=True, train=None)
    while not match.demo or match.demo.steps < 3:
        run_for(match, 0.1)
    save(terminal_picture(match, 100, 26), name)


if __name__ == "__main__":
    tour_picture("cliff.png", layout="cliff", agent="sarsa")
    tour_picture("approximate-q.png", agent="approximate-q")
    watch_picture()
