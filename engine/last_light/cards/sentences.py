"""Reading a card's own words: `When you Mine, gain 1 additional grey resource.`

A sentence is read only if every word of it has a place in the phrases below. So a condition, a limit, a price or a
choice leaves it unread as a whole, and the table is reminded of it instead.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from engine.last_light.cards.effects import MAX_AMOUNT, STATS, Effect, Kind, Power, Trigger
from engine.last_light.model.pieces import CARDS, SIZES, YIELDS, Yield

MOST_REPEATS = 3
_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_SIZE = "(?:small|medium|large)"

_SAME = (
    (r"(?<=[a-z])-(?=[a-z])|[*_`'\N{RIGHT SINGLE QUOTATION MARK}]", " "),
    (r"->|=>|→|(?<=[a-z]) ?[-\N{EN DASH}—] (?!\d)", ":"),
    (r"(?:\(|, ?)((?:(?:for|your|small|medium|large|ships?|and) ?)+)\)?$", r" \1"),
    (r"[()]", ","),
    (r"&", " and "),
    (r"(\d+|[^\w\s])", r" \1 "),
    (r"\s+", " "),
    *((rf"\b{word}\b", str(number)) for number, word in enumerate(_NUMBERS, 1)),
    (r"\b(an?|a single)\b", "1"),
    (r"\banother\b", "1 +"),
    (r"(?<=\d) x\b", ""),
    (r"\bplus (?=\d)", "+ "),
    (r"\bfaster\b", "+ speed"),
    (r"\b(additional|extra|more|bonus|further|farther)\b", "+"),
    (r"\bgr[ae]ys?\b", "grey"),
    (r"\b(purple|orange|light)s\b", r"\1"),
    (r"\b(grey|purple|orange|light) (resource )?(resources?|cubes?|pieces?|tokens?|points?)\b", r"\1"),
    (r"\b(hit points?|health points?|hp|hull( points?)?)\b", "health"),
    (r"\b((attack|combat) )?(die|dice)\b", "dice"),
    (r"\b(movement|move) (speed|points?|range|value)\b|\bmovements?\b", "speed"),
    (r"\btechnology\b", "tech"),
    (r"\bthis (civilization|ship) (?=card|tech|mod|ability)", "this "),
    (
        r"\b(equipped|fitted) ships\b|\bships (equipped |fitted )?with this( mod| tech| card)?|\bships of this size",
        "ships",
    ),
    (r"\b(in|during) (combat|battle)\b|\b(mine|mining) resources\b", r"\3"),
    (r"\b(from|out of) (the )?(general |common )?(supply|bank)\b", ""),
    (r"\b(the|also|may|can|always|permanently|please|simply|just|now)\b", ""),
    (r"\b(as well|too|additionally|in addition|automatically)\b", ""),
    (r"\s+", " "),
    (r"\b(gain|take|get) (grey|purple|orange|light) (?:\+|x) (\d)", r"\1 \3 \2"),
    (r"\b(gain|take|get) (grey|purple|orange|light)\b", r"\1 1 \2"),
    (r"\b(?:at end|as part) of(?! game)", "after"),
    (r"^(exhaust(?: this(?: card| tech)?)?) for (?=\d)", r"\1 to gain "),
    (r"^to (.*) , (exhaust.*)", r"\2 to \1"),
    (rf"({_SIZE})(?: ships)?(?: ,)?(?: and)?(?: your)? (?={_SIZE})", r"\1 "),
)
"""Applied in order, they leave one word for each meaning. `+` stands for every word that means "on top"."""

_WHEN = "(?:when|whenever|(?:each|every|any) time(?: that)?|after|on|upon|during|with|while|if|as|at)"
_THIS = "(?:this(?: card| tech| faction| power| ability)?|it)"
_VERB = "(?:(?:gain|get|take|receive|collect|earn|add|score|produce|obtain|yield)s?|(?:gives|grants|provides)(?: you)?)"
_ACTION = "(?:research(?:ing)?|min(?:e|ing)|construct(?:ing)?|trad(?:e|ing)|refresh(?:ing)?|command(?:ing)?)"
_ACTIONS = rf"(?:(?:1|your|each|every) )?{_ACTION}(?: or (?:you )?{_ACTION})*(?: actions?)?(?: cards?)?"
_PLAY = "(?:(?:play|take|use|resolve|perform|do|choose|playing|taking|using|resolving|performing) )?"
_ENEMY_SHIP = "(?:1|each|every|any) (?:enemy |opponent s |opposing )?ship"
_SYMBOL = "(?:(?:1|each|every|any) )?(?:ability |dice |special )?(?:symbol|icon)"
_TRIGGERS: dict[Trigger | None, str] = {
    "exhaust": rf"(?:{_WHEN} |by )?(?:you )?(?:exhaust|exhausting|exhausted|tap)(?: {_THIS})?(?: to| and)?",
    "built": rf"(?:once , )?{_WHEN} (?:you (?:build|research) {_THIS}|(?:{_THIS} is )?built|{_THIS} enters play"
    r"|building this|set ?up|(?:start|beginning) of game)|built(?= :)|(?:you )?(?:start|begin)(?: game)? with(?=.*\+)",
    "rotation": rf"(?:{_WHEN} )?(?:(?:1|each|every) )?(?:board )?rotation"
    rf"|{_WHEN} (?:board|rings?|galaxy) (?:rotates?|turns?)",
    "symbol": rf"(?:(?:{_WHEN}|for|per) )?(?:you roll |rolling )?{_SYMBOL}(?: (?:is |you )?roll(?:ed)?)?",
    "destroy": rf"{_WHEN} (?:you destroy|destroying) {_ENEMY_SHIP}"
    rf"|(?:for {_ENEMY_SHIP}|per (?:enemy )?ship) (?:(?:that )?you destroy|destroyed)|destroy(?= :)",
    None: rf"(?:{_WHEN}|per|for(?= each| every)) (?:you )?{_PLAY}{_ACTIONS}(?: is played)?"
    rf"|^{_ACTIONS}(?= :| \+ \d| (?:gives|yields|produces|grants|provides)\b)",
}
"""None stands for the action cards that the phrase names."""

_PIECES = r"(?:\+ )?(\d) (?:\+ )?(grey|purple|orange|light)(?: \+)?"
_ANY_CARD = "(?:1 )?(?:of your )?(?:played |used |discarded |spent )?(?:action cards?|action|card)"
_A_SHIP = "(?:1 (?:of your )?)?ships?"
_PLAIN: dict[Kind, str] = {
    "trade": r"(?:make |do |perform )?(?:\+ )?(?:1 )?(?:\+ )?trade(?: once| step)?",
    "return": rf"(?:return|take back|retrieve|recover) {_ANY_CARD}(?: from your discard(?: pile)?)?"
    rf"(?: to (?:your )?hand)?|take {_ANY_CARD} back(?: (?:in)?to (?:your )?hand)?",
    "jump": rf"(?:jump|warp) {_A_SHIP}|(?:jump|warp|move|send) {_A_SHIP} to any planet|1 ship jumps|move ship|wormhole",
    "build": r"build (?:1 )?tech(?: card)?(?: from (?:your )?hand)?(?: ,)?(?: (?:at|paying) its cost)?",
}
_FREE = re.compile(
    rf"(?P<verb>{_VERB} |(?:place|build|construct|deploy) )?(?:(?P<count>\d) )?(?:\+ )?(?:free )?"
    rf"(?:(?P<unit>{_SIZE}|extractor)(?:s| ships?)?|(?<=free )ship)(?: at (?:your )?home)?(?: for free| at no cost)?"
)
_STAT_WORDS: dict[str, Kind] = {
    "speed": "speed", "move": "speed", "moves": "speed", "dice": "dice", "health": "health",
    "hit": "hits", "hits": "hits", "damage": "hits", "bombard": "bombard", "bombardment": "bombard",
}  # fmt: skip
_ON_TOP = {"+", "gain", "gains", "add", "adds", "increase", "increases", "increased"}
_OUTRIGHT = {"have", "has", "get", "gets", "roll", "rolls", "move", "moves", "is", "are", "give", "gives", "to"}
_ABOUT_SHIPS = {"your", "you", "all", "each", "every", "of", "for", "on", "by", "this", "these", "ship", "ships", "s"}
_WITH_STAT = {
    "speed": {"sector", "sectors", "space", "spaces"},
    "hits": {"deal", "deals", "score"},
    "bombard": {"extractors", "ability"},
}
_COUNTS_SOMETHING_ELSE = re.compile(
    rf"\d (?:\+ )?(?:of|ships?|{_SIZE} ships?\b.)|\b(?:moves?|with) (?:\+ )?\d (?:\+ )?{_SIZE}"
    rf"|\bto \d|\bfor (?:each|every)\b|(?:each|every) (?!ship|of|{_SIZE})"
)
"""`1 of your ships`, `move 1 + small ship`, `increase to 2`, `for each ship`."""


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).casefold()
    for pattern, same in _SAME:
        text = re.sub(pattern, same, text)
    return text.strip()


def _stat(part: str) -> list[Effect] | None:
    """`your small ships have + 1 speed`, in any order. Without a word for "on top", a number may be a total."""
    words = re.sub(r"(dice) when (?:attacking|they attack)$|\battacks? with (?=.*dice)", r"\1 ", part).split()
    kinds = {_STAT_WORDS[word] for word in words if word in _STAT_WORDS}
    amounts = [int(word) for word in words if word.isdecimal()]
    if len(kinds) != 1 or _COUNTS_SOMETHING_ELSE.search(part):
        return None
    (kind,) = kinds
    known = {*_STAT_WORDS, *_ON_TOP, *_OUTRIGHT, *_ABOUT_SHIPS, *_WITH_STAT.get(kind, ()), *SIZES}
    if not all(word in known or word.isdecimal() for word in words) or len(amounts) != (kind != "bombard"):
        return None
    if not all(0 < amount <= MAX_AMOUNT for amount in amounts):
        return None
    if kind != "bombard" and _OUTRIGHT.intersection(words) and not _ON_TOP.intersection(words):
        return None
    sizes: list[str] = [size for size in SIZES if size in words]
    if kind == "hits" and (sizes or "ship" in part):
        return None
    return [Effect(kind, max(amounts, default=1), unit=size) for size in sizes or [""]]


def _effect(part: str) -> list[Effect] | None:
    bare = re.sub(r"^(?:(?:you|then|immediately) )+| immediately$", "", part)
    if re.fullmatch(rf"(?:{_VERB} )?{_PIECES}(?: {_PIECES})*", bare):
        pieces = [
            piece
            for count, name in re.findall(_PIECES, bare)
            for piece in YIELDS
            if piece == name
            for _ in range(int(count))
        ]
        return [Effect("gain", pieces=tuple(pieces))] if pieces else None
    for kind, phrase in _PLAIN.items():
        if re.fullmatch(phrase, bare):
            return [Effect(kind)]
    if (unit := _FREE.fullmatch(bare)) and re.search(r"free|no cost|^(?:gain|get|receive)", bare):
        count = int(unit["count"] or 1)
        return [Effect("free", unit=unit["unit"] or "large")] * count if 0 < count <= MOST_REPEATS else None
    return _stat(bare)


def _effects(text: str) -> tuple[Effect, ...] | None:
    """Effects joined by commas or `and`. The ships named first hold for all that follows, until others are named."""
    text = (
        re.sub(r"(ships?) [:,] ", r"\1 have ", text)
        if re.match(rf"(?:for )?(?:your )?(?:{_SIZE} )+ships? [:,]", text)
        else text
    )
    found: list[Effect] = []
    sizes: list[str] = []
    for number, part in enumerate(re.split(r" (?:, and|,|and) ", text.strip(" ,:"))):
        if (effects := _effect(part)) is None:
            return None
        if effects[0].kind in STATS:
            named = [effect.unit for effect in effects if effect.unit]
            if (named and number and not sizes) or (
                number
                and re.search(r"\b(?:have|has)\b", text)
                and not _ON_TOP & {*part.split(), *["+"] * (effects[0].kind == "bombard")}
            ):
                return None  # Those ships may be meant for what came before, or the number may be a total.
            if named or "ship" in part:
                sizes = named
            effects = [effects[0]._replace(unit=size) for size in sizes or [""]]
        found += effects
    return tuple(found)


def _triggers_in(sentence: str) -> Iterator[tuple[list[Trigger], str, str]]:
    """(triggers, the words before, the words after) for each phrase that says when."""
    for trigger, phrase in _TRIGGERS.items():
        for found in re.finditer(rf"(?<!\S)(?:{phrase})(?!\S)", sentence):
            cards: list[Trigger] = [card for card in CARDS if re.search(rf"\b{card[:-1]}", found[0])]
            yield [trigger] if trigger else cards, sentence[: found.start()].strip(), sentence[found.end() :].strip()


def _is_object(words: str) -> bool:
    """Whether words straight after a trigger may belong to it: `When you Mine 1 purple, gain 1 light`."""
    return bool(re.match(r"\d(?! \+)|[\d+].*(?:,| and )", words))


def _powers(triggers: list[Trigger], effects: tuple[Effect, ...] | None) -> list[Power] | None:
    if not effects:
        return None
    kinds = {effect.kind for effect in effects}
    if kinds & set(STATS):
        holds = triggers == ["always"] or (triggers == ["command"] and "health" not in kinds)
        return [Power("always", effects)] if holds and kinds <= set(STATS) else None
    if "hits" in kinds and triggers != ["symbol"]:
        return None
    return None if triggers == ["always"] else [Power(trigger, effects) for trigger in triggers]


def _sentence(sentence: str, default: Trigger) -> list[Power] | None:
    for triggers, before, after in _triggers_in(sentence):
        if before.strip(" ,") and after.strip(" ,") and not re.fullmatch(rf"(?:you )?{_VERB}(?: ,)?", before):
            continue
        if not before and _is_object(after) and triggers != ["built"]:
            continue
        if powers := _powers(triggers, _effects(f"{before.strip(' ,')} {after.strip(' ,:')}")):
            return powers
    effects = _effects(sentence)
    lasting = effects and effects[0].kind in STATS and default == "always"
    return _powers(["always" if lasting else default], effects)


def _joined(sentence: str, default: Trigger) -> list[Power] | None:
    """One power, or two of which the second says when: `Gain 1 grey when you Mine and 1 purple when you Trade`."""
    if powers := _sentence(sentence, default):
        return powers
    for joint in re.finditer(r" (?:, )?and ", sentence):
        halves = sentence[: joint.start()], sentence[joint.end() :]
        first, second = (_sentence(half, "always") for half in halves)
        if first and second and second[0].trigger not in ("always", "exhaust"):
            return first + second
    return None


@lru_cache(maxsize=512)
def read(text: str, default: Trigger = "always") -> tuple[Power, ...] | None:
    """The powers that a card's words give, or None unless all of them are understood."""
    found: list[Power] = []
    for sentence in filter(None, map(_plain, re.split(r"[.;!\n](?!\d)", text))):
        if (powers := _joined(sentence, default)) is None:
            return None
        if powers[0].trigger in ("always", "exhaust") and any(power.trigger == "exhaust" for power in found):
            return None  # It may be more of what exhausting does, or another thing to choose.
        found += powers
    return tuple(found) or None


@lru_cache(maxsize=512)
def triggers_of(text: str) -> tuple[Trigger, ...]:
    """When words that are not understood seem to apply."""
    sentences = map(_plain, re.split(r"[.;!\n]", text))
    found = [trigger for sentence in sentences for triggers, _, _ in _triggers_in(sentence) for trigger in triggers]
    return ("exhaust",) if "exhaust" in found else tuple(dict.fromkeys(found))


def pieces_in(text: str) -> list[Yield]:
    """The resources that words name, light included."""
    words = _plain(text).split()
    return [piece for piece in YIELDS if piece in words]
