"""Stable-Baselines3's PPO beside our learners: time to win 90% of arcade Pong against `follow`.

Run: pip install stable-baselines3 && python benchmarks/peer.py [--seeds 3] [--limit 600] [NAME...]

Everyone has one thread, and is charged processor time for training only: no imports, compiling
or judging. One judge tries each greedy policy on fresh episodes, whenever a tenth more time has
been spent. A run that reaches the limit first is reported by its best win rate.
"""

import argparse
import time
from functools import partial
from statistics import median

import gymnasium
import numpy as np
import torch
from measure import report
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize
from threadpoolctl import threadpool_limits

from lookaround_play.environments.vector import NetworkInputs
from lookaround_play.learning.network_policy import VectorPolicy
from lookaround_play.run.opening import open_training
from lookaround_play.run.options import Options
from lookaround_play.run.training import evaluate

TARGET, JUDGED_EPISODES = 0.9, 2000


class HoldAction(gymnasium.Wrapper):
    """The usual frame skip. Our tuned learners hold an action for four steps, too."""

    def step(self, action):
        for _ in range(4):
            result = self.env.step(action)
            if result[2] or result[3]:
                break
        return result  # only a point's last step has a reward


def ppo(seed, *, games, observation, wrapper=None, **settings):
    """Yields what the judge needs after each update, as `ours` does."""
    options = {"layout": "arcade", "observation": observation}
    make = partial(gymnasium.make, "Lookaround/Pong-v0", **options)
    envs = VecNormalize(make_vec_env(make, games, seed, wrapper_class=wrapper), norm_reward=False)
    model = PPO("MlpPolicy", envs, seed=seed, device="cpu", **settings)
    env = Options(layout="arcade").environment()
    vector = env.vector(NetworkInputs(raw_state=observation == "state"))

    def actor(states, seen, legal, rng):
        return model.predict(envs.normalize_obs(seen), deterministic=True)[0]

    while True:
        yield VectorPolicy("PPO", env, vector, actor)
        model.learn(1, reset_num_timesteps=False)


def ours(agent, seed):
    learner, episodes = open_training(Options(agent=agent, seed=seed))
    learner.compile()
    while learner.episodes < episodes:
        yield learner.policy(network=learner.now.network)
        learner.advance(episodes)


OURS = {name: partial(ours, name) for name in ("success-learning", "policy-gradient")}
PEERS = {
    # The library's own settings, with the normalised observations that its manual advises.
    "ppo": partial(ppo, games=8, observation="state"),
    # Our inputs, held actions and discount, with wide batches, which suit a processor.
    "ppo-helped": partial(
        ppo,
        games=64,
        observation="features",
        wrapper=HoldAction,
        n_steps=128,
        batch_size=1024,
        n_epochs=8,
        learning_rate=2e-3,
        gamma=0.96,
        ent_coef=0.01,
    ),
}


def race(training, limit, rng):
    """The seconds spent, and the best win rate by then."""
    next(training)
    seconds = judged_at = best = 0.0
    began = time.process_time()
    for policy in training:
        seconds += time.process_time() - began
        if seconds >= min(1.1 * judged_at, limit):
            judged_at = seconds
            best = max(best, evaluate(policy, JUDGED_EPISODES, rng=rng).win_rate)
            if best >= TARGET or seconds >= limit:
                break
        began = time.process_time()
    return seconds if best >= TARGET else max(seconds, limit), best


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=[*OURS, *PEERS], help=", ".join(OURS | PEERS))
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--limit", type=float, default=600, help="seconds")
    args = parser.parse_args()
    torch.set_num_threads(1)
    threadpool_limits(1)

    medians = {}
    for name in args.names:
        times = []
        for seed in range(args.seeds):
            rng = np.random.default_rng(seed)
            seconds, wins = race((OURS | PEERS)[name](seed), args.limit, rng)
            report(f"  {name}, seed {seed}: {wins:.1%} wins", seconds, "s")
            times.append(seconds)
        medians[name] = median(times)
        report(f"{name}, median", medians[name], "s")
    if peers := [medians[name] for name in PEERS if name in medians]:
        for name in (name for name in OURS if name in medians):
            report(f"{name} against the faster PPO", min(peers) / medians[name], "x", at_least=2)


if __name__ == "__main__":
    main()
