"""Games for the learner to play."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from lookaround_play.core.chance import Stream, generator
from lookaround_play.course.lessons.claims import Facts
from lookaround_play.course.lessons.setup import RUN_OPTIONS, Setup
from lookaround_play.course.lessons.views.base import View, shown, state_name, table
from lookaround_play.environments.grid import Transition
from lookaround_play.games.grid import ENDINGS, GridGame, Outcome
from lookaround_play.play.animation import GridAnimation
from lookaround_play.play.human.grid import is_small
from lookaround_play.play.launch import open_match
from lookaround_play.play.match import ARROW_KEYS, MatchWrapper, steering
from lookaround_play.render.controls import Control
from lookaround_play.render.scene import (
    PIECES,
    Direction,
    Mark,
    Overlay,
    Panel,
    Reading,
    Scene,
    Tone,
)
from lookaround_play.render.words import number
from lookaround_play.run.options import GAME_OPTIONS

_LISTED_TURNS = 4
_GLIDE = 0.15  # seconds


class Play(MatchWrapper, View):
    """Whatever the `play` command would show."""

    options = (*RUN_OPTIONS, "watch")

    def __init__(self, setup: Setup) -> None:
        self.inner = open_match(setup.options, watch=setup.watch)

    def scene(self) -> Scene:
        """The text says who is playing, and the title has little room."""
        scene = super().scene()
        return replace(scene, title=scene.title.partition(":")[0])


class Walk(View):
    options = (*GAME_OPTIONS, "gamma", "show")
    about = "You are the agent, and the game waits for each of your moves."

    def __init__(self, setup: Setup) -> None:
        self._env, self._gamma = setup.options.grid(), dict(setup.options.settings).get("gamma")
        if self._env.noise:
            _ = self._env.mdp  # a board that is too big is refused now, not in mid-game
        self._show = shown(setup, ["turns"], ["turns"])
        self._animation, self._clock = GridAnimation(self._env.game), 0.0
        self._rng = generator(self._env.seed, Stream.PLAY)
        self._turns: list[Transition] = []
        self._names = _cell_names(self._env.game)

    @property
    def controls(self) -> Sequence[Control]:
        keys = steering(self._move, ARROW_KEYS | {".": Direction.STAY})
        return [
            Control("←↑↓→", "move", keys, "One move. A full stop stays put, where that is legal."),
            Control("r", "new episode", {"r": self._restart}),
        ]

    def advance(self, seconds: float) -> None:
        self._clock += seconds
        self._animation.advance(seconds)

    def scene(self) -> Scene:
        gamma = 1.0 if self._gamma is None else self._gamma
        total = sum(turn.reward * gamma**time for time, turn in enumerate(self._turns))
        name = "score " if self._gamma is None else "return "
        scene = Scene(
            self._env.title,
            [(name, "dim"), (number(total), "strong")],
            self._env.game.board,
            self._animation.sprites(),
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
        game = self._env.game
        roles = [sprite.role for sprite in game.sprites(game.start)]
        cells = game.board.width * game.board.height - len(game.board.walls)
        facts = {"cells": cells, "dots": roles.count("dot"), "ghosts": roles.count("ghost")}
        if is_small(game):
            mdp = self._env.space.mdp
            facts |= {"states": mdp.state_count, "state_actions": mdp.pair_count}
        return facts

    @property
    def _over(self) -> bool:
        return bool(self._turns) and self._turns[-1].outcome != Outcome.PLAYING

    def _listing(self) -> Panel:
        game = self._env.game
        rows: list[tuple[Tone, Sequence[str]]] = [
            (
                "alert" if turn.jumped else "plain",
                [state_name(game, turn.state), game.action_name(turn.action), number(turn.reward)],
            )
            for turn in self._turns[-_LISTED_TURNS:]
        ]
        now = "the end" if self._over else state_name(game, self._animation.state)
        rows.append(("strong", [now, "" if self._over else "?", ""]))
        listing = table("Your episode", ["state", "action", "reward"], rows)
        return listing._replace(height=_LISTED_TURNS + 2)

    def _move(self, action: Direction) -> None:
        if self._over:
            return
        legal = self._env.game.actions(self._animation.state)
        if legal == (Direction.STAY,):  # any key takes an exit
            action = Direction.STAY
        if action in legal:
            self._turns.append(self._env.step(self._animation.state, action, self._rng))
            self._animation.show(self._turns[-1], _GLIDE)

    def _restart(self) -> None:
        self._turns = []
        self._animation.place(self._env.game.start)


def _cell_names(game: GridGame[Any]) -> Overlay | None:
    """Where a cell is the whole state, each is a tile with its name on it."""
    if not game.cell_is_state:
        return None
    taken = {(piece.x, piece.y) for piece in game.sprites(game.start) if piece.role not in PIECES}
    board, blank = game.board, Reading("", 0.0)
    marks = {
        (x, y): Mark(Reading(f"({x},{y})", 0.0))
        for x in range(board.width)
        for y in range(board.height)
        if board.is_open(x, y) and (x, y) not in taken
    }
    return Overlay("", "", marks, (blank, blank))
