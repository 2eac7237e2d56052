"""What a window can show: a match, or its page of help."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from pygame import Surface

from lookaround_play.play.match import CLICK, Match
from lookaround_play.render.controls import Control, screen_keys
from lookaround_play.render.pixels.frame import Painter
from lookaround_play.render.pixels.help_page import paint_help
from lookaround_play.render.scene import Sound

Pixel = tuple[float, float]


class Page(ABC):
    """Pages form a stack. Only the top page is painted, and only it gets time and keys."""

    done = has_movement_keys = False
    opened: "Page | None" = None  # set this to put another page on top

    @abstractmethod
    def paint(self, painter: Painter, window_keys: Sequence[Control]) -> Surface: ...

    @abstractmethod
    def press(self, key: str) -> bool:
        """Returns whether the key meant anything here."""

    def advance(self, seconds: float) -> Sequence[Sound]:
        return ()

    def release(self, key: str) -> None:  # noqa: B027
        """A key came up. Every page is told, or a key could stay down under the help page."""

    def point(self, painter: Painter, pixel: Pixel) -> None:  # noqa: B027
        """The mouse has moved."""

    def click(self, pixel: Pixel) -> None:  # noqa: B027
        """The left mouse button was pressed."""

    def close(self) -> None:  # noqa: B027
        """The page was removed from the stack."""


class MatchPage(Page):
    def __init__(self, match: Match, leave: str = "quit") -> None:
        self.match, self.has_movement_keys = match, match.has_movement_keys
        self._screen_keys = screen_keys(leave, q_may_move=self.has_movement_keys)
        match.release("")  # tells the match that this front end reports releases

    def all_keys(self, window_keys: Sequence[Control]) -> list[Control]:
        return [*self.match.controls, *window_keys, *self._screen_keys]

    def paint(self, painter: Painter, window_keys: Sequence[Control]) -> Surface:
        return painter.paint(self.match.scene(), self.all_keys(window_keys))

    def press(self, key: str) -> bool:
        if self.match.press(key):
            return True
        self.done = key in ("q", "Q", "escape")
        if key in ("?", "f1"):
            self.opened = HelpPage(self)
        return self.done or self.opened is not None

    def advance(self, seconds: float) -> Sequence[Sound]:
        self.match.advance(seconds)
        return self.match.sounds()

    def release(self, key: str) -> None:
        self.match.release(key)

    def point(self, painter: Painter, pixel: Pixel) -> None:
        if position := painter.position(*pixel):
            self.match.point(*position)

    def click(self, pixel: Pixel) -> None:
        self.match.press(CLICK)

    def close(self) -> None:
        self.match.close()


class HelpPage(Page):
    def __init__(self, under: MatchPage) -> None:
        self._under = under
        self._painted: tuple[object, Surface] | None = None

    def paint(self, painter: Painter, window_keys: Sequence[Control]) -> Surface:
        look, match = (painter, [key.label for key in window_keys]), self._under.match
        if not self._painted or self._painted[0] != look:
            picture = self._under.paint(painter, window_keys).copy()
            paint_help(picture, match.about, [*match.controls, *window_keys])
            self._painted = look, picture
        return self._painted[1]

    def press(self, key: str) -> bool:
        self.done = key in ("?", "f1", "q", "Q", "escape", "enter", "space")
        return self.done

    def click(self, pixel: Pixel) -> None:
        self.done = True
