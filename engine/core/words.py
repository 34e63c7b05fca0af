"""This module reads words as people type them, in any language that has a catalogue.

A word that can be typed is declared as `p_("typed", "grey")`. Its translation lists every form that players may
type, with commas between them: `grau, graue, grauen`.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process

from engine.core.errors import Ambiguous, Illegal, Malformed
from engine.core.languages import CATALOGUES, translations
from engine.core.letters import SEPARATORS, accented, bare_words, plain, signs
from engine.core.phrases import Phrase, Words, _, all_of, in_languages, in_turn, one_of, p_, sentences

W = TypeVar("W", bound=str)

SPELLINGS = {"gray": "grey", "center": "centre", "color": "colour", "colors": "colours", "civilisation": "civilization"}
NOTHING = {"", "none", "nothing", "empty", "0"}
MAX_BAG = 200

_SMALL = tuple(
    word.template
    for word in (
        *(p_("typed", "zero"), p_("typed", "one"), p_("typed", "two"), p_("typed", "three"), p_("typed", "four")),
        *(p_("typed", "five"), p_("typed", "six"), p_("typed", "seven"), p_("typed", "eight"), p_("typed", "nine")),
        *(p_("typed", "ten"), p_("typed", "eleven"), p_("typed", "twelve"), p_("typed", "thirteen")),
        *(p_("typed", "fourteen"), p_("typed", "fifteen"), p_("typed", "sixteen"), p_("typed", "seventeen")),
        *(p_("typed", "eighteen"), p_("typed", "nineteen")),
    )
)
_TENS = tuple(
    word.template
    for word in (
        *(p_("typed", "twenty"), p_("typed", "thirty"), p_("typed", "forty"), p_("typed", "fifty")),
        *(p_("typed", "sixty"), p_("typed", "seventy"), p_("typed", "eighty"), p_("typed", "ninety")),
    )
)
_JOINING = (p_("typed", "and"), p_("typed", "plus"), p_("typed", "minus"), p_("typed", "none"))
_EVERYDAY = (*_SMALL, *_TENS, *(word.template for word in _JOINING))
_NUMBERS = {word: number for number, word in enumerate(_SMALL)} | dict(zip(_TENS, range(20, 100, 10), strict=True))
_NUMBER_WORD = re.compile(rf"\b(?:(?:{'|'.join(_TENS)})(?:[ -](?:{'|'.join(_SMALL[1:10])}))?|{'|'.join(_SMALL)})\b")
_SIGN = re.compile(r"([+±∓]|(?<!\w)-|-(?![^\W\d]))")
"""This matches any plus or dash, except a hyphen that joins a word to what is before it."""
_WHOLE_NUMBER = re.compile(r"(?P<sign>[+-]?) ?(?P<digits>\d{1,9})(?!\d)(?:\.0$)?(?P<unit>.*)")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Return the form in which spellings compare: no case, accents, punctuation, extra spaces or signs."""
    return " ".join(SPELLINGS.get(word, word) for word in bare_words(text))


def spelling(name: str) -> tuple[str, str, frozenset[str]]:
    """Return the form in which two names that are written out in full compare: `fold`, with signs and accents."""
    return fold(name), signs(name), accented(name)


@lru_cache(maxsize=256)
def _foreign_forms(words: tuple[str, ...], languages: tuple[str, ...]) -> dict[str, str]:
    """Return these English words by their folded forms in the other languages. An English word stays itself."""
    forms = {
        fold(form): word
        for language in languages
        for word in words
        for form in translations(language).pgettext("typed", word).split(",")
    }
    return {form: word for form, word in forms.items() if form not in words}


def in_english(typed: object, words: Iterable[str] = ()) -> str:
    """Return a text with these words, numbers, `and` and `none` put into English: `zwei graue` is `two grey`."""
    forms = _foreign_forms((*_EVERYDAY, *words), tuple(CATALOGUES))
    return re.sub(r"[^\W\d_]+", lambda found: forms.get(fold(found[0]), found[0]), str(typed))


def to_type(word: str) -> Words:
    """Return a word as its reader would type it: the first of its forms in their language."""
    forms = {language: translations(language).pgettext("typed", word) for language in CATALOGUES}
    return in_languages(word, {language: it.partition(",")[0] for language, it in forms.items() if it != word})


def means_nothing(typed: object) -> bool:
    """Return whether a text is empty, or says `none` in any language."""
    text = fold(str(typed))
    return text in NOTHING or (text.isalpha() and in_english(text) in NOTHING)


def figures(typed: object) -> str:
    """Return plain lower-case text with its numbers in figures and its signs kept: `Minus Two` is `-2`."""
    text = re.sub(r"\bplus\b\s*", "+", re.sub(r"\bminus\b\s*", "-", plain(typed).lower()))
    return _NUMBER_WORD.sub(lambda found: str(sum(_NUMBERS[word] for word in re.split("[ -]", found[0]))), text)


