"""The web server: the page, its files, and the calls that it makes."""

import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.requests import Request as HttpRequest
from starlette.responses import FileResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp

from damier.core.errors import OptionError
from damier.core.language import LANGUAGES, _
from damier.picture.fonts import font_file
from damier.play.painting import WEB
from damier.studio import (
    checking,
    escape,
    file_drop,
    forms,
    gallery,
    making,
    pointing,
    printing,
)
from damier.studio.guard import Guard
from damier.studio.jobs import Answer, reply_lines
from damier.studio.messages import rewording
from damier.studio.playing import OpenGames, identify
from damier.studio.requests import Request
from damier.studio.uploads import Uploads
from damier.studio.watching import OpenAnimations, gif

LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(8642, 8662)
"""Tried in order, so that bookmarks usually find the studio where they left it."""

_STATIC = Path(__file__).parent / "static"
# Not guessed: on Windows, the registry may call a script plain text.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}


def create_app(port: int, stopping: Callable[[], bool] = lambda: False) -> ASGIApp:
    """Return the studio, as it answers on a port of this machine."""
    uploads, games, animations = Uploads(), OpenGames(), OpenAnimations()
    calls: dict[str, Callable[[Request], Answer]] = {
        "setup": forms.setup,
        "pictures": gallery.pictures,
        "place": file_drop.place,
        "preview": making.preview,
        "target": pointing.target,
        "point": pointing.point,
        "check": checking.check,
        "prompt": checking.prompt,
        "download": making.download,
        "lengths": making.download_lengths,
        "cut": making.cut_out,
        "page": making.web_page,
        "levels": printing.web_page,
        "pages": printing.pages,
        "print": printing.download,
        "hunt": escape.form,
        "escape": escape.download,
        "key": making.key,
        "identify": identify,
        "start": games.start,
        "act": games.act,
        "pause": games.pause,
        "watch": animations.start,
        "frame": animations.frame,
        "gif": gif,
    }
    # A request picks from this table, and is never made into a path.
    files = {
        path.relative_to(folder).as_posix(): path
        for folder in (WEB, _STATIC)
        for path in folder.rglob("*")
        if path.suffix in _MEDIA_TYPES
    } | {"regular.ttf": font_file(), "bold.ttf": font_file(bold=True)}

    async def static(request: HttpRequest) -> Response:
        path = files.get(request.path_params.get("name", "index.html"))
        if path is None:
            raise HTTPException(404)
        return FileResponse(path, media_type=_MEDIA_TYPES[path.suffix])

    async def api(request: HttpRequest) -> Response:
        name, query = request.path_params["call"], request.query_params
        lang = query.get("lang", "en")
        if lang not in LANGUAGES or name not in (*calls, "upload"):
            raise HTTPException(404)
        try:
            body = await request.body()
        except ClientDisconnect:
            return Response(status_code=400)

        def work() -> Answer:
            if name == "upload":
                return {"token": uploads.add(query.get("name", ""), body)}
            asked = Request(body, lang, uploads)
            with rewording(lang, asked.subject):
                return calls[name](asked)

        lines = reply_lines(work, lang, stopping)
        return StreamingResponse(lines, media_type="application/x-ndjson")

    routes = [
        Route("/api/{call}", api, methods=["POST"]),
        Route("/static/{name:path}", static),
        Route("/{kind}/{view}", static),
        Route("/", static),
    ]
    return Guard(Starlette(routes=routes), port)


def listen(port: int | None = None) -> socket.socket:
    """Open a port on loopback: the one given, or the first usual one that is free."""
    for number in [*USUAL_PORTS, 0] if port is None else [port]:
        try:
            listener = socket.create_server((LOOPBACK, number))
        except OSError:
            continue
        # A reply comes in several writes, which must not wait for each other.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    cause = _("port {port} is taken or forbidden: choose another", port=port)
    raise OptionError("port", cause)


def new_server(listener: socket.socket) -> uvicorn.Server:
    """Return a server for an open port; `run([listener])` serves until Ctrl-C."""
    config = uvicorn.Config(
        create_app(listener.getsockname()[1], lambda: server.should_exit),
        # Windows's default loop closes the listener if a client hangs up early.
        loop="asyncio:SelectorEventLoop",
        log_config=None,
        access_log=False,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=60,
        h11_max_incomplete_event_size=1 << 20,  # An address may name many files.
    )
    server: uvicorn.Server = uvicorn.Server(config)
    return server
