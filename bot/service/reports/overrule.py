"""The table overrules a choice: its step runs again with the table's answer, and what followed it is taken back."""

import re

from msgspec import Struct
from msgspec.structs import replace

from bot.service.actor import Actor
from bot.service.exports.export_limits import MAX_TAKEN_BACK
from bot.service.play import ahead, consent, seating
from bot.service.play.commit import Act, commit
from bot.service.play.flow import advance
from bot.service.play.history import reopenable
from bot.service.play.match import CARD_SEEN, Match, Outcome, Stale, load, reading_save
from bot.service.play.scene import Finished, MatchScene
from bot.service.reports import logged_turns
from bot.service.reports.logged_turns import Address, LoggedTurn
from bot.store import log
from bot.store.database import Database, Tx
from bot.store.games import GameRow
from bot.store.log import Entry, Pending
from engine.core.errors import Illegal, Malformed
from engine.core.phrases import Phrase, Words, _, n_, sentences
from engine.core.sieve import Sieve
from engine.core.turn import OVERRULE_PREFIX
from engine.games import GAMES

NOT_A_CHOICE = _("That is not one of the choices.")
RECENT = 25
"""So many choices are offered where no turn is named, unless the latest revision alone has more."""


class ChoiceAddress(Struct, frozen=True):
    """A component carries this: the revision at which it was offered, and which choice of which turn."""

    game_id: int
    offered_at: int
    address: Address
    choice: int


class AutomaChoice(Struct, frozen=True):
    target: ChoiceAddress
    turn: LoggedTurn
    sieve: Sieve

    @classmethod
    def of(cls, target: ChoiceAddress, turn: LoggedTurn) -> "AutomaChoice":
        if target.choice >= len(turn.choices):
            raise Malformed(NOT_A_CHOICE)
        return cls(target, turn, turn.choices[target.choice])

    @property
    def topic(self) -> Words:
        return self.sieve.topic or self.sieve.subject or self.sieve.rule

    @property
    def _alternatives(self) -> list[str]:
        """Return the other options' ids. They are sorted, since the order in which they were tried may be a deck's."""
        return sorted(option for option in self.sieve.options if option != self.sieve.chosen)

    def alternatives_by_label(self) -> list[tuple[int, str]]:
        """Return each alternative's number and id, in the order of their labels in the language in force."""

        def label(numbered: tuple[int, str]) -> str:
            return re.sub(r"\d+", lambda digits: digits[0].zfill(6), str(self.sieve.label(numbered[1])))

        return sorted(enumerate(self._alternatives), key=label)

    def alternative(self, number: int) -> str:
        if number >= len(self._alternatives):
            raise Malformed(NOT_A_CHOICE)
        return self._alternatives[number]

    def change(self, wanted: str) -> Phrase:
        said = _("{topic}: {wanted} instead of {chosen}.", topic=self.topic, wanted=self.sieve.label(wanted))
        return said.filled(chosen=self.sieve.label(self.sieve.chosen))


def _stands(turn: LoggedTurn, row: GameRow) -> bool:
    return not turn.step.undone and (turn.finished or turn.address.revision == row.revision)


async def choices(
    db: Database, actor: Actor, game_id: int | None = None, first: int = 1, last: int | None = None
) -> list[AutomaChoice]:
    """Return the choices in some revisions that still stand, those of the latest turn first."""
    async with db.reading() as tx:
        row, _match = await reopenable(tx, actor, game_id)
        found = await logged_turns.between(tx, row, first, row.revision if last is None else last)
    standing = [
        AutomaChoice(ChoiceAddress(row.id, row.revision, turn.address, number), turn, sieve)
        for turn in reversed(found)
        if _stands(turn, row)
        for number, sieve in enumerate(turn.choices)
    ]
    if not standing:
        raise Illegal(
            _("No choice there can be overruled: the automa had only one option, or the turn was undone."),
            advice=_("Send /game undo to take back a turn, or /help to see how to correct a number or a piece."),
        )
    latest = sum(choice.target.address.revision == standing[0].target.address.revision for choice in standing)
    return standing if last else standing[: max(latest, RECENT)]


