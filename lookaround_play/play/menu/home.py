"""The home screen: a cursor on the menu, a preview beside it, and the game that it opens."""

from collections.abc import Sequence
from concurrent.futures import CancelledError, Future
from dataclasses import replace
from functools import partial

from lookaround_play.core.errors import InputError
from lookaround_play.core.threads import in_background, listing, telling
from lookaround_play.play.human.scored_match import ScoredMatch
from lookaround_play.play.launch import open_match
from lookaround_play.play.match import Match
from lookaround_play.play.menu.choices import Menu, MenuLink, Row
from lookaround_play.play.menu.preview import preview
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import Board, Line, Panel, Scene, Span, TextPanel
from lookaround_play.run.options import Options

MOTTO = "Play a game, or watch a machine learn it."
_NOTHING_YET = Scene("", [], Board(30, 20, style="court"), [])
_SETTLE = 0.08  # seconds; a held key races through the choices without opening each


class Home(Match):
    """Its scene is the preview with the menu as a panel. A front end may lay out the parts itself.

    After each `advance`, the front end calls `take_opened` and shows any match that it gets.
    """

    about = (
        "Pick a game and who is to play it, then press enter. Choose a learner as the player to "
        "see reinforcement learning happen, one update at a time. In a game, q comes back here."
    )

    def __init__(self, links: Sequence[MenuLink] = ()) -> None:
        self.menu, self._links = Menu(), links
        self.cursor = 0
        self.error = ""
        self.high_scores: TextPanel | None = None
        self._preview: Match | None = None
        self._opening: Future[Match] | None = None
        self._attempt, self._listed = object(), 0
        self._loading: Future[tuple[Match, TextPanel | None]] | None = None
        self._refresh()

    @property
    def entries(self) -> list[Row | MenuLink]:
        you = self._options.agent is None
        start = MenuLink("Play" if you else "Watch", "Press enter to begin.", self._start)
        return [*self._rows, start, *self._links]

    @property
    def controls(self) -> Sequence[Control]:
        moves = {"up": partial(self._move, -1), "down": partial(self._move, 1)}
        changes = {"left": partial(self.change, -1), "right": partial(self.change, 1)}
        return [
            Control("↑↓", "pick", moves, "Pick a row."),
            Control("←→", "change", changes, "Change what that row says."),
            Control("enter", "start", {"enter": self.enter, "space": self.enter}),
        ]

    @property
    def note(self) -> Span:
        """A sentence on the entry under the cursor, or on what is happening."""
        if self.error:
            return self.error, "bad"
        if self._opening:
            return f"{listing(self._listed) or 'Getting ready'}… An arrow key cancels.", "strong"
        entry = self.entries[self.cursor]
        return entry.picked.blurb if isinstance(entry, Row) else entry.blurb, "plain"

    def change(self, way: int) -> None:
        if not self._cancel() and isinstance(row := self.entries[self.cursor], Row):
            self.menu.change(row, way)
            self._refresh()

    def enter(self) -> None:
        entry = self.entries[self.cursor]
        (entry.open if isinstance(entry, MenuLink) else self._start)()

    def _refresh(self) -> None:
        self._rows, self._options = self.menu.rows(), self.menu.options()
        self.error = ""
        self._stale: float | None = 0.0  # for how long the preview has been out of date

    def take_opened(self) -> Match | None:
        if self._opening is None or not self._opening.done():
            return None
        opening, self._opening = self._opening, None
        self._refresh()  # the next `advance` comes after the game, which may have set a high score
        try:
            return opening.result()
        except InputError as error:
            self.error = str(error)
            return None

    def advance(self, seconds: float) -> None:
        if self._loading and self._loading.done():
            loaded, self._loading = self._loading, None
            try:
                self._preview, self.high_scores = loaded.result()
            except InputError as error:
                self.error = str(error)
        if self._stale is not None:
            self._stale += seconds
            if self._stale >= _SETTLE and not self._loading:
                self._stale, self._loading = None, in_background(partial(_load, self._options))
        if self._preview:
            self._preview.advance(seconds)
            if isinstance(self._preview, ScoredMatch) and self._preview.over:
                self._preview.restart()

    def preview_scene(self) -> Scene | None:
        return replace(self._preview.scene(), banner="") if self._preview else None

    def scene(self) -> Scene:
        lines = [self._line(entry, at == self.cursor) for at, entry in enumerate(self.entries)]
        panels: list[Panel] = [
            TextPanel("Choose", [*lines, [], [self.note]], height=len(lines) + 4)
        ]
        panels += [self.high_scores] if self.high_scores else []
        shown = self.preview_scene() or _NOTHING_YET
        return replace(shown, title="lookaround-play", status=[], panels=panels)

    def _line(self, entry: Row | MenuLink, current: bool) -> Line:
        if isinstance(entry, MenuLink):
            return [(f"{'▶' if current else ' '} {entry.label}", "reward" if current else "plain")]
        label = entry.picked.label
        value: Span = (f"◀ {label} ▶", "reward") if current else (label, "plain")
        return [(f"  {entry.name}: ", "dim"), value]

    def _move(self, way: int) -> None:
        if not self._cancel():
            self.cursor = (self.cursor + way) % len(self.entries)

    def _cancel(self) -> bool:
        opening, self._opening, self._attempt = self._opening, None, object()
        return opening is not None

    def _start(self) -> None:
        self.error = ""
        if not self._opening:
            self._listed = 0
            self._opening = in_background(partial(self._open, self._options, self._attempt))

    def _open(self, options: Options, attempt: object) -> Match:
        def tell(states: int) -> None:
            if attempt is not self._attempt:
                raise CancelledError
            self._listed = states

        with telling(tell):
            return open_match(options)


def _load(options: Options) -> tuple[Match, TextPanel | None]:
    own = open_match(options) if options.agent is None else None
    scores = own.scores if isinstance(own, ScoredMatch) else None
    return preview(options), scores.panel() if scores and scores.entries else None
