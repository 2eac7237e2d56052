import pytest
from boards import options_of
from matches import words

from lookaround_play.core.errors import InputError
from lookaround_play.play.launch import open_match
from lookaround_play.play.menu import home as homes
from lookaround_play.play.menu.choices import Menu, MenuLink
from lookaround_play.play.menu.home import Home
from lookaround_play.play.menu.preview import preview


def requests(menu, depth=0):
    """Every request that the menu can give."""
    if depth == len(menu.rows()):
        yield menu.options()
        return
    for _ in menu.rows()[depth].choices:
        yield from requests(menu, depth + 1)
        menu.change(menu.rows()[depth], 1)


def test_every_player_and_opponent_on_offer_opens():
    offered = list(requests(Menu()))
    tabular = {each.layout for each in offered if each.agent in ("sarsa", "optimal")}
    assert {"v3", "p1", "b1", "textbook"} <= tabular
    assert not tabular & {"medium", "full", "arcade"}
    assert tabular <= {each.layout for each in offered if each.agent == "policy-gradient"}
    assert not any(each.noise for each in offered if each.layout not in tabular)

    # One board of each size stands for the rest. Networks are left out for their compiling.
    boards = ("v3", "full", "p1", "b1", "textbook", "arcade")
    for request in offered:
        compiles = request.agent and (
            request.player.saved or request.player.boards == ("arcade", "small")
        )
        if request.layout in boards and request.noise != 0.5 and not compiles:
            assert open_match(request).scene().sprites


@pytest.mark.parametrize("layout", ["full", "v3", "b1", "textbook", "gates"])
def test_the_preview_moves(layout):
    match = preview(options_of(layout=layout))
    first = match.scene().sprites
    match.advance(1.6)
    assert match.scene().sprites != first


def test_a_choice_comes_back_when_it_is_on_offer_again():
    home = Home()
    for key in ["down", "down", "right", "up", "right"]:
        home.press(key)
    assert home.menu.options() == options_of(
        game="pacman", layout="v3", opponent="random", agent="q-learning"
    )
    home.press("left")
    assert home.menu.options() == options_of(game="pacman", layout="medium")


def test_a_door_is_an_entry_under_the_menu():
    opened = []
    home = Home([MenuLink("Lessons", "Learn.", lambda: opened.append("lessons"))])
    home.press("up")
    assert home.note[0] == "Learn."
    home.press("enter")
    assert opened == ["lessons"]


def test_a_refusal_is_shown_on_the_screen(monkeypatch):
    def refuse(request):
        raise InputError("Too big.")

    monkeypatch.setattr(homes, "open_match", refuse)
    home = Home()
    home.press("enter")
    while not home.error:
        assert home.take_opened() is None
    assert "Too big." in map(words, home.scene().panels[0].lines)
