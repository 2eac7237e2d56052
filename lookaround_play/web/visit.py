"""One visit: the process that runs it, and what passes between that and the browser's tab."""

import asyncio
import json
import re
import shlex
import subprocess
import sys
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from aiohttp import WSMsgType, web
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

MAX_COLUMNS, MAX_ROWS = 400, 150

Ending = Literal["lost", "full", "elsewhere", "failed", "cookies"]
"""Why a tab has no visit. The page has a notice with each of these names."""

_ROOT = Path(__file__).resolve().parents[2]  # a visitor's process finds the package here
_LAUNCH = "import sys; sys.path.append(sys.argv.pop(1)); import lookaround_play.__main__"
_SCREEN_NAME = re.compile(r"[a-z][a-z0-9-]{0,40}")  # it goes through a shell
_PULSE = 2  # seconds; a page cannot tell a dead connection from a still screen without one
_LONGEST_SEND = 10


class _Process(AppService):
    async def ended(self) -> None:
        assert self._process
        await self._process.wait()

    async def on_meta(self, data: bytes) -> None:
        if json.loads(data)["type"] == "screen":
            await self.remote_write_str(data.decode())


class Visit:
    def __init__(self, tab: web.WebSocketResponse, asked: Mapping[str, str]) -> None:
        self._tab, self._asked = tab, asked
        self.ending: asyncio.Future[Ending] = asyncio.Future()

    def end(self, why: Ending) -> None:
        if not self.ending.done():
            self.ending.set_result(why)

    async def run(self, folder: Path) -> None:
        """Returns when the process has ended."""
        if self.ending.done():
            return
        words = [sys.executable, "-P", "-c", _LAUNCH, str(_ROOT), "visit", str(folder)]
        words += filter(_SCREEN_NAME.fullmatch, [self._asked.get("screen", "")])
        process = _Process(
            (subprocess.list2cmdline if sys.platform == "win32" else shlex.join)(words),
            write_bytes=lambda screen: self._send(self._tab.send_bytes, screen),
            write_str=lambda text: self._send(self._tab.send_str, text),
            close=lambda: asyncio.sleep(0),
            download_manager=DownloadManager(),
        )
        await process.start(*_size(self._asked))
        ended = asyncio.create_task(process.ended())
        ended.add_done_callback(lambda _: self.end("failed"))
        tasks = [asyncio.create_task(self._pass_on(process)), asyncio.create_task(self._pulse())]
        try:
            await self.ending
        finally:
            for task in tasks:
                task.cancel()
            process.stdin.close()
            await process.stop()
            await ended

    async def _pass_on(self, process: AppService) -> None:
        """Keys, sizes and focus, and nothing else."""
        try:
            async for message in self._tab:
                match _decoded(message.data) if message.type == WSMsgType.TEXT else None:
                    case ["stdin", str(keys)]:
                        await process.send_bytes(keys.encode(errors="replace"))
                    case ["resize", dict(asked)]:
                        await process.set_terminal_size(*_size(asked))
                    case ["focus"]:
                        await process.focus()
                    case ["blur"]:
                        await process.blur()
        finally:
            self.end("lost")

    async def _pulse(self) -> None:
        while True:
            await self._send(self._tab.send_str, '{"type": "pulse"}')
            await asyncio.sleep(_PULSE)

    async def _send(self, send: Callable[[Any], Awaitable[None]], message: bytes | str) -> None:
        """The process must be heard out even after its visitor has gone, or it could not finish."""
        if not self.ending.done():
            try:
                async with asyncio.timeout(_LONGEST_SEND):
                    await send(message)
            except (ConnectionError, TimeoutError):
                self.end("lost")


def _decoded(text: str) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return None


def _size(asked: Any) -> tuple[int, int]:
    """A frame takes memory by its area, and a browser that is zoomed far out asks for a lot."""
    try:
        columns, rows = int(asked["width"]), int(asked["height"])
    except (KeyError, TypeError, ValueError, OverflowError):
        return 80, 24
    return min(max(columns, 1), MAX_COLUMNS), min(max(rows, 1), MAX_ROWS)
