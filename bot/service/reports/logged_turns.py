"""This module finds the automas' turns in a game's log, to report or to overrule them."""

from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from bot.service.play.match import CATCH_UP, load, must_be_live, reading_save
from bot.store import log, snapshots
from bot.store.database import Tx
from bot.store.games import GameRow
from bot.store.log import LoggedStep, StepDetail
from bot.store.snapshots import Snapshot
from engine.core.decisions import explains, reasons
from engine.core.errors import Illegal
from engine.core.events import Event, visible
from engine.core.phrases import Words, _
from engine.core.sieve import Sieve
from engine.core.state import State
from engine.games import GAMES


class Address(NamedTuple):
    """This says where a turn is in the log. Secret events are not counted, so a component may carry it."""

    revision: int
    step: int
    block: int


class LoggedTurn(Struct, frozen=True, dict=True):
    """This is one turn within a step, as it was shown."""

    address: Address
    step: LoggedStep
    events: list[Event]
    """These include its secrets."""
    finished: bool = True
    """Otherwise the step stood at a question."""

    @cached_property
    def public(self) -> list[Event]:
        return visible(self.events)

    @property
    def title(self) -> Words:
        head = next((event.text for event in self.public if event.kind in ("automa", "heading")), "")
        return head or (_("The latest action") if self.finished else _("The open question"))

    @property
    def decided(self) -> bool:
        """An automa's rules had a part in it."""
        return any(event.kind == "automa" for event in self.public) or explains(self.public)

    @property
    def choices(self) -> list[Sieve]:
        """Return what the table could overrule. An outcome stands for the sieves that led to it."""
        summed_up = tuple(sieve.subject for sieve in self._sieves if sieve.outcome)
        return [sieve for sieve in self._sieves if sieve.outcome or not sieve.subject.startswith(summed_up)]

    @property
    def _sieves(self) -> list[Sieve]:
        sieves = [event.sieve for event in self.public if event.sieve]
        return [sieve for sieve in sieves if len(sieve.options) > 1 and sieve.chosen]

    @property
    def card_rules(self) -> list[str]:
        """Return the card that the turn came to, where cards have ids as rules do."""
        return [event.rule for event in self.public if event.card and event.rule and event.kind != "automa"][-1:]

    @cached_property
    def cited_rules(self) -> list[str]:
        return list(dict.fromkeys(rule for rule, _sentence in reasons(self.public) if rule))

    @cached_property
    def deciding_rules(self) -> list[str]:
        """Return the rules that settled its choices, passed over a card, or gave an instruction."""
        acted = [
            event.rule for event in self.public if event.kind in ("do", "skip") or event.tag.startswith("skipped:")
        ]
        found = [*(sieve.deciding_rule for sieve in self._sieves), *acted]
        return [rule for rule in dict.fromkeys(found) if rule in self.cited_rules] or self.cited_rules


def turns_of(step: LoggedStep, *, finished: bool = True) -> list[LoggedTurn]:
    parts: list[list[Event]] = [[]]
    for event in step.detail.events:
        if event.kind in ("automa", "heading") and not event.secret and visible(parts[-1]):
            parts.append([])
        parts[-1].append(event)
    return [
        LoggedTurn(Address(step.revision, step.number, number), step, part, finished)
        for number, part in enumerate(parts)
    ]


async def between(tx: Tx, row: GameRow, first: int, last: int) -> list[LoggedTurn]:
    """Return the turns of some revisions, undone or not, and of the steps that then stood at a question."""
    if row.revision == 0:
        must_be_live(row)
    if not 1 <= last <= row.revision:
        raise Illegal(_("This game's log runs from #1 to #{number}.", number=row.revision))
    with reading_save(row):
        steps = await log.steps(tx, row.id, max(first, last - CATCH_UP), last)
    found = [turn for step in steps for turn in turns_of(step)]
    match = await load(tx, row, last)
    for number, (pending, ask) in enumerate(match.scene.asking, sum(step.revision == last for step in steps)):
        step = LoggedStep(
            last, number, match.snapshot.id, StepDetail(pending.command, ask.answers, ask.events), match.head.undone
        )
        found += turns_of(step, finished=False)
    return found


async def at(tx: Tx, row: GameRow, address: Address) -> LoggedTurn:
    for turn in await between(tx, row, address.revision, address.revision):
        if turn.address == address:
            return turn
    raise Illegal(_("That turn is not in this game's log."))


async def snapshots_of(tx: Tx, row: GameRow, revision: int) -> list[tuple[Snapshot, State]]:
    """Return the state before each step that a revision finished, and the state after the last."""
    with reading_save(row):
        ids = [step.before_id for step in await log.steps(tx, row.id, revision, revision)]
        ids.append((await log.entry(tx, row.id, revision)).snapshot_id)
        found = [await snapshots.load(tx, snapshot_id) for snapshot_id in ids]
        return [(snapshot, snapshot.dump.loaded(GAMES[row.game])) for snapshot in found]
