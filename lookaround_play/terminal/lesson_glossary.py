"""The course's glossary, which `g` opens from a lesson or from the list."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from lookaround_play.core.resources import shipped
from lookaround_play.core.storage import read_text
from lookaround_play.course.lessons.prose import blocks_of, parse
from lookaround_play.render import palette
from lookaround_play.render.controls import Control
from lookaround_play.terminal.match_screen import HelpScreen, MatchScreen

GLOSSARY_KEY = Control("g", "glossary", {})


class GlossaryScreen(HelpScreen):
    def compose(self) -> ComposeResult:
        _, *blocks = blocks_of(parse(read_text(shipped("lessons") / "GLOSSARY.md")))
        entries = [
            Text.assemble(
                *((words, palette.css(palette.TONES[tone])) for words, tone in block.spans)
            )
            for block in blocks
        ]
        page = VerticalScroll(Static(Text("\n\n").join(entries)))
        page.border_title, page.border_subtitle = "Glossary", "↑↓ PgUp PgDn scroll · esc back"
        yield page


class ScreenWithGlossary(MatchScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("g,G", "glossary")]

    def action_glossary(self) -> None:
        self.app.push_screen(GlossaryScreen("", []))
