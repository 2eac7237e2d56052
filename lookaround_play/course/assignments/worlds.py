"""A gridworld as plain dictionaries, for the assignments' experiments."""

import random
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import gymnasium

from lookaround_play.core.storage import read_text

_MOVES, _EXIT = dict(enumerate("↑↓←→")), {4: "exit"}


class Outcome(NamedTuple):
    probability: float
    next_state: str
    reward: float


class SmallWorld:
    """`mdp[state][action]` lists the outcomes of an action. A terminal state has no actions."""

    def __init__(self, board: Path, slip: float) -> None:
        env: Any = gymnasium.make("Lookaround/Gridworld-v0", layout=board, slip=slip).unwrapped
        lines = read_text(board).splitlines()
        self._rows = [line.split() for line in lines if line.strip() and "=" not in line]
        self._walkable: dict[tuple[int, int], str] = {}
        self.start = "s0"
        self.mdp: dict[str, dict[str, list[Outcome]]] = {}
        outcomes = (each for row in env.P.values() for action in row.values() for each in action)
        terminal = {after for _, after, _, terminated in outcomes if terminated}
        for state, row in env.P.items():
            x, y = env.states[state].cell
            actions = {} if state in terminal else _EXIT
            if self._rows[y][x] in ("_", "S"):
                actions, self._walkable[x, y] = _MOVES, f"s{state}"
            self.mdp[f"s{state}"] = {
                name: [Outcome(p, f"s{after}", reward) for p, after, reward, _ in row[action]]
                for action, name in actions.items()
            }

    def step(self, state: str, action: str, rng: random.Random) -> Outcome:
        outcomes = self.mdp[state][action]
        return rng.choices(outcomes, [outcome.probability for outcome in outcomes])[0]

    def draw(self, labels: Mapping[str, str]) -> str:
        """The board, with each state's label on its cell."""

        def cell(x: int, y: int, word: str) -> str:
            if word in ("_", "S"):
                return labels.get(self._walkable.get((x, y), ""), "")
            return word if word in "#GC" else f"{float(word.replace('−', '-')):+g}"

        return "\n".join(
            "".join(f"{cell(x, y, word):>6}" for x, word in enumerate(row))
            for y, row in enumerate(self._rows)
        )
