"""The real bridge as a process on loopback, and a client that talks to it as the module does."""

import itertools
import json
import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing, suppress

import psutil
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from winded_bridge.store.journal import FILE_NAME

PATIENCE_SECONDS = 30
_ids = itertools.count(1)


def winded(*arguments, prelude=""):
    """The command line for `winded`. `prelude` is Python that runs first, to plant a fault."""
    return [sys.executable, "-c", f"{prelude}\nimport winded_bridge.__main__", *map(str, arguments)]


def environment(**variables):
    return {name: value for name, value in os.environ.items() if not name.startswith("WINDED_")} | variables


def refusal(folder, *arguments, prelude=""):
    """The one line with which `serve` gives up."""
    command = winded("serve", "--data-dir", folder, "--port", 0, *arguments, prelude=prelude)
    run = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS, env=environment())
    assert (run.returncode, run.stdout) == (2, "")
    (line,) = run.stderr.splitlines()
    return line


def eventually(holds):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (held := holds()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return held


def children_of(process, count):
    """The process's children, once it has exactly that many."""
    parent = psutil.Process(process.pid)
    assert eventually(lambda: len(parent.children()) == count)
    return parent.children()


def have_ended(processes):
    def has_ended(process):
        try:
            # Nothing reaps an orphan in some containers.
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return eventually(lambda: all(map(has_ended, processes)))


class BridgeProcess:
    """`winded serve`, which is listening once this is made. `log` is whole once it has stopped."""

    def __init__(self, folder, *arguments, port=0, prelude="", **variables):
        self.process = subprocess.Popen(
            winded("serve", "--port", port, "--data-dir", folder, *arguments, prelude=prelude),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=environment(**variables),
        )
        self._links = ExitStack()
        self._lines = []
        self._reader = threading.Thread(target=lambda: self._lines.extend(self.process.stderr), daemon=True)
        self._reader.start()
        banner = self.process.stdout.readline() + self.process.stdout.readline()
        found = re.search(r"(wss?://\S+:(\d+))\nPairing key: (.+)", banner)
        if not found:
            self.kill()
            raise RuntimeError(f"The bridge did not start: {banner}{self.log}")
        self.address, self.port, self.key = found[1], int(found[2]), found[3]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def log(self):
        return "".join(self._lines)

    def connect(self, **options):
        """A link that has said nothing yet."""
        opening = connect(self.address, proxy=None, max_size=None, ping_interval=None, close_timeout=1, **options)
        return Link(self._links.enter_context(opening))

    def hello(self, **fields):
        return {"type": "hello", "protocol": 1, "world": "world", "client": "gm", "token": self.key} | fields

    def join(self, world="world", client="gm", **options):
        """A link that has been let in, with its `welcome`."""
        link = self.connect(**options)
        link.welcome = link.exchange(self.hello(world=world, client=client))
        assert link.welcome["type"] == "welcome", link.welcome
        return link

    def stop(self):
        """Presses Ctrl-C, and returns the exit status."""
        self.process.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGINT)
        return self._wait()

    def kill(self):
        self.process.kill()
        self._wait()

    def _wait(self):
        status = self.process.wait(PATIENCE_SECONDS)
        self._reader.join()
        self.process.stdout.close()
        self.process.stderr.close()
        self._links.close()
        return status


class Player:
    """Sends events that must be accepted, through its `offer`."""

    def play(self, kind, **fields):
        result = self.offer(kind, **fields)
        assert result["type"] == "result", result
        return result

    def strain(self, amount, actor="ann", **fields):
        return self.play("strain", actor=actor, rule="points", amount=amount, **fields)


class Link(Player):
    def __init__(self, connection):
        self.socket = connection

    def send(self, message):
        """Text and bytes go as they are, both in text frames."""
        self.socket.send(message if isinstance(message, str | bytes) else json.dumps(message), text=True)

    def receive(self):
        return json.loads(self.socket.recv(PATIENCE_SECONDS))

    def exchange(self, message):
        self.send(message)
        return self.receive()

    def offer(self, kind, **fields):
        """Sends a message, with a new id unless it has one, and returns the reply."""
        return self.exchange({"type": kind, "id": f"id-{next(_ids)}"} | fields)

    def ask(self, what, **fields):
        answer = self.offer("ask", what=what, **fields)
        assert answer["type"] == "answer", answer
        return answer["value"]

    def until_closed(self):
        """The messages still to come, and the close frame, which is None if the link was cut."""
        messages = []
        try:
            while True:
                messages.append(self.receive())
        except ConnectionClosed as closed:
            return messages, closed.rcvd

    def cut(self):
        """Ends the link with no goodbye, as a crashed tab does."""
        with suppress(OSError):
            self.socket.socket.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.socket.close()


def sql(folder, statement):
    """Looks into a folder's journal, or tampers with it."""
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        return db.execute(statement).fetchall()


def points(message, actor="ann"):
    return message["actors"][actor]["points"]
