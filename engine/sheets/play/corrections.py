"""This module puts a counter or a card right."""

from typing import Any

from engine import api
from engine.api import _
from engine.sheets import limits
from engine.sheets.model.languages import versions
from engine.sheets.model.options import read_switch
from engine.sheets.model.state import Holder
from engine.sheets.model.step import SheetStep
from engine.sheets.play import counters, piles
from engine.sheets.play.desk import Desk, Spot
from engine.sheets.values import id_of, number

COUNTER, CARD, SHUFFLE = "counter", "card", "shuffle"
PLACES = {"top": _("top"), "bottom": _("bottom"), "shuffled in": _("shuffled in")}


def automa_of(desk: Desk, command: api.Command) -> Holder | None:
    by_id = {automa.id: automa for automa in desk.state.automas}
    names = {id: desk.name_of(automa) for id, automa in by_id.items()}
    return by_id[_named(typed, names, _("automa in this game"))] if (typed := command.args.get("automa")) else None


def correct(desk: Desk, command: api.Command) -> list[SheetStep]:
    """Return the steps that the correction sets off."""
    desk.voice.heading, desk.allowance.work_left = ("", _("Correction")), limits.WORK_A_CORRECTION
    if command.name == COUNTER:
        return _counter(desk, command.args)
    (_card if command.name == CARD else _shuffle)(desk, command.args)
    return []


def _must_know_whose(desk: Desk, *, shared: bool) -> None:
    if not shared and desk.me is None:
        names = api.one_of(map(desk.name_of, desk.state.automas))
        raise api.Ambiguous(_("Say whose it is, with the option automa: {names}.", names=names))


def _named(typed: Any, labels: dict[str, api.Words], what: api.Words) -> str:
    """Return the id of what was typed, by that id or by its label in any of the sheet's languages."""
    by_label = {label or id: id for id, words in labels.items() for label in versions(words)}
    typed = str(typed)
    return by_label.get(typed) or api.spelt(typed, labels) or by_label[api.match(typed, by_label, what)]


def _card_named(desk: Desk, typed: Any) -> str:
    return _named(typed, {id: desk.sheet.card_name(id) for id in desk.sheet.cards}, _("card of this sheet"))


def _spot(desk: Desk, args: dict[str, Any]) -> Spot:
    sheet = desk.sheet
    titles = {name: sheet.title("counters", name) for name in desk.written.counters}
    name = _named(args.get("name"), titles, _("counter of this sheet"))
    if name not in sheet.card_counters:
        _must_know_whose(desk, shared=desk.written.counters[name].shared)
        return Spot(name)
    if not args.get("card"):
        raise api.Ambiguous(
            _("Each card has its own {counter}. Say which, with the option card.", counter=titles[name])
        )
    _must_know_whose(desk, shared=all(pile.shared for pile in sheet.piles.values()))
    id = _card_named(desk, args["card"])
    holders = filter(None, [desk.me, desk.state.table])
    copies = [copy for one in holders for copy in one.copies if id_of(copy) == id]
    if not copies:
        raise api.Illegal(_("{card} is not in this game.", card=sheet.card_name(id)))
    held = [desk.named(name).copy for name in sheet.card_names]
    # Of several copies, the one that was last drawn is meant, or else one that has been marked.
    return Spot(name, min(copies, key=lambda copy: (copy not in held, copy not in desk.state.marks)))


def _counter(desk: Desk, args: dict[str, Any]) -> list[SheetStep]:
    spot, typed, due = _spot(desk, args), str(args.get("value")), []
    counter, title, before = desk.written.counters[spot.name], counters.title(desk, spot), desk.counter(spot)
    if counter.choices:
        choices = {word: desk.sheet.shown(word) for word in counter.choices}
        counters.put(desk, spot, _named(typed, choices, _("value of {counter}", counter=title)))
    elif counter.is_switch:
        counters.put(desk, spot, read_switch(typed, title))
    else:
        low, high = counters.bounds(desk, spot)
        is_change = api.figures(typed).lstrip().startswith(("+", "-"))
        amount = api.read_number(typed, title, *((low - high, high - low) if is_change else (low, high)))
        amount -= 0 if is_change else number(before)
        if not (counter.wrap or low <= number(before) + amount <= high):
            raise api.Illegal(_("{counter} goes from {low} to {high}.", counter=title, low=low, high=high))
        due = counters.add(desk, spot, amount)
    now = desk.counter(spot)
    if counter.hidden:
        desk.voice.note(_("{counter} is corrected.", counter=title))
    else:
        desk.voice.note(_("{counter} is now {value}.", counter=title, value=desk.sheet.shown(now)))
    if due:
        desk.voice.note(_("That reaches a point at which something happens, so I carry it out now."))
    elif not (counter.choices or counter.wrap) and any(number(now) < at <= number(before) for at in counter.reach):
        desk.voice.note(_("That is below a point at which something happened. I have not taken that back."))
    return due


def _pile(desk: Desk, typed: Any) -> tuple[str, api.Words]:
    """Return a pile's name, and what to call it."""
    name = _named(typed, {name: desk.sheet.title("piles", name) for name in desk.sheet.piles}, _("pile of this sheet"))
    _must_know_whose(desk, shared=desk.sheet.piles[name].shared)
    return name, desk.pile_title(name)


def _card(desk: Desk, args: dict[str, Any]) -> None:
    sheet, id = desk.sheet, _card_named(desk, args.get("card"))
    (target, pile), card = _pile(desk, args.get("to")), sheet.card_name(id)
    reachable = [name for name, one in sheet.piles.items() if one.shared or desk.me]
    sources = [_pile(desk, args["source"])[0]] if args.get("source") else reachable
    found = {name: copy for name in sources for copy in desk.pile(name)[::-1] if id_of(copy) == id}
    elsewhere = [name for name in found if name != target] or list(found)
    if not elsewhere:
        missing = _("{card} is not in that pile.") if args.get("source") else _("{card} is not in this game.")
        raise api.Illegal(missing.filled(card=card))
    if len(elsewhere) > 1:
        names = api.one_of(elsewhere)
        raise api.Ambiguous(_("Say which pile {card} is in, with the option from: {piles}.", card=card, piles=names))
    typed = str(args.get("at") or "top").strip()
    numbered = any(map(str.isdecimal, api.figures(typed)))
    at = api.read_number(typed, _("The position"), 1, 9999) if numbered else api.match(typed, PLACES, _("position"))
    piles.put(desk, [found[elsewhere[0]]], target, at if isinstance(at, int) else 1 if at == "top" else 9999)
    if at == "shuffled in":
        piles.shuffle(desk, target)
        said = _("{card} is shuffled into “{pile}”.")
    else:
        place = desk.pile(target).index(found[elsewhere[0]]) + 1
        said = _("{card} is now in “{pile}”, at position {place} from the top.", place=place)
    desk.voice.note(said.filled(card=card, pile=pile))


def _shuffle(desk: Desk, args: dict[str, Any]) -> None:
    name, pile = _pile(desk, args.get("pile"))
    others = dict([_pile(desk, args["with"])]) if args.get("with") else {}
    piles.shuffle(desk, name, list(others))
    said = _("“{pile}” is shuffled, with the cards of “{other}”.") if others else _("“{pile}” is shuffled.")
    desk.voice.note(said.filled(pile=pile, other=api.all_of(others.values())))