def _run_together(name: str) -> str:
    return re.sub(r"(?<!\d) | (?!\d)", "", fold(name))


def spelt(typed: str, names: Iterable[W]) -> W | None:
    """Return the name that was typed, if it differs at most in case, punctuation and spaces: `zod` is `Z.O.D.`.

    A word's accents may be left off. Those that are typed count, since a tone makes another word: `bàn` is not `bán`.
    Signs always count: `Drive +1` is not `Drive -1`.
    """
    marked, signed = accented(typed), signs(typed)
    known = [name for name in names if signs(name) == signed and (not marked or marked <= accented(name))]
    for form in (str, spelling, fold, _run_together):
        wanted = form(typed)
        if found := next((name for name in known if form(name) == wanted), None):
            return found
    return None


def quote(typed: object) -> str:
    """Return someone's input, short enough to repeat in a message."""
    text = " ".join(str(typed).split())
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def nearest(typed: str, names: Iterable[W], cutoff: int = 60) -> W | None:
    """Return the name that `typed` most resembles, if any comes close."""
    by_fold = {fold(name): name for name in names}
    found = process.extractOne(fold(typed[:200]), list(by_fold), scorer=fuzz.ratio, score_cutoff=cutoff)
    return by_fold[found[0]] if found else None


def suggest(typed: str, names: Iterable[str], say: Callable[[str], Words] = str) -> Phrase:
    """Return a sentence that points from an unknown word to the known ones."""
    known = list(names)
    if close := nearest(typed, known):
        return _("Did you mean {name}?", name=say(close))
    if len(known) > 20:
        return _("Choose from: {names}, …", names=in_turn(map(say, known[:20])))
    return _("Choose from: {names}.", names=in_turn(map(say, known))) if known else _("There is none.")


def match(typed: str, names: Iterable[W], what: Words) -> W:
    """Return the name that was typed: whole, by a beginning that fits only one, or in another language."""
    known = list(names)
    folded = fold(typed[:200])
    for name in known:
        if name == typed:
            return name
    signed = signs(typed[:200])
    fitting = [name for name in known if not signed or signs(name) in ("", signed)]
    found = [name for name in fitting if fold(name) == folded]
    found = [name for name in found if signs(name) == signed] or found
    found = [name for name in found if accented(name) == accented(typed[:200])] or found
    found = found or [name for name in fitting if fold(name) == folded.removesuffix("s")]
    found = found or [name for name in fitting if _run_together(name) == _run_together(folded)]
    if not found and folded and not folded[-1].isdigit():
        found = [name for name in fitting if fold(name).startswith(folded)]
    if not found and (english := in_english(folded, known)) != folded:
        found = [name for name in fitting if fold(name) == fold(english)]
    if len(found) > 1:
        raise Ambiguous(_("{typed} could be {names}.", typed=quote(typed), names=one_of(map(to_type, found[:10]))))
    if not found:
        unknown = _("{typed} is no {what}.", typed=quote(typed), what=what)
        raise Malformed(sentences(unknown, suggest(typed, known, to_type)))
    return found[0]


def read_number(typed: object, what: Words, low: int, high: int) -> int:
    """Return a whole number within bounds, typed in figures or in words. `what` may follow it: `3 light`."""
    text = str(typed)[:200]
    found = _WHOLE_NUMBER.fullmatch(figures(text).strip()) or _WHOLE_NUMBER.fullmatch(figures(in_english(text)).strip())
    unit = found and found["unit"].removesuffix(".").strip()
    fits = not unit or unit in ("st", "nd", "rd", "th", str(what).lower())
    if not found or not fits or not low <= (number := int(found["sign"] + found["digits"])) <= high:
        raise Malformed(
            _(
                "{what} must be a whole number from {low} to {high}, not {typed}.",
                what=what,
                low=low,
                high=high,
                typed=quote(typed),
            )
        )
    return number


def split(typed: object, separators: str = ",;\n") -> list[str]:
    """Return the items of a typed list, or of a list from a file."""
    parts = typed if isinstance(typed, list | tuple) else re.split(f"[{separators}]", str(typed).translate(SEPARATORS))
    return [item for part in parts if (item := str(part).strip())]


def signed_parts(typed: object) -> list[tuple[str, str]]:
    """Split `+1 purple -2 grey` into changes, each a sign and what follows it. A total has no sign and gives none."""
    first, *rest = _SIGN.split(figures(typed))
    parts = list(zip(rest[::2], rest[1::2], strict=True))
    if parts and (fold(first) or not all(sign in "+-" and fold(part) and "-" not in part for sign, part in parts)):
        raise Ambiguous(
            _(
                "{typed} could be a total or a change. Put + or - before each change, or give a total with no sign.",
                typed=quote(typed),
            )
        )
    return parts


