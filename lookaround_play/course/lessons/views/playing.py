"""Games for the learner to play."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from lookaround_play.chance import Stream, generator
from lookaround_play.course.lessons.claims import Facts
from lookaround_play.course.lessons.setup import GAME_OPTIONS, REQUEST_OPTIONS, Setup
from lookaround_play.course.lessons.views.base import View, shown, state_name, table
from lookaround_play.errors import require_between
from lookaround_play.games.grid import GridGame, Outcome
from lookaround_play.games.gridworld import Gridworld
from lookaround_play.mdp.arena import Turn
from lookaround_play.play.human import is_small
from lookaround_play.play.launch import open_match
from lookaround_play.play.match import ARROW_KEYS, Control, Relay, steering
from lookaround_play.play.stage import Stage
from lookaround_play.play.words import ENDINGS, number
from lookaround_play.scene import Direction, Mark, Overlay, Panel, Reading, Scene, Tone

_LISTED_TURNS = 4
_GLIDE = 0.15  # seconds


class Play(Relay, View):
    """Whatever the `play` command would show."""

    options = (*REQUEST_OPTIONS, "watch")

    def __init__(self, setup: Setup) -> None:
        self.inner = open_match(setup.request, watch=setup.watch)

    def scene(self) -> Scene:
        """The text says who is playing, and the title has little room."""
        scene = super().scene()
        return replace(scene, title=scene.title.partition(":")[0])


class Walk(View):
    options = (*GAME_OPTIONS, "gamma", "show")
    about = "You are the agent, and the game waits for each of your moves."

    def __init__(self, setup: Setup) -> None:
        self._arena, self._gamma = setup.request.arena(), setup.request.gamma
        require_between("gamma", self._gamma or 0, 0, 1)
        if self._arena.noise:
            _ = self._arena.world  # a board that is too big is refused now, not in mid-game
        self._show = shown(setup, ["turns"], ["turns"])
        self._stage, self._clock = Stage(self._arena.game), 0.0
        self._rng = generator(self._arena.seed, Stream.PLAY)
        self._turns: list[Turn] = []
        self._names = _cell_names(self._arena.game)

    @property
    def controls(self) -> Sequence[Control]:
        keys = steering(self._move, ARROW_KEYS | {".": Direction.STAY})
        return [
            Control("←↑↓→", "move", keys, "One move. A full stop stays put, where that is legal."),
            Control("r", "new episode", {"r": self._restart}),
        ]

    def advance(self, seconds: float) -> None:
        self._clock += seconds
        self._stage.advance(seconds)

    def scene(self) -> Scene:
        gamma = 1.0 if self._gamma is None else self._gamma
        total = sum(turn.reward * gamma**time for time, turn in enumerate(self._turns))
        name = "score " if self._gamma is None else "return "
        scene = Scene(
            self._arena.title,
            [(name, "dim"), (number(total), "strong")],
            self._arena.game.board,
            self._stage.sprites(),
            self._names,
            panels=[self._listing()] if self._show else [],
            clock=self._clock,
        )
        if not self._turns:
            return scene
        last = self._turns[-1]
        news = ["Noise jump!" * last.jumped, ENDINGS[last.outcome] * self._over]
        return replace(scene, banner=" ".join(news).strip())

    def facts(self) -> Facts:
        game = self._arena.game
        roles = [sprite.role for sprite in game.sprites(game.start)]
        cells = game.board.width * game.board.height - len(game.board.walls)
        facts = {"cells": cells, "dots": roles.count("dot"), "ghosts": roles.count("ghost")}
        if is_small(game):
            world = self._arena.table.world
            facts |= {"states": world.state_count, "state_actions": world.pair_count}
        return facts

    @property
    def _over(self) -> bool:
        return bool(self._turns) and self._turns[-1].outcome != Outcome.PLAYING

    def _listing(self) -> Panel:
        game = self._arena.game
        rows: list[tuple[Tone, Sequence[str]]] = [
            (
                "alert" if turn.jumped else "plain",
                [state_name(game, turn.state), game.action_name(turn.action), number(turn.reward)],
            )
            for turn in self._turns[-_LISTED_TURNS:]
        ]
        now = "the end" if self._over else state_name(game, self._stage.state)
        rows.append(("strong", [now, "" if self._over else "?", ""]))
        listing = table("Your episode", ["state", "action", "reward"], rows)
        return listing._replace(height=_LISTED_TURNS + 2)

    def _move(self, action: Direction) -> None:
        if self._over:
            return
        legal = self._arena.game.actions(self._stage.state)
        if legal == (Direction.STAY,):  # any key takes an exit
            action = Direction.STAY
        if action in legal:
            self._turns.append(self._arena.step(self._stage.state, action, self._rng))
            self._stage.show(self._turns[-1], _GLIDE)

    def _restart(self) -> None:
        self._turns = []
        self._stage.place(self._arena.game.start)


def _cell_names(game: GridGame[Any]) -> Overlay | None:
    """Where a cell is the whole state, each is a tile with its name on it."""
    if not isinstance(game, Gridworld):
        return None
    board, blank = game.board, Reading("", 0.0)
    marks = {
        (x, y): Mark(Reading(f"({x},{y})", 0.0))
        for x in range(board.width)
        for y in range(board.height)
        if board.is_open(x, y) and (x, y) not in game.exits
    }
    return Overlay("", "", marks, (blank, blank))
