"""How the code gets to the browser: early, compressed, and as files that it keeps."""

import gzip
import hashlib
import json
import re
import threading
from functools import cache

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kernelscope.hosts.bundle import import_expression, plotly_script
from kernelscope.views import PAGES

_FOR_GOOD = "public, immutable, max-age=31536000"
_OURS = re.compile(r"/api/code/(\w+)\.js$")
_STREAMLITS = re.compile(r"/static/(js|css)/[\w.-]+\.(js|css)$")  # each name has its content's digest
_STREAMLITS_SCRIPT = re.compile(rb'<script type="module" crossorigin src=("[^"]+")></script>')
# Leaves the host module where hosts/streamlit-component.js waits for it.
_ANNOUNCE = 'window.kernelscope = host; dispatchEvent(new Event("kernelscope"));'
_compressing = threading.Lock()


class Delivery:
    """Middleware. Streamlit sends its own files uncompressed, and a component's code with every page."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        threading.Thread(target=lambda: _compressed(_code()), daemon=True).start()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "GET":
            return await self.app(scope, receive, send)
        path, asked = scope["path"], Headers(scope=scope)
        if ours := _OURS.search(path):
            # A page from another version of the server gets this one's code, but must not keep it.
            keep = _FOR_GOOD if ours[1] == _version() else "no-store"
            response = Response(_code(), headers={"Cache-Control": keep}, media_type="text/javascript")
        elif _STREAMLITS.search(path):
            response = await self._fetch(scope, receive)
        elif "text/html" in asked.get("accept", "") and not re.search("/(api|_stcore|media)/", path):
            return await _with_script(await self._fetch(scope, receive))(scope, receive, send)
        else:
            return await self.app(scope, receive, send)
        response.headers.add_vary_header("Accept-Encoding")
        if response.status_code == 200 and "gzip" in asked.get("accept-encoding", ""):
            response.headers["Content-Encoding"] = "gzip"
            response = _with_body(response, await run_in_threadpool(_compressed, bytes(response.body)))
        await response(scope, receive, send)

    async def _fetch(self, scope: Scope, receive: Receive) -> Response:
        """Streamlit's whole answer, in the plain: the request is passed on without conditions."""
        messages: list[Message] = []

        async def collect(message: Message) -> None:
            messages.append(message)

        plain = [(name, value) for name, value in scope["headers"] if name in (b"host", b"cookie")]
        await self.app({**scope, "headers": plain, "extensions": {}}, receive, collect)
        start, *parts = messages
        response = Response(b"".join(part.get("body", b"") for part in parts), start["status"])
        response.raw_headers[:] = start["headers"]
        for name in ("etag", "last-modified", "accept-ranges"):
            del response.headers[name]
        return response


def _with_script(page: Response) -> Response:
    """The board's code loads beside Streamlit's, runs first, and starts it."""
    ours = f'<script defer src="./api/code/{_version()}.js"></script></head>'
    held = _STREAMLITS_SCRIPT.sub(
        rb'<link id="streamlit" rel="modulepreload" crossorigin href=\1>', page.body
    )
    return _with_body(page, held.replace(b"</head>", ours.encode(), 1))


def _with_body(response: Response, body: bytes) -> Response:
    response.body = body
    response.headers["Content-Length"] = str(len(body))
    return response


@cache
def _code() -> bytes:
    host = import_expression("hosts/streamlit.js", host_styles=["app.css", "streamlit.css"])
    start = f"(host) => {{ host.openEarly({json.dumps(list(PAGES))}); {_ANNOUNCE} }}"
    return f"{host}.then({start});\n{plotly_script()}".encode()


@cache
def _version() -> str:
    return hashlib.sha256(_code()).hexdigest()[:16]


def _compressed(content: bytes) -> bytes:
    with _compressing:  # a class asks for the same file at the same moment
        return _gzip(content)


@cache
def _gzip(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=6, mtime=0)
