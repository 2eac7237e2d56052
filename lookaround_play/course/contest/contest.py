"""A whole contest, from the entrants to its results."""

from collections.abc import Sequence
from dataclasses import dataclass

from lookaround_play.core.chance import require_seed
from lookaround_play.core.errors import require_between
from lookaround_play.course.assignments.contestant import (
    PACMAN,
    PONG,
    TRAINING_MOVES,
    practice_environment,
)
from lookaround_play.course.contest import mazes, round_robin
from lookaround_play.course.contest.entrants import Entrant, Game
from lookaround_play.course.contest.standings import Standing, standings
from lookaround_play.play.recording.evaluation import record_episodes
from lookaround_play.play.recording.recorder import Recording
from lookaround_play.run.training import Progress

TITLES = {PACMAN: "PacMan contest", PONG: "Pong contest"}
MAX_GAMES = 2_000
_FINALISTS, _FINAL_POINTS = 3, 6


@dataclass(frozen=True)
class Contest:
    game: str
    games: int  # mazes, or points for each pair
    rows: list[Standing]
    finals: list[tuple[str, str, Game]]  # each with a title, and words to go before its score

    @property
    def title(self) -> str:
        return TITLES[self.game]

    @property
    def rules(self) -> str:
        played = f"the same {self.games:,} unseen mazes, with the same luck"
        if self.game == PONG:
            played = f"{self.games:,} points against every other agent"
        moves = TRAINING_MOVES[self.game]
        return f"Each entry had {moves:,} moves to learn, and then played {played}."

    @property
    def step_seconds(self) -> float:
        return float(practice_environment(self.game).step_seconds)

    def summary(self) -> dict[str, object]:
        """As `contest --json` prints it."""
        theirs, ours = (
            [r.summary() for r in self.rows if r.entrant.ours == own] for own in (False, True)
        )
        return {"game": self.game, "games": self.games, "standings": theirs, "baselines": ours}

    def recorded_finals(self) -> Recording:
        episodes = ((title, label, game.board, game.frames()) for title, label, game in self.finals)
        return record_episodes(episodes, self.step_seconds)


def field_of(game: str, entries: Sequence[Entrant]) -> list[Entrant]:
    return [
        *entries,
        *(Entrant(name, {}, ours=True) for name in (mazes if game == PACMAN else round_robin).OURS),
    ]


def run_contest(
    game: str,
    entrants: list[Entrant],
    seed: int,
    games: int | None,
    jobs: int | None,
    progress: Progress,
) -> Contest:
    require_seed(seed)
    if games is None:
        games = mazes.GAMES if game == PACMAN else round_robin.usual_points(len(entrants))
    require_between("--games", games, 2, MAX_GAMES)
    if game == PACMAN:
        rows = standings(
            entrants, mazes.play_all(entrants, seed, games, jobs, progress), paired=True
        )
        best = [(row, row.performance.best) for row in reversed(_finalists(rows, 1)[:_FINALISTS])]
        finals = [(f"{r.entrant.shown}: its best game", _place(r), own) for r, own in best if own]
        return Contest(game, games, rows, finals)

    games += games % 2
    performances, matches = round_robin.play_all(entrants, seed, games, jobs, progress)
    rows = standings(entrants, performances, paired=False)
    right, left = (row.entrant for row in _finalists(rows, 2)[:2])
    points = matches[entrants.index(right), entrants.index(left)][:_FINAL_POINTS]
    title, results = f"The final: {left.shown} against {right.shown}", [p.result for p in points]
    scores = (f"{results[:n].count(-1)} : {results[:n].count(1)}  " for n in range(len(points)))
    return Contest(game, games, rows, [(title, *each) for each in zip(scores, points, strict=True)])


def _finalists(rows: list[Standing], least: int) -> list[Standing]:
    """The entries, best first. If there are too few, our own agents make up the number."""
    entries = [row for row in rows if row.place]
    return entries + [row for row in rows if row.entrant.ours][: max(least - len(entries), 0)]


def _place(row: Standing) -> str:
    return f"place {row.rank}  " if row.place else "built in  "
