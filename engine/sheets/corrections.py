"""Putting a counter or a card right."""

from typing import Any

from engine import api
from engine.sheets import counters, limits, piles
from engine.sheets.desk import Desk
from engine.sheets.options import read_switch
from engine.sheets.sheet import spoken
from engine.sheets.state import Holder
from engine.sheets.values import Plain, show

COUNTER, CARD, SHUFFLE = "counter", "card", "shuffle"
PLACES = ("top", "bottom", "shuffled in")


def correct(desk: Desk, command: api.Command) -> None:
    args = command.args
    desk.heading, desk.work_left = ("", "Correction"), limits.WORK_A_CORRECTION
    with desk.as_automa(_automa(desk, args.get("automa"))):
        {COUNTER: _counter, CARD: _card, SHUFFLE: _shuffle}[command.name](desk, args)


def _automa(desk: Desk, typed: Any) -> Holder | None:
    by_name = {automa.name: automa for automa in desk.state.automas}
    return by_name[api.match(str(typed), by_name, "automa in this game")] if typed else None


def _whose(desk: Desk, *, shared: bool) -> str:
    if shared:
        return "The"
    if desk.me is None:
        raise api.Ambiguous(f"Say which automa: {api.listed((one.name for one in desk.state.automas), 'or')}.")
    return f"{desk.me.name}'s"


def _named(typed: Any, labels: dict[str, str], what: str) -> str:
    """The id of what was typed, by that id or by its label."""
    if not labels:
        raise api.Illegal(f"This sheet has no {what}.")
    by_label = {label: id for id, label in labels.items()}
    return api.spelt(str(typed), labels) or by_label[api.match(str(typed), by_label, f"{what} of this sheet")]


def _counter(desk: Desk, args: dict[str, Any]) -> None:
    labels = {name: counter.name or spoken(name) for name, counter in desk.written.counters.items()}
    name, typed = _named(args.get("name"), labels, "counter"), str(args.get("value"))
    counter = desk.written.counters[name]
    whose = _whose(desk, shared=counter.shared)
    value: Plain
    if counter.choices:
        value = api.match(typed, counter.choices, f"value of {labels[name]}")
    elif counter.is_switch:
        value = read_switch(typed, labels[name])
    else:
        low, high = counters.bounds(desk, name)
        is_change = api.figures(typed).lstrip().startswith(("+", "-"))
        amount = api.read_number(typed, labels[name], *((low - high, high - low) if is_change else (low, high)))
        value = desk.value_of(name) + amount if is_change else amount
        if not (counter.wrap or low <= int(value) <= high):
            raise api.Illegal(f"{labels[name]} goes from {low} to {high}.")
    now = counters.put(desk, name, value)
    desk.tell("note", f"{whose} {labels[name].lower()}: {'corrected' if counter.hidden else show(now)}.")


def _pile(desk: Desk, typed: Any) -> tuple[str, str]:
    """A pile's name, and what to call it."""
    name = _named(typed, {name: spoken(name) for name in desk.sheet.piles}, "pile")
    return name, f"{_whose(desk, shared=desk.sheet.piles[name].shared)} {spoken(name).lower()}"


def _card(desk: Desk, args: dict[str, Any]) -> None:
    sheet = desk.sheet
    id = _named(args.get("card"), {id: card.name for id, card in sheet.cards.items()}, "card")
    target, called = _pile(desk, args.get("to"))
    reachable = [name for name, pile in sheet.piles.items() if pile.shared or desk.me]
    sources = [_pile(desk, args["source"])[0]] if args.get("source") else reachable
    found = {name: copy for name in sources for copy in desk.pile(name)[::-1] if sheet.card(copy).id == id}
    elsewhere = [name for name in found if name != target] or list(found)
    if not elsewhere:
        raise api.Illegal(f"{sheet.cards[id].name} is not {'in that pile' if args.get('source') else 'in this game'}.")
    if len(elsewhere) > 1:
        raise api.Ambiguous(f"Say which pile {sheet.cards[id].name} comes from: {api.listed(elsewhere, 'or')}.")
    typed = str(args.get("at") or "top").strip()
    numbered = any(map(str.isdecimal, api.figures(typed)))
    at = api.read_number(typed, "The position", 1, 9999) if numbered else api.match(typed, PLACES, "position")
    piles.put(desk, [found[elsewhere[0]]], target, at if isinstance(at, int) else 1 if at == "top" else 9999)
    if at == "shuffled in":
        piles.shuffle(desk, target)
    where = (
        f"at position {min(at, len(desk.pile(target)))}"
        if isinstance(at, int)
        else at
        if at == "shuffled in"
        else f"at the {at}"
    )
    desk.tell("note", f"{called}: {sheet.cards[id].name}, {where}.")


def _shuffle(desk: Desk, args: dict[str, Any]) -> None:
    name, called = _pile(desk, args.get("pile"))
    others = [_pile(desk, args["with"])[0]] if args.get("with") else []
    piles.shuffle(desk, name, others)
    desk.tell("note", f"{called} is shuffled{''.join(f', with the {spoken(one).lower()}' for one in others)}.")
