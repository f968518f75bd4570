"""Answering only the studio's own page, and only requests of a sane size."""

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 25_000_000

_SAFE_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data:; base-uri 'none';"
        b" form-action 'none'; frame-ancestors 'none'",
    ),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
]


class Guard:
    """Middleware that refuses a request from its headers alone."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self.app = app
        suffix = "" if port == 80 else f":{port}"
        self.hosts = {f"127.0.0.1{suffix}", f"localhost{suffix}"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Refuse a request, or pass it on."""

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_SAFE_HEADERS]
            await send(message)

        refusal = self._refusal(scope["method"], Headers(scope=scope))
        await (refusal or self.app)(scope, receive, send_safely)

    def _refusal(self, method: str, headers: Headers) -> ASGIApp | None:
        host = headers.get("host", "").lower()
        if host not in self.hosts:  # Another site's name may be pointed at loopback.
            return PlainTextResponse("This is not the studio's address.", 421)
        own_origin = f"http://{host}"
        # A link may open the page from anywhere: that shows the linking site nothing.
        opening = method == "GET" and headers.get("sec-fetch-dest") == "document"
        site = headers.get("sec-fetch-site", "none")
        if headers.get("origin", own_origin) != own_origin or not (
            opening or site in ("same-origin", "none")
        ):
            return PlainTextResponse("Only the studio's own page is answered.", 403)
        length = headers.get("content-length", "0")
        if "transfer-encoding" in headers or not length.isdecimal():
            return PlainTextResponse("A request must state its length.", 411)
        if int(length) > MAX_BODY_BYTES:
            return PlainTextResponse("This is too large for the studio.", 413)
        return None
