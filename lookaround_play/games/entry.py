"""What a grid game tells the rest of the program about itself."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from lookaround_play.games.grid import GridGame
from lookaround_play.games.planes import Planes, sprite_planes

GENERATED = "generated"  # `--layout generated:7` is the board that a game draws from that seed


class Choice(NamedTuple):
    """One entry of a menu."""

    value: str | None  # as it would be typed after its option; None leaves the option out
    label: str
    blurb: str


class GameEntry(NamedTuple):
    title: str  # also its name in Gymnasium: Lookaround/TITLE-v0
    blurb: str  # for the menu
    how_to_play: str  # for the help screen
    symbols: str  # by which a board's file tells its game; the first is the player's piece
    clean: Callable[[str, str], str]  # (text, file name): checks a board, and returns it tidied
    build: Callable[..., GridGame[Any]]  # (text, file name, **options)
    small_layout: str  # the default board
    large_layout: str = ""  # the default for a learner that needs no table
    campaign_layout: str = ""  # a person's default, in a game that has lives and levels
    featured_layouts: tuple[str, ...] = ()  # menus list these early, and the experiment only these
    options: Mapping[str, Any] = {}  # those of rules, opponent and slip that it has, with defaults
    layout_options: Mapping[str, Mapping[str, Any]] = {}  # other defaults, by shipped board
    rules: tuple[str, ...] = ()
    opponent_kinds: tuple[str, ...] = ()
    menu_opponents: tuple[Choice, ...] = ()
    menu_omits: tuple[tuple[str, str], ...] = ()  # (board, opponent): too big for a table
    experiment_opponents: Mapping[str, Mapping[str, str]] = {}  # by label: options of `compare`
    own_step_limit: bool = False  # whether Gymnasium's registry must leave the limit to the board
    walled: bool = True  # whether its files draw an outer wall
    turns_a_second: float = 4  # when a person plays
    planes: Callable[[Any], Planes] = sprite_planes  # given the game
    generate: Callable[[str], str] | None = None  # draws a board from a seed
    script: Callable[[Any, Any], list[float]] | None = None
    """`script(game, state)` rates each legal action, for the menu's preview of a big board."""

    def defaults(self, layout: str) -> dict[str, Any]:
        return {**self.options, **self.layout_options.get(layout, {})}
