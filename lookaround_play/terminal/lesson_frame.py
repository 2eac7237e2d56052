"""Paint one frame of a lesson: the title bar, the text, the view and the list of keys."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lookaround_play.core.storage import is_visitor
from lookaround_play.course.lessons.lesson_state import LessonState
from lookaround_play.course.lessons.views.base import Ray
from lookaround_play.render import palette
from lookaround_play.render.controls import Control
from lookaround_play.render.layout import side_panels
from lookaround_play.render.panel_layout import Item, hints_that_fit
from lookaround_play.render.scene import Line, Scene
from lookaround_play.terminal import frame
from lookaround_play.terminal.board_text import SIZE_FOR_ALL_VALUES
from lookaround_play.terminal.canvas import Canvas, line_width, wrap
from lookaround_play.terminal.geometry import Geometry
from lookaround_play.terminal.layout import SIDE, Box, Layout
from lookaround_play.terminal.lesson_layout import margins, split_screen, split_view
from lookaround_play.terminal.panels import minimum_rows, paint_column, size_hints
from lookaround_play.terminal.plot import paint_dots

_ROWS_FOR_LEGEND = 34
_MAX_DOTS = 24  # a lesson with more steps shows its progress only as a number
_ANSWER_MARKER = re.compile(r"\d[)▶✓✗] ")
_MORE = {
    "pagedown": ("▼ PgDn for more", "▼ Press here for more"),
    "pageup": ("▲ PgUp", "▲ Back up"),
}
_SIZE_FOR_NUMBER = 6  # in a smaller cell, the number would hide the walker

Button = tuple[Box, str]  # a click there presses this key


class Painted(NamedTuple):
    hidden_rows: int  # of text that does not fit
    layout: Layout | None  # if there is a board
    buttons: list[Button]


def paint_lesson(
    canvas: Canvas, state: LessonState, screen_keys: Sequence[Control], scroll: int
) -> Painted:
    frame.paint_title_bar(canvas, state.lesson.title, _progress(state))
    keys = _key_rows([*state.lesson_controls, *screen_keys], state.view_controls, canvas.width)
    trouble = state.bookmark.trouble
    error = wrap([[(trouble, "bad")]], canvas.width - 2) if trouble else []
    bottom = canvas.height - frame.paint_bottom_bar(canvas, keys) - len(error)
    canvas.write_lines(1, bottom, error)

    scene, space = state.scene(), Box(0, 1, canvas.width, bottom - 1)
    board, title = scene.board if state.step.setup else None, state.step.passage.title
    text, lines, view = split_screen(space, state.pages(), board)
    hidden, answers = _paint_text(canvas, text, title, lines, margins(space), scroll)
    rays = state.view.rays if state.view else None
    layout = _paint_view(canvas, view, scene, rays) if view else None
    return Painted(hidden, layout, [*answers, *_key_buttons(canvas, state.lesson_controls)])


def _key_buttons(canvas: Canvas, controls: Sequence[Control]) -> Iterator[Button]:
    for y in range(canvas.height - 2, canvas.height):  # a narrow screen has two rows of them
        row = canvas.rows(y, 1).lines()[0]
        for shown, label, actions, _ in controls:
            if (x := row.find(entry := f"{shown} {label}")) >= 0:
                yield Box(x, y, len(entry), 1), next(iter(actions))


def _answer_keys(lines: Sequence[Line]) -> Iterator[str]:
    """For each line, the key of the answer that it is part of, or nothing."""
    key = ""
    for line in lines:
        if not line:
            key = ""
        elif _ANSWER_MARKER.fullmatch(line[0][0]):
            key = line[0][0][0]
        yield key


def _progress(state: LessonState) -> Line:
    done, count = state.index + 1, len(state.lesson.steps)
    dots: Line = [("●" * done, "good"), ("·" * (count - done), "dim")]
    return [*(dots if count <= _MAX_DOTS else []), (f" {done}/{count}", "plain")]


def _key_rows(
    lesson_keys: Sequence[Control], view_keys: Sequence[Control], width: int
) -> list[Line]:
    """The lesson's keys go on the left. The view's go on the right, in the same row if they fit."""
    left = frame.key_rows(lesson_keys, width)
    right = frame.key_rows(view_keys, width) if view_keys else []

    def joined(start: Line, end: Line) -> Line:
        return [*start, (" " * (width - line_width([*start, *end])), "plain"), *end]

    if len(right) == 1 and line_width([*left[-1], *right[0]]) <= width:
        return [*left[:-1], joined(left[-1], right[0])]
    return [*(joined([], row) for row in right), *left]


def _paint_text(
    screen: Canvas,
    box: Box,
    title: str,
    lines: Sequence[Line],
    margin: tuple[int, int],
    scroll: int,
) -> tuple[int, list[Button]]:
    """Returns the number of lines that do not fit, and what can be clicked."""
    across, down = margin
    canvas = screen.box(*box, palette.CARD)
    canvas = canvas.part(across, down, canvas.width - 2 * across, canvas.height - 2 * down)
    canvas.write(0, 0, title, palette.TONES["good"], bold=True)
    top = 2 if down or len(lines) + 2 <= canvas.height else 1
    rows = canvas.height - top
    buttons: list[Button] = []
    if len(lines) > rows:
        rows -= 1
        key = "pagedown" if scroll + rows < len(lines) else "pageup"
        more = _MORE[key][is_visitor()]
        buttons.append((box._replace(y=box.y + down + canvas.height - 1, height=1), key))
        canvas.write_line(canvas.width - len(more), canvas.height - 1, [(more, "alert")])
    hidden = max(len(lines) - rows, 0)
    first = min(scroll, hidden)
    canvas.write_lines(0, top, lines[first:][:rows])
    keys = enumerate([*_answer_keys(lines)][first:][:rows], box.y + down + top)
    return hidden, buttons + [(box._replace(y=y, height=1), key) for y, key in keys if key]


def _paint_view(
    canvas: Canvas, box: Box, scene: Scene, rays: Sequence[Ray] | None
) -> Layout | None:
    items: list[Item] = [*side_panels(scene)]
    if scene.overlay and scene.overlay.caption and box.height >= _ROWS_FOR_LEGEND:
        items.append(scene.overlay)
    only_panels = not scene.board.width and rays is None
    roomy = only_panels and minimum_rows(items, box.width) + 4 < box.height
    top = 2 if roomy or box.height >= _ROWS_FOR_LEGEND else 1
    space = box._replace(y=box.y + top, height=box.height - top)
    items = items[: len(hints_that_fit(size_hints(items, space.width), space.height))]
    geometry, board, (x, y, width, height) = split_view(space, scene, items, rays=rays is not None)
    frame.paint_title_bar(canvas.part(*box), scene.title, scene.status, palette.BACKGROUND)
    inset = int(width > SIDE)
    paint_column(canvas.part(x + inset, y, width - inset, height), items)
    if rays is not None:
        _paint_rays(canvas.part(*board), rays)
    if geometry is None:
        return None
    frame.paint_board_area(canvas.part(*board), scene, geometry)
    _paint_walkers_number(canvas.part(*board), scene, geometry)
    return Layout(geometry, board)


def _paint_walkers_number(canvas: Canvas, scene: Scene, geometry: Geometry) -> None:
    """The text is often about the cell that the walker covers, so write its number on top."""
    scrolls = canvas.width < geometry.columns or canvas.height < geometry.rows
    if not scene.overlay or scrolls or geometry.cell_size < _SIZE_FOR_NUMBER:
        return
    large = geometry.cell_size >= SIZE_FOR_ALL_VALUES  # a value is then at the cell's edge
    numbers = {(sprite.x, sprite.y): sprite.label for sprite in scene.sprites if sprite.label}
    for cell, mark in scene.overlay.marks.items():
        if mark.whole and not (large and mark.arrows):
            numbers[cell] = mark.whole.text
    for sprite in scene.sprites:
        if sprite.role == "walker" and (text := numbers.get((sprite.x, sprite.y))):
            x, y = geometry.centre(sprite.x) - len(text) // 2, geometry.text_row(sprite.y) + 1
            canvas.box(x, y, len(text), 1, palette.YELLOW).label(0, 0, text)


def _paint_rays(canvas: Canvas, rays: Sequence[Ray]) -> None:
    """Draw vectors from the middle, with one scale for both axes. Long ones are cut short."""
    width, height = canvas.width, canvas.height - 1
    if width < 3 or height < 3:
        return
    for row in range(height):
        canvas.write(width // 2, row, "┊", palette.RULE)
    canvas.write_line(width - 9, height, [("uphill →", "dim")])
    canvas.write_line(1, height, [("← downhill", "dim")])
    canvas = canvas.part(0, 0, width, height)
    half_width, half_height = width - 1, 2 * height - 1  # in Braille dots, which are square
    reach = (half_width + half_height) / 2
    tips = []
    for ray in rays:
        x, y = ray.x * reach / half_width, -ray.y * reach / half_height
        along = np.linspace(0, 0.5 / max(abs(x), abs(y), 1), 2 * width)
        across, down = 0.5 + x * along, 0.5 + y * along
        paint_dots(canvas, across, down, palette.TONES[ray.tone])
        tips.append((int(across[-1] * (width - 0.5)), int(down[-1] * (height - 0.25)), ray))
    for column, row, ray in tips:
        canvas.write(column, row, ray.tip, palette.TONES[ray.tone], bold=True)
