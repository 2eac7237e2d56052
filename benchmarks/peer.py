"""Stable-Baselines3 beside our learners: the time to a win rate in arcade Pong against `follow`.

Run: pip install stable-baselines3 && python benchmarks/peer.py [--seeds 5] [--limit 600] [NAME...]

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
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize
from threadpoolctl import threadpool_limits

from lookaround_play.environments.vector import NetworkInputs
from lookaround_play.learning.network_policy import VectorPolicy
from lookaround_play.run.opening import open_training
from lookaround_play.run.options import Options
from lookaround_play.run.training import evaluate

JUDGED_EPISODES = 2000


class HoldAction(gymnasium.Wrapper):
    """The usual frame skip. Our tuned learners hold an action for four steps, too."""

    def step(self, action):
        for _ in range(4):
            result = self.env.step(action)
            if result[2] or result[3]:
                break
        return result  # only a point's last step has a reward


def peer(kind, seed, *, steps=1, games, observation, wrapper=None, **settings):
    """Yields what the judge needs after each update, as `ours` does."""
    options = {"layout": "arcade", "observation": observation}
    make = partial(gymnasium.make, "Lookaround/Pong-v0", **options)
    envs = VecNormalize(make_vec_env(make, games, seed, wrapper_class=wrapper), norm_reward=False)
    model = kind("MlpPolicy", envs, seed=seed, device="cpu", **settings)
    env = Options(layout="arcade").environment()
    vector = env.vector(NetworkInputs(raw_state=observation == "state"))

    def actor(states, seen, legal, rng):
        return model.predict(envs.normalize_obs(seen), deterministic=True)[0]

    while True:
        yield VectorPolicy(kind.__name__, env, vector, actor)
        model.learn(steps, reset_num_timesteps=False)


def ours(agent, seed):
    learner, episodes = open_training(Options(agent=agent, seed=seed))
    learner.compile()
    while learner.episodes < episodes:
        yield learner.policy(network=learner.now.network)
        learner.advance(episodes)


HELPED = {"games": 64, "observation": "features", "wrapper": HoldAction, "gamma": 0.96}
"""Our inputs, held actions and discount, with wide batches, which suit a processor."""
PEERS = {
    # The library's own settings, with the normalised observations that its manual advises.
    "ppo": partial(peer, PPO, games=8, observation="state"),
    "ppo-helped": partial(
        peer,
        PPO,
        **HELPED,
        n_steps=128,
        batch_size=1024,
        n_epochs=8,
        learning_rate=2e-3,
        ent_coef=0.01,
    ),
    # Also our network, step size, exploring and replay.
    "dqn-helped": partial(
        peer,
        DQN,
        steps=6400,
        **HELPED,
        policy_kwargs={"net_arch": [48, 48, 48]},
        learning_rate=1e-3,
        buffer_size=300_000,
        batch_size=256,
        train_freq=1,
        target_update_interval=200 * 64,
        exploration_initial_eps=0.2,
        exploration_final_eps=0.2,
    ),
}
CONTESTS = {  # the win rate to reach; our learners, each with its most seconds; and the peers
    "policy": (0.9, {"success-learning": None, "policy-gradient": None}, ["ppo", "ppo-helped"]),
    "actor-critic": (0.95, {"actor-critic": 30}, []),
    "dqn": (0.85, {"dqn": 60}, ["dqn-helped"]),
}


def race(training, target, limit, rng):
    """The seconds spent, and the best win rate by then."""
    next(training)
    seconds = judged_at = best = 0.0
    began = time.process_time()
    for policy in training:
        seconds += time.process_time() - began
        if seconds >= min(1.1 * judged_at, limit):
            judged_at = seconds
            best = max(best, evaluate(policy, JUDGED_EPISODES, rng=rng).win_rate)
            if best >= target or seconds >= limit:
                break
        began = time.process_time()
    return seconds if best >= target else max(seconds, limit), best


def median_seconds(name, target, seeds, limit, at_most=None):
    times = []
    for seed in range(seeds):
        training = PEERS.get(name, partial(ours, name))(seed)
        seconds, wins = race(training, target, limit, np.random.default_rng(seed))
        report(f"  {name}, seed {seed}: {wins:.1%} wins", seconds, "s", at_most=at_most)
        times.append(seconds)
    report(f"{name} to {target:.0%}, median", median(times), "s")
    return median(times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("contests", nargs="*", default=[*CONTESTS], help=", ".join(CONTESTS))
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--limit", type=float, default=600, help="seconds")
    args = parser.parse_args()
    torch.set_num_threads(1)
    threadpool_limits(1)

    for target, learners, peers in map(CONTESTS.get, args.contests):
        timed = partial(median_seconds, target=target, seeds=args.seeds, limit=args.limit)
        times = {name: timed(name, at_most=most) for name, most in learners.items()}
        if peers:
            fastest = min(map(timed, peers))
            for name, seconds in times.items():
                report(f"{name} against the faster peer", fastest / seconds, "x", at_least=2)


if __name__ == "__main__":
    main()
