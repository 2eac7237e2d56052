"""What an assignment is made of, and where it is kept. docs/grading.md describes the files."""

import hashlib
import re
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Struct

from lookaround_play.core.errors import InputError
from lookaround_play.core.names import find_name, require_name
from lookaround_play.core.resources import shipped
from lookaround_play.core.storage import atomic_write, read_text, user_path
from lookaround_play.core.toml_files import read_toml

VERSION = 2
MANIFEST, KEY, HANDOUT, WRITE_UP = "assignment.toml", "key.json", "README.md", "writeup.md"
TEACHER_FILES = ("solution.py", "cases.py", "mistakes.toml")

LIBRARIES = {"numpy": "numpy>=2.0", "scipy": "scipy>=1.15", "matplotlib": "matplotlib>=3.9"}
"""What graded code may import, and what pip calls it. They come with lookaround-play."""

T = TypeVar("T")


Share = Annotated[float, Meta(gt=0, lt=1)]


class Play(Struct, frozen=True, forbid_unknown_fields=True):
    """A good game is a win in which PacMan eats at least this many ghosts."""

    target: Share  # of good games, which passes
    floor: Share  # which fails
    ghosts: Annotated[int, Meta(ge=0)] = 0

    def __post_init__(self) -> None:
        if self.target - self.floor < 0.1499:
            raise ValueError("`floor` must be at least 0.15 below `target`, or luck would decide")


