"""Your PacMan agent. README.md explains each question. Replace each `raise` with your code."""

from typing import Any, NamedTuple

Features = dict[str, float]  # by name; one that is left out is 0
Weights = dict[str, float]  # likewise


class Step(NamedTuple):
    """One move, and what came of it."""

    state: Any
    action: str
    reward: float
    next_state: Any
    next_actions: list[str]  # those that are legal in next_state; none if the game has ended
    terminated: bool  # the game has ended


# Stage 1: the training loop


def run_episode(env, agent, step_limit: int) -> list[Step]:
    """Question 1. Play one game, let the agent learn from each step, and return the steps."""
    raise NotImplementedError


def train(env, agent, episodes: int, step_limit: int, epsilon: float, decay: float) -> list[float]:
    """Question 2. Play many games, exploring less and less, and return the score of each."""
    raise NotImplementedError


# Stage 2: approximate Q-learning


def q_value(weights: Weights, features: Features) -> float:
    """Question 3. The weighted sum of the features."""
    raise NotImplementedError


def td_error(
    weights: Weights, features: Features, reward: float, next_features: list[Features], gamma: float
) -> float:
    """Question 4. The target minus the Q-value. `next_features` has an entry for each action."""
    raise NotImplementedError


def updated_weights(weights: Weights, features: Features, error: float, alpha: float) -> Weights:
    """Question 5. All the weights after one update."""
    raise NotImplementedError


class MyAgent:
    alpha, gamma, epsilon = 0.005, 0.8, 0.05  # yours to change

    def __init__(self):
        self.weights: Weights = {}

    def value(self, state, action: str) -> float:
        """Question 6. The Q-value of this move."""
        raise NotImplementedError

    def learn(self, step: Step) -> None:
        """Question 6. Change `self.weights`, from one step."""
        raise NotImplementedError

    # Stage 3: features of your own

    def features(self, state, action: str) -> Features:
        """Questions 7 and 8. These three clear a maze, but they never hunt."""
        view = self.game.view(state)  # the program gives your agent `self.game`
        cell = view.next_cell(action)
        if any(view.distance(cell, ghost.cell) <= 1 for ghost in view.ghosts):
            return {"bias": 1.0, "ghost near": 1.0}
        return {"bias": 1.0, "toward dot": float(action in view.toward(view.dots))}


# The checks of stage 1 use these two. Leave them as they are.


class ToyEnv:
    """A tiny game for the checks. `moves[state][action]` is [next state, reward]."""

    def __init__(self, start, moves):
        self.start, self.moves = start, moves

    def reset(self):
        self.state = self.start
        return self.state, list(self.moves[self.state])

    def step(self, action):
        self.state, reward = self.moves[self.state][action]
        next_actions = list(self.moves[self.state])
        return self.state, reward, not next_actions, next_actions


class ToyAgent:
    """It takes the first action, or the last one if its next draw is below its epsilon."""

    def __init__(self, draws, epsilon):
        self.draws, self.epsilon, self.moves, self.updates = draws, epsilon, 0, 0

    def choose(self, state, actions):
        if self.updates != self.moves:
            raise RuntimeError(f"{self.moves} calls of choose(), but {self.updates} of learn()")
        draw = self.draws[self.moves % len(self.draws)]
        self.moves += 1
        return actions[-1] if draw < self.epsilon else actions[0]

    def learn(self, step):
        self.updates += 1
