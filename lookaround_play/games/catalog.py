"""The games and their shipped boards, and the one way from names to a game."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from lookaround_play.core.errors import InputError, printable, require_between
from lookaround_play.core.names import find_name, require_name
from lookaround_play.core.resources import shipped
from lookaround_play.core.storage import read_text, user_path
from lookaround_play.games import breakout, ghosts, gridworld, pacman, pong
from lookaround_play.games.arcade import levels
from lookaround_play.games.drawing import WALL, drawn_lines
from lookaround_play.games.grid import GridGame
from lookaround_play.games.maze import parse_maze
from lookaround_play.games.opponents import parse_opponent

PAPER_MAZES = ("v2", "v3", "v4")
FIRM_GROUND = ("cliff",)  # with no slip, exploring is the only way to fall


class GameSpec(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Everything that defines a game. It holds the board itself, so it needs no other file."""

    game: str
    layout: str  # only a label
    drawing: str
    rules: str = ""
    opponent: str = ""
    slip: float = 0.0

    def __post_init__(self) -> None:
        if self.game not in GAMES:
            raise InputError(f"Unknown game '{self.game}'. Choose from: {', '.join(GAMES)}.")
        require_between("slip", self.slip, 0, 1)

    @property
    def title(self) -> str:
        return f"{GAMES[self.game].title} {printable(self.layout)}"

    @property
    def full_title(self) -> str:
        details = [
            self.rules and f"{self.rules} rules",
            self.opponent and f"against {self.opponent}",
            f"slip {self.slip:g}" if self.game == "gridworld" else "",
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

    def slipping(self, slip: float) -> "GameSpec":
        if self.game != "gridworld":
            raise InputError("Only Gridworld has slip. Leave that option out, or use --noise.")
        require_between("slip", slip, 0, 1)
        return msgspec.structs.replace(self, slip=float(slip))

    def changed(
        self, rules: str | None, opponent: str | None, slip: float | None = None
    ) -> "GameSpec":
        spec = self if rules is None else self.under(rules)
        spec = spec if slip is None else spec.slipping(slip)
        return spec if opponent is None else spec.against(opponent)

    def build(self) -> GridGame[Any]:
        return GAMES[self.game].build(self)


class GameEntry(NamedTuple):
    title: str
    small_layout: str  # the default for a tabular learner
    full_layout: str  # the default for a player that needs no table
    symbols: str  # by which a file tells its game; the first is the player's piece
    clean: Callable[[str, str], str]  # checks a file's text; returns it in its standard form
    build: Callable[[GameSpec], GridGame[Any]]
    opponents: tuple[str, ...] = ()

    @property
    def signature(self) -> str:
        return self.symbols[0]


def _build_pacman(spec: GameSpec) -> pacman.PacMan:
    maze = parse_maze(spec.drawing, spec.layout)
    return pacman.PacMan(maze, spec.rules, parse_opponent(spec.opponent, ghosts.KINDS))


def _build_pong(spec: GameSpec) -> pong.Pong:
    court = pong.parse_court(spec.drawing, spec.layout)
    return pong.Pong(court, parse_opponent(spec.opponent, pong.KINDS))


def _build_breakout(spec: GameSpec) -> breakout.Breakout:
    return breakout.Breakout(breakout.parse_wall(spec.drawing, spec.layout))


def _build_gridworld(spec: GameSpec) -> gridworld.Gridworld:
    return gridworld.Gridworld(gridworld.parse_field(spec.drawing, spec.layout), spec.slip)


GAMES = {
    "pacman": GameEntry(
        title="PacMan",
        small_layout="v3",
        full_layout="medium",
        symbols="P.oG",
        clean=lambda text, source: parse_maze(text, source).drawing.text,
        build=_build_pacman,
        opponents=ghosts.KINDS,
    ),
    "pong": GameEntry(
        title="Pong",
        small_layout="p1",
        full_layout="p1",
        symbols=pong.PADDLE,
        clean=lambda text, source: pong.parse_court(text, source).drawing.text,
        build=_build_pong,
        opponents=pong.KINDS,
    ),
    "breakout": GameEntry(
        title="Breakout",
        small_layout="b1",
        full_layout="b1",
        symbols=breakout.PADDLE + breakout.BRICK,
        clean=lambda text, source: breakout.parse_wall(text, source).drawing.text,
        build=_build_breakout,
    ),
    "gridworld": GameEntry(
        title="Gridworld",
        small_layout="textbook",
        full_layout="textbook",
        symbols=gridworld.START + gridworld.OPEN,
        clean=lambda text, source: gridworld.parse_field(text, source).text,
        build=_build_gridworld,
    ),
}


def shipped_layouts(game: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((shipped("layouts") / game).glob("*.lay"))}


def choose_game(
    game: str | None = None,
    layout: str | Path | None = None,
    rules: str | None = None,
    opponent: str | None = None,
    slip: float | None = None,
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
    text = read_text(path)
    game = _game_of(text, path, game)
    entry = GAMES[game]

    if game == "pacman" and rules is None:
        rules = "paper" if is_shipped and path.stem in PAPER_MAZES else "classic"
    if game == "gridworld" and slip is None:
        slip = 0.0 if is_shipped and path.stem in FIRM_GROUND else gridworld.DEFAULT_SLIP

    label = path.stem if is_shipped else path.name
    spec = GameSpec(game, label, entry.clean(text, str(path)))
    if opponent is None and entry.opponents:
        opponent = entry.opponents[0]
    return spec.changed(rules, opponent, slip)


def is_arcade(layout: str | Path) -> bool:
    """Whether a layout's name or file is for a game with continuous physics.

    Notepad adds .txt to a name unasked.
    """
    named = isinstance(layout, str) and find_name(layout, levels.SHIPPED)
    return bool(named) or str(layout).lower().removesuffix(".txt").endswith(levels.SUFFIX)


def _game_of(text: str, path: Path, asked: str | None) -> str:
    """A file belongs to the game whose player it draws. In doubt, it is what was asked for."""
    # Gridworld's are the only boards with no outer wall.
    walled = WALL in text
    drawn = [
        game
        for game, entry in GAMES.items()
        if entry.signature in text and walled == (game != "gridworld")
    ]
    if asked and len(drawn) == 1 and drawn != [asked]:
        raise _other_game(str(path), drawn[0])
    return asked or (drawn[0] if drawn else _likeliest_game(text, path))


def _likeliest_game(text: str, path: Path) -> str:
    """The game whose symbols a faulty board mostly uses. Its reader will name the fault."""
    drawn_lines(text, str(path), "Draw a board in it.")
    if WALL not in text:
        return "gridworld" if gridworld.OPEN in text else "pacman"
    marks = "".join(text.replace(WALL, "").split())
    counts = {game: sum(map(marks.count, entry.symbols)) for game, entry in GAMES.items()}
    game = max(counts, key=counts.__getitem__)
    if 2 * counts[game] < len(marks):
        players = ", ".join(f"{entry.signature} in {entry.title}" for entry in GAMES.values())
        raise InputError(f"{path} shows no player, so its game is unknown. Draw one: {players}.")
    return game


def _other_game(layout: str, owner: str) -> InputError:
    return InputError(
        f"{layout} is a {GAMES[owner].title} board. Give --game {owner}, or leave --game out."
    )


def _find_layout(game: str | None, layout: str | Path) -> tuple[str | None, Path, bool]:
    """A shipped name wins over a file of that name, which `./name` still reaches."""
    games = [game] if game else list(GAMES)
    if is_arcade(layout):
        instead = GAMES["pong" if game == "pong" else "breakout"].small_layout
        raise InputError(
            f"{layout} is an arcade board, which has no table of states. "
            f"Use a grid one, such as --layout {instead}."
        )
    if isinstance(layout, str):
        for owner in GAMES:
            boards = shipped_layouts(owner)
            if name := find_name(layout, boards):
                if owner not in games:
                    raise _other_game(name, owner)
                return owner, boards[name], True
    path = user_path(layout)
    if isinstance(layout, str) and not path.suffix and path.name == layout and not path.exists():
        require_name("layout", layout, [name for owner in games for name in shipped_layouts(owner)])
    return game, path, False
