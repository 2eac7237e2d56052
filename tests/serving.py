"""A real `serve` on loopback, and a visitor who is a bare socket."""

import asyncio
import subprocess
import sys
from pathlib import Path

import aiohttp
import psutil

PATIENCE = 240  # seconds; only a failing test waits this long


class Server:
    def __init__(self, visitors=40):
        self._visitors, self.port = visitors, 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        """After a `stop`, on the same port."""
        options = ["--port", str(self.port), "--visitors", str(self._visitors)]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "lookaround_play", "serve", *options],
            cwd=Path(__file__).parents[1],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.url = self.process.stdout.readline().split()[-1]
        self.port = int(self.url.rpartition(":")[2])

    def stop(self):
        if self.process.returncode is None:
            family = psutil.Process(self.process.pid).children(recursive=True)
            self.process.terminate()
            self.output = self.process.communicate(timeout=PATIENCE)[0]
            if sys.platform == "win32":  # where `terminate` gives it no time to tidy up
                psutil.wait_procs(family, PATIENCE)
            assert not any(process.is_running() for process in family)
            assert "Traceback" not in self.output, self.output


class SocketVisitor:
    """It keeps its cookie from one visit to the next."""

    def __init__(self, url):
        self._url = url
        self._session = aiohttp.ClientSession(url, cookie_jar=aiohttp.CookieJar(unsafe=True))

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self._session.close()

    async def visit(self, screen=""):
        await (await self._session.get("/")).read()
        query = {"screen": screen, "width": 100, "height": 30}
        self.socket = await self._session.ws_connect("/play", params=query, origin=self._url)
        await self.socket.send_str("hello")

    async def sees(self, text, keys=""):
        """Type the keys and wait for the text. Returns all that came meanwhile."""
        if keys:
            await self.socket.send_json(["stdin", keys])
        seen = ""
        async with asyncio.timeout(PATIENCE):
            while text not in seen:
                kind, data, reason = await self.socket.receive()
                seen += data.decode() if isinstance(data, bytes) else f"{data} {reason}"
                assert text in seen or kind.name in ("TEXT", "BINARY"), seen[-200:]
        return seen