async def _prepare(tx: Tx, actor: Actor, target: ChoiceAddress) -> tuple[GameRow, AutomaChoice, list[Entry]]:
    """Return the choice, and the entries that overruling it takes back: its own, and all that stand after it."""
    row, _match = await reopenable(tx, actor, target.game_id)
    if target.offered_at != row.revision:
        raise Stale(
            await load(tx, row),
            _("The game has gone on, so nothing changed."),
            advice=_("Send /game overrule to choose again."),
        )
    choice = AutomaChoice.of(target, await logged_turns.at(tx, row, target.address))
    if not _stands(choice.turn, row):
        raise Illegal(_("That turn was undone, so there is nothing to overrule."))
    if row.revision - target.address.revision >= MAX_TAKEN_BACK:
        raise Illegal(_("That turn is too long ago to be overruled."))
    with reading_save(row):
        entries = await log.entries(tx, row.id, target.address.revision, row.revision) if choice.turn.finished else []
    return row, choice, [one for one in entries if not one.undone and one.detail.top == one.revision]


async def preview(db: Database, actor: Actor, target: ChoiceAddress) -> tuple[AutomaChoice, int]:
    """Return a choice, and how many later actions overruling it would take back."""
    async with db.reading() as tx:
        _row, choice, replaced = await _prepare(tx, actor, target)
    return choice, len(replaced[1:])


async def overrule(db: Database, actor: Actor, target: ChoiceAddress, option: int) -> tuple[Outcome, AutomaChoice]:
    """Make one new entry, whose undo brings back the game as it stood, with all that was taken back."""
    async with db.writing() as tx:
        row, choice, replaced = await _prepare(tx, actor, target)
        wanted, head = choice.alternative(option), await log.entry(tx, row.id, row.revision)
        touched = replaced or [await log.entry(tx, row.id, head.detail.top)]
        others, exposed = consent.owners(row, actor, touched), await consent.exposed_by(tx, row, actor, replaced[1:])
        exposed += consent.orders_shown_by(row, replaced[:1])
        request = ".".join(map(str, ("overrule", target.offered_at, *target.address, target.choice, option)))
        change = choice.change(wanted)
        wish = _("{player} would like to overrule #{number}.", number=target.address.revision)
        await consent.require(tx, row, actor, request, others, sentences(wish, change), exposed=exposed)

        before, scene = await _rerun(tx, row, head, choice, wanted)
        if later := replaced[1:]:
            lost = n_("This took back {count} later action.", "This took back {count} later actions.", len(later))
            scene.notes.append(sentences(lost, CARD_SEEN if any(entry.detail.revealed for entry in later) else ""))
        scene.notes.append(_("Undo brings back the automa's own choice."))
        for entry in replaced:
            await log.mark_undone(tx, row.id, entry.revision, True)
        moved = await seating.follow(tx, row, replaced, head, scene.standing, scene.pending)
        player = row.player(actor.user_id)
        deed = sentences(_("{player} overruled #{number}.", number=target.address.revision), change)
        act = Act("overrule", deed, player.seat if player else "", notice=sentences(deed, moved))
        act.replaces = [entry.revision for entry in replaced]
        ahead.take_back(row, _("An automa's choice was overruled after you gave this order."))
        return await commit(tx, before, actor, act, scene), choice


async def _rerun(tx: Tx, row: GameRow, head: Entry, choice: AutomaChoice, wanted: str) -> tuple[Match, MatchScene]:
    """Return the game before the choice's revision, and that revision played again from the choice's step."""
    game, step, key = GAMES[row.game], choice.turn.step, OVERRULE_PREFIX + choice.sieve.id
    snapshots = await logged_turns.snapshots_of(tx, row, step.revision)
    earlier = (await log.steps(tx, row.id, step.revision, step.revision))[: step.number]
    if not choice.turn.finished:
        snapshots, earlier = snapshots[-1:], []
    snapshot, state = snapshots[len(earlier)]
    command, answers = step.detail.command, step.detail.answers | {key: wanted}
    if key not in game.step(state, command, answers).answers:
        raise Illegal(_("The automa's rules have changed since that turn, and no longer offer that choice."))

    unfinished = (await log.entry(tx, row.id, step.revision)).detail.pending
    waiting = [one for one in unfinished if not one.automatic and one.command != command]
    again = Pending(command, row.revision + 1, answers, game.follow_up(state) == command)
    scene = await advance(tx, row, MatchScene(game, snapshot.dump), waiting, again)
    scene.finished[:0] = [
        Finished(one.detail, saved.dump, game.standing(after))
        for one, (saved, after) in zip(earlier, snapshots[1:], strict=False)
    ]
    # With nothing raised, every button from before the overruling is out of date.
    head = replace(head, detail=replace(head.detail, raised={}))
    first = snapshots[0][0]
    return Match(row, head, first, MatchScene(game, first.dump)), scene
