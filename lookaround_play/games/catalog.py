"""The games and their shipped boards, and the one way from names to a game."""

from collections import ChainMap
from pathlib import Path
from typing import Any

import msgspec

from lookaround_play.core.errors import InputError, printable, require_between
from lookaround_play.core.names import find_name, require_name
from lookaround_play.core.resources import shipped
from lookaround_play.core.storage import read_text, user_path
from lookaround_play.games import breakout, gridworld, gymnasium_table, pacman, pong
from lookaround_play.games.arcade import levels
from lookaround_play.games.drawing import WALL, drawn_lines
from lookaround_play.games.entry import GENERATED, GameEntry
from lookaround_play.games.grid import GridGame
from lookaround_play.games.opponents import parse_opponent

GAMES: dict[str, GameEntry] = {
    "pacman": pacman.ENTRY,
    "pong": pong.ENTRY,
    "breakout": breakout.ENTRY,
    "gridworld": gridworld.ENTRY,
}
DEFAULT_GAME = "pacman"
_ENTRIES = ChainMap({gymnasium_table.NAME: gymnasium_table.ENTRY}, GAMES)


class GameSpec(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Everything that defines a game. It holds the board itself, so it needs no other file."""

    game: str
    layout: str  # only a label
    drawing: str
    rules: str = ""
    opponent: str = ""
    slip: float = 0.0

    def __post_init__(self) -> None:
        if self.game not in _ENTRIES:
            raise InputError(f"Unknown game '{self.game}'. Choose from: {', '.join(GAMES)}.")
        require_between("slip", self.slip, 0, 1)

    @property
    def entry(self) -> GameEntry:
        return _ENTRIES[self.game]

    @property
    def options(self) -> dict[str, Any]:
        """Those of rules, opponent and slip that its game has."""
        return {name: getattr(self, name) for name in self.entry.options}

    @property
    def title(self) -> str:
        return f"{self.entry.title} {printable(self.layout)}"

    @property
    def full_title(self) -> str:
        phrases = {"rules": "{} rules", "opponent": "against {}", "slip": "slip {:g}"}
        details = (phrases[name].format(value) for name, value in self.options.items())
        return ", ".join([self.title, *details])

    def require_board_of(self, trained: "GameSpec", agent: str) -> None:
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

    def changed(
        self, rules: str | None = None, opponent: str | None = None, slip: float | None = None
    ) -> "GameSpec":
        """The same board, with the options that are given."""
        entry, changes = self.entry, dict[str, Any]()
        for name, value in (("rules", rules), ("opponent", opponent), ("slip", slip)):
            if value is not None and name not in entry.options:
                owners = [other.title for other in GAMES.values() if name in other.options]
                raise InputError(
                    f"{entry.title} has no {name}. Leave that option out: it is only for "
                    f"{' and '.join(owners)}."
                )
        if rules is not None:
            changes["rules"] = require_name("rules", rules, entry.rules)
        if opponent is not None:
            changes["opponent"] = str(parse_opponent(opponent, entry.opponent_kinds))
        if slip is not None:
            require_between("slip", slip, 0, 1)
            changes["slip"] = float(slip)
        return msgspec.structs.replace(self, **changes)

    def build(self) -> GridGame[Any]:
        return self.entry.build(self.drawing, self.layout, **self.options)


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
        game = require_name("game", game, _ENTRIES)
    if game == gymnasium_table.NAME:
        if not layout:
            raise InputError(f"Name the environment too, as in --game {game}:FrozenLake-v1.")
        drawing = gymnasium_table.read_named(str(layout))
        return GameSpec(game, str(layout), drawing).changed(rules, opponent, slip)
    if layout is None:
        game = game or DEFAULT_GAME
        layout = GAMES[game].small_layout
        if not small:
            layout = GAMES[game].large_layout or layout
    kind, _, seed = str(layout).partition(":")
    if seed and find_name(kind, [GENERATED]):
        return generated_game(game or DEFAULT_GAME, seed.strip()).changed(rules, opponent, slip)
    game, path, is_shipped = _find_layout(game, layout)
    text = read_text(path)
    game = _game_of(text, path, game)
    label, entry = path.stem if is_shipped else path.name, GAMES[game]
    defaults = entry.defaults(label) if is_shipped else entry.options
    return GameSpec(game, label, entry.clean(text, str(path)), **defaults).changed(
        rules, opponent, slip
    )


def generated_game(game: str, seed: str) -> GameSpec:
    entry = GAMES[game]
    if entry.generate is None:
        raise InputError(f"{entry.title} has no generated boards. Leave out --game.")
    return GameSpec(game, f"{GENERATED}:{seed}", entry.generate(seed), **entry.options)


def is_arcade(layout: str | Path) -> bool:
    """Whether a layout's name or file is for a game with continuous physics.

    Notepad adds .txt to a name unasked.
    """
    named = isinstance(layout, str) and find_name(layout, levels.SHIPPED)
    return bool(named) or str(layout).lower().removesuffix(".txt").endswith(levels.SUFFIX)


def _game_of(text: str, path: Path, asked: str | None) -> str:
    """A file belongs to the game whose player it draws. In doubt, it is what was asked for."""
    drawn = [
        game
        for game, entry in GAMES.items()
        if entry.symbols[0] in text and entry.walled == (WALL in text)
    ]
    if asked and len(drawn) == 1 and drawn != [asked]:
        raise _other_game(str(path), drawn[0])
    return asked or (drawn[0] if drawn else _likeliest_game(text, path))


def _likeliest_game(text: str, path: Path) -> str:
    """The game whose symbols a faulty board mostly uses. Its reader will name the fault."""
    drawn_lines(text, str(path), "Draw a board in it.")
    if WALL not in text:
        unwalled = (game for game, entry in GAMES.items() if not entry.walled)
        return next((game for game in unwalled if GAMES[game].symbols[1] in text), DEFAULT_GAME)
    marks = "".join(text.replace(WALL, "").split())
    counts = {game: sum(map(marks.count, entry.symbols)) for game, entry in GAMES.items()}
    game = max(counts, key=counts.__getitem__)
    if 2 * counts[game] < len(marks):
        players = ", ".join(f"{entry.symbols[0]} in {entry.title}" for entry in GAMES.values())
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
        instead = GAMES[game or DEFAULT_GAME].small_layout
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
