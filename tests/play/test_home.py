import threading
from concurrent.futures import CancelledError, Future

import pytest
from boards import options_of
from matches import menu_options, words

from lookaround_play.core.errors import InputError
from lookaround_play.core.threads import PROGRESS
from lookaround_play.play.launch import open_match
from lookaround_play.play.menu import home as homes
from lookaround_play.play.menu.choices import Menu, MenuLink
from lookaround_play.play.menu.home import Home
from lookaround_play.play.menu.preview import preview


def test_every_player_and_opponent_on_offer_opens():
    offered = list(menu_options(Menu()))
    tabular = {each.layout for each in offered if each.agent in ("sarsa", "optimal")}
    assert {"v3", "p1", "b1", "textbook"} <= tabular
    assert not tabular & {"medium", "full", "arcade"}
    assert tabular <= {each.layout for each in offered if each.agent == "policy-gradient"}
    assert not any(each.noise for each in offered if each.layout not in tabular)

    # One board of each size stands for the rest. test_whole_menu.py runs them all.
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


def test_a_long_opening_shows_its_progress_and_an_arrow_cancels_it(monkeypatch):
    listing, cancelled, ended = threading.Event(), threading.Event(), Future()

    def open_slowly(options):
        PROGRESS.get()(8_192)
        listing.set()
        cancelled.wait(20)
        try:
            ended.set_result(PROGRESS.get()(16_384))
        except CancelledError:
            ended.set_result("stopped")

    monkeypatch.setattr(homes, "open_match", open_slowly)
    home = Home()
    home.press("enter")
    assert listing.wait(20)
    assert "8,192" in home.note[0]
    home.press("down")
    cancelled.set()
    assert (ended.result(20), home.cursor, home.take_opened()) == ("stopped", 0, None)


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
