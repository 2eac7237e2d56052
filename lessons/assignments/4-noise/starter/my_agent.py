"""Your code keeps PacMan safe: lookaround-play --agent my_agent.py:MyAgent --layout small --watch

He imagines that a ghost walks at random, and avoids the cells that it is likely to reach soon.
"""

from functools import cache

from noise import chance_of_reaching, noisy_row


class MyAgent:
    sigma = 0.0  # the noise that he imagines: try --set sigma=0.5
    steps = 2  # how far he looks ahead
    fear = 100.0  # a sure catch is as bad as a walk of this many moves

    def __init__(self):
        view = self.game.view(self.game.start)
        cells = view.within(view.width * view.height, view.pacman)
        chain = {}
        for cell in cells:
            onward = view.neighbours(cell)
            row = {str(each): 1 / len(onward) for each in onward}
            noisy = noisy_row(row, {str(each): self.rng.gauss(0, self.sigma) for each in cells})
            chain[str(cell)] = {each: chance for each, chance in noisy.items() if chance > 0}
        self.risk = cache(lambda a, b: chance_of_reaching(chain, str(a), str(b), self.steps))

    def value(self, state, action):
        view = self.game.view(state)
        cell = view.next_cell(action)
        risk = sum(self.risk(ghost.cell, cell) for ghost in view.ghosts if ghost.scared_moves < 3)
        return -self.fear * risk - view.distance_to_nearest(cell, view.dots)
