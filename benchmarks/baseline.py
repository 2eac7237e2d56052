"""The yardstick for learning speed: plain NumPy Q-learning on Gymnasium's FrozenLake."""

import time

import gymnasium
import numpy as np


def frozen_lake_steps_a_second(steps=60_000):
    """By CPU time; the best of three."""
    return max(steps / _seconds(steps) for _ in range(3))


def _seconds(steps, alpha=0.05, gamma=0.9, epsilon=0.1):
    env = gymnasium.make("FrozenLake-v1")
    q = np.zeros((env.observation_space.n, env.action_space.n))
    rng = np.random.default_rng(0)
    state, _ = env.reset(seed=0)
    began = time.process_time()
    for _ in range(steps):
        explore = rng.random() < epsilon
        action = int(rng.integers(q.shape[1]) if explore else np.argmax(q[state]))
        next_state, reward, terminated, truncated, _ = env.step(action)
        target = reward + (0 if terminated else gamma * np.max(q[next_state]))
        q[state, action] += alpha * (target - q[state, action])
        state = env.reset()[0] if terminated or truncated else next_state
    return time.process_time() - began
