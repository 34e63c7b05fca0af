"""The steps of a whole game, in memory."""

from collections.abc import Iterator, Sequence
from typing import overload

import msgspec

from bot.store import packing
from bot.store.log import Step

_STEP = msgspec.json.Decoder(Step)


class PackedSteps(Sequence[Step]):
    """Unpacked, a long game's events are a million objects, and each pass of the collector over them stalls the bot."""

    def __init__(self) -> None:
        self._packed: list[bytes] = []

    def append(self, step: Step) -> None:
        self._packed.append(packing.pack(msgspec.json.encode(step)))

    def __len__(self) -> int:
        return len(self._packed)

    @overload
    def __getitem__(self, place: int) -> Step: ...
    @overload
    def __getitem__(self, place: slice) -> list[Step]: ...
    def __getitem__(self, place: int | slice) -> Step | list[Step]:
        return list(map(_unpacked, self._packed[place])) if isinstance(place, slice) else _unpacked(self._packed[place])

    def __iter__(self) -> Iterator[Step]:
        return map(_unpacked, self._packed)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    __hash__ = None  # type: ignore[assignment]


def _unpacked(packed: bytes) -> Step:
    return _STEP.decode(packing.unpack(packed))
