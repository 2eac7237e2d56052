"""What the home screen offers. Each row lists only what goes with the rows above it."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from lookaround_play.algorithms import MODULES
from lookaround_play.environments.arcade import ARCADE_GAMES
from lookaround_play.games.catalog import GAMES, choose_game, shipped_layouts
from lookaround_play.games.entry import Choice
from lookaround_play.play.human.grid import is_small
from lookaround_play.run.agents import HUMAN, OPTIMAL, PERSON, READY, identify, shipped_agents
from lookaround_play.run.options import Options


class Row(NamedTuple):
    name: str
    choices: Sequence[Choice]
    picked: Choice


class _Player(NamedTuple):
    choice: Choice
    boards: tuple[str, ...]


_HUNTERS = Choice(None, "Hunters", "Ghosts that hunt you, and do it better at each level.")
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
        self._wanted: dict[str, str | None] = {}  # kept while a choice is not on offer

    def rows(self) -> list[Row]:
        rows: list[Row] = []

        def offer(name: str, choices: Sequence[Choice]) -> str | None:
            if not choices:
                return None
            wanted = [each for each in choices if each.value == self._wanted.get(name, "")]
            rows.append(Row(name, choices, [*wanted, *choices][0]))
            return rows[-1].picked.value

        games = [Choice(name, entry.title, entry.blurb) for name, entry in GAMES.items()]
        game = str(offer("Game", games))
        boards, players = _boards(game), {each.choice.value: each for each in _players(game)}
        player = players[offer("Player", [each.choice for each in players.values()])]
        fitting = [board for size in player.boards for board in boards[size]]
        layout = offer("Board", fitting)
        size = next(size for size in boards if layout in (board.value for board in boards[size]))
        opponents, omits = _opponents(game, size, player is players[None]), GAMES[game].menu_omits
        offer("Opponent", [each for each in opponents if (layout, each.value) not in omits])
        offer("Noise", _NOISES if size == "small" else ())
        return rows

    def change(self, row: Row, way: int) -> None:
        place = (row.choices.index(row.picked) + way) % len(row.choices)
        self._wanted[row.name] = row.choices[place].value

    def options(self) -> Options:
        """`launch.open_match` takes it as it is: a learner is then watched."""
        picked = {row.name: row.picked.value for row in self.rows()}
        return Options(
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


@cache
def _players(game: str) -> list[_Player]:
    rules, boards = choose_game(game).build(), _boards(game)
    players = [_Player(Choice(None, "You", PERSON.summary), PERSON.boards)]
    for agent in (*map(identify, MODULES), *(agent for agent in READY.values() if agent.summary)):
        algorithm = agent.algorithm
        label = "The optimum" if agent.name == OPTIMAL else agent.name.capitalize()
        if any(boards[size] for size in agent.boards) and (not algorithm or algorithm.plays(rules)):
            choice = Choice(agent.name, algorithm.title if algorithm else label, agent.summary)
            players.append(_Player(choice, agent.boards))
    return [*players, *(_Player(choice, ("arcade",)) for choice in _trained(game))]


@cache
def _trained(game: str) -> list[Choice]:
    return [
        Choice(name, name.capitalize(), "A network that has been trained already.")
        for name in shipped_agents(game)
    ]


@cache
def _boards(game: str) -> dict[str, list[Choice]]:
    boards: dict[str, list[Choice]] = {"arcade": [], "large": [], "small": []}
    if arcade := ARCADE_GAMES.get(game):
        boards["arcade"] = [Choice(name, name, blurb) for name, blurb in arcade.layouts.items()]
    entry = GAMES[game]
    first = (entry.campaign_layout, entry.small_layout, *entry.featured_layouts)
    names = shipped_layouts(game)
    for name in dict.fromkeys([*(name for name in first if name in names), *names]):
        rules = choose_game(game, name).build()
        small = is_small(rules)
        use = "small enough to solve exactly" if small else "with lives and levels if you play"
        blurb = f"A grid of {rules.board.width} by {rules.board.height}, {use}."
        boards["small" if small else "large"].append(Choice(name, name, blurb))
    return boards


def _opponents(game: str, size: str, person: bool) -> list[Choice]:
    if size != "arcade":
        return [*([_HUNTERS] if person and size == "large" else []), *GAMES[game].menu_opponents]
    if not ARCADE_GAMES[game].default_opponent:
        return []
    return [*_ARCADE_OPPONENTS, *_trained(game), *([_FRIEND] if person else [])]
