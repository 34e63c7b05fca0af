"""This module works out what one parse of a sentence means as powers. Whatever could be meant in two ways raises
`UnclearError`.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from engine.last_light.cards.english.parsing import Element, Filled
from engine.last_light.cards.kinds import effects, events
from engine.last_light.cards.kinds.changes import Change, Health, NumberChange
from engine.last_light.cards.kinds.conditions import Condition, ShipAt
from engine.last_light.cards.kinds.counts import Count, Scaled
from engine.last_light.cards.kinds.effects import Effect
from engine.last_light.cards.kinds.events import CardEvent
from engine.last_light.cards.kinds.limits import Limit
from engine.last_light.cards.kinds.prices import Price
from engine.last_light.cards.power import CardKind, Effects, Power

_LOSSES = effects.Lose | effects.DiscardTech | effects.LoseShip
_UPKEEP = (events.Action(card="refresh"), events.Rotation(), events.RoundStart(), events.RoundEnd(), events.GameEnd())
"""A payment at any other event might be the price of what happens then."""
UNTIL_REFRESH = Limit(period="refresh")


class UnclearError(Exception):
    pass


def insist(clear: object) -> None:
    if not clear:
        raise UnclearError


def _all(parse: Sequence[Element], family: Any) -> tuple[Any, ...]:
    return tuple(item for item in parse if isinstance(item, family))


def _with_scales(parse: Sequence[Element]) -> list[Element]:
    """Give each "for each" and "max" to its effect. After two plain effects, it might be for one or for both."""
    items: list[Element] = []
    leading: dict[str, Any] = {}
    waiting: dict[str, Any] = {}
    for before, item in zip(["", *parse], parse, strict=False):
        if isinstance(item, Filled) and item.blank == "every":
            waiting["every"] = item.value
        elif isinstance(item, Filled) or (isinstance(item, Count) and before == "scale"):
            blanks = {item.blank: item.value} if isinstance(item, Filled) else {"per": item, **waiting}
            waiting = {}
            if done := [index for index, one in enumerate(items) if isinstance(one, Effect | Change)]:
                insist(all(getattr(items[index], "per", None) for index in done[:-1]) or isinstance(item, Filled))
                items[done[-1]] = scaled(items[done[-1]], blanks)
            else:
                insist(not leading)
                leading = blanks
        elif leading and isinstance(item, Effect | Change):
            items.append(scaled(item, leading))
        else:
            items.append(item)
    return items


def scaled(part: Any, blanks: dict[str, Any]) -> Any:
    insist(isinstance(part, Scaled) and (part.per is None) == ("per" in blanks) and not part.most)
    insist(blanks.get("every", 1) <= 10 and blanks.get("most", 1) <= 20)
    return replace(part, **blanks)


def _with_others(parse: list[Element]) -> list[Element]:
    """ "Any player" and "each player" are the owner and its rivals both."""
    items: list[Element] = []
    for before, item in zip(["", *parse], parse, strict=False):
        items += [events.Action(card=item.card)] if isinstance(item, events.RivalAction) and "anybody" in parse else []
        is_chosen = "chosen" in parse and getattr(item, "rival", "") == "that"
        items.append(replace(item, rival="one") if is_chosen else item)  # type: ignore[type-var]
        if isinstance(item, effects.Gain | effects.Lose) and before == "everybody":
            insist(not item.per)
            theirs = effects.RivalGains if isinstance(item, effects.Gain) else effects.RivalLoses
            items.append(theirs(number=item.number, piece=item.piece, rival="each"))
    return items


def _merged(option: Sequence[Effect]) -> Effects:
    """Icons in a row are one gain."""
    merged: list[Effect] = []
    for effect in option:
        last = merged[-1] if merged else None
        if isinstance(last, effects.Gain) and not last.per and last.number < 20 and effect == replace(last, number=1):
            merged[-1] = replace(last, number=last.number + 1)
        else:
            merged.append(effect)
    return tuple(merged)


def _options(parse: Sequence[Element]) -> tuple[Effects, ...]:
    done = _all(parse, Effect)
    if "either_colour" in parse:
        insist(parse.count("clause") == 1 and not {"and", "or", "comma"} & set(parse))
        return tuple((effect,) for effect in done)
    if "or" not in parse:
        insist("choose" not in parse and ("slash" not in parse or len(done) < 2))
        return (_merged(done),) if done else ()
    insist("and" not in parse and not _all(parse, Change))
    options: list[list[Effect]] = [[]]
    for item in parse:
        if item in ("or", "comma"):
            options.append([])
        elif isinstance(item, Effect):
            options[-1].append(item)
    insist(all(options))
    return tuple(map(_merged, options))


def _conditions(parse: Sequence[Element]) -> tuple[Condition, ...]:
    found: list[Condition] = []
    negated = False
    for item in parse:
        negated = item == "unless" or (negated and item != "guard")
        if isinstance(item, Condition):
            found.append(opposite(item) if negated else item)
    if found and (parse.count("clause") > 1 or "comma" in parse or "or" in parse):
        # A condition at the end of several effects might be for all of them, or for the last.
        insist(all(parse.index(one) < parse.index("clause") for one in _all(parse, Condition)))
    return tuple(found)


def opposite(condition: Condition) -> Condition:
    if (other := condition.opposite()) is None:
        raise UnclearError
    return other


def _must_have_clear_subjects(parse: Sequence[Element], kind: CardKind) -> None:
    insist("subject" not in parse or "no_subject" not in parse)
    insist("priced" not in parse or "subject" in parse)
    insist("subject_last" not in parse or (parse.count("clause") == 1 and "comma" not in parse))
    insist("unowned" not in parse or not _all(parse, ShipAt))
    # On a mod, "it" is the ship, unless an event names something else or the card's own cost could be meant.
    insist("it" not in parse or "fitted" in parse or (kind == "mod" and not {"when", "priced"} & set(parse)))
    # In "An opponent gains 1 grey and draws a card", it is not the owner who draws.
    for index, item in enumerate(parse):
        if isinstance(item, effects.RivalGains | effects.RivalLoses) or item == "everybody":
            rest = parse[index + 1 :]
            clause = rest.index("clause") if "clause" in rest else None
            insist(
                clause is None
                or rest[clause + 1] == "you"
                or isinstance(rest[clause + 1], effects.RivalGains | effects.RivalLoses)
            )


def _must_be_plain(parse: Sequence[Element], kind: CardKind) -> None:
    """Refuse the parses that the grammar allows but that a reader could take in another way."""
    _must_have_clear_subjects(parse, kind)
    insist("fitted" not in parse or kind in ("mod", "ability", "token"))
    insist(parse.count("when") < 2)
    numbers = _all(parse, NumberChange)
    insist(len(set(numbers)) == len(numbers))
    insist("costs" not in parse or "free" in parse or _all(parse, Price))
    insist("in_its_action" not in parse or "when" in parse)
    insist("at_least_one" not in parse or all(isinstance(one, Health) for one in _all(parse, Change | Effect)))
    named = _all(parse, CardEvent)
    insist("due" not in parse or (set(named) <= set(_UPKEEP) if named else kind == "token"))
    done = _all(parse, Effect)
    insist("of_those" not in parse or isinstance(done[0], effects.DrawTech))
    insist("take" not in parse or "free" in parse or not _all(done, effects.FreeExtractor))
    # In "Discard a tech, then gain 2 purple", the loss may be a price.
    insist("or" in parse or not _all(done[:1], _LOSSES) or len(_all(done, _LOSSES)) == len(done) or kind == "token")
    if "bare" in parse:
        # "When you Mine 1 purple, gain 1 light" gains no purple.
        before = parse[: parse.index("bare")]
        opens = not any(mark in before for mark in ("when", "exhaust", "exhausted"))
        insist(parse.count("clause") == 1 and (opens or "colon" in before or "plus" in parse))
    if "starts" in parse and "extra" not in parse:
        # Everybody starts with one of each of these, so the number might be the total.
        dealt = _all(parse, effects.FreeExtractor | effects.DrawTech | effects.FreeShip)
        insist(all(getattr(one, "size", "small") in ("medium", "large") for one in dealt))


def _must_differ_from_its_action(power: Power, parse: Sequence[Element]) -> None:
    """ "When you Research, draw 4 cards" may be the action's own draw, and no effect after it."""
    drawn = sum(effect.number for effect in _all(parse, effects.DrawTech))
    insist(events.Action(card="research") not in power.events or ("drawn" not in parse and drawn < 3))
    insist(events.Action(card="trade") not in power.events or power.prices or not _all(parse, effects.MakeTrade))


