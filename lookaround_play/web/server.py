"""A web server that gives each visitor a process and a data folder of their own."""

import asyncio
import shlex
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import textual_serve
from aiohttp import WSMsgType, web
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from lookaround_play.core.errors import InputError

MAX_COLUMNS, MAX_ROWS = 400, 150

_PAGE = Path(__file__).with_name("page")
_TERMINAL = Path(textual_serve.__file__).with_name("static")
_ROOT = Path(__file__).resolve().parents[2]  # a visitor's process finds the package here
_LAUNCH = "import sys; sys.path.append(sys.argv.pop(1)); import lookaround_play.__main__"
_LONGEST_MESSAGE = 2**16
# The browser itself then refuses any other host, such as one that the script's `?ping=` names.
_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:"
_FULL = "\x1b[?25l\r\n  Every place is taken. Reload this page when somebody has left."


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise InputError(
            f"Cannot listen on {host}, port {port}: {cause}. Try another --port or --host."
        ) from None


def serve(listener: socket.socket, places: int) -> None:
    """Run until Ctrl-C."""
    web.run_app(Site(places).app, sock=listener, print=None)


class Site:
    def __init__(self, places: int) -> None:
        self._places = places
        self._visitors: set[web.WebSocketResponse] = set()
        self.app = web.Application()
        self.app.add_routes(
            [
                web.get("/", self._index),
                web.get("/play", self._admit),
                web.static("/page", _PAGE),
                web.static("/terminal", _TERMINAL),
            ]
        )
        self.app.on_shutdown.append(self._send_everyone_home)

    async def _index(self, request: web.Request) -> web.FileResponse:
        return web.FileResponse(_PAGE / "index.html", headers={"Content-Security-Policy": _POLICY})

    async def _admit(self, request: web.Request) -> web.WebSocketResponse:
        own_host = request.headers.get("X-Forwarded-Host", request.host)
        if urlsplit(request.headers.get("Origin", "")).netloc != own_host:
            raise web.HTTPForbidden(text="Only this server's own page may start a game.")
        visitor = web.WebSocketResponse(heartbeat=15, max_msg_size=_LONGEST_MESSAGE)
        await visitor.prepare(request)
        if len(self._visitors) >= self._places:
            await visitor.send_bytes(_FULL.encode())
            await visitor.close()
            return visitor
        self._visitors.add(visitor)
        try:
            with tempfile.TemporaryDirectory(prefix="lookaround-play-visit-") as folder:
                await _host(visitor, folder, _size(request.query))
        finally:
            self._visitors.remove(visitor)
        return visitor

    async def _send_everyone_home(self, app: web.Application) -> None:
        await asyncio.gather(*(visitor.close() for visitor in self._visitors))


async def _host(visitor: web.WebSocketResponse, folder: str, size: tuple[int, int]) -> None:
    """Pass on keys and sizes, and nothing else, until either side ends."""

    async def hang_up() -> None:
        await visitor.close()

    async def show(screen: bytes) -> None:
        # The process must be heard out even after its visitor has gone, or it could not finish.
        with suppress(ConnectionError):
            await visitor.send_bytes(screen)

    words = [sys.executable, "-P", "-c", _LAUNCH, str(_ROOT), "visit", folder]
    service = AppService(
        (subprocess.list2cmdline if sys.platform == "win32" else shlex.join)(words),
        write_bytes=show,
        write_str=visitor.send_str,
        close=hang_up,
        download_manager=DownloadManager(),
    )
    await service.start(*size)
    try:
        async for message in visitor:
            match message.json() if message.type == WSMsgType.TEXT else None:
                case ["stdin", str(keys)]:
                    await service.send_bytes(keys.encode(errors="replace"))
                case ["resize", dict(asked)]:
                    await service.set_terminal_size(*_size(asked))
                case ["focus"]:
                    await service.focus()
                case ["blur"]:
                    await service.blur()
    finally:
        await service.stop()


def _size(asked: Any) -> tuple[int, int]:
    """A frame takes memory by its area, and a browser that is zoomed far out asks for a lot."""
    try:
        columns, rows = int(asked["width"]), int(asked["height"])
    except (KeyError, TypeError, ValueError):
        return 80, 24
    return min(max(columns, 1), MAX_COLUMNS), min(max(rows, 1), MAX_ROWS)
