import math
from collections import namedtuple

Move = namedtuple("Move", "state action")
Episode = namedtuple("Episode", "moves result score")


def some_moves(rng, count, states="ABC"):
    return [Move(rng.choice(states), rng.choice(["up", "down"])) for _ in range(count)]


def some_episodes(rng, count, longest):
    scale = rng.choice([1e3, 1e10])
    edges = [[0, 0, -3, -8], [scale, 2 * scale, 3 * scale], [-scale, -2 * scale, -3 * scale]]
    scores = rng.choice(edges) if count > 2 and rng.random() < 0.4 else [-8, -3, 0, 2, 2.5, 9]
    return [
        Episode(
            some_moves(rng, rng.randint(1, longest)),
            rng.choice([1, 1, 0, -1]),
            float(rng.choice(scores)),
        )
        for _ in range(count)
    ]


def some_policy(rng, states, edges):
    ups = {state: rng.choice([0.1, 0.2, 0.3, 0.5, 0.6, 0.8, 0.9]) for state in states}
    if len(states) > 1 and rng.random() < 0.3:
        ups["A"] = rng.choice(edges)
    return {state: {"up": up, "down": 1 - up} for state, up in ups.items()}


def winning_moves(rng, size):
    return {"episodes": some_episodes(rng, size + 1, min(size, 2))}


def winning_moves_situations(episodes):
    results = [episode.result for episode in episodes]
    moves = [move for episode in episodes if episode.result == 1 for move in episode.moves]
    return {
        "no episode was won": 1 not in results,
        "a winning move is repeated": len(set(moves)) < len(moves),
        "an episode was drawn": 0 in results,
        "an episode was lost": -1 in results,
        "more than one episode was won": results.count(1) > 1,
    }


def imitation_loss(rng, size):
    states = "AB"[:size]
    policy = some_policy(rng, states, edges=[1.0, 1e-60])
    moves = some_moves(rng, 0 if size == 2 and rng.random() < 0.2 else size, states)
    return {"policy": policy, "moves": [move for move in moves if policy[move.state][move.action]]}


def imitation_loss_situations(policy, moves):
    chances = [policy[state][action] for state, action in moves]
    return {
        "there are no moves": not moves,
        "a move was certain": 1 in chances,
        "a move was very unlikely": any(chance < 1e-6 for chance in chances),
        "a move is repeated": len(set(moves)) < len(moves),
        "there is more than one move": len(moves) > 1,
    }


def imitate(rng, size):
    states = "ABC"[:size]
    policy = some_policy(rng, states, edges=[0.0, 1.0])
    if size == 4 and rng.random() < 0.05:
        return {"policy": policy, "moves": some_moves(rng, 110, "A"), "inertia": 5.0}
    if size == 2 and rng.random() < 0.3:
        policy["B"] = {"up": 0.2, "down": 0.3, "stay": 0.5}
    return {
        "policy": policy,
        "moves": some_moves(rng, 0 if size == 2 and rng.random() < 0.1 else size + 1, states),
        "inertia": rng.choice([0.0, 0.5, 2.0, 5.0, 1000.0] if size > 1 else [2.0, 5.0]),
    }


def imitate_situations(policy, moves, inertia):
    unseen = len({move.state for move in moves}) < len(policy)
    return {
        "there are very many moves": len(moves) > 100,
        "a state has no moves, and the inertia is 0": unseen and inertia == 0,
        "a state has no moves": unseen,
        "a move is repeated": len(set(moves)) < len(moves),
        "an action was never taken": len(set(moves)) < sum(map(len, policy.values())),
        "the inertia is above 0": inertia > 0,
    }


def elite_moves(rng, size):
    # These shares are exact in binary, so that rounding up is the same however it is written.
    share = rng.choice([0.125, 0.25, 0.5, 0.5, 0.75, 1.0])
    count = 1 if size == 1 and rng.random() < 0.2 else size + 1
    return {"episodes": some_episodes(rng, count, 1 + size // 4), "share": share}


def elite_moves_situations(episodes, share):
    scores = sorted((episode.score for episode in episodes), reverse=True)
    count = math.ceil(share * len(episodes))
    return {
        "episodes tie at the bar": scores.count(scores[count - 1]) > 1,
        "two scores are equal": len(set(scores)) < len(scores),
        "the bar is exactly 0": scores[count - 1] == 0,
        "the count has to be rounded": count != share * len(episodes),
        "the count is a whole number already": count == share * len(episodes),
    }
