"""The app as a visitor to `serve` has it. No key ends it, and its keys are buttons on the page."""

import shutil
from collections.abc import Sequence
from typing import ClassVar, cast

from textual.binding import Binding, BindingType
from textual.drivers.web_driver import WebDriver
from textual.screen import Screen

from lookaround_play.core.storage import data_folder
from lookaround_play.render.controls import Control
from lookaround_play.terminal.app import LookaroundApp
from lookaround_play.terminal.home_screen import EXTRA_SCREENS, HomeScreen
from lookaround_play.terminal.match_screen import HelpScreen, MatchScreen

_OFFERED = ("Lessons",)  # the experiment would take every core from the other visitors
_NAMES = {"↑": "up", "↓": "down", "←": "left", "→": "right", "bksp": "backspace", "esc": "escape"}
_READING = [Control("↑↓", "scroll", {}), Control("esc", "back", {})]
_FORGET = "Forget this browser's lessons and high scores."


class VisitApp(LookaroundApp):
    def __init__(self, screen_name: str) -> None:
        """`screen_name` is a lesson's name, `lessons` for their list, or nothing."""
        super().__init__(_Home())
        self._asked_for = screen_name
        self._arrived = False
        self._told: object = None

    async def on_ready(self) -> None:
        if self._asked_for:
            from lookaround_play.course.lessons.course import course_folders
            from lookaround_play.course.lessons.lesson import lesson_name
            from lookaround_play.terminal.lesson_screen import CourseScreen

            folders = course_folders()
            index = {lesson_name(folder): at for at, folder in enumerate(folders)}
            course = CourseScreen(folders, index.get(self._asked_for), leave="menu")
            await self.push_screen(course)
            course.view.tick()  # opens the lesson now, so the list does not enter the tab's history
        self._arrived = True
        self.set_interval(0.1, self.tell_the_page)  # keys can change while the picture does not

    def watch_app_focus(self, focused: bool) -> None:
        """A screen that opened while the page had no focus would never get a key."""
        if focused and self.screen_stack and not self.screen.focused:
            self.screen.focus_next()

    def action_interrupt(self) -> None:
        """In a browser, Ctrl-C is meant to copy."""

    async def action_quit(self) -> None:
        """A visit ends when its tab is closed."""

    def tell_the_page(self) -> None:
        """Name the screen and its keys. They decide what a finger does, so no frame goes first."""
        if not (self._arrived and self.screen_stack):
            return
        names = (each.name for each in reversed(self.screen_stack) if each.name)
        keys = [(buttons(control), control.label) for control in _controls(self.screen)]
        news: dict[str, object] = {"type": "screen", "name": next(names, ""), "controls": keys}
        if news != self._told:
            self._told = news
            cast(WebDriver, self._driver).write_meta(news)


def buttons(control: Control) -> list[str]:
    """The keys that a control lists, without their stand-ins such as W, A, S and D."""
    if digits := [key for key in control.actions if key.isdecimal()]:
        return digits
    words = control.shown.replace("/", " ").split()
    keys = [key for word in words for key in (word if word[0] in _NAMES else [word])]
    return [_NAMES.get(key, key) for key in keys]


def _controls(screen: Screen[object]) -> Sequence[Control]:
    if isinstance(screen, _AfreshScreen):
        return [Control("y", "yes, forget", {}), Control("esc", "no, keep", {})]
    if isinstance(screen, _Home):
        return [control for control in screen.view.controls if control.shown != "q"]
    return screen.view.controls if isinstance(screen, MatchScreen) else _READING


class _Home(HomeScreen):
    def __init__(self) -> None:
        offered = [each for each in EXTRA_SCREENS if each[0] in _OFFERED]
        super().__init__([*offered, ("Start afresh", _FORGET, _AfreshScreen)])

    async def action_dismiss(self, result: None = None) -> None:
        """One q too many must not end the visit."""


class _AfreshScreen(HelpScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("y,Y", "forget"), Binding("n,N", "dismiss")]
    heading, hint = "Start afresh", "choose with the buttons at the bottom"

    def __init__(self) -> None:
        super().__init__(f"{_FORGET} This cannot be undone.", [])

    def action_forget(self) -> None:
        for folder in data_folder().iterdir():
            shutil.rmtree(folder)
        self.app.pop_screen()
        self.app.switch_screen(_Home())  # the old one still shows high scores
