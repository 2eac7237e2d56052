"""A gridworld as plain dictionaries, for the assignments' experiments."""

import random
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from lookaround_play.environments.grid import GridEnvironment
from lookaround_play.games.catalog import choose_game
from lookaround_play.games.gridworld import EXIT, Gridworld
from lookaround_play.mdp.model import START


class Outcome(NamedTuple):
    probability: float
    next_state: str
    reward: float


class SmallWorld:
    """`mdp[state][action]` lists the outcomes of an action. A terminal state has no actions."""

    def __init__(self, board: Path, slip: float) -> None:
        self._table = table = GridEnvironment(choose_game("gridworld", board, slip=slip)).table
        world, self.start = table.mdp, f"s{START}"
        next_states = [f"s{state}" for state in world.next_state]
        outcomes = [*map(Outcome, world.probability.tolist(), next_states, world.reward.tolist())]
        self.mdp: dict[str, dict[str, list[Outcome]]] = {}
        for state in range(world.state_count):
            self.mdp[f"s{state}"] = {
                table.game.action_name(action): outcomes[
                    world.first_branch[pair] : world.first_branch[pair + 1]
                ]
                for pair, action in enumerate(table.actions(state), world.first_pair[state])
            }

    def step(self, state: str, action: str, rng: random.Random) -> Outcome:
        outcomes = self.mdp[state][action]
        return rng.choices(outcomes, [outcome.probability for outcome in outcomes])[0]

    def draw(self, labels: Mapping[str, str]) -> str:
        """The board, with each state's label on its cell."""
        game = self._table.game
        assert isinstance(game, Gridworld)
        cells = dict.fromkeys(game.board.walls, "#")
        for number, state in enumerate(self._table.states):
            if game.actions(state) == (EXIT,):
                cells[state.cell] = f"{game.exits[state.cell]:+g}"
            else:
                cells[state.cell] = labels.get(f"s{number}", "")
        return "\n".join(
            "".join(f"{cells.get((x, y), ''):>6}" for x in range(game.board.width))
            for y in range(game.board.height)
        )