def amended_number(before: int, typed: object, holder: Words, what: Words, high: int) -> int:
    """Return a count after `7`, which replaces it, or after `+2` or `-1`, which change it."""
    changes = [read_number(sign + part, what, -high, high) for sign, part in signed_parts(typed)]
    now = before + sum(changes) if changes else read_number(typed, what, 0, high)
    if not 0 <= now <= high:
        raise Illegal(
            _(
                "{what}: {holder} has {before}. That would make {now}, but it must be from 0 to {high}.",
                what=what,
                holder=holder,
                before=before,
                now=now,
                high=high,
            )
        )
    return now


def _tally(bag: Sequence[str]) -> Words:
    return all_of(f"{bag.count(name)} {name}" for name in dict.fromkeys(bag)) or _("nothing")


def amended_bag(
    before: Sequence[W], typed: object, read: Callable[[object], list[W]], say: Callable[[Sequence[W]], Words] = _tally
) -> list[W]:
    """Return the pieces after `2 grey`, which replaces them, or after `+1 purple -2 grey`, which changes them."""
    if not isinstance(typed, str) or not fold(typed) or not (parts := signed_parts(typed)):
        return read(typed)
    changes = [(sign, read(part)) for sign, part in parts]
    gained, lost = ([piece for sign, pieces in changes if sign == wanted for piece in pieces] for wanted in "+-")
    now = [*before, *gained]
    for piece in lost:
        if piece not in now:
            raise Illegal(
                _(
                    "That holds {pieces}, so it cannot lose {lost}: a count cannot be negative.",
                    pieces=say(before),
                    lost=say(lost),
                )
            )
        now.remove(piece)
    return read(now)


def _bag_words(typed: object) -> list[list[str]]:
    """Return the counts and words of each item, with `grey x2` turned into `2 grey`."""
    text = figures(" ".join(split(typed)) if isinstance(typed, list | tuple) else typed)
    if fold(text) and set(_SIGN.findall(text)) - {"+"}:
        raise Malformed(_("A count cannot be negative: {typed}.", typed=quote(text)))
    items = [fold(item.replace("\N{MULTIPLICATION SIGN}", " x ")) for item in split(text)]
    items = [re.sub(r"\b([^\W\d]+) x ?(\d+)", r"\2 \1", re.sub(r"\ban? (?=\w)", "", item)) for item in items]
    return [re.findall(r"\d{1,9}|[^\d ]+", item) for item in items]


def read_bag(
    typed: object, names: Iterable[W], what: Words, aliases: Mapping[str, W] | None = None, noun: str = ""
) -> list[W]:
    """Read pieces typed as `grey grey purple`, `two Gray, 1 purple` or `none`, in the order typed.

    A name may be followed by `noun`, or by a word of `what`: `2 small ships`.
    """
    known = list(names)
    shown = quote(", ".join(split(typed)))
    try:
        return _read_bag(typed, shown, known, what, aliases or {}, noun)
    except Malformed:
        english = in_english(", ".join(split(typed)), [*known, *(aliases or ()), noun])
        return _read_bag(english, shown, known, what, aliases or {}, noun)


def _read_bag(typed: object, shown: str, known: list[W], what: Words, aliases: Mapping[str, W], noun: str) -> list[W]:
    items = _bag_words(typed)
    if " ".join(word for item in items for word in item) in NOTHING:
        return []
    nouns = {noun, *(what.template if isinstance(what, Phrase) else what).split()} - {"", *known}
    bag: list[W] = []
    for item in items:
        count: int | None = None
        for word in item:
            if word.isdecimal() and count is None:
                count = int(word)
            elif word not in ("x", "and") and not (bag and count is None and word.removesuffix("s") in nouns):
                name = aliases.get(word) or match(word, known, what)
                bag += [name] * min(1 if count is None else count, MAX_BAG + 1)
                count = None
            if len(bag) > MAX_BAG:
                raise Malformed(_("That is more than {most} pieces.", most=MAX_BAG))
        if count is not None:
            advice = _("Put each count before its {what}, as in “2 {name}”: {typed}.")
            raise Ambiguous(advice.filled(what=what, name=to_type(known[0]), typed=shown))
    return bag


def listed(items: Iterable[object], last: str = "and") -> str:
    """Join the items as `a, b and c`."""
    words = list(map(str, items))
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(bag: Iterable[str], empty: str = "nothing") -> str:
    """Count the items as `2 grey and 1 purple`, in order of first appearance."""
    pieces = list(bag)
    return listed([f"{pieces.count(name)} {name}" for name in dict.fromkeys(pieces)]) or empty


def plural(count: int, noun: str) -> str:
    """Return a count with its noun, such as `1 drill` or `2 drills`."""
    return f"{count} {noun}{'' if count == 1 else 's'}"
