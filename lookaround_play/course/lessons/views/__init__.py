"""The live views that a manifest can name. Each is a match that shows one idea."""

from lookaround_play.course.lessons.setup import Setup
from lookaround_play.course.lessons.views.base import View
from lookaround_play.course.lessons.views.choices import Choices
from lookaround_play.course.lessons.views.episode import Episode
from lookaround_play.course.lessons.views.experiment import Experiment, Gaps
from lookaround_play.course.lessons.views.generations import Generations
from lookaround_play.course.lessons.views.gradients import Gradients
from lookaround_play.course.lessons.views.playing import Play, Walk
from lookaround_play.course.lessons.views.race import Race
from lookaround_play.course.lessons.views.row import Row
from lookaround_play.course.lessons.views.sweeps import Sweeps
from lookaround_play.course.lessons.views.training import Training
from lookaround_play.course.lessons.views.updates import Updates

VIEWS: dict[str, type[View]] = {
    "play": Play,
    "walk": Walk,
    "row": Row,
    "sweeps": Sweeps,
    "updates": Updates,
    "training": Training,
    "race": Race,
    "choices": Choices,
    "compare": Experiment,
    "gaps": Gaps,
    "episode": Episode,
    "gradients": Gradients,
    "generations": Generations,
}


def open_view(setup: Setup) -> View:
    return VIEWS[setup.view](setup)
