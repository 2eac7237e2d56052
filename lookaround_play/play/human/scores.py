"""High scores. Each is a small file of its own that is never rewritten.

So two games that end together cannot overwrite each other, and a damaged file loses one score.
"""

import datetime
import hashlib
import secrets
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from lookaround_play.core.errors import InputError
from lookaround_play.core.storage import atomic_write, data_folder, is_visitor, read_text
from lookaround_play.render.scene import Line, TextPanel
from lookaround_play.render.words import number

VERSION = 1
_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th")
PLACES = len(_ORDINALS)


class HighScore(msgspec.Struct, frozen=True):
    version: int
    game: str  # only for people who read the file
    score: float
    time: datetime.datetime


class ScoreTable:
    """The best scores of one game. Games with other `details` get separate tables."""

    def __init__(self, title: str, details: str = "") -> None:
        self._title = title
        digest = hashlib.sha256(f"{title}\n{details}".encode()).hexdigest()
        self._folder = data_folder() / "scores" / digest[:16]
        self.entries = _ranked(self._stored().values())
        self.latest: HighScore | None = None
        self.save_error = ""

    @property
    def best(self) -> float | None:
        return self.entries[0].score if self.entries else None

    @property
    def is_record(self) -> bool:
        """Whether the latest score beat an earlier best."""
        return len(self.entries) > 1 and self.entries[0] == self.latest

    def add(self, score: float) -> None:
        now = datetime.datetime.now().astimezone()
        self.latest = HighScore(VERSION, self._title, float(score), now)
        stored = self._stored()
        self.entries = _ranked([*self.entries, *stored.values(), self.latest])
        if self.latest not in self.entries:
            return
        try:
            path = self._folder / f"{secrets.token_hex(8)}.json"
            with atomic_write(path, overwrite=False) as file:
                file.write(msgspec.json.encode(self.latest))
        except (InputError, OSError) as error:
            self.save_error = f"The high score was not kept. {error}"
            return
        kept = _ranked([*stored.values(), self.latest])
        for path, entry in stored.items():
            if entry not in kept and is_visitor():  # a server's storage is bounded
                with suppress(OSError):
                    path.unlink()

    def panel(self) -> TextPanel:
        width = max((len(number(entry.score)) for entry in self.entries), default=0)
        lines: list[Line] = [
            [
                (f"{place} ", "dim"),
                (f"{number(entry.score):>{width}}", "reward" if entry == self.latest else "plain"),
                ("  ◀ you", "reward")
                if entry == self.latest
                else (f"  {entry.time.date()}", "dim"),
            ]
            for place, entry in zip(_ORDINALS, self.entries, strict=False)
        ]
        return TextPanel("High scores", lines or [[("None yet.", "dim")]])

    def _stored(self) -> dict[Path, HighScore]:
        """The files that this release can read."""
        stored = {}
        with suppress(OSError):
            for path in self._folder.glob("*.json"):
                with suppress(InputError, msgspec.DecodeError):
                    entry = msgspec.json.decode(read_text(path), type=HighScore)
                    if entry.version <= VERSION and entry.time.tzinfo:
                        stored[path] = entry
        return stored


def _ranked(entries: Iterable[HighScore]) -> list[HighScore]:
    return sorted(set(entries), key=lambda entry: (-entry.score, entry.time))[:PLACES]
