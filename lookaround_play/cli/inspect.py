"""The `inspect` and `layouts` commands."""

from typing import Any

from lookaround_play.cli import options


@options.taking(*options.GAME, "gamma", "seed")
def inspect(json: options.Json = False, **given: Any) -> None:
    """Count a board's states, and solve it exactly."""
    from lookaround_play.cli.output import print_facts, print_json
    from lookaround_play.render.words import number
    from lookaround_play.run.facts import board_facts
    from lookaround_play.run.options import Options

    asked = Options.among(given)
    env = asked.grid()
    facts = board_facts(env, asked.discount)
    if json:
        print_json(facts._asdict())
        return
    lines = {
        "States": f"{facts.states:,} ({facts.terminal_states:,} terminal)",
        "State-action pairs": f"{facts.state_actions:,}",
        "Optimal value": f"{number(facts.optimal_value, 4)} at the start, with γ = {facts.gamma:g}",
        "Optimal policy": (
            f"wins {facts.optimal_win_rate:.2%} of games, "
            f"for a mean reward of {number(facts.optimal_reward, 1)}"
        ),
    }
    if not facts.winnable:
        lines["Cannot be won"] = "no play ends in a win. Change the board or the opponent"
    if env.noise:
        lines["Noise jumps"] = f"{facts.jump_share:.1%} of steps"
        lines["Solved"] = (
            f"the noisy world that seed {env.seed} draws"
            if facts.exact
            else "the mean noisy world; this board is too big to solve a drawn one"
        )
    print_facts(env.full_title, lines)


def layouts() -> None:
    """List the boards that come with the package."""
    from lookaround_play.cli.output import print_facts
    from lookaround_play.games.arcade import levels
    from lookaround_play.games.catalog import GAMES, choose_game, shipped_layouts

    for game, entry in GAMES.items():
        boards = {name: choose_game(game, name).build().board for name in shipped_layouts(game)}
        by_size = sorted(boards.items(), key=lambda item: item[1].width * item[1].height)
        print_facts(entry.title, {name: f"{board.width}x{board.height}" for name, board in by_size})
    print_facts("Arcade Pong", {"arcade": "continuous"})
    bricks = {name: f"{levels.shipped_level(name).bricks} bricks" for name in levels.SHIPPED}
    print_facts("Arcade Breakout", bricks)
