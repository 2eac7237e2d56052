"""A web server that knows each browser by a cookie, and gives it a process and a data folder."""

import secrets
import socket
from pathlib import Path
from urllib.parse import urlsplit

import textual_serve
from aiohttp import web

from lookaround_play.core.errors import InputError
from lookaround_play.web.folders import Folders
from lookaround_play.web.places import Places
from lookaround_play.web.visit import Ending, Visit

COOKIE = "lookaround-play"

_COOKIE_LIFE = 400 * 24 * 3600  # seconds; the most that browsers allow
_PAGE = Path(__file__).with_name("page")
_TERMINAL = Path(textual_serve.__file__).with_name("static")
_LONGEST_MESSAGE = 2**16
# The browser itself then refuses any other host, such as one that the script's `?ping=` names.
_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:"


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise InputError(
            f"Cannot listen on {host}, port {port}: {cause}. Try another --port or --host."
        ) from None


class Site:
    def __init__(self, places: int, data: Path) -> None:
        self._places, self._folders = Places(places), Folders(data)
        self._visits: set[Visit] = set()
        self.app = web.Application()
        self.app.add_routes(
            [
                web.get("/", self._index),
                web.get("/play", self._admit),
                web.static("/page", _PAGE),
                web.static("/terminal", _TERMINAL),
            ]
        )
        self.app.on_response_prepare.append(_ask_each_time)
        self.app.on_shutdown.append(self._end_visits)

    def run(self, listener: socket.socket) -> None:
        """Until Ctrl-C."""
        web.run_app(self.app, sock=listener, print=None)

    async def _index(self, request: web.Request) -> web.Response:
        # A proxy that kept this page would hand one cookie to a whole class.
        headers = {"Content-Security-Policy": _POLICY, "Cache-Control": "no-store"}
        body = (_PAGE / "index.html").read_bytes()
        page = web.Response(body=body, content_type="text/html", headers=headers)
        page.set_cookie(
            COOKIE,
            _browser(request) or secrets.token_hex(16),
            max_age=_COOKIE_LIFE,
            path="",  # the page's own, which a proxy may have changed
            httponly=True,
            samesite="Lax",
            secure=request.headers.get("X-Forwarded-Proto") == "https",
        )
        return page

    async def _admit(self, request: web.Request) -> web.WebSocketResponse:
        own_host = request.headers.get("X-Forwarded-Host", request.host)
        if urlsplit(request.headers.get("Origin", "")).netloc != own_host:
            raise web.HTTPForbidden(text="Only this server's own page may start a game.")
        tab = web.WebSocketResponse(heartbeat=30, timeout=1, max_msg_size=_LONGEST_MESSAGE)
        try:
            await tab.prepare(request)
        except ConnectionError:
            raise web.HTTPRequestTimeout from None
        # A call that the page gave up on can arrive late, and must not end the visit after it.
        if (await tab.receive()).data == "hello":
            ending = await self._host(Visit(tab, request.query), _browser(request))
            await tab.close(message=ending.encode(), drain=False)
        return tab

    async def _host(self, visit: Visit, browser: str) -> Ending:
        if not browser:
            return "cookies"
        if not self._places.has_room_for(browser):
            return "full"
        self._visits.add(visit)
        try:
            async with self._places.take(browser, lambda: visit.end("elsewhere")):
                with self._folders.use(browser) as folder:
                    await visit.run(folder)
        finally:
            self._visits.remove(visit)
        return visit.ending.result()

    async def _end_visits(self, app: web.Application) -> None:
        for visit in self._visits:
            visit.end("lost")


async def _ask_each_time(request: web.Request, response: web.StreamResponse) -> None:
    """Or a browser would run an earlier release's scripts."""
    response.headers.setdefault("Cache-Control", "no-cache")


def _browser(request: web.Request) -> str:
    cookie = request.cookies.get(COOKIE, "")
    return cookie if len(cookie) == 32 and cookie.isascii() and cookie.isalnum() else ""
