"""The widget that runs a comparison and shows its results as they arrive."""

from lookaround_play.experiments.experiment import Experiment
from lookaround_play.play.match import LONGEST_FRAME
from lookaround_play.play.watch.live_experiment import LiveExperiment
from lookaround_play.terminal.canvas import Canvas, wrap
from lookaround_play.terminal.panels import paint_column, paint_panel
from lookaround_play.terminal.views import CanvasView

_FRAMES_A_SECOND = 12
_GRID_WIDTH = 37  # wide enough for its legend
_SIDE_BY_SIDE = 68
_FEWEST_PICTURE_ROWS = 6


class ExperimentView(CanvasView):
    """The reward curves, the exploration grid and the verdict. It handles no keys."""

    def __init__(self, experiment: Experiment) -> None:
        super().__init__()
        self.live = LiveExperiment(experiment)

    def show(self, experiment: Experiment) -> None:
        """Drop the experiment that is running, and begin this one."""
        self.live.close()
        self.live = LiveExperiment(experiment)
        self.redraw()

    def on_mount(self) -> None:
        self.set_interval(1 / _FRAMES_A_SECOND, self._tick)

    def on_unmount(self) -> None:
        self.live.close()

    def draw(self, canvas: Canvas) -> None:
        live, canvas = self.live, canvas.part(1, 0, canvas.width - 2, canvas.height)
        findings = live.findings()
        rows = canvas.height - 1 - max(len(wrap(findings.lines, canvas.width)), findings.height)
        if canvas.width < _SIDE_BY_SIDE or rows < _FEWEST_PICTURE_ROWS:
            paint_column(canvas, [findings, live.curves(), live.exploration()])
            return
        gap = int(rows > 20)
        side = max(_GRID_WIDTH, 2 * canvas.width // 5)
        paint_panel(canvas.part(0, 0, canvas.width - side - 2, rows - gap), live.curves())
        paint_panel(canvas.part(canvas.width - side, 0, side, rows - gap), live.exploration())
        paint_panel(canvas.rows(rows, canvas.height - rows), findings)

    def _tick(self) -> None:
        seconds = self.elapsed()
        if not self.live.finished and self.screen.is_active:
            self.live.advance(min(seconds, 2 * LONGEST_FRAME))
            self.redraw()
