"""Every combination that the menu offers opens, and runs."""

from contextlib import closing
from itertools import groupby

import pytest
from matches import menu_options

from lookaround_play.play.launch import open_match
from lookaround_play.play.menu.choices import Menu

OFFERED = {
    f"{game} {agent}": list(group)
    for (game, agent), group in groupby(menu_options(Menu()), lambda o: (o.game, o.agent))
}


@pytest.mark.slow
@pytest.mark.parametrize("offered", OFFERED.values(), ids=OFFERED)
def test_it_opens_and_runs(offered):
    for options in offered:
        with closing(open_match(options)) as match:
            for _ in range(3):
                match.advance(0.2)
            assert match.scene().sprites, options