class Question(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    function: Annotated[str, Meta(pattern=r"^[A-Za-z_]\w*$")]
    points: Annotated[int, Meta(ge=1, le=1_000)]
    hints: list[str] = []
    units: dict[str, Annotated[int, Meta(ge=-4, le=4)]] = {}
    any_order: bool = False
    random: bool = False
    seconds: Annotated[float, Meta(ge=0.1, le=60)] = 2.0
    play: Play | None = None  # then `function` is only its name, and the file's MyAgent plays


class Manifest(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    file: Annotated[str, Meta(pattern=r"^\w+\.py$")]
    questions: Annotated[list[Question], Meta(min_length=1, max_length=50)] = msgspec.field(
        name="question"
    )
    lesson: str = ""
    rename: bool = False
    libraries: dict[str, str] = msgspec.field(default_factory=LIBRARIES.copy)

    def __post_init__(self) -> None:
        if len(set(self.functions)) < len(self.questions):
            raise ValueError("Two questions have the same function")

    @property
    def points(self) -> int:
        return sum(question.points for question in self.questions)

    @property
    def functions(self) -> list[str]:
        return [question.function for question in self.questions]

    @property
    def called(self) -> list[Question]:
        """The questions that are checked by calling a function."""
        return [question for question in self.questions if not question.play]

    @property
    def signature(self) -> str:
        """By which its file is known under another name."""
        plays = len(self.called) < len(self.questions)
        return "class MyAgent" if plays else f"def {self.questions[0].function}("

    def question(self, typed: str) -> Question:
        """By its number or its function's name."""
        by_number = {str(number): each for number, each in enumerate(self.questions, 1)}
        spellings = by_number | {f"q{number}": each for number, each in by_number.items()}
        spellings |= {each.function: each for each in self.questions}
        if name := find_name(typed, spellings):
            return spellings[name]
        choices = ", ".join(f"{number} or {each.function}" for number, each in by_number.items())
        raise InputError(f"Unknown question '{typed}'. Choose from: {choices}.")


class Mistake(Struct, frozen=True):
    name: str
    advice: str


class Case(Struct, frozen=True, omit_defaults=True):
    args: dict[str, Any]
    answer: Any
    wrong: dict[int, Any] = {}  # by mistake, its answer where that is not the right one
    situations: list[str] = []  # what is special about it, such as "two actions tie"


class Cases(Struct, frozen=True):
    visible: Annotated[list[Case], Meta(min_length=1)]  # smallest first
    spare: list[Case]  # hidden cases are drawn from these, and disguised


class Key(Struct, frozen=True):
    """What the solution and each known mistake answered. It holds none of their code."""

    version: int
    made_from: str
    mistakes: list[Mistake]
    cases: dict[str, Cases]


class Assignment(Struct, frozen=True):
    """All that marking needs."""

    version: int
    manifest: Manifest
    key: Key

    def __post_init__(self) -> None:
        for function in (question.function for question in self.manifest.called):
            if function not in self.key.cases:
                raise ValueError(f"There are no cases for {function}")

    def for_students(self) -> "Assignment":
        cases = {name: Cases(each.visible, []) for name, each in self.key.cases.items()}
        return Assignment(VERSION, self.manifest, msgspec.structs.replace(self.key, cases=cases))


class _Versioned(Struct):
    version: int


def shipped_assignments() -> dict[str, Path]:
    manifests = sorted((shipped("lessons") / "assignments").glob(f"*/{MANIFEST}"))
    return {path.parent.name.partition("-")[2]: path.parent for path in manifests}


def find_assignment(typed: str) -> Path:
    """A shipped name or number wins over a folder of that name, which `./name` still reaches."""
    known = shipped_assignments()
    spellings = {str(number): folder for number, folder in enumerate(known.values(), 1)} | known
    if name := find_name(typed, spellings):
        return spellings[name]
    folder = user_path(typed)
    if not folder.exists() and folder.name == typed:
        require_name("assignment", typed, known)
    if not (folder / MANIFEST).is_file():
        raise InputError(f"{folder} is not an assignment's folder: it has no {MANIFEST}.")
    return folder


def read_toml_as(path: Path, kind: type[T]) -> T:
    try:
        return msgspec.convert(read_toml(path), kind)
    except msgspec.ValidationError as error:
        raise InputError(f"{path}: {error}.") from None


def read_manifest(folder: Path) -> Manifest:
    return read_toml_as(folder / MANIFEST, Manifest)


def read_json(path: Path, kind: type[T]) -> T:
    text = read_text(path)
    try:
        if msgspec.json.decode(text, type=_Versioned).version > VERSION:
            raise InputError(f"{path} is from a newer lookaround-play. Upgrade to open it.")
        return msgspec.json.decode(text, type=kind)
    except msgspec.DecodeError as error:
        raise InputError(f"{path} is damaged ({error}). Get a fresh copy.") from None


def write_file(path: Path, content: bytes, *, overwrite: bool = True) -> None:
    with atomic_write(path, overwrite=overwrite) as file:
        file.write(content)


def as_json(value: Key | Assignment) -> bytes:
    """One case a line, so that a change to a key can be read."""
    return re.sub(rb'(?=\{"(?:args|name)":)', b"\n", msgspec.json.encode(value)) + b"\n"


class Rubric(NamedTuple):
    """How to mark the write-up: the handout's section with a `Rubric | Points` table."""

    markdown: str = ""
    points: float = 0


def read_rubric(folder: Path) -> Rubric:
    for section in re.split(r"(?m)^#+ .*\n", read_text(folder / HANDOUT)):
        if table := re.search(r"(?mi)^\| *Rubric *\| *Points *\|.*\n(\|.*\n?)+", section):
            points = re.findall(r"(?m)\| *(\d+(?:\.\d+)?) *\| *$", table[0])
            return Rubric(section[: table.end()], sum(map(float, points)))
    return Rubric()


def fingerprint(folder: Path, manifest: Manifest) -> str:
    """Changes with anything that the key depends on. Points and hints are free to change."""
    texts = [
        read_text(path) for name in TEACHER_FILES if (path := folder / "teacher" / name).exists()
    ]
    shapes = [(q.function, q.units, q.any_order, q.random) for q in manifest.called]
    return hashlib.sha256(msgspec.json.encode([texts, shapes, manifest.rename])).hexdigest()[:16]


def load_assignment(folder: Path) -> Assignment:
    manifest = read_manifest(folder)
    stale = InputError(f"{folder} needs a new {KEY}. Run `assignment build {folder}`.")
    if not (folder / KEY).exists():
        raise stale
    key = read_json(folder / KEY, Key)
    if (folder / "teacher").is_dir() and key.made_from != fingerprint(folder, manifest):
        raise stale
    try:
        return Assignment(VERSION, manifest, key)
    except ValueError:
        raise stale from None
