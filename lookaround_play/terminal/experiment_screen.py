"""The experiment screen: a bar of settings above the live comparison."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.timer import Timer

from lookaround_play.play.menu.experiments import ExperimentMenu
from lookaround_play.render import palette
from lookaround_play.render.controls import Control, screen_keys
from lookaround_play.terminal.canvas import Canvas
from lookaround_play.terminal.experiment_view import ExperimentView
from lookaround_play.terminal.frame import paint_keys
from lookaround_play.terminal.match_screen import HelpScreen
from lookaround_play.terminal.views import CanvasView

_SETTLE = 0.25  # seconds; a held key races through the choices without running each
_ABOUT = (
    "Is it best to train where you will be tested? Learnability agents (L) do. Generalization "
    "agents (G) train without the noise or, where the opponent has an arrow, against the first "
    "one. The curves are their test scores, and no policy can beat the optimum. Each square of "
    "the grid is a move in a situation, coloured by who has tried it; D_LG is the share of the "
    "tried ones that only one side did.\n\nFor these results as data and figures, run:\n\n"
)
_CONTROLS = (
    Control("←→", "pick", {}, "Pick a setting."),
    Control("↑↓", "change", {}, "Change it, and run the experiment."),
    Control("enter", "again", {}, "See it grow again."),
)


class _SettingsBar(CanvasView):
    DEFAULT_CSS = "_SettingsBar { max-height: 3; }"

    def __init__(self, menu: ExperimentMenu) -> None:
        super().__init__()
        self.menu, self.cursor = menu, 0
        self._starts: list[int] = []

    def draw(self, canvas: Canvas) -> None:
        settings = self.menu.settings
        widths = [max(map(len, [one.name, *one.choices])) + 3 for one in settings]
        # A narrow bar scrolls, to keep the cursor's setting in sight.
        x = min(canvas.width - sum(widths[: self.cursor + 1]), 0)
        canvas.part(0, 0, canvas.width, 2).fill(palette.BAR)
        self._starts = []
        for index, (setting, width) in enumerate(zip(settings, widths, strict=True)):
            self._starts.append(x)
            if x >= 0:
                current = index == self.cursor
                canvas.write(x + 1, 0, setting.name.upper(), palette.TONES["dim"])
                plate = canvas.part(x, 1, width, 1)
                plate.fill(palette.YELLOW if current else palette.BAR)
                ink = palette.BACKGROUND if current else palette.WHITE
                plate.write(1, 0, setting.picked, ink, bold=current)
                plate.write(width - 2, 0, "↕" * current, ink)
            x += width

    def setting_at(self, x: int) -> int:
        return sum(start <= x for start in self._starts) - 1


class _Keys(CanvasView):
    DEFAULT_CSS = "_Keys { max-height: 1; }"

    def draw(self, canvas: Canvas) -> None:
        controls = [*_CONTROLS, *screen_keys("menu")]
        paint_keys(canvas, controls if canvas.width >= 50 else controls[-2:])


class ExperimentScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "pick(-1)"),
        Binding("right", "pick(1)"),
        Binding("up", "change(1)"),
        Binding("down", "change(-1)"),
        Binding("enter,space", "run"),
        Binding("question_mark", "help"),
        Binding("q,Q,escape", "dismiss"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.menu = ExperimentMenu()
        self.view = ExperimentView(self.menu.experiment())
        self._bar = _SettingsBar(self.menu)
        self._settling: Timer | None = None

    def compose(self) -> ComposeResult:
        yield from (self._bar, self.view, _Keys())

    def action_pick(self, way: int) -> None:
        self._bar.cursor = (self._bar.cursor + way) % len(self.menu.settings)
        self._bar.redraw()

    def action_change(self, way: int) -> None:
        self.menu.change(self.menu.settings[self._bar.cursor], way)
        self._bar.redraw()
        if self._settling:
            self._settling.stop()
        self._settling = self.set_timer(_SETTLE, self.action_run)

    def action_run(self) -> None:
        self.view.show(self.menu.experiment())

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(f"{_ABOUT}{self.menu.command()} --out results", _CONTROLS))

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._bar:
            self._bar.cursor = self._bar.setting_at(event.screen_x)
            self.action_change(1)
