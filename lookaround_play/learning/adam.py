"""Adam (Kingma and Ba, 2015): gradient ascent in which each parameter finds its own step size."""

from dataclasses import dataclass

import numpy as np

from lookaround_play.environments.vector import Array

MEAN_DECAY = 0.9
SQUARE_DECAY = 0.999
_TINY = 1e-8


@dataclass
class Adam:
    mean: Array  # running averages of the gradient and of its square
    square: Array
    steps: int = 0

    @classmethod
    def at_rest(cls, theta: Array) -> "Adam":
        return cls(np.zeros_like(theta), np.zeros_like(theta))

    def step(self, gradient: Array, learning_rate: float) -> Array:
        """The change to add to theta."""
        self.steps += 1
        # A dead unit's averages would decay into denormal numbers, which are many times slower.
        gradient = gradient + 1e-16
        self.mean += (1 - MEAN_DECAY) * (gradient - self.mean)
        self.square += (1 - SQUARE_DECAY) * (gradient**2 - self.square)
        # The averages start at zero, so the early ones are scaled up.
        mean = self.mean / (1 - MEAN_DECAY**self.steps)
        square = self.square / (1 - SQUARE_DECAY**self.steps)
        return np.asarray(learning_rate * mean / (np.sqrt(square) + _TINY))
