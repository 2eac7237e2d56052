import asyncio
import socket
import subprocess
import sys
from types import SimpleNamespace

import aiohttp
import psutil
import pytest

KNOCK = """expected => new Promise(resolve => {
    const socket = new WebSocket(`ws://${location.host}/play?width=80&height=24`);
    socket.onmessage = async ({data}) => (await data.text()).includes(expected) && resolve(true);
    socket.onclose = () => setTimeout(resolve, 1000, false);
    setTimeout(resolve, 60000, false);
})"""


@pytest.fixture
def server(pytestconfig, tmp_path, monkeypatch):
    """`serve` for two visitors, whose folders are made under `tmp_path`."""
    for name in ("TMPDIR", "TEMP"):
        monkeypatch.setenv(name, str(tmp_path))
    command = [sys.executable, "-m", "lookaround_play", "serve", "--port", "0", "--visitors", "2"]
    with subprocess.Popen(
        command, cwd=pytestconfig.rootpath, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield SimpleNamespace(url=process.stdout.readline().split()[-1], process=process)
        finally:
            process.terminate()


class Visitor:
    """A tab. The terminal is drawn on a canvas, so its text is read from what the socket brings."""

    def __init__(self, browser, url):
        self.page = browser.new_page(viewport={"width": 800, "height": 520})
        self.requests, self.problems, self._received = [], [], b""
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: self.problems.append(error))
        self.page.on("response", lambda reply: reply.ok or self.problems.append(reply.url))
        self.page.on("websocket", self._listen)
        self.page.goto(url)

    def _listen(self, websocket):
        self.requests.append(websocket.url.replace("ws:", "http:"))
        websocket.on("framereceived", self._receive)

    def _receive(self, frame):
        self._received += frame if isinstance(frame, bytes) else b""

    def sees(self, text, *keys):
        """Press the keys, and wait for the text. Returns all that was drawn meanwhile."""
        for key in keys:
            self.page.keyboard.press(key)
        for _ in range(1200):
            if text.encode() in self._received:
                seen, self._received = self._received, b""
                return seen.decode(errors="replace")
            self.page.wait_for_timeout(50)
        pytest.fail(f"'{text}' was never shown")


def test_a_class_visits(browser, server, tmp_path, data_folder):
    assert server.url.startswith("http://127.0.0.1:")
    first = Visitor(browser, server.url)
    home = first.sees("Eat every dot")
    assert "Lessons" in home
    assert "Experiment" not in home
    first.sees("Games as MDPs", "ArrowUp", "Enter")
    first.sees("Walk to the exit", "Enter")
    first.sees("State, action, reward", "Enter")

    # A second drawn tab would double this test's cost, so the next two visitors are bare sockets.
    assert first.page.evaluate(KNOCK, "Eat every dot")
    assert first.page.evaluate(KNOCK, "Every place is taken")

    folders = list(tmp_path.glob("lookaround-play-visit-*"))
    assert sorted(len(list(folder.glob("lessons/*"))) for folder in folders) == [0, 1]
    assert not list(data_folder.iterdir())

    children = psutil.Process(server.process.pid).children(recursive=True)
    first.page.keyboard.press("Control+c")
    first.page.wait_for_selector("#ended")
    server.process.terminate()
    assert server.process.wait() == 0
    assert not any(child.is_running() for child in children)
    assert not any(folder.exists() for folder in folders)
    assert len(first.requests) > 5
    assert all(url.startswith(f"{server.url}/") for url in first.requests)
    assert not first.problems


def test_only_its_own_page_is_let_in_and_that_may_load_nothing_else(server):
    async def call():
        async with aiohttp.ClientSession(server.url) as session:
            page = await session.get("/")
            assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await session.ws_connect("/play", origin="null")

    asyncio.run(call())


def test_refusals(refusal):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Try another --port" in refusal("serve --port", taken.getsockname()[1])
    assert "--port must be" in refusal("serve --port 70000")
    assert "--visitors must be" in refusal("serve --visitors 0")
