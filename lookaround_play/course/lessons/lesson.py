"""A lesson: the steps of its README.md, joined to the views and claims of its lesson.toml."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from lookaround_play.core.errors import InputError, require_between
from lookaround_play.core.names import require_name
from lookaround_play.core.storage import read_text
from lookaround_play.core.toml_files import read_toml, spell_key
from lookaround_play.course.lessons.claims import Claim, parse_claim
from lookaround_play.course.lessons.prose import Page
from lookaround_play.course.lessons.script import Passage, read_script
from lookaround_play.course.lessons.setup import (
    MOST_RUNS,
    RUN_OPTIONS,
    Run,
    Setup,
    checked_option,
    labelled_run,
)
from lookaround_play.course.lessons.source import excerpt
from lookaround_play.course.lessons.views import VIEWS
from lookaround_play.run.options import Options

TEXT, MANIFEST = "README.md", "lesson.toml"
VERSION = 1
_OWN_KEYS = ("view", "like", "predict", "code", "claims")
Table = dict[str, Any]


class Step(NamedTuple):
    passage: Passage
    setup: Setup | None = None
    predict: bool = False  # the view waits for the answer, and then shows who was right
    code: tuple[str, ...] = ()  # functions whose source follows the prose
    claims: tuple[Claim, ...] = ()
    line: int = 1  # in the manifest


class Lesson(NamedTuple):
    folder: Path
    title: str
    summary: Page
    minutes: int | None
    steps: list[Step]

    @property
    def name(self) -> str:
        return lesson_name(self.folder)

    def unanswered(self, answers: Mapping[str, str]) -> list[str]:
        """The titles of the steps whose question has none of these answers."""
        return [
            passage.title
            for passage, *_ in self.steps
            if passage.answers
            and answers.get(passage.title) not in [answer.words for answer in passage.answers]
        ]


def lesson_name(folder: Path) -> str:
    """`03-exploration` is `exploration`, wherever it comes in a course."""
    name = folder.resolve().name
    return re.sub(r"^\d+[-_. ]+(?=.)", "", name)


def near_miss(path: Path) -> Path | None:
    """What a missing file was saved as: Notepad adds `.txt`, and Linux minds the capitals."""
    if path.exists():
        return None
    misnamed = (path.name.casefold(), f"{path.name}.txt".casefold())
    others = sorted(path.parent.glob("*"))
    return next((other for other in others if other.name.casefold() in misnamed), None)


def refuse_near_miss(path: Path) -> None:
    if other := near_miss(path):
        raise InputError(f"{path} is missing, but there is a {other.name}. Rename it {path.name}.")


def read_manifest(path: Path) -> Table:
    """A course's or a lesson's, without its version."""
    table = read_toml(path)
    if (version := table.pop("version", VERSION)) != VERSION:
        raise InputError(
            f"{path} has version {version!r}, and this release reads only version = {VERSION}. "
            "Write that, or upgrade lookaround-play."
        )
    return table


def read_lesson(folder: Path) -> Lesson:
    for name in (TEXT, MANIFEST):
        refuse_near_miss(folder / name)
    script, manifest = read_script(folder / TEXT), _Manifest(folder / MANIFEST)
    steps = manifest.steps({passage.title: passage for passage in script.passages})
    return Lesson(folder, script.title, script.summary, manifest.minutes, steps)


class _Manifest:
    def __init__(self, path: Path) -> None:
        self._path = path
        document, self._lines = read_manifest(path), read_text(path).split("\n")
        top = self._spelled_out(document, ("minutes", "steps"))
        self.minutes, self._tables = top.get("minutes"), top.get("steps", {})
        with self._at("minutes"):
            if not (self.minutes is None or type(self.minutes) is int):
                raise InputError("minutes must be a whole number.")
            require_between("minutes", self.minutes or 0, 0, 1_000)
        with self._at("steps"):
            if not _is_table_of(self._tables, dict):
                raise InputError('Begin each step with a line such as [steps."Its title"].')
        self._options: dict[str, Table] = {}  # of the steps so far, for `like`

    def steps(self, passages: dict[str, Passage]) -> list[Step]:
        tables = {}
        for typed, table in self._tables.items():
            with self._at(typed):
                tables[require_name(f"step of {TEXT}", typed, passages)] = typed, table
        return [
            self._step(passage, *tables[title]) if title in tables else Step(passage)
            for title, passage in passages.items()
        ]

    def _step(self, passage: Passage, title: str, table: Table) -> Step:
        known = dict.fromkeys(name for view in VIEWS.values() for name in view.options)
        table = self._spelled_out(table, (*_OWN_KEYS, *known), title)
        setup = self._setup(title, table)
        self._options[passage.title] = self._options.pop(title)
        with self._at(title, "predict"):
            if not isinstance(predict := table.get("predict", False), bool):
                raise InputError("predict must be true or false.")
            if predict and not (passage.answers and setup):
                raise InputError(f"A prediction needs a view here, and a question in {TEXT}.")
        with self._at(title, "code"):
            code = table.get("code", [])
            if not isinstance(code, list):
                raise InputError('code must be a list, such as ["td_target"].')
            for function in code:
                excerpt(str(function))
        with self._at(title, "claims"):
            if not _is_table_of(tests := table.get("claims", {}), str):
                raise InputError('Write a claim as: claims."words of the step" = "g > l"')
            if tests and not setup:
                raise InputError("A claim is about a run, so this step needs a view.")
        claims = tuple(self._claim(passage, title, *claim) for claim in tests.items())
        return Step(passage, setup, predict, tuple(code), claims, self._line(title))

    def _claim(self, passage: Passage, title: str, words: str, test: str) -> Claim:
        with self._at(title, words):
            claim = parse_claim(words, test, self._line(title, words))
            if claim.words not in passage.text:
                raise InputError(
                    f'The step does not say "{words}". Quote the words that make the claim.'
                )
        return claim

    def _setup(self, title: str, table: Table) -> Setup | None:
        options = {name: value for name, value in table.items() if name not in _OWN_KEYS[1:]}
        if "like" in table:
            with self._at(title, "like"):
                earlier = require_name("earlier step", str(table["like"]), self._options)
            options = self._options[earlier] | options
        self._options[title] = dict(options)
        if not options:
            return None
        with self._at(title, "view"):
            if "view" not in options:
                raise InputError(f"Name this step's view: one of {', '.join(VIEWS)}.")
            view = require_name("view", str(options.pop("view")), VIEWS)
        given = self._checked(title, view, options)
        own = {name: value for name, value in given.items() if name not in RUN_OPTIONS}
        with self._at(title, "runs"):
            listed = options.get("runs", [])
            if not (isinstance(listed, list) and all(isinstance(run, dict) for run in listed)):
                raise InputError('Write runs as: [{ label = "SARSA", agent = "sarsa" }, ...]')
            require_between("The number of runs", len(listed), 0, MOST_RUNS)
        runs = tuple(self._run(title, view, given, run) for run in listed)
        with self._at(title):
            if len({run.name for run in runs}) < len(runs):
                raise InputError("Give each run a label of its own.")
            return Setup(view, Options.among(given), runs, **own)

    def _run(self, title: str, view: str, shared: Table, table: Table) -> Run:
        own = self._spelled_out(table, ("label", *RUN_OPTIONS), title)
        label = own.pop("label", None)
        options = shared | self._checked(title, view, own)
        with self._at(title, "runs"):
            return labelled_run(label, options)

    def _checked(self, title: str, view: str, options: Table) -> Table:
        checked, known = {}, VIEWS[view].options
        for name, value in options.items():
            with self._at(title, name):
                if name not in known:
                    raise InputError(
                        f"{name} does not apply to the view {view}, which takes {', '.join(known)}."
                    )
                if name != "runs":
                    checked[name] = checked_option(name, value, self._path.parent)
        return checked

    def _spelled_out(self, table: Table, known: tuple[str, ...], title: str = "") -> Table:
        spelled: Table = {}
        for typed, value in table.items():
            with self._at(title, typed):
                spelled[spell_key(typed, known, spelled)] = value
        return spelled

    @contextmanager
    def _at(self, *keys: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise InputError(f"{self._path}, line {self._line(*keys)}: {error}") from None

    def _line(self, *keys: str) -> int:
        """Where these keys stand, each inside the one before. The TOML reader keeps no places."""
        found = 0
        for depth, key in enumerate(filter(None, keys)):
            spelt = re.escape(key).replace("_", "[-_]")
            as_key = re.compile(rf"""(^|[\s.{{,\[])["']?{spelt}["']?\s*[=.\]]""", re.IGNORECASE)
            for number in range(found, len(self._lines)):
                line = self._lines[number]
                if depth and number > found and line.startswith("[") and keys[0] not in line:
                    break
                if as_key.search(line):
                    found = number
                    break
        return found + 1


def _is_table_of(table: object, kind: type) -> bool:
    return isinstance(table, dict) and all(isinstance(value, kind) for value in table.values())
