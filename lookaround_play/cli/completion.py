"""What the shell offers for an option's value. Each list is imported only when Tab is pressed."""


def games() -> list[str]:
    from lookaround_play.games.catalog import GAMES

    return list(GAMES)


def layouts() -> list[str]:
    from lookaround_play.games.arcade.levels import SHIPPED
    from lookaround_play.games.catalog import shipped_layouts

    return [*(name for game in games() for name in shipped_layouts(game)), *SHIPPED]


def agents() -> list[str]:
    from lookaround_play.algorithms import MODULES
    from lookaround_play.run.agents import ready_names

    return [*MODULES, *ready_names()]


def settings() -> list[str]:
    from lookaround_play.run.agents import setting_names

    return [f"{name}=" for name in setting_names()]
