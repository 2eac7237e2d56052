"""How well a learner's greedy policy plays, from before its training until now."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lookaround_play.core.chance import Stream, generator
from lookaround_play.games.grid import Outcome
from lookaround_play.learning.learner import Episodes, StepLearner
from lookaround_play.learning.policies import GreedyEpisode, ValuePolicy
from lookaround_play.render.scene import CurvePanel, Line, Series
from lookaround_play.render.words import rounded

_MOST_POINTS = 256
_TEST_GAMES, _TEST_MOVES = 100, 6_000  # a test ends with the game that reaches either
_FRAME_MOVES, _FRAME_SECONDS = 250, 0.004  # the second limit is for a user's slow code


class Result(NamedTuple):
    """Of one test of a greedy policy."""

    win_rate: float
    score: float

    @classmethod
    def of(cls, played: Episodes) -> "Result":
        return cls(float(np.mean(played.outcomes == Outcome.WON)), float(played.scores.mean()))


class Progress:
    def __init__(self, unit: str, test_note: str, reward_scale: float) -> None:
        """`unit` is what training is counted in."""
        self._unit, self._title, self._headroom = unit, f"Greedy score{test_note}", reward_scale / 2
        self.results: dict[int, Result] = {}  # by the amount of training, from 0

    def add(self, training: int, result: Result) -> None:
        kept = [*self.results.items()][:: 2 if len(self.results) >= _MOST_POINTS else 1]
        self.results = dict([*kept, (training, result)])  # a new one, as another thread may read

    def status(self) -> Line:
        if not self.results:
            return []
        wins = self._change(lambda result: f"{result.win_rate:.0%}")
        return [("  wins ", "dim"), (wins, "strong")]

    def summary(self) -> str:
        if len(self.results) < 2:
            return ""
        first, *_, last = (result.win_rate for result in self.results.values())
        return f"Its greedy policy won {last:.0%} in its last test, and {first:.0%} untrained."

    def panel(self, *others: Series) -> CurvePanel:
        if not (results := self.results):
            return CurvePanel(self._title, [], self._unit)
        x, y = np.array([*results]), np.array([result.score for result in results.values()])
        end = max(1, x[-1], *(line.x[-1] for line in others))
        untrained = Series(
            "untrained", np.array([0, end]), y[[0, 0]], "dim", headroom=self._headroom
        )
        greedy = [Series("greedy", x, y)] if len(x) > 1 else []
        scores = self._change(lambda result: rounded(result.score))
        return CurvePanel(f"{self._title}: {scores}", [untrained, *others, *greedy], self._unit)

    def _change(self, write: Callable[[Result], str]) -> str:
        """The untrained result and the latest."""
        first, *later = [*self.results.values()]
        return f"{write(first)} → {write(later[-1]) if later else '?'}"


class StepProgress(Progress):
    """Tests a learner between its moves, a little in each frame, with random numbers of its own."""

    def __init__(self, learner: StepLearner) -> None:
        super().__init__("episodes", learner.env.test_note, learner.env.game.reward_scale)
        self._learner, self._counts_moves = learner, False
        untrained = learner.algorithm.policy(learner.env.for_testing(), learner.settings)
        assert isinstance(untrained, ValuePolicy)
        self._moves = self._tests(untrained)

    def advance(self) -> None:
        deadline = time.perf_counter() + _FRAME_SECONDS
        for _ in range(_FRAME_MOVES):
            if not next(self._moves) or time.perf_counter() > deadline:
                return

    def panel(self, *others: Series) -> CurvePanel:
        return super().panel() if self._counts_moves else super().panel(*others)

    def _tests(self, untrained: ValuePolicy) -> Iterator[bool]:
        """Yields True after each move, and False while there is nothing new to test."""
        learner, tested = self._learner, 0
        yield from self._test(untrained, 0)
        while True:
            while learner.episodes == tested:
                yield False
            tested = learner.episodes
            yield from self._test(learner.policy(), tested)

    def _test(self, policy: ValuePolicy, episodes: int) -> Iterator[bool]:
        games: list[GreedyEpisode] = []
        while len(games) < _TEST_GAMES and sum(game.steps for game in games) < _TEST_MOVES:
            # Every test has the same luck, so the curve moves only if the policy has changed.
            games.append(
                GreedyEpisode(policy, generator(policy.env.seed, Stream.TESTING, len(games)))
            )
            while not games[-1].over:
                games[-1].move()
                yield True
        if not episodes and _only_speed_matters(games):
            self._counts_moves, self._title = True, "Moves in a greedy game"
        scores = [game.steps if self._counts_moves else game.score for game in games]
        self.add(episodes, Result.of(Episodes.of(scores, [game.outcome for game in games])))


def _only_speed_matters(games: Sequence[GreedyEpisode]) -> bool:
    """As in the Dyna maze, where wandering never loses, and scores as much as the shortest way."""
    wins = [game.score for game in games if game.outcome == Outcome.WON]
    never_lost = all(game.outcome != Outcome.LOST for game in games)
    return never_lost and len(wins) > 2 and len(set(wins)) == 1
