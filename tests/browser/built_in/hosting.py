"""A web server that stands for Foundry's host, and a bare page on which to use the built-in bridge's socket."""

import threading
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from winded_bridge.practice.server import CONTENT_TYPES

PAGE_SCRIPT = Path(__file__).parent / "page.mjs"


class Site:
    """Serves the module under `prefix`, and a page at the prefix itself. A test may change any field at any time."""

    def __init__(self, module_folder, prefix="/"):
        self.module_folder, self.prefix = module_folder, prefix
        # The address to which the module's files are redirected, as The Forge does.
        self.assets = None
        self.headers = {}
        self.types = dict(CONTENT_TYPES)
        # Files of the module that are served with other content, or with None are missing.
        self.changed = {}
        self.port = None

    def url(self, host="127.0.0.1"):
        return f"http://{host}:{self.port}{self.prefix}"

    def answer(self, path):
        """Returns the status, the headers and the body."""
        name = path.removeprefix(self.prefix) if path.startswith(self.prefix) else "outside the prefix"
        if name == "":
            return self._content(b'<!doctype html><link rel="icon" href="data:,"><script src="page.mjs"></script>')
        if name == "page.mjs":
            return self._content(PAGE_SCRIPT.read_bytes(), ".mjs")
        if self.assets:
            return HTTPStatus.FOUND, {"Location": self.assets + name}, b""
        file = self.module_folder / (name := name.removeprefix("modules/winded/"))
        body = self.changed.get(name, file.read_bytes() if file.is_file() else None)
        return (HTTPStatus.NOT_FOUND, self.headers, b"") if body is None else self._content(body, file.suffix)

    def _content(self, body, suffix=".html"):
        return HTTPStatus.OK, {"Content-Type": self.types[suffix], **self.headers}, body


@contextmanager
def serving(site):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, headers, body = site.answer(self.path)
            with suppress(ConnectionError):  # Tests kill browsers.
                self.send_response(status)
                for name, value in {**headers, "Content-Length": len(body)}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        site.port = server.server_address[1]
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield site
        finally:
            server.shutdown()
