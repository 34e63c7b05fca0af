"""The short explanation: a sentence for each decision. `events.reasons` gives every line behind them."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from engine.core.events import Event, reasons
from engine.core.sieve import Sieve


class Decided(Struct, frozen=True):
    rules: tuple[str, ...]
    text: str
    rulings: tuple[str, ...] = ()
    """The rules in which a ruling of ours decided it."""


def _choice(sieve: Sieve) -> Decided:
    rulings = dict.fromkeys(line.rule for line in sieve.lines if line.ruling and line.removed)
    return Decided(tuple(dict.fromkeys([sieve.rule, sieve.deciding_rule])), sieve.in_short(), tuple(rulings))


def _decided(events: Iterable[Event]) -> Iterator[Decided]:
    """A step that only carries out a choice is not told again, nor a later choice for it that had one option."""
    chosen_by: set[str] = set()
    for event in events:
        if sieve := event.sieve:
            if sieve.in_short() and (len(sieve.options) > 1 or not chosen_by):
                yield _choice(sieve)
            chosen_by |= set() if sieve.outcome else {sieve.rule}
        elif event.minor:
            chosen_by |= {event.rule} if chosen_by else set()
        elif event.rule and (event.ruling or event.rule not in chosen_by):
            text = reasons([event])[0][1] if event.kind == "skip" else event.text
            yield Decided((event.rule,), text, (event.rule,) * event.ruling)
        if not (sieve or event.minor or event.ruling):
            chosen_by = set()


def decisions(events: Iterable[Event]) -> list[Decided]:
    """In order. One that was made again for the same reason is told once."""
    return list(dict.fromkeys(_decided(events)))
