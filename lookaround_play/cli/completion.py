"""What the shell offers for an option's value. Each list is imported only when Tab is pressed."""


def games() -> list[str]:
    from lookaround_play.games.catalog import GAMES

    return list(GAMES)


def layouts() -> list[str]:
    from lookaround_play.games.arcade.levels import SHIPPED
    from lookaround_play.games.catalog import shipped_layouts

    return [*(name for game in games() for name in shipped_layouts(game)), *SHIPPED]


def agents() -> list[str]:
    from lookaround_play.run.players import LEARNERS, ready_names

    return [*LEARNERS, *ready_names()]
