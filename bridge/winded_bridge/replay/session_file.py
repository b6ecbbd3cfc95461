"""Reads a session file one line at a time, and blames each mistake on its line."""

import json
import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from unicodedata import normalize

from msgspec.structs import force_setattr, replace

from winded_bridge.errors import UserError
from winded_bridge.replay.lines import UNREAD_OUTCOME
from winded_bridge.replay.validation import Validator
from winded_bridge.rules_file import read_fields, read_options, without_repeats
from winded_bridge.store.header import EXAMPLE, read_header
from winded_bridge.store.recordings import Recording
from winded_bridge.unregistered import KnownEvents
from winded_rules import RULES_VERSION, Event, RefusedError, Registry, Timeline
from winded_rules.events import Circumstance, SetOptions, UpdateActor
from winded_rules.words import say

# This matches bytes that were not UTF-8, and the zeros of UTF-16.
_NOT_UTF8 = re.compile("[\0\udc80-\udcff]")
_STRICT_JSON = json.JSONDecoder(object_pairs_hook=without_repeats, parse_int=float)


class SessionFile:
    def __init__(self, registry: Registry, name: str, lines: Iterable[str]) -> None:
        self.name = name
        self.registry = registry
        self.known_events = KnownEvents(self.registry)
        # This is the number of the line that was read last.
        self.line = 0
        self._lines = enumerate(lines, 1)
        with self.blaming_line():
            self.header = read_header(first := self._first_line())
            if not self.header.is_recording:
                _refuse_repeated_fields(first)
                self.header.options = read_options(self.registry, self.header.options)
                self.header.check_circumstances(self.registry)

    @classmethod
    def of_recording(
        cls, registry: Registry, recording: Recording, lines: Iterator[bytes] | None = None
    ) -> "SessionFile":
        return cls(registry, f"session {recording.number}", map(bytes.decode, lines or recording.lines()))

    def events(self, timeline: Timeline) -> Iterator[Event]:
        """Gives the events once.

        Read them inside `blaming_line`, and apply each to the new `timeline` before the next.
        """
        decode, recorded, validator = self.registry.decode, self.header.is_recording, Validator(timeline)
        for self.line, text in self._lines:  # noqa: B020
            try:
                # An accent can be typed in two ways that look the same.
                event = decode(text if recorded else normalize("NFC", text), strict=False)
            except RefusedError:
                if _has_content(text) and not (recorded and self.known_events.leaves_out(text)):
                    raise
                continue
            if known := self._examine(validator, event, text):
                event = known
                yield event
            if recorded and event.outcome:
                # The outcome would keep its whole line in memory for as long as undo reaches it. Reruns only ask
                # whether there was one.
                force_setattr(event, "outcome", UNREAD_OUTCOME)

    def circumstances(self) -> Iterator[str]:
        """Gives the circumstances that are on when play begins, or that are switched on and then played under."""
        waiting = list(self.header.circumstances)
        for _, text in self._lines:
            with suppress(RefusedError):
                event = self.registry.decode(text)
                if isinstance(event, Circumstance):
                    waiting += [event.name] * event.on
                elif isinstance(event, SetOptions):
                    waiting += event.circumstances or ()
                elif not event.is_bookkeeping:
                    yield from waiting
                    waiting = []

    def _examine(self, validator: Validator, event: Event, text: str) -> Event | None:
        recorded = self.header.is_recording
        typed = not (recorded and event.outcome)
        if typed and type(event) in (UpdateActor, SetOptions):
            _refuse_repeated_fields(text)
            if isinstance(event, SetOptions):
                event = replace(event, options=read_options(self.registry, event.options))
            elif isinstance(event, UpdateActor) and event.profile:
                event = replace(event, profile=read_fields(event.profile, self.registry.overrides_type, "profile"))
        validator.check(event, self.line, typed)
        return self.known_events.known_part(event) if recorded else event

    @contextmanager
    def blaming_line(self) -> Iterator[None]:
        try:
            yield
        except RefusedError as refusal:
            raise UserError(f"{self.where()}: {refusal}") from None
        except (UserError, OSError, sqlite3.Error):
            raise
        except Exception as error:
            raise UserError(
                f"{self.where()}: the rules failed here ({error!r})."
                " Either the header's `state` is damaged or this is a bug in Winded."
            ) from error

    def where(self) -> str:
        return f"{self.name}, line {self.line}"

    def version_remark(self) -> str | None:
        recorded = self.header.rules_version
        if recorded in (None, RULES_VERSION):
            return None
        return say(
            "This was recorded under rules version {recorded} and replayed under version {now},"
            " so outcomes may differ from those at the table.",
            recorded=recorded,
            now=RULES_VERSION,
        )

    def _first_line(self) -> str:
        for self.line, text in self._lines:  # noqa: B020
            if _has_content(text):
                return text
        raise UserError(f"{self.name} is empty. A session file begins with a header: {EXAMPLE}")


def _refuse_repeated_fields(text: str) -> None:
    """Refuses a line that gives a field twice, as the last would silently win. It is for lines with many settings."""
    _STRICT_JSON.decode(text)


def _has_content(text: str) -> bool:
    """Returns whether the line is more than blank. Refuses one that is no proper line of text."""
    if _NOT_UTF8.search(text):
        raise RefusedError("This is not UTF-8 text. Save the file as UTF-8.")
    return not text.isspace()
