"""What the home screen offers. Each row lists only what goes with the rows above it."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Literal, NamedTuple

from lookaround_play.games.arcade import levels
from lookaround_play.games.catalog import GAMES, choose_game, shipped_layouts
from lookaround_play.games.pacman import PAPER_MAZES
from lookaround_play.learning.policy.saved import SCRIPTS, shipped_agents
from lookaround_play.play.human.grid import is_small
from lookaround_play.play.launch import FULL_MAZE
from lookaround_play.run.players import HUMAN
from lookaround_play.run.request import Request

Size = Literal["small", "large", "arcade"]


class Choice(NamedTuple):
    value: str | None  # as it would be typed after its option; None leaves the option out
    label: str
    blurb: str


class Row(NamedTuple):
    name: str
    choices: Sequence[Choice]
    picked: Choice


class _Player(NamedTuple):
    choice: Choice
    boards: tuple[Size, ...]
    games: tuple[str, ...] = tuple(GAMES)


_GAMES = {
    "pacman": "Eat every dot, and keep away from the ghosts.",
    "pong": "Get the ball past the other paddle.",
    "breakout": "Break every brick, and do not miss the ball.",
    "gridworld": "Find the exit that pays best: the textbook's first example.",
}
_PLAYERS = (
    _Player(Choice(None, "You", "Play it yourself."), ("arcade", "large", "small")),
    _Player(
        Choice("q-learning", "Q-learning", "Watch it learn the value of each move, from nothing."),
        ("small",),
    ),
    _Player(
        Choice("sarsa", "SARSA", "Watch it learn values that allow for its own exploring."),
        ("small",),
    ),
    _Player(
        Choice("approximate-q", "Approximate Q", "Watch it learn a big maze by a few features."),
        ("large", "small"),
        ("pacman",),
    ),
    _Player(
        Choice("success-learning", "Success learning", "Watch a network copy its own wins."),
        ("arcade", "small"),
    ),
    _Player(
        Choice("policy-gradient", "Policy gradient", "Watch a network do more of what paid."),
        ("arcade", "small"),
    ),
    _Player(Choice("optimal", "The optimum", "Perfect play, solved from the rules."), ("small",)),
    _Player(Choice("predict", "Predict", "A script that works out the ball's path."), ("arcade",)),
    _Player(Choice("follow", "Follow", "A script that chases the ball."), ("arcade",)),
)
_HUNTERS = Choice(None, "Hunters", "Ghosts that hunt you, and do it better at each level.")
_GRID_OPPONENTS = {
    "pacman": (
        Choice("random", "Random", "Ghosts that wander."),
        Choice("directional:0.6", "Chasing", "Ghosts that head for PacMan most of the time."),
        Choice("teleporting:0.2", "Teleporting", "Ghosts that now and then turn up anywhere."),
    ),
    "pong": (
        Choice("random", "Random", "A paddle that moves without looking."),
        Choice("following:0.6", "Following", "A paddle that goes for the ball most of the time."),
    ),
}
_ARCADE_OPPONENTS = (
    Choice("follow", "Follow", "It chases the ball. A steep shot gets past it."),
    Choice("random", "Random", "It moves without looking."),
    Choice("predict", "Predict", "It works out where the ball will arrive. Very hard to beat."),
)
_FRIEND = Choice(HUMAN, "A friend", "Two people at one keyboard: W and S against the arrows.")
_NOISES = (
    Choice(None, "None", "Noise throws the game to a random state now and then."),
    Choice("0.1", "Low", "About 7% of moves throw the game to a random state."),
    Choice("0.5", "High", "About 29% of moves throw the game to a random state."),
)


class Menu:
    def __init__(self) -> None:
        self._wishes: dict[str, str | None] = {}  # kept while a choice is not on offer

    def rows(self) -> list[Row]:
        rows: list[Row] = []

        def offer(name: str, choices: Sequence[Choice]) -> str | None:
            if not choices:
                return None
            wished = [each for each in choices if each.value == self._wishes.get(name, "")]
            rows.append(Row(name, choices, [*wished, *choices][0]))
            return rows[-1].picked.value

        games = [Choice(name, entry.title, _GAMES[name]) for name, entry in GAMES.items()]
        game = str(offer("Game", games))
        boards, players = _boards(game), {each.choice.value: each for each in _players(game)}
        player = players[offer("Player", [each.choice for each in players.values()])]
        fitting = [board for size in player.boards for board in boards[size]]
        layout = offer("Board", fitting)
        size = next(size for size in boards if layout in (board.value for board in boards[size]))
        offer("Opponent", _opponents(game, size, person=player.choice.value is None))
        offer("Noise", _NOISES if size == "small" else ())
        return rows

    def change(self, row: Row, way: int) -> None:
        place = (row.choices.index(row.picked) + way) % len(row.choices)
        self._wishes[row.name] = row.choices[place].value

    def request(self) -> Request:
        """`launch.open_match` takes it as it is: a learner is then watched."""
        picked = {row.name: row.picked.value for row in self.rows()}
        return Request(
            game=picked["Game"],
            layout=picked["Board"],
            opponent=picked.get("Opponent"),
            noise=float(picked.get("Noise") or 0) or None,
            agent=picked["Player"],
        )


class MenuLink(NamedTuple):
    """An entry under the menu that leads somewhere else, such as the lessons."""

    label: str
    blurb: str
    open: Callable[[], object]


def _players(game: str) -> list[_Player]:
    boards = _boards(game)
    fitting = [
        player
        for player in _PLAYERS
        if game in player.games and any(boards[size] for size in player.boards)
    ]
    return [*fitting, *(_Player(choice, ("arcade",)) for choice in _trained(game))]


@cache
def _trained(game: str) -> list[Choice]:
    return [
        Choice(name, name.capitalize(), "A network that has been trained already.")
        for name in (shipped_agents(game) if game in SCRIPTS else ())
    ]


@cache
def _boards(game: str) -> dict[Size, list[Choice]]:
    boards: dict[Size, list[Choice]] = {"arcade": [], "large": [], "small": []}
    if game == "pong":
        boards["arcade"] = [Choice("arcade", "arcade", "A smooth court, as in the arcade.")]
    if game == "breakout":
        boards["arcade"] = [
            Choice(name, name, f"Level {number} of the arcade game's {len(levels.SHIPPED)}.")
            for number, name in enumerate(levels.SHIPPED, 1)
        ]
    first = (FULL_MAZE, GAMES[game].small_layout, *PAPER_MAZES)
    names = shipped_layouts(game)
    for name in dict.fromkeys([*(name for name in first if name in names), *names]):
        rules = choose_game(game, name).build()
        small = is_small(rules)
        use = "small enough to solve exactly" if small else "with lives and levels if you play"
        blurb = f"A grid of {rules.board.width} by {rules.board.height}, {use}."
        boards["small" if small else "large"].append(Choice(name, name, blurb))
    return boards


def _opponents(game: str, size: Size, *, person: bool) -> list[Choice]:
    if size != "arcade":
        return [*([_HUNTERS] if person and size == "large" else []), *_GRID_OPPONENTS.get(game, ())]
    if game != "pong":
        return []
    return [*_ARCADE_OPPONENTS, *_trained(game), *([_FRIEND] if person else [])]
