"""The screen on which a match is played, and its page of help."""

from collections.abc import Sequence
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen, Screen
from textual.widgets import Static

from lookaround_play.play.match import Match
from lookaround_play.render import palette
from lookaround_play.render.controls import Control
from lookaround_play.terminal.views import MatchView


class MatchScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "help"),
        Binding("q,Q,escape", "dismiss"),
    ]
    view_class: ClassVar[type[MatchView]] = MatchView

    def __init__(self, match: Match, *, leave: str = "quit", name: str | None = None) -> None:
        """`leave` is the label of q in the list of keys."""
        super().__init__(name)
        self.view = self.view_class(match, leave)

    def compose(self) -> ComposeResult:
        yield self.view

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(self.view.match.about, self.view.match.controls))


class HelpScreen(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,q,escape,enter,space", "dismiss")
    ]
    heading, hint = "Help", "↑↓ scroll · esc back"

    def __init__(self, about: str, controls: Sequence[Control]) -> None:
        super().__init__()
        self._about, self._controls = about, controls

    def compose(self) -> ComposeResult:
        keys = Table.grid(padding=(0, 2))
        for control in self._controls:
            keys.add_row(Text(control.shown, palette.css(palette.YELLOW)), Text(control.meaning))
        page = VerticalScroll(Static(Text(self._about), classes="about"), Static(keys))
        page.border_title, page.border_subtitle = self.heading, self.hint
        yield page