def power_of(parse: Sequence[Element], kind: CardKind) -> Power:
    """Return all that the sentence says as one power, which may still lack its event or mix changes with effects."""
    _must_be_plain(parse, kind)
    parse = _with_others(_with_scales(parse))
    named, limits = _all(parse, CardEvent), _all(parse, Limit)
    if "exhaust" in parse or "exhausted" in parse:
        named, limits = (named, (*limits, UNTIL_REFRESH)) if named else ((events.Exhaust(),), limits)
    insist(len(limits) < 2)
    power = Power(
        events=named,
        conditions=_conditions(parse),
        prices=_all(parse, Price),
        limit=limits[0] if limits else None,
        options=_options(parse),
        changes=tuple(dict.fromkeys(_all(parse, Change))),
        optional="may" in parse,
    )
    _must_differ_from_its_action(power, parse)
    return power


def standing_part(power: Power, kind: CardKind) -> Power:
    """An event may only name the action that uses the changed number (CARD-1)."""
    insist(kind != "token" and not power.prices and not power.limit)
    insist(all(event in change.used_at for change in power.changes for event in power.events))
    return Power(conditions=power.conditions, changes=power.changes)


def with_its_event(power: Power, kind: CardKind, *, at_once: bool) -> Power:
    """Supply the event that the kind of card implies (CARD-1)."""
    needs = {effect.needs for option in power.options for effect in option} - {""}
    in_battle = events.Attacked() if needs == {"defence"} else events.Attacks()
    if power.events == (events.Exhaust(),) and needs:
        deals_hits = any(isinstance(part, effects.Hits | effects.HitEach) for part in power.parts())
        insist(power.limit in (None, Limit(period="battle")) and (kind in ("mod", "ability") or not deals_hits))
        return replace(power, events=(in_battle,), limit=UNTIL_REFRESH)
    if power.events:
        return power
    if kind == "ability" and needs != {"defence"}:
        return replace(power, events=(events.Symbol(),))
    if kind == "token" or (at_once and not power.limit):
        return replace(power, events=(events.EntersPlay(),))
    if kind == "mod" and not power.limit and all(isinstance(one, effects.Reroll) for one in chain(*power.options)):
        return replace(power, events=(in_battle,))
    insist(power.limit and (needs or power.limit.period != "battle"))
    return replace(power, events=(in_battle if needs else events.AtWill(),))
