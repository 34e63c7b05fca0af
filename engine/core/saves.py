"""This module writes a game's states and reads them back, from the database and from people's files."""

from collections.abc import Callable, Collection, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypedDict, TypeVar, get_type_hints

import msgspec
from pydantic import TypeAdapter

from engine.core.errors import Malformed
from engine.core.files import validate
from engine.core.packs import Pack
from engine.core.phrases import _
from engine.core.settings import Settings
from engine.core.state import State
from engine.core.variant_files import VariantTable

S = TypeVar("S", bound=State)
Document = dict[str, Any]

VERSION = "state_version"
USUAL_DUMP = 10_000
"""So many bytes hold most states, which spares the encoder from growing its buffer a dozen times."""
_ENCODER = msgspec.json.Encoder()


@dataclass
class Saves(Generic[S]):
    """A game sets `Game.saves` to one of its own when it has earlier states to upgrade, or files to check."""

    state_type: type[S]
    settings: type[Settings] = Settings
    version: int = 0
    """It rises when a stored state no longer fits `state_type`."""
    upgrade: Callable[[Document, Pack], Document] = lambda document, _pack: document
    """It returns the document of a state of any earlier version as today's."""
    audit: Callable[[S], list[str]] = lambda _state: []
    """It lists what is wrong with a state from a file: a name that means nothing, or more of something than can be.

    Imports and recorded positions must pass it, so every state that play can reach must too.
    """
    whole_tables: Collection[str] = ()
    """These TOML tables of a position are compared whole, so that one is never given in part."""
    worded_parts: Collection[str] = ()
    """These parts of a state hold what it shows. A replay that differs only in them has only been reworded."""

    @cached_property
    def _adapter(self) -> TypeAdapter[S]:
        return TypeAdapter(self.state_type)

    @cached_property
    def _decoder(self) -> msgspec.json.Decoder[Any]:
        hints = {name: hint for name, hint in get_type_hints(self.state_type).items() if name != "pack"}
        return msgspec.json.Decoder(TypedDict("Saved", hints, total=False))  # type: ignore[operator]

    def _upgraded(self, document: Mapping[str, Any], pack: Pack) -> Document:
        parts = dict(document)
        if parts.pop(VERSION, 0) == self.version:
            return parts
        try:
            return self.upgrade(deepcopy(parts), pack)
        except (AttributeError, LookupError, TypeError, ValueError) as error:  # The document may be anybody's file.
            raise Malformed(_("That is not the state of a game that this release can read.")) from error

    def dump(self, state: S) -> bytes:
        """Return a state as JSON, without its pack, which changes rarely and is stored apart."""
        parts, json = vars(state).copy(), bytearray(USUAL_DUMP)
        del parts["pack"]
        parts[VERSION] = self.version
        _ENCODER.encode_into(parts, json)
        return bytes(json)

    def load(self, data: bytes, pack: Pack) -> S:
        """Return the state that `dump` wrote. It trusts its data; `read` is for people's files."""
        if self.version and not data.endswith(b'"%b":%d}' % (VERSION.encode(), self.version)):
            data = _ENCODER.encode(self._upgraded(msgspec.json.decode(data), pack))
        return self.state_type(pack=pack, **self._decoder.decode(data))

    def copy(self, state: S) -> S:
        return self.load(self.dump(state), state.pack)

    def write(self, state: S) -> Document:
        """Return a state as a TOML document, which has no null."""
        document: Document = self._adapter.dump_python(state, mode="json", exclude={"pack"}, exclude_none=True)
        return document | {VERSION: self.version}

    def read(self, document: Mapping[str, Any], pack: Pack) -> S:
        """Return the state in somebody's file, or raise Refused with the place of each problem."""
        state = validate(self._adapter, self._upgraded(document, pack) | {"pack": pack})
        if state.variant:
            state.variant = validate(VariantTable, msgspec.structs.asdict(state.variant)).read(self.settings)
        return state
