"""This module holds the steps of a whole game in memory."""

from collections.abc import Iterator, Sequence
from typing import overload

import msgspec

from bot.store import packing
from bot.store.log import LoggedStep

_STEP = msgspec.json.Decoder(LoggedStep)


class PackedSteps(Sequence[LoggedStep]):
    """Unpacked, a long game's events are a million objects, and each pass of the collector over them stalls the bot."""

    def __init__(self) -> None:
        self._packed: list[bytes] = []

    def append(self, step: LoggedStep) -> None:
        self._packed.append(packing.pack(msgspec.json.encode(step)))

    def __len__(self) -> int:
        return len(self._packed)

    @overload
    def __getitem__(self, place: int) -> LoggedStep: ...
    @overload
    def __getitem__(self, place: slice) -> list[LoggedStep]: ...
    def __getitem__(self, place: int | slice) -> LoggedStep | list[LoggedStep]:
        return list(map(_unpacked, self._packed[place])) if isinstance(place, slice) else _unpacked(self._packed[place])

    def __iter__(self) -> Iterator[LoggedStep]:
        return map(_unpacked, self._packed)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    __hash__ = None  # type: ignore[assignment]


def _unpacked(packed: bytes) -> LoggedStep:
    return _STEP.decode(packing.unpack(packed))
