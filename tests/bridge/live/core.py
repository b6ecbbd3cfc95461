"""The synchronous core with no socket and no event loop: a peer is a name, and what it is sent lands in a list."""

import json
from collections import defaultdict
from itertools import count

from tests.bridge.process import Player
from winded_bridge.live.actions import Close, Drop, Job, Send
from winded_bridge.live.bridge import Bridge
from winded_bridge.store import journal
from winded_bridge.store.recordings import Recordings
from winded_rules import all_rule_sets

KEY = "key"
_ids = count(1)


class Core(Player):
    def __init__(self, folder, registry=None):
        self.db = journal.open_for_writing(folder)
        self.db.execute("PRAGMA synchronous = OFF")
        self.bridge = Bridge(self.db, Recordings.in_folder(folder), KEY, registry or all_rule_sets())
        self.inbox = defaultdict(list)
        # A close code, or None for a link that was cut.
        self.closed = {}
        self.jobs = []

    def close(self):
        self.db.close()

    def carry_out(self, actions):
        for action in actions:
            match action:
                case Send():
                    for peer in action.to:
                        self.inbox[peer].append(json.loads(action.frame))
                case Close():
                    self.closed[action.peer] = action.code
                case Drop():
                    self.closed[action.peer] = None
                case Job():
                    self.jobs.append(action)

    def send(self, message, peer="gm"):
        """Returns what the peer got for it at once, if anything."""
        had = len(self.inbox[peer])
        self.carry_out(self.bridge.receive(peer, json.dumps(message).encode()))
        return self.inbox[peer][-1] if len(self.inbox[peer]) > had else None

    def join(self, peer="gm", **fields):
        self.carry_out(self.bridge.connect(peer))
        return self.send(
            {"type": "hello", "protocol": 1, "world": "world", "client": peer, "token": KEY} | fields, peer
        )

    def leave(self, peer="gm", closing=()):
        self.carry_out(self.bridge.disconnect(peer, closing))

    def reload(self):
        """The world is read from the journal again. Returns the welcome."""
        self.leave()
        return self.join()

    def offer(self, kind, peer="gm", **fields):
        return self.send({"type": kind, "id": f"id-{next(_ids)}"} | fields, peer)

    def finish_job(self):
        job = self.jobs.pop(0)
        self.carry_out(self.bridge.finish(job, job.answer.work))
        return self.inbox[job.peer][-1]

    def ask(self, what, **fields):
        answer = self.offer("ask", what=what, **fields) or self.finish_job()
        assert answer["type"] == "answer", answer
        return answer["value"]
