"""The `serve` command, and the one that it runs for each visitor."""

import os
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from lookaround_play.cli.options import RUNNING, option
from lookaround_play.core.errors import InputError, require_between
from lookaround_play.core.storage import become_visitor, data_folder

MAX_VISITORS = 500


def serve(
    host: Annotated[
        str, option(RUNNING, "ADDRESS", "Default 127.0.0.1, this computer. 0.0.0.0 is its network.")
    ] = "127.0.0.1",
    port: Annotated[int, option(RUNNING, "INTEGER", "Default 8000. 0 picks a free one.")] = 8000,
    visitors: Annotated[int, option(RUNNING, "COUNT", "The most at one time. Default 40.")] = 40,
) -> None:
    """Offer the games and the lessons in a browser, to a class that cannot install anything."""
    require_between("--port", port, 0, 65535)
    require_between("--visitors", visitors, 1, MAX_VISITORS)
    if not host.strip():  # which a socket would take for every network
        raise InputError("--host is empty. Give an address, or leave it out.")
    if not find_spec("textual_serve"):
        raise InputError('serve needs an extra. In your clone, run: pip install ".[serve]"')
    import socket
    from ipaddress import ip_address

    from lookaround_play.web import server

    with server.listen(host, port) as listener:
        kept = data_folder() / "visitors"
        site = server.Site(visitors, kept)
        bound, port = listener.getsockname()[:2]
        address = ip_address(bound)
        name = f"[{bound}]" if address.version == 6 else bound
        print(f"Open http://{socket.gethostname() if address.is_unspecified else name}:{port}")
        if address.is_loopback:
            print("Only this computer can reach it. For a class, add --host 0.0.0.0.")
        else:
            print("Anyone who can reach this computer can play: there is no password.")
        print(f"Visitors' progress is kept in {kept}. Ctrl-C stops the server.", flush=True)
        site.run(listener)


def visit(folder: Path, screen: Annotated[str, typer.Argument()] = "") -> int:
    """The home screen, with nothing of the host's in reach."""
    from lookaround_play.terminal.visit_app import VisitApp
    from lookaround_play.web.driver import VisitDriver

    become_visitor(folder)
    os.chdir(folder)
    app = VisitApp(screen)
    app.driver_class = partial(VisitDriver, before_drawing=app.tell_the_page)  # type: ignore[assignment]
    return app.run_to_end()
