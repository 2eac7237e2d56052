"""Who takes part: the students' entries, and our own agents as marks to beat."""

import hashlib
import itertools
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, Protocol

from lookaround_play.core.errors import InputError, printable, require_between
from lookaround_play.course.assignments.child import Files, Reply
from lookaround_play.course.assignments.contestant import FILE
from lookaround_play.course.assignments.download import read_download
from lookaround_play.course.assignments.entries import UnreadableError
from lookaround_play.course.assignments.format import Manifest, Play, Question
from lookaround_play.course.assignments.submissions import Starter, code_in
from lookaround_play.learning.learner import Frame
from lookaround_play.render.scene import Board

MAX_ENTRIES = 1_000
MANIFEST = Manifest("Contest", FILE, [Question("plays", 1, play=Play(0.9, 0.1))])
_COLOURS = "Amber Azure Bronze Coral Crimson Golden Green Grey Jade Lilac Olive Ruby Teal"
_ANIMALS = "Badger Crane Falcon Fox Gecko Heron Ibis Koala Lynx Moth Otter Owl Panda Seal Wren"


class Entrant(NamedTuple):
    name: str
    files: Files  # empty for one of ours, or if they could not be read
    ours: bool = False
    note: str = ""
    pseudonym: str = ""

    @property
    def shown(self) -> str:
        return self.pseudonym or printable(self.name)


class Game(Protocol):
    @property
    def board(self) -> Board: ...

    def frames(self) -> Iterator[Frame]: ...


class Performance(NamedTuple):
    """One entrant's games."""

    scores: list[float]
    wins: list[bool]
    best: Game | None
    failure: Reply | None = None


def read_entrants(source: Path, skip: Collection[Path]) -> tuple[list[Entrant], list[str]]:
    """A class as `grade` reads it, or one student's folder or file. Also returns stray files."""
    if source.suffix == ".py" or (source / FILE).is_file():
        folder, file = (source.parent, source.name) if source.suffix == ".py" else (source, FILE)
        try:
            files = dict(code_in(folder, file))
        except UnreadableError as error:
            raise InputError(str(error)) from None
        files[FILE] = files.pop(file)
        return [Entrant("Your entry", files)], []
    submissions, strays = read_download(source, MANIFEST, Starter(b""), skip)
    require_between("The number of entries", len(submissions), 1, MAX_ENTRIES)
    return [Entrant(work.student.label, work.files, note=work.note) for work in submissions], strays


def with_pseudonyms(entrants: list[Entrant], seed: int) -> list[Entrant]:
    """They depend on the code, so nobody can work them out from the list of names."""

    def digest(*parts: object) -> bytes:
        return hashlib.sha256(repr((seed, *parts)).encode()).digest()

    pairs = sorted(map(" ".join, itertools.product(_COLOURS.split(), _ANIMALS.split())), key=digest)
    names: Iterable[str] = (
        f"{pair} {n}".removesuffix(" 1") for n in itertools.count(1) for pair in pairs
    )
    order = sorted(entrants, key=lambda each: digest(each.name, sorted(each.files.items())))
    given = dict(zip((each.name for each in order), names, strict=False))
    return [each._replace(pseudonym=given[each.name]) for each in entrants]


def unreadable(entrant: Entrant) -> Reply | None:
    return None if entrant.ours or entrant.files else Reply(error="Unreadable", what=entrant.note)
