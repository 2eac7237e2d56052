"""The cost of a Gymnasium step, beside Gymnasium's own games.

Run: python benchmarks/gym.py

Both sides come from `gymnasium.make`, with its wrappers, and take the same kind of random actions.
Resets count. Times are processor time, the best of several rounds that take turns.
"""

import time

import gymnasium
import numpy as np
from measure import report

import lookaround_play  # noqa: F401

ROUNDS = 7
SMALL_BOARDS = {
    "PacMan": ("v2", "v3", "v4"),
    "Pong": ("p1", "p2"),
    "Breakout": ("b1",),
    "Gridworld": ("textbook",),
}


def step_seconds(env, steps):
    actions = np.random.default_rng(0).integers(env.action_space.n, size=steps).tolist()
    env.reset(seed=0)
    began = time.process_time()
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()
    return (time.process_time() - began) / steps


def vector_step_seconds(envs, steps):
    choices = envs.single_action_space.n
    actions = np.random.default_rng(0).integers(choices, size=(steps, envs.num_envs))
    envs.reset(seed=0)
    began = time.process_time()
    for row in actions:
        envs.step(row)
    return (time.process_time() - began) / actions.size


def beside(name, ours, peer, seconds=step_seconds, steps=20_000, **target):
    own, other = np.min([(seconds(ours, steps), seconds(peer, steps)) for _ in range(ROUNDS)], 0)
    name = f"{name}: {1e6 * own:.3g} µs against {1e6 * other:.3g}"
    report(name, other / own, "x as fast", **target)


def ours(game, make=gymnasium.make, **options):
    return make(f"Lookaround/{game}-v0", **options)


if __name__ == "__main__":
    print("Small boards, against FrozenLake-v1")
    lake = gymnasium.make("FrozenLake-v1")
    for noise in (0, 0.1, 0.5):
        for game, layouts in SMALL_BOARDS.items():
            for layout in layouts:
                env = ours(game, layout=layout, noise=noise)
                beside(f"  {game} {layout}, noise {noise}", env, lake, at_least=2)

    print("Arrays as observations, against CartPole-v1")
    pole = gymnasium.make("CartPole-v1")
    for game, layout in (("Pong", "arcade"), ("Breakout", "arcade"), ("PacMan", "full")):
        beside(f"  {game} {layout}", ours(game, layout=layout), pole, steps=5000)
    for count in (16, 1024):
        poles = gymnasium.make_vec("CartPole-v1", count)
        for game in ("Pong", "Breakout"):
            envs = ours(game, gymnasium.make_vec, num_envs=count, layout="arcade")
            beside(f"  {game} arcade, {count} at once", envs, poles, vector_step_seconds, 300)
