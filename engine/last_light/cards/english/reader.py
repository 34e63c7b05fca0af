"""This module reads a whole card. A card is followed only if every word of it has one meaning; otherwise the reading is
partial.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, product

from engine.last_light.cards.english import meaning
from engine.last_light.cards.english.grammar import known_words
from engine.last_light.cards.english.meaning import UnclearError, insist
from engine.last_light.cards.english.parsing import Element, Filled, parses
from engine.last_light.cards.english.sentences import (
    NEVER_IN_A_NAME,
    OPENS_A_RULE,
    SCENERY,
    Sentence,
    sentences_of,
    words_of,
)
from engine.last_light.cards.exact_form import MAX_PARTS
from engine.last_light.cards.kinds import events
from engine.last_light.cards.kinds.conditions import Condition
from engine.last_light.cards.power import CardKind, Power
from engine.last_light.cards.sense import fault_of

Powers = tuple[Power, ...]
MAX_SENTENCES = 6
MAX_TRIES = 4
"""A sentence that cannot be read whole is cut in at most so many places."""
_QUOTED = re.compile(r"[\"“]([^\"“”]*)[\"”]")
_LINKS = ("to", "and", "&", "from", "for", "in", "at", "on", "by", "with")
_CAPITALS = rf"\W*((?:[A-Z][\w'’-]*+ ?(?:(?:of|the|{'|'.join(_LINKS)}) )*){{1,4}})[*_\s]*"
_NAME = re.compile(rf"(?:^|(?<=[.;\n])){_CAPITALS}(?::|!|[-–—] |—)")
_HEADING = re.compile(rf"{_CAPITALS}(?:[:!.;]|[-–—] |—)")
"""This may be a name, or it may be a rule."""
_TITLE = re.compile(r"^[*_\s]*((?:[A-Za-z]++ ?){1,4})[*_]*(?:[:!.;]|[-–—] |—)[*_]*")
_SPENT = re.compile(
    r"(?i)(?:[,.;]|,? and\b| (?=then)) ?(?:then,? )?"
    r"(?:discard|remove) (?:this|the) token(?: from the (?:game|board))?\.?$"
)
_SENTENCE = re.compile(r"[^.!;]+[.!;]*")
_JOINT = re.compile(
    r"(?i)(?=,)|(?<=[:—])|(?<!,)(?= (?:if|unless|for|from|in|when|while|instead|and|then|but|except)\b)"
)
_OF_PLAY = {
    "ship", "ships", "light", "grey", "purple", "orange", "resource", "tech", "die", "damage", "hit", "extractor",
    "card", "action", "health", "speed", "token", "round", "may", "exhaust", "sector", "opponent", "opponents",
}  # fmt: skip


def _is_a_name(typed: str) -> bool:
    """ "Call to Arms" is one, but "Return to Base" may be a price, and "In Orbit" a condition."""
    words = words_of(typed, known_words())
    unknown = [word for word in words if word not in known_words()]
    if not unknown or NEVER_IN_A_NAME.intersection(words) or words[0] in OPENS_A_RULE:
        return False
    return words[0] in unknown or not any(link in words for link in _LINKS)


def _without_flavour(text: str, kind: CardKind) -> str:
    """Leave out a quotation that speaks of nothing in the game, a name before a colon, and a token's own removal."""

    def quotation(found: re.Match[str]) -> str:
        words = words_of(found[1], known_words())
        is_flavour = found[0] != text and not any(word in _OF_PLAY or word.isdecimal() for word in words)
        return "" if is_flavour and words[-1:] in (["."], ["!"], ["?"]) else found[0]

    def name(found: re.Match[str]) -> str:
        is_name = _is_a_name(found[1]) and (found.start() == 0 or kind != "token")
        return "" if is_name and found.start() == 0 else ". name . " if is_name else found[0]

    def title(found: re.Match[str]) -> str:
        words = found[1].casefold().split()
        return "" if all(word in SCENERY or word.removesuffix("s") in SCENERY for word in words) else found[0]

    bare = _TITLE.sub(title, _QUOTED.sub(quotation, text).strip()).strip()
    return _NAME.sub(name, _SPENT.sub(".", bare) if kind == "token" else bare)


