"""An episode as a GIF, which a notebook plays."""

import base64
import html
import io
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import repeat
from pathlib import Path

from lookaround_play.api.arguments import saving
from lookaround_play.api.figures import inline_painter
from lookaround_play.api.progress import progress_bar
from lookaround_play.core.storage import atomic_write
from lookaround_play.play.watch.evaluation import ValueEvaluation
from lookaround_play.play.watch.network import NetworkEvaluation
from lookaround_play.render.scene import CurvePanel, Scene
from lookaround_play.render.words import number
from lookaround_play.run.training import Progress

Evaluation = ValueEvaluation | NetworkEvaluation


@dataclass(frozen=True)
class Film:
    """What `Agent.watch` returns."""

    title: str
    gif: bytes

    def save(self, out: str | Path, *, force: bool = False) -> None:
        """Write it as a .gif file."""
        with saving(out, force) as (path, overwrite), atomic_write(path, overwrite=overwrite) as to:
            to.write(self.gif)

    def _repr_html_(self) -> str:
        """As HTML, since not every viewer of notebooks knows the type image/gif."""
        source = f"data:image/gif;base64,{base64.b64encode(self.gif).decode()}"
        return f'<img src="{source}" alt="{html.escape(self.title)}" style="max-width: 100%">'

    def __repr__(self) -> str:
        return f"<{self.title}: a film for a notebook to show. Elsewhere, save it as a .gif file>"


def film_episode(match: Evaluation, seconds: int) -> Film:
    from lookaround_play.render.pixels.gif import FRAMES_A_SECOND, write_gif  # slow to import

    def scenes(progress: Progress) -> Iterator[Scene]:
        for frame in range(seconds * FRAMES_A_SECOND):
            yield (scene := _without_history(match))
            progress(frame // FRAMES_A_SECOND)
            match.advance(1 / FRAMES_A_SECOND)
            if match.history.count and not match.ending:
                break
        if not match.history.count:
            scene = replace(scene, banner=f"The film stops at {seconds} s")
        yield from repeat(scene, FRAMES_A_SECOND)  # a rest before it plays again

    file = io.BytesIO()
    with progress_bar("Seconds of play", seconds) as progress:
        write_gif(file, scenes(progress), inline_painter())
    return Film(match.scene().title, file.getvalue())


def _without_history(match: Evaluation) -> Scene:
    """One episode has no count of wins, and no curve."""
    scene = match.scene()
    score = match.episode.score if isinstance(match, ValueEvaluation) else match.score
    panels = [panel for panel in scene.panels if not isinstance(panel, CurvePanel)]
    return replace(scene, status=[("score ", "dim"), (number(score), "strong")], panels=panels)
