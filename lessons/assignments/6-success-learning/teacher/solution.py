import math
from collections import Counter, namedtuple

Move = namedtuple("Move", "state action")
Episode = namedtuple("Episode", "moves result score")


def winning_moves(episodes):
    won = [episode for episode in episodes if episode.result == 1]
    return [move for episode in won for move in episode.moves]


def imitation_loss(policy, moves):
    surprises = [-math.log(policy[state][action]) for state, action in moves]
    return sum(surprises) / len(moves) if moves else 0.0


def imitate(policy, moves, inertia):
    counts, new = Counter(moves), {}
    for state, row in policy.items():
        seen = sum(counts[state, action] for action in row)
        if seen == 0:
            new[state] = dict(row)
        else:
            new[state] = {a: (counts[state, a] + inertia * row[a]) / (seen + inertia) for a in row}
    return new


def elite_moves(episodes, share):
    scores = sorted((episode.score for episode in episodes), reverse=True)
    count = math.ceil(share * len(episodes))
    elite = [episode for episode in episodes if episode.score >= scores[count - 1]]
    return [move for episode in elite for move in episode.moves]
