"""The Textual application."""

from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.theme import Theme

from lookaround_play.core.errors import InputError
from lookaround_play.render import palette

INTERRUPTED = 130

THEME = Theme(
    name="lookaround",
    primary=palette.css(palette.WALL_EDGE),
    secondary=palette.css(palette.TONES["good"]),
    accent=palette.css(palette.YELLOW),
    success=palette.css(palette.TONES["good"]),
    error=palette.css(palette.TONES["bad"]),
    foreground=palette.css(palette.TONES["plain"]),
    background=palette.css(palette.BACKGROUND),
    surface=palette.css(palette.BAR),
    panel=palette.css(palette.BAR),
)


class LookaroundApp(App[None]):
    """Shows one screen, and ends when that is dismissed."""

    TITLE = "lookaround-play"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", priority=True, show=False)
    ]

    def __init__(self, first_screen: Screen[None]) -> None:
        super().__init__()
        self._first_screen = first_screen
        self.refusal: InputError | None = None
        palette.use_greys(self.no_color)
        self.register_theme(THEME)
        self.theme = THEME.name

    def on_mount(self) -> None:
        self.push_screen(self._first_screen, lambda _: self.exit())

    def _handle_exception(self, error: Exception) -> None:
        """A user's own agent can fail in mid-game. That calls for its line, not for our stack."""
        if isinstance(error, InputError):
            self.refusal = self.refusal or error
            self.exit()
        else:
            super()._handle_exception(error)

    def action_interrupt(self) -> None:
        self.exit(return_code=INTERRUPTED)

    def run_to_end(self) -> int:
        """Returns the exit status, or raises the error that ended the app."""
        self.run()
        if self.refusal:
            raise self.refusal
        return self.return_code or 0


def run_screen(screen: Screen[None]) -> int:
    """Returns the exit status."""
    return LookaroundApp(screen).run_to_end()
