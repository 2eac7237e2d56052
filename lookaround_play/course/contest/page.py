"""The contest's page: one file that needs nothing else, with each entry's best game in it."""

from itertools import accumulate
from pathlib import Path
from typing import Any

import jinja2

from lookaround_play.core.storage import atomic_write
from lookaround_play.course.contest.contest import Contest
from lookaround_play.course.contest.entrants import Game
from lookaround_play.experiments.statistics import points
from lookaround_play.games.grid import ENDINGS
from lookaround_play.render import palette
from lookaround_play.render.scene import Sprite

_STILL = ("dot", "capsule")


def write_page(contest: Contest, path: Path, *, overwrite: bool) -> None:
    finished = [row for row in contest.rows if not row.problem]
    low = min(row.mean_reward - row.margin for row in finished)
    span = max(row.mean_reward + row.margin for row in finished) - low or 1.0
    template = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    page = jinja2.Template(template, autoescape=True, trim_blocks=True).render(
        contest=contest,
        points=points,
        percent=lambda reward: f"{100 * (reward - low) / span:.1f}%",
        games=[row.performance.best and _film(row.performance.best) for row in contest.rows],
        wall=palette.css(palette.WALL_EDGE),
    )
    with atomic_write(path, overwrite=overwrite) as file:
        file.write(page.encode())


def _film(game: Game) -> dict[str, Any]:
    """A sprite is its look's number, x and y. One that never moves also has its last frame."""
    frames, looks = list(game.frames()), dict[tuple[Any, ...], int]()

    def placed(sprite: Sprite) -> tuple[int, float, float]:
        look = sprite.role, palette.css(palette.sprite_colour(sprite, 0)), sprite.height
        return looks.setdefault(look, len(looks)), round(sprite.x, 2), round(sprite.y, 2)

    still = {s: n for n, frame in enumerate(frames) for s in frame.sprites if s.role in _STILL}
    return {
        "size": [game.board.width, game.board.height],
        "walls": sorted(game.board.walls),
        "still": [[*placed(sprite), last] for sprite, last in sorted(still.items())],
        "moving": [[placed(s) for s in frame.sprites if s.role not in _STILL] for frame in frames],
        "scores": [*accumulate(round(frame.reward) for frame in frames)],
        "ending": ENDINGS[frames[-1].outcome],
        "looks": list(looks),
    }