def _amended(last: Power, parse: Sequence[Element]) -> Power:
    """Return the last power with the limit, the condition or the "max" that a sentence of its own gives it."""
    for item in parse:
        if isinstance(item, Filled):
            insist(len(last.options) == 1 and len(last.options[0]) == 1)
            last = replace(last, options=((meaning.scaled(last.options[0][0], {item.blank: item.value}),),))
        elif isinstance(item, Condition):
            insist(last.options and not last.conditions)
            last = replace(last, conditions=meaning.power_of(parse, "civilization").conditions)
        elif not isinstance(item, str):
            insist(last.options and not last.limit)
            last = replace(last, limit=meaning.power_of(parse, "civilization").limit)
    return last


def _continued(last: Power, power: Power, *, instead: bool) -> Powers:
    """Return the last power together with a sentence that names no event, and so goes on from it."""
    insist(not last.conditions and not power.limit)
    if instead:
        insist(len(power.conditions) == 1 and not (last.may_be_declined or last.limit or power.may_be_declined))
        insist(len(last.options) == 1 == len(last.options[0]))
        otherwise = replace(last, conditions=(meaning.opposite(power.conditions[0]),))
        return otherwise, replace(power, events=last.events)
    if power.conditions or power.may_be_declined:
        insist(not (last.may_be_declined or last.limit))
        return last, replace(power, events=last.events)
    insist(last.exhausts or not last.may_be_declined)
    return (replace(last, options=tuple(one + other for one, other in product(last.options, power.options))),)


def _after(before: Powers, parse: Sequence[Element], kind: CardKind, *, goes_on: bool) -> Powers:
    """Return the card's powers once this parse is added to those before it."""
    last = before[-1] if before and goes_on else None
    if "clause" not in parse:
        insist("at_least_one" not in parse)
        insist(not before if "nothing" in parse else last)
        return (*before[:-1], _amended(last, parse)) if last else ()
    power = meaning.power_of(parse, kind)
    if power.changes:
        insist("instead" not in parse and not (last and last.exhausts and not power.events))
        before, last = (*before, meaning.standing_part(power, kind)), None
        if not power.options:
            return before
        insist(power.events)
    power = replace(power, changes=())
    if last and last.options and not power.events:
        # After "When you Mine, gain 1 grey.", "Gain 3 light now." might be for each Mine or for once.
        insist("immediately" not in parse or last.events == (events.EntersPlay(),) or last.exhausts)
        return (*before[:-1], *_continued(last, power, instead="instead" in parse))
    insist("instead" not in parse)
    return (*before, meaning.with_its_event(power, kind, at_once="immediately" in parse))


def _one_meaning(before: Powers, sentence: Sentence, kind: CardKind, *, goes_on: bool = True) -> Powers:
    found = set()
    for parse in parses(sentence):
        with suppress(UnclearError):
            powers = _after(before, parse, kind, goes_on=goes_on)
            insist(len(powers) <= MAX_PARTS and not any(fault_of(power, kind) for power in powers))
            insist(sum(events.Exhaust() in power.events for power in powers) < 2)
            found.add(powers)
    # "Roll 1 extra die" is for each symbol on an ability, and a standing change on any other card (CARD-1).
    sign = -1 if kind == "ability" else 1
    rank = {powers: sign * sum(len(power.changes) for power in powers) for powers in found}
    best = [powers for powers in found if rank[powers] == max(rank.values())]
    insist(len(best) == 1)
    return best[0]


def _cuts(sentence: Sentence, *joints: str) -> list[int]:
    return [index for index, word in enumerate(sentence) if word in joints and index][:MAX_TRIES]


def _says_when(sentence: Sentence) -> bool:
    return any("when" in parse for parse in parses(sentence))


def _read_on(before: Powers, sentence: Sentence, kind: CardKind, *, goes_on: bool) -> Powers:
    """A sentence may also be two whole powers with "and" between them."""
    with suppress(UnclearError):
        return _one_meaning(before, sentence, kind, goes_on=goes_on)
    for cut in _cuts(sentence, "and", "but"):
        first, second = sentence[: cut - (sentence[cut - 1] == ",")], sentence[cut + 1 :]
        if first[0] == "gain" and (second[:1] == ("a",) or "".join(second[:1]).isdecimal()):
            second = ("gain", *second)
        with suppress(UnclearError):
            insist(_says_when(second) and not any("due" in parse for parse in (*parses(first), *parses(second))))
            powers = _one_meaning(before, first, kind, goes_on=goes_on)
            insist(powers and (_says_when(first) or powers[-1].changes))
            return _one_meaning(powers, second, kind, goes_on=False)
    raise UnclearError


def _drafts(sentence: Sentence, kind: CardKind, start: str) -> Iterator[Power]:
    for parse in parses(sentence, start):
        with suppress(UnclearError):
            yield meaning.power_of(parse, kind)


