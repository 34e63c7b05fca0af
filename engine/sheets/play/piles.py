"""This module builds piles, and holds the steps that move cards."""

from collections import Counter
from collections.abc import Iterator
from itertools import count

from engine.sheets.model.sheet import BOX, DECK
from engine.sheets.model.step import SheetStep
from engine.sheets.model.written import Pile
from engine.sheets.play.desk import Desk
from engine.sheets.values import Fault, id_of, number


def shuffled(desk: Desk, copies: list[str]) -> list[str]:
    desk.spend(len(copies) // 2)
    return desk.state.random.shuffled("cards", copies)


def build_piles(desk: Desk) -> None:
    """Shared piles take their cards first. Unless the deck is shared, each automa then has its own set of the rest."""
    piles, numbers = desk.sheet.piles, count(1)
    one_set = piles[DECK].shared
    rest = _set_of_cards(desk, numbers, Counter()) if any(pile.shared for pile in piles.values()) else []
    everything = set(rest)
    _deal(desk, rest, shared=True)
    taken = Counter(map(id_of, everything - set(rest)))
    for automa in desk.state.automas:
        with desk.as_automa(automa):
            own = rest if one_set else _set_of_cards(desk, numbers, taken)
            _deal(desk, own, shared=False)
            if not one_set:
                _deal_the_rest(desk, own)
    if one_set:
        _deal_the_rest(desk, rest)


def _set_of_cards(desk: Desk, numbers: Iterator[int], taken: Counter[str]) -> list[str]:
    copies = []
    for id, card in desk.written.cards.items():
        desk.place = ("cards", id, "if")
        if desk.holds(card.if_):
            copies += [f"{id}#{next(numbers)}" for _ in range(card.count - taken[id])]
    return copies


def _deal(desk: Desk, rest: list[str], *, shared: bool) -> None:
    for name, pile in desk.sheet.piles.items():
        if pile.shared == shared:
            desk.pile(name)[:] = _built(desk, name, pile, rest)


def _deal_the_rest(desk: Desk, rest: list[str]) -> None:
    deck = desk.sheet.piles[DECK]
    if deck.cards is None:
        desk.pile(DECK)[:] = rest if deck.shuffle == "no" else shuffled(desk, rest)
    else:
        desk.pile(BOX).extend(shuffled(desk, rest))


def _built(desk: Desk, name: str, pile: Pile, rest: list[str]) -> list[str]:
    built: list[str] = []
    for index, share in enumerate(pile.cards or ()):
        desk.place = ("piles", name, "cards", index)
        if not desk.holds(share.if_):
            continue
        desk.spend(len(rest) // 4)
        fitting = [copy for copy in rest if share.tag is None or desk.sheet.card(copy).is_a(share.tag)]
        part = _where(desk, fitting, share.where)
        if share.count is not None:
            if not 0 <= (wanted := desk.number(share.count)) <= len(part):
                raise Fault(f"It needs {wanted} of these cards, and {len(part)} are left.")
            chosen = set(shuffled(desk, part)[:wanted])
            part = [copy for copy in part if copy in chosen]
        built += shuffled(desk, part) if pile.shuffle == "each part" else part
        gone = set(part)
        rest[:] = [copy for copy in rest if copy not in gone]
    return shuffled(desk, built) if pile.shuffle == "yes" and built else built


def _where(desk: Desk, copies: list[str], where: str | None) -> list[str]:
    return [copy for copy in copies if desk.about(copy, where)] if where else list(copies)


def _ranked(desk: Desk, copies: list[str], step: SheetStep) -> list[str]:
    """Equal cards keep their order."""
    if step.least:
        copies = sorted(copies, key=lambda copy: number(desk.about(copy, step.least or "")))
    if step.most:
        copies = sorted(copies, key=lambda copy: -number(desk.about(copy, step.most or "")))
    return copies


def fitting(desk: Desk, pile: str, step: SheetStep) -> list[str]:
    return _ranked(desk, _where(desk, desk.pile(pile), step.where), step)


def pick(desk: Desk, pile: str, step: SheetStep) -> str:
    """Return the card that a step means, or nothing."""
    copies, at = fitting(desk, pile, step), desk.number(step.at) if step.at else 1
    return copies[at - 1] if 1 <= at <= len(copies) else ""


def put(desk: Desk, copies: list[str], pile: str, at: int = 1) -> None:
    """Take cards from wherever they are, and put them in a pile with the first at that position."""
    for copy in copies:
        desk.pile_with(desk.sheet.card(copy)).remove(copy)
    desk.pile(pile)[max(at, 1) - 1 : max(at, 1) - 1] = copies


def move(desk: Desk, step: SheetStep) -> bool:
    """Return whether there was anything to move."""
    source, target = step.move or step.remove or "", step.to or step.under or step.into or BOX
    if source in desk.sheet.piles:
        copies = fitting(desk, source, step)[: max(0, desk.number(step.count)) if step.count else None]
    else:
        copies = [card.copy] if (card := desk.named(source)) else []
    put(desk, copies, target, desk.number(step.at) if step.at else 1 if step.to else len(desk.pile(target)) + 1)
    if step.into:
        shuffle(desk, target)
    return bool(copies)


def shuffle(desk: Desk, name: str, others: list[str] | None = None, held: frozenset[str] = frozenset()) -> None:
    """Shuffle a pile, with the cards of other piles but for those that are held."""
    for other in dict.fromkeys(others or ()):
        desk.spend(2)
        if other != name:
            desk.pile(name).extend(copy for copy in desk.pile(other) if copy not in held)
            desk.pile(other)[:] = [copy for copy in desk.pile(other) if copy in held]
    desk.pile(name)[:] = shuffled(desk, desk.pile(name))
