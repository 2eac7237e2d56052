"""The home screen: the menu on the left, and a game that plays itself on the right."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from textual import events
from textual.screen import Screen

from lookaround_play.play.menu.choices import MenuLink, Row
from lookaround_play.play.menu.home import MOTTO, Home
from lookaround_play.render import palette
from lookaround_play.terminal.board import paint_board
from lookaround_play.terminal.canvas import Canvas, wrap
from lookaround_play.terminal.frame import paint_button, paint_keys, paint_title_bar
from lookaround_play.terminal.layout import Box, fit_board
from lookaround_play.terminal.match_screen import MatchScreen
from lookaround_play.terminal.panels import paint_column
from lookaround_play.terminal.sprites import logo
from lookaround_play.terminal.views import MatchView


def _experiment() -> Screen[None]:
    from lookaround_play.terminal.experiment_screen import ExperimentScreen  # imports SciPy

    return ExperimentScreen()


def _lessons() -> Screen[None]:
    from lookaround_play.course.lessons.course import course_folders
    from lookaround_play.terminal.lesson_screen import CourseScreen

    return CourseScreen(course_folders(), leave="menu")


ExtraScreen = tuple[str, str, Callable[[], Screen[None]]]
EXTRA_SCREENS: list[ExtraScreen] = [
    ("Experiment", "Is it best to train where you will be tested? Find out.", _experiment),
    ("Lessons", "A course in short steps: read, predict, and see it run.", _lessons),
]
"""The entries under Play: a label, a description, and a function that makes the screen."""

_TITLE = "lookaround-play"
_NARROW_MENU, _WIDE_MENU = 22, 30


class HomeView(MatchView):
    match: Home
    _menu = Box(0, 0, 0, 0)
    _entry_rows: Mapping[int, int] = {}  # the index of the entry on each row of the menu

    def paint(self, canvas: Canvas) -> None:
        home, roomy = self.match, canvas.width >= 110 and canvas.height >= 36
        bottom = canvas.height - paint_keys(canvas, self.controls)
        note = wrap([[home.note]], canvas.width - 2)
        bottom -= max(len(note), 1 if canvas.width >= 80 else 2)
        canvas.write_lines(1, bottom, note)
        top, margin = _heading(canvas, roomy), 4 if roomy else 0
        width = _WIDE_MENU if roomy else _NARROW_MENU
        self._menu = Box(margin, top, width, bottom - top)
        self._paint_menu(canvas.part(*self._menu))

        if scene := home.preview_scene():
            left = margin + width + 1
            space = Box(left, top, canvas.width - left - margin, bottom - top)
            layout = fit_board(scene.board, space, has_overlay=False)
            paint_board(canvas.part(*layout.board), scene, layout.geometry)

    def on_click(self, event: events.Click) -> None:
        x, y = event.x - self._menu.x, event.y - self._menu.y
        if 0 <= x < self._menu.width and y in self._entry_rows:
            self.match.cursor = self._entry_rows[y]
            if isinstance(self.match.entries[self.match.cursor], MenuLink):
                self.match.enter()
            else:
                self.match.change(-1 if x < self._menu.width // 4 else 1)

    def tick(self) -> None:
        super().tick()
        if match := self.match.take_opened():
            self.app.push_screen(MatchScreen(match, leave="menu"))

    def _paint_menu(self, canvas: Canvas) -> None:
        home, entries = self.match, self.match.entries
        rows = sum(isinstance(entry, Row) for entry in entries)
        # A row is a name, a value and a gap. A low screen drops the gap, and then the name.
        lines = min(max((canvas.height - len(entries) + rows) // rows, 1), 3)
        y, entry_rows = 0, {}
        for index, entry in enumerate(entries):
            current = index == home.cursor
            if isinstance(entry, Row) and lines > 1:
                canvas.write(3, y, entry.name.upper(), palette.DIM)
                y += 1
            entry_rows[y] = index
            _paint_entry(canvas.part(1, y, canvas.width - 1, 1), entry, current)
            y += 1 + (isinstance(entry, Row) and lines > 2)
        self._entry_rows = entry_rows
        if home.high_scores and (room := canvas.height - y - 1) > 1:
            scores = home.high_scores._replace(lines=home.high_scores.lines[: room - 1])
            paint_column(canvas.part(1, y + 1, canvas.width - 1, room), [scores])


class HomeScreen(MatchScreen):
    view_class = HomeView

    def __init__(self, offered: Sequence[ExtraScreen] = EXTRA_SCREENS) -> None:
        links = [
            MenuLink(label, blurb, partial(self._open, make)) for label, blurb, make in offered
        ]
        self.home = Home(links)
        super().__init__(self.home)

    def _open(self, make: Callable[[], Screen[None]]) -> None:
        self.app.push_screen(make())


def _heading(canvas: Canvas, roomy: bool) -> int:
    """Paint the logo, or a title bar on a small screen. Returns the first row below it."""
    if roomy:
        pixels = logo()
        canvas.part(5, 1, canvas.width - 5, len(pixels)).paint(pixels)
        canvas.write(pixels.shape[1] + 8, len(pixels) // 2, MOTTO, palette.DIM)
        return len(pixels) // 2 + 3
    motto_fits = len(_TITLE) + len(MOTTO) + 4 <= canvas.width
    paint_title_bar(canvas, _TITLE, [(MOTTO, "dim")] if motto_fits else [])
    return 2


def _paint_entry(line: Canvas, entry: Row | MenuLink, current: bool) -> None:
    fg = paint_button(line, current=current)
    if isinstance(entry, MenuLink):
        line.write(0, 0, f"{'▶' if current else ' '} {entry.label}", fg, bold=True)
        return
    line.write(2, 0, entry.picked.label, fg, bold=current)
    if current:
        line.write(0, 0, "◀", fg)
        line.write(line.width - 2, 0, "▶", fg)
