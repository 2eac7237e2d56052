"""What is each of your features worth? This trains your agent again without each one in turn."""

from statistics import fmean, stdev

from my_agent import MyAgent

from lookaround_play.course.assignments.practice import trial

GAMES, GHOSTS = 200, 3


def without(name):
    class Without(MyAgent):
        def features(self, state, action):
            return {k: v for k, v in super().features(state, action).items() if k != name}

    return Without


def report(label, games):
    good = [100.0 * (game.won and game.ghosts_eaten >= GHOSTS) for game in games]
    columns = [game.score for game in games], [100.0 * game.won for game in games], good
    cells = [f"{fmean(own):.0f} ± {stdev(own) / len(own) ** 0.5:.0f}" for own in columns]
    print(f"{label[:30]:30}" + "".join(f"{cell:>14}" for cell in cells), flush=True)


print(f"{GAMES} unseen mazes. The number after ± is the standard error.")
print(f"{'':30}{'score':>14}{'% won':>14}{f'% with {GHOSTS} eaten':>16}")
agent, games = trial(MyAgent, GAMES)
report("all the features", games)
for name, weight in agent.weights.items():
    report(f"no {name} ({weight:+.0f})", trial(without(name), GAMES)[1])
