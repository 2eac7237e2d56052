import asyncio
import os
import socket

import aiohttp
import pytest
from aiohttp.test_utils import TestClient, TestServer
from serving import Server, SocketVisitor

from lookaround_play.render.controls import Control
from lookaround_play.terminal.visit_app import buttons
from lookaround_play.web.folders import Folders
from lookaround_play.web.places import HELD_FOR, Places
from lookaround_play.web.server import COOKIE, Site


def test_a_visitor_keeps_their_place_on_a_full_server(data_folder):
    async def visit(server):
        async with SocketVisitor(server.url) as ann, SocketVisitor(server.url) as bob:
            await ann.visit("exploration")
            assert '"name": "lessons"' not in await ann.sees("A prize round the corner")
            await ann.sees("Always the best", "\r")
            await bob.visit()
            await bob.sees("full")

            first_tab = ann.socket
            await ann.visit("exploration")
            await ann.sees("Always the best")
            await ann.sees("The course", "\x1b")  # a lone Esc
            while (last := await first_tab.receive()).type.name != "CLOSE":
                assert not first_tab.closed
            assert last.extra == "elsewhere"
            await asyncio.to_thread(server.stop)

    with Server(visitors=1) as server:
        asyncio.run(visit(server))
    [saved] = data_folder.rglob("*.json")
    assert saved.match("visitors/*/lessons/exploration.json")


def test_the_page_hears_of_a_screens_keys_before_it_shows_the_screen():
    """The keys decide what a finger does, so a touch in between would be lost."""

    async def visit(url):
        async with SocketVisitor(url) as ann:
            await ann.visit()
            await ann.sees('"type": "screen"')
            for _ in range(3):
                assert '[["space"], "pause"]' in await ann.sees("Press an arrow key", "\r")
                assert '[["enter"], ' in await ann.sees("Start afresh", "q")

    with Server() as server:
        asyncio.run(visit(server.url))


def test_only_its_own_page_with_a_cookie_is_let_in(tmp_path):
    async def call():
        async with TestClient(TestServer(Site(1, tmp_path).app)) as client:
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await client.ws_connect("/play", origin="null")
            tab = await client.ws_connect("/play", origin=str(client.make_url("")))
            await tab.send_str("hello")
            assert (await tab.receive()).extra == "cookies"

            headers = {"Cookie": f"{COOKIE}=guess", "X-Forwarded-Proto": "https"}
            page = await client.get("/", headers=headers)
            assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")
            assert page.headers["Cache-Control"] == "no-store"
            cookie = page.cookies[COOKIE]
            assert (len(cookie.value), cookie["httponly"], cookie["secure"]) == (32, True, True)

    asyncio.run(call())


def test_a_place_is_held_for_a_while_and_then_given_to_another():
    now = 0
    places = Places(1, lambda: now)

    async def visit():
        nonlocal now
        async with places.take("ann", print):
            now += 10 * HELD_FOR
            assert not places.has_room_for("bob")

    asyncio.run(visit())
    now += HELD_FOR - 1
    assert (places.has_room_for("ann"), places.has_room_for("bob")) == (True, False)
    now += 1
    assert places.has_room_for("bob")


def test_the_browser_that_was_away_longest_is_forgotten(tmp_path):
    folders = Folders(tmp_path / "visitors", limit=2)
    for day, name in enumerate(["ann", "bob", "ann", "looker", "../cat"]):
        with folders.use(name) as folder:
            if name != "looker":
                (folder / name[-3:]).touch()
        if folder.exists():
            os.utime(folder, (day, day))
    assert sorted(path.name for path in tmp_path.glob("*/*/*")) == ["ann", "cat"]


@pytest.mark.parametrize(
    ("shown", "actions", "expected"),
    [
        ("↑↓", "up down w s", "up down"),
        ("-/+", "- + =", "- +"),
        ("w s", "w s a d", "w s"),
        ("1-3", "1 2 3", "1 2 3"),
        ("bksp", "backspace", "backspace"),
    ],
)
def test_each_listed_key_is_a_button(shown, actions, expected):
    assert buttons(Control(shown, "", dict.fromkeys(actions.split()))) == expected.split()


def test_refusals(refusal, data_folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Try another --port" in refusal("serve --port", taken.getsockname()[1])
    assert "--port must be" in refusal("serve --port 70000")
    assert "--visitors must be" in refusal("serve --visitors 0")
    (data_folder / "visitors").touch()
    assert "Cannot use" in refusal("serve --port 0")
