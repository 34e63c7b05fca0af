"""This module searches the rules, our rulings and the values of a pack."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from bot.service.actor import Actor
from bot.service.library import packs
from bot.service.play import looks
from bot.store.database import Database
from engine.core.errors import Refused
from engine.core.game import AnyGame
from engine.core.packs import BOX, PRACTICE, Pack
from engine.core.phrases import Words
from engine.core.prompts import Rule
from engine.core.settings import Variant
from engine.core.values import Slot
from engine.core.words import fold
from engine.games import GAMES


class RuleBook(Struct, frozen=True):
    """A RuleBook is what is searched of one game. Of its packs, the first with a find is shown."""

    game: AnyGame
    packs: list[Pack]
    playing: bool = False
    """It is this channel's game."""
    variant: Variant | None = None

    @property
    def title(self) -> str:
        return self.game.edition(self.packs[0]).title

    @property
    def rules(self) -> Sequence[Rule]:
        return self.game.edition(self.packs[0]).rules


class Finds(Struct, frozen=True):
    game: AnyGame
    rules: list[Rule]
    pack: Pack | None = None
    values: list[tuple[Slot, Words]] = []
    """It holds each slot with its value in plain words."""


async def books(db: Database, actor: Actor, named: str | None) -> list[RuleBook]:
    """Return the book of the game that is named, or else every game's book with this channel's first."""
    here = None
    with suppress(Refused):
        match = await looks.current(db, actor)
        here = RuleBook(match.game, [match.scene.dump.pack], playing=True, variant=match.variant)
    found: list[RuleBook] = []
    for game in [GAMES[named]] if named and named in GAMES else GAMES.values():
        if here and here.game is game:
            found.insert(0, here)
        elif game.start.listed:
            found.append(RuleBook(game, [await packs.show(db, actor, game, BOX), game.packs[PRACTICE]]))
    return found


def printed(game: AnyGame, pack: Pack) -> list[tuple[Slot, Words]]:
    """Return a pack's values in plain words, less the tables, such as a map."""
    slots = (Slot.at(game.specs, key) for key, value in pack.values.items() if not isinstance(value, dict))
    return [(slot, slot.said(pack.values)) for slot in slots if slot]


def search(books: list[RuleBook], typed: str) -> list[Finds]:
    """Find a rule by its id, or else all that holds every word. A find in this channel's game is the only one shown."""
    wanted = fold(typed).replace(" ", "")
    by_id = [
        Finds(book.game, [rule]) for book in books for rule in book.rules if fold(rule.id).replace(" ", "") == wanted
    ]
    found = by_id or [one for book in books if (one := _by_words(book, fold(typed).split()))]
    return found[:1] if found and books[0].playing and found[0].game is books[0].game else found


def _by_words(book: RuleBook, words: list[str]) -> Finds | None:
    def fits(*texts: Words) -> bool:
        text = f" {fold(' '.join(map(str, texts)))}"  # The reader searches the words that they are shown.
        return bool(words) and all(f" {word}" in text for word in words)

    rules = [rule for rule in book.rules if fits(rule.id, rule.title, rule.text, *rule.rulings)]
    rules.sort(key=lambda rule: not fits(rule.title))
    for pack in book.packs if book.game.start.listed else ():
        if values := [(slot, said) for slot, said in printed(book.game, pack) if fits(slot.label, said)]:
            return Finds(book.game, rules, pack, sorted(values, key=lambda one: not fits(one[0].label)))
    return Finds(book.game, rules) if rules else None
