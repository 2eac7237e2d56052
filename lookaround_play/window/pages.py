"""What a window can show: a match, or its page of help."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from pygame import Surface

from lookaround_play.picture.frame import Painter
from lookaround_play.picture.help_page import paint_help
from lookaround_play.play.home import Home
from lookaround_play.play.match import Control, Match
from lookaround_play.scene import Sound

Pixel = tuple[float, float]


class Page(ABC):
    """Only the top page is painted, or given time and keys."""

    done = False
    opened: "Page | None" = None  # set this to lay another page on top

    @abstractmethod
    def paint(self, painter: Painter, window_keys: Sequence[Control]) -> Surface: ...

    @abstractmethod
    def press(self, key: str) -> bool:
        """Returns whether the key meant anything here."""

    def advance(self, seconds: float) -> Sequence[Sound]:
        return ()

    def release(self, key: str) -> None:  # noqa: B027
        """Every page is told, so that a key let go of behind the help is not held for ever."""

    def point(self, painter: Painter, pixel: Pixel) -> None:  # noqa: B027
        """The mouse has moved."""

    def click(self, pixel: Pixel) -> None:  # noqa: B027
        """Its first button has gone down."""

    def close(self) -> None:  # noqa: B027
        """The page has been taken away."""


class MatchPage(Page):
    def __init__(self, match: Match) -> None:
        self.match = match

    def paint(self, painter: Painter, window_keys: Sequence[Control]) -> Surface:
        own = Control("?", "help", {}), Control("q", "quit", {})
        return painter.paint(self.match.scene(), [*self.match.controls, *window_keys, *own])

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

    def close(self) -> None:
        self.match.close()


class HomePage(MatchPage):
    match: Home

    def __init__(self) -> None:
        super().__init__(Home())

    def advance(self, seconds: float) -> Sequence[Sound]:
        self.match.advance(seconds)
        if game := self.match.take_opened():
            self.opened = MatchPage(game)
        return ()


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
