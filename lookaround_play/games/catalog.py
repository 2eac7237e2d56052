"""The games and their shipped boards, and the one way from names to a game."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from lookaround_play.errors import InputError, printable
from lookaround_play.games import ghosts, pacman
from lookaround_play.games.grid import GridGame
from lookaround_play.games.maze import parse_maze
from lookaround_play.games.opponents import parse_opponent
from lookaround_play.names import find_name, require_name
from lookaround_play.resources import shipped
from lookaround_play.storage import read_text

PAPER_MAZES = ("v2", "v3", "v4")


class GameSpec(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Everything that defines a game. It holds the board itself, so it needs no other file."""

    game: str
    layout: str  # only a label
    drawing: str
    rules: str = ""
    opponent: str = ""

    def __post_init__(self) -> None:
        if self.game not in GAMES:
            raise InputError(f"Unknown game '{self.game}'. Choose from: {', '.join(GAMES)}.")

    @property
    def title(self) -> str:
        return f"{GAMES[self.game].title} {printable(self.layout)}"

    @property
    def full_title(self) -> str:
        details = [
            self.rules and f"{self.rules} rules",
            self.opponent and f"against {self.opponent}",
        ]
        return ", ".join([self.title, *filter(None, details)])

    def require_board_of(self, trained: "GameSpec", agent: Path) -> None:
        """A table of values has no meaning on another board, or under other rules."""
        if (self.game, self.drawing) != (trained.game, trained.drawing):
            raise InputError(
                f"{agent} was trained on another board, {trained.title}. "
                "Leave out --game and --layout to use that one."
            )
        if self.rules != trained.rules:
            raise InputError(
                f"{agent} was trained under other rules. Give --rules {trained.rules}."
            )

    def under(self, rules: str) -> "GameSpec":
        if self.game != "pacman":
            raise InputError("Only PacMan has a choice of rules. Leave that option out.")
        return msgspec.structs.replace(self, rules=require_name("rules", rules, pacman.RULES))

    def against(self, opponent: str) -> "GameSpec":
        kinds = GAMES[self.game].opponents
        if not kinds:
            raise InputError(f"{GAMES[self.game].title} has no opponent. Leave that option out.")
        return msgspec.structs.replace(self, opponent=str(parse_opponent(opponent, kinds)))

    def changed(self, rules: str | None, opponent: str | None) -> "GameSpec":
        spec = self if rules is None else self.under(rules)
        return spec if opponent is None else spec.against(opponent)

    def build(self) -> GridGame[Any]:
        return GAMES[self.game].build(self)


class GameEntry(NamedTuple):
    title: str
    small_layout: str  # the default for a tabular learner
    full_layout: str  # the default for a person
    clean: Callable[[str, str], str]  # checks a file's text; returns it in its standard form
    build: Callable[[GameSpec], GridGame[Any]]
    opponents: tuple[str, ...] = ()


def _build_pacman(spec: GameSpec) -> pacman.PacMan:
    maze = parse_maze(spec.drawing, spec.layout)
    return pacman.PacMan(maze, spec.rules, parse_opponent(spec.opponent, ghosts.KINDS))


GAMES = {
    "pacman": GameEntry(
        title="PacMan",
        small_layout="v3",
        full_layout="medium",
        clean=lambda text, source: parse_maze(text, source).drawing.text,
        build=_build_pacman,
        opponents=ghosts.KINDS,
    ),
}


def shipped_layouts(game: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((shipped("layouts") / game).glob("*.lay"))}


def choose_game(
    game: str | None = None,
    layout: str | Path | None = None,
    rules: str | None = None,
    opponent: str | None = None,
    *,
    small: bool = True,
) -> GameSpec:
    """Fill in and check what a user asked for. `small` picks the default that a table can hold."""
    if game is not None:
        game = require_name("game", game, GAMES)
    if layout is None:
        game = game or "pacman"
        layout = GAMES[game].small_layout if small else GAMES[game].full_layout
    game, path, is_shipped = _find_layout(game, layout)
    entry = GAMES[game]

    if game == "pacman" and rules is None:
        rules = "paper" if is_shipped and path.stem in PAPER_MAZES else "classic"

    label = path.stem if is_shipped else path.name
    spec = GameSpec(game, label, entry.clean(read_text(path), str(path)))
    if opponent is None and entry.opponents:
        opponent = entry.opponents[0]
    return spec.changed(rules, opponent)


def _find_layout(game: str | None, layout: str | Path) -> tuple[str, Path, bool]:
    """A shipped name wins over a file of that name, which `./name` still reaches."""
    games = [game] if game else list(GAMES)
    if isinstance(layout, str):
        for owner in games:
            boards = shipped_layouts(owner)
            if name := find_name(layout, boards):
                return owner, boards[name], True
    path = Path(layout).expanduser()
    if isinstance(layout, str) and not path.suffix and path.name == layout and not path.exists():
        require_name("layout", layout, [name for owner in games for name in shipped_layouts(owner)])
    return games[0], path, False
