"""Hand a match to the front end that `--ui` names."""

import os
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lookaround_play.play.match import Match


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def can_show(ui: str) -> bool:
    """False in a pipe. A window that cannot open is refused, before any training for it."""
    if ui == "terminal":
        return has_terminal()
    from lookaround_play.window.display import require_display

    require_display()
    return True


def show_match(match: "Match", ui: str) -> int:
    """Returns the exit status."""
    if ui == "window":
        from lookaround_play.window.app import App
        from lookaround_play.window.pages import MatchPage

        App(MatchPage(match)).run()
        status = 0
    else:
        from lookaround_play.terminal.app import run_screen
        from lookaround_play.terminal.match_screen import MatchScreen

        status = run_screen(MatchScreen(match))
    if summary := match.summary():
        print(summary)
    return status


def show_home(ui: str) -> int:
    """Returns the exit status."""
    if ui == "window":
        from lookaround_play.window.app import App
        from lookaround_play.window.home import HomePage

        App(HomePage()).run()
        return 0
    from lookaround_play.terminal.app import run_screen
    from lookaround_play.terminal.home_screen import HomeScreen

    return run_screen(HomeScreen())
