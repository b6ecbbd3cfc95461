"""Serves the practice table's page, and keeps the browsers that sit at one table in step."""

import re
import time
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path

import msgspec
from websockets import CloseCode, ConnectionClosed, Headers, Request, Response
from websockets.asyncio.server import ServerConnection, broadcast

from winded_bridge import paths

RELAY_PREFIX = "/table/"
RELAY_PATH = re.compile(rf"{RELAY_PREFIX}(?P<world>[\w.-]{{1,100}})/(?P<user>\w{{16}})")
LOOPBACK_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?")

# Not `mimetypes`: on Windows it reads the registry, which often calls JavaScript plain text.
CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
}


@dataclass
class World:
    """Every write made at one table, in order, and who is there. The pages work out what the writes mean."""

    log: list[dict[str, object]] = field(default_factory=list)
    seats: dict[ServerConnection, str] = field(default_factory=dict)

    def tell_everyone(self, frame: Mapping[str, object]) -> None:
        broadcast(self.seats, msgspec.json.encode(frame).decode())

    def pass_on(self, sender: ServerConnection, message: Mapping[str, object]) -> None:
        """A module's socket message goes to its recipients or else to everyone, stamped with its sender."""
        named = message.get("recipients")
        seats = [seat for seat, user in self.seats.items() if not isinstance(named, list) or user in named]
        frame = {"message": {**message, "userId": self.seats[sender]}}
        broadcast([seat for seat in seats if seat is not sender], msgspec.json.encode(frame).decode())

    def online(self) -> list[str]:
        return sorted(set(self.seats.values()))


class Practice:
    """The practice table's side of a websockets server. Its worlds last as long as this object.

    `key` is the pairing key of the bridge on the same port, or empty if there is none. `module_folder` replaces
    the module, and `extra_folders` maps URL prefixes, such as "/standin/", to more folders to serve.
    """

    def __init__(
        self, key: str, module_folder: Path | None = None, extra_folders: Mapping[str, Path] | None = None
    ) -> None:
        folders = {
            "/": Path(__file__).parent / "web",
            "/modules/winded/": module_folder or paths.module_folder(),
            **(extra_folders or {}),
        }
        self._files = {
            prefix + file.relative_to(folder).as_posix(): file
            for prefix, folder in folders.items()
            for file in folder.rglob("*")
            if file.suffix in CONTENT_TYPES and file.is_file() and not file.is_symlink()
        }
        self._files["/"] = self._files["/index.html"]
        self._key = key
        self._worlds: defaultdict[str, World] = defaultdict(World)

    def process_request(self, connection: ServerConnection, request: Request) -> Response | None:
        """Answer a plain HTTP request, or return None to let a WebSocket handshake go on."""
        # A site that points its own name at 127.0.0.1 would otherwise count as the same origin.
        if not LOOPBACK_HOST.fullmatch(_header(request, "Host")):
            return connection.respond(HTTPStatus.FORBIDDEN, "Open the practice table at 127.0.0.1.\n")
        if _header(request, "Upgrade").lower() == "websocket":
            return None
        path = request.path.partition("?")[0]
        if path == "/pairing.json":
            return self._pairing(connection, request)
        if file := self._files.get(path):
            return _content(file.read_bytes(), file.suffix)
        return connection.respond(HTTPStatus.NOT_FOUND, "The practice table has no such file.\n")

    def _pairing(self, connection: ServerConnection, request: Request) -> Response:
        if _header(request, "Sec-Fetch-Site") != "same-origin":
            return connection.respond(HTTPStatus.FORBIDDEN, "Only the practice table's page may pair.\n")
        pairing = {"address": f"ws://{_header(request, 'Host')}", "key": self._key}
        return _content(msgspec.json.encode(pairing), ".json")

    async def relay(self, connection: ServerConnection) -> None:
        """Serve `/table/<world>/<user id>`: the world's log so far, then each write as it is made."""
        request = connection.request
        assert request is not None
        seat = RELAY_PATH.fullmatch(request.path)
        if not seat or _header(request, "Origin") != f"http://{_header(request, 'Host')}":
            await connection.close(CloseCode.POLICY_VIOLATION, "Only the practice table's page may sit here.")
            return
        world = self._worlds[seat["world"]]
        world.seats[connection] = seat["user"]
        # Sent without yielding, so that no write falls between the history and the live entries.
        broadcast([connection], msgspec.json.encode({"log": world.log, "online": world.online()}).decode())
        world.tell_everyone({"online": world.online()})
        try:
            with suppress(ConnectionClosed):
                await _record_writes(connection, world)
        finally:
            del world.seats[connection]
            world.tell_everyone({"online": world.online()})


async def _record_writes(connection: ServerConnection, world: World) -> None:
    async for frame in connection:
        try:
            write = msgspec.json.decode(frame, type=dict[str, object])
        except msgspec.DecodeError:
            await connection.close(CloseCode.INVALID_DATA, "A write must be a JSON object.")
            return
        if "channel" in write:
            world.pass_on(connection, write)
            continue
        entry = write | {"userId": world.seats[connection], "time": time.time_ns() // 1_000_000}
        world.log.append(entry)
        world.tell_everyone({"entry": entry})


def _header(request: Request, name: str) -> str:
    """A header's value. A repeated one comes out joined, and so matches nothing that we accept."""
    return ",".join(request.headers.get_all(name))


def _content(body: bytes, suffix: str) -> Response:
    headers = {
        "Content-Type": CONTENT_TYPES[suffix],
        "Content-Length": str(len(body)),
        "Cache-Control": "no-store",
        "Connection": "close",
        "Cross-Origin-Resource-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
        "X-Frame-Options": "DENY",
    }
    return Response(HTTPStatus.OK, HTTPStatus.OK.phrase, Headers(headers), body)
