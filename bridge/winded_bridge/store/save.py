"""A save: all of a campaign that a Foundry world carries, as one line of text that only the bridge reads."""

import base64
import re
import zlib
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field

from winded_rules import RefusedError, Registry, RuleChoice, State, StateRecord
from winded_rules.words import encode

# Raise it with any change to `Save` or to the state's record that an older bridge could not read.
SAVE_VERSION = 2
# A save must fit in a `hello`.
MAX_SAVE_CHARACTERS = 1_000_000
MAX_UNPACKED_BYTES = 2**25

_FORM = re.compile(r"winded-save-(\d{1,9}):(.*)", re.DOTALL)


class NewerSaveError(RefusedError):
    def __init__(self, version: int) -> None:
        super().__init__(f"This world's save is from a newer Winded (save format {version}). Update the bridge.")


class DamagedSaveError(RefusedError):
    def __init__(self) -> None:
        super().__init__("This world's save is damaged. Neither the world nor the journal has been changed.")


class Save(Struct, forbid_unknown_fields=True):
    """Foundry worlds store this, so every later release must read it."""

    # This is the bridge's id for the world in which the save was made.
    world: str
    # This is the stamp of the latest event that the save covers.
    stamp: str | None
    # These say which client was driving, and when, in Unix seconds.
    driver: str | None
    at: float
    seed: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
    # This is None until a GM has chosen rules.
    choice: RuleChoice | None = field(name="house")
    state: StateRecord
    # These are the ids of the latest events that it covers, as a browser may not have heard that they were recorded.
    counted: tuple[str, ...]
    # This says whether its session has had play. If so, actors who took no part have missed a session.
    after_play: bool = True
    # This is the stamp of the save that its journal adopted, for as long as nothing has been played since.
    follows: str | None = None

    def to_state(self, registry: Registry) -> State:
        try:
            return State(registry, self.seed, self.choice or RuleChoice.default(registry), self.state, stored=True)
        except RefusedError:
            raise DamagedSaveError from None

    def pack(self) -> str:
        packed = base64.b64encode(zlib.compress(encode(self)))
        return f"winded-save-{SAVE_VERSION}:{packed.decode()}"


def unpack(text: str) -> Save:
    """Raises `NewerSaveError` or `DamagedSaveError`."""
    form = _FORM.fullmatch(text)
    if form is None:
        raise DamagedSaveError
    if int(form[1]) > SAVE_VERSION:
        raise NewerSaveError(int(form[1]))
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.b64decode(form[2], validate=True), MAX_UNPACKED_BYTES)
        save = msgspec.json.decode(data, type=Save)
    except (ValueError, zlib.error, msgspec.DecodeError, RecursionError):
        raise DamagedSaveError from None
    # The checksum is at the end.
    if not inflater.eof:
        raise DamagedSaveError
    return save