def _partial(sentence: Sentence, kind: CardKind) -> Power:
    """Return what a sentence's opening says for certain, with any effect after it as a draft for the menus."""
    for cut in reversed(_cuts(sentence, ",", ":", "to")):
        openings, rest = set(_drafts(sentence[: cut + 1], kind, "opening")), sentence[cut + 1 :]
        # After "Spend 1 grey," or "When you Mine, or", more of the price or of the event may be still to come.
        if len(openings) == 1 and rest[:1] != ("or",):
            power = openings.pop()
            if sentence[cut] != "," or not power.prices:
                break
    else:
        power, rest = Power(), sentence
    ends = [len(rest), *reversed(_cuts(rest, ",", "if", "for", "unless", "when", "instead", "and", "while"))]
    found = next((one for end in ends for one in _drafts(rest[:end], kind, "sentence")), Power())
    for cut in _cuts(rest, "when", "after", "during") if not power.events and not found.events else ():
        found = replace(found, events=next(_drafts(rest[cut:], kind, "opening"), Power()).events)
    implied = {"ability": (events.Symbol(),), "token": (events.EntersPlay(),)}.get(kind, ())
    named = power.events or found.events or implied
    return replace(power, events=named, options=found.options, changes=() if named else found.changes)


def _is_read(text: str, kind: CardKind) -> bool:
    return not any(power.at_table for power in read(text, kind))


def _is_grammar(words: str, kind: CardKind, start: str) -> bool:
    return all(parses(one, start) for one in sentences_of(words_of(_without_flavour(words, kind), known_words())))


def _stumbling_block(understood: str, sentence: str, kind: CardKind) -> str:
    """Return the shortest part without which the sentence is read, or else what lies between its readable ends."""
    last = len(sentence.rstrip(".!;"))
    cuts = [*sorted({0, *(found.start() for found in _JOINT.finditer(sentence))})[: 2 * MAX_TRIES], last]
    for start, end in sorted(combinations(cuts, 2), key=lambda span: span[1] - span[0])[:-1]:
        if _is_read(understood + sentence[:start] + sentence[end:], kind):
            return sentence[start:end]
    start = max(cut for cut in cuts[:-1] if _is_grammar(sentence[:cut], kind, "opening"))
    ends = (cut for cut in cuts if cut > start and _is_grammar(sentence[cut:], kind, "sentence"))
    return sentence[start : next(ends, last)]


def unread(text: str, kind: CardKind) -> list[str]:
    """Return, as they were typed, the words that keep each sentence from being read."""
    understood, left = "", []
    for sentence in _SENTENCE.findall(text.strip('"“”'))[: 2 * MAX_SENTENCES]:
        is_flavour = not _without_flavour(understood + sentence, kind).strip(" .")
        if is_flavour or _is_read(understood + sentence, kind):
            understood += sentence
        else:
            left.append(_stumbling_block(understood, sentence, kind).rstrip(" -–").strip(" ,.;!:—*_"))
    return [words for words in left if words]


def under_a_heading(text: str, kind: CardKind) -> Powers:
    """Return the card's powers if all but its heading can be read. Only its owner can tell that from a name."""
    heading = _HEADING.match(text)
    if not heading or unread(text, kind) != [heading[1].strip()] or not _is_read(text[heading.end() :], kind):
        return ()
    return read(text[heading.end() :], kind)


def read(text: str, kind: CardKind) -> Powers:
    """Return the card's powers. If any word has no place, it may bear on any of them, so all are left to the table."""
    powers: Powers = ()
    sentences = sentences_of(words_of(_without_flavour(text, kind), known_words()))
    whole, goes_on = 0 < len(sentences) <= MAX_SENTENCES and sentences[-1] != ("name",), True
    for sentence in sentences[:MAX_SENTENCES]:
        if sentence == ("name",):
            goes_on = False
            continue
        try:
            # A payment beside another sentence might be that sentence's price.
            insist(len(sentences) == 1 or not any("due" in parse for parse in parses(sentence)))
            powers = _read_on(powers, sentence, kind, goes_on=goes_on)
        except UnclearError:
            whole, partial = False, _partial(sentence, kind)
            if not powers or (partial.events and partial.events != powers[-1].events):
                powers += (partial,)
            else:
                # The unread sentence may hold when the last one does not: "Otherwise, lose 1 light."
                powers = (*powers[:-1], replace(powers[-1], conditions=(), prices=(), limit=None))
        goes_on = True
    return powers if whole else tuple(replace(power, at_table=True) for power in powers[:MAX_PARTS] or [Power()])
