"""Written another way, to prove that the checks accept more than one style."""

import math


def winning_moves(episodes):
    for moves, result, _ in reversed(episodes):
        if result > 0:
            yield from moves


def imitation_loss(policy, moves):
    return math.log(1 / math.prod(policy[m.state][m.action] for m in moves)) / max(1, len(moves))


def imitate(policy, moves, inertia):
    for state in {move.state for move in moves}:
        votes = {a: inertia * p + moves.count((state, a)) for a, p in policy[state].items()}
        policy[state] = {action: vote / sum(votes.values()) for action, vote in votes.items()}
    return policy


def elite_moves(episodes, share):
    kept = []
    for episode in episodes:
        if sum(other.score > episode.score for other in episodes) < share * len(episodes):
            kept = episode.moves + kept
    return kept
