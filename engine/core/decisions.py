"""This module explains events: `decisions` starts from what was seen, and `reasons` gives every priority tried."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.core.events import Event
from engine.core.phrases import Phrase, Words, _, all_of, n_, one_of, sentences
from engine.core.sieve import Sieve, TriedCriterion


class Decided(Struct, frozen=True):
    rules: tuple[str, ...]
    text: Words
    rulings: tuple[str, ...] = ()
    """A ruling of ours on these rules decided it."""
    instruction: bool = False
    """It opens with something to do at the table."""


def repeated(words: Words, times: int) -> Words:
    again = n_("(This happens {count} time.)", "(This happens {count} times.)", times)
    return sentences(words, again) if times > 1 else words


def _quoted(label: Words) -> Phrase:
    return _("“{words}”", words=label)


def _about(sieve: Sieve, said: Words) -> Words:
    topic = sieve.topic or sieve.subject
    return _("{topic}: {sentence}", topic=topic, sentence=said) if topic else said


def settlement(sieve: Sieve) -> Words:
    """Say how a choice was made that the priorities did not make."""
    choice, tied = sieve.label(sieve.chosen), all_of(map(sieve.label, sieve.tied))
    match sieve.settled:
        case "draw":
            return _("There was a tie between {tied}, and a random draw gave {choice}.", tied=tied, choice=choice)
        case "table":
            return _("There was a tie between {tied}, and the players chose {choice}.", tied=tied, choice=choice)
        case "overruled":
            return _("The players overruled the rules, and chose {choice}.", choice=choice)
        case "secret":
            return _("The reason for choosing {choice} is still a secret.", choice=choice)
    return _("There is a tie between {tied}.", tied=tied) if sieve.tied else ""


def _choice(sieve: Sieve) -> Words:
    choice = sieve.label(sieve.chosen)
    if isinstance(sieve.lead, Phrase):
        return sieve.lead.filled(choice=choice)
    return f"{sieve.lead} {choice}." if sieve.lead else _about(sieve, _("It chooses {choice}.", choice=choice))


def in_short(sieve: Sieve, *, seen: bool = False) -> Words:
    """Say which priorities mattered, and what they chose unless that was `seen`. With no choice, say nothing."""
    if sieve.outcome or not sieve.chosen or sieve.settled == "overruled":
        return settlement(sieve) and _about(sieve, settlement(sieve))
    if len(sieve.options) == 1:
        return ""
    labels = list(dict.fromkeys(line.label for line in sieve.lines if line.removed))
    grounds = n_(
        "This priority decided: {priorities}.",
        "These priorities decided, in this order: {priorities}.",
        len(labels),
        priorities=all_of(map(_quoted, labels)),
    )
    why = sentences(grounds if labels else "", settlement(sieve))
    return _about(sieve, why) if seen and why and sieve.topic and not sieve.lead else sentences(_choice(sieve), why)


def _tried(sieve: Sieve, line: TriedCriterion, left: Sequence[str]) -> Words:
    """Say what one priority did. It names whichever are fewer: the options that it removed, or those that it left."""
    priority = _quoted(line.label)
    if not line.removed:
        said = _("{priority} does not narrow the choice.", priority=priority)
    elif 0 < len(left) <= len(line.removed):
        kept = one_of(map(sieve.label, left))
        said = _("{priority} narrows the choice to {options}.", priority=priority, options=kept)
    else:
        said = _("{priority} rules out {options}.", priority=priority, options=all_of(map(sieve.label, line.removed)))
    return _marked(said, ruling=line.ruling)


def _marked(said: Words, *, ruling: bool) -> Words:
    return sentences(said, _("(This is our ruling.)")) if ruling else said


def in_full(sieve: Sieve) -> list[tuple[str, Words]]:
    """Return a rule id and a sentence for the options, for each priority that was tried, and for the result."""
    if sieve.outcome:
        return [(sieve.rule, _about(sieve, settlement(sieve)))] if sieve.settled else []
    options = all_of(map(sieve.label, sieve.options))
    count = len(sieve.options)
    offered = n_("The only option is {options}.", "The options are {options}.", count, options=options)
    said, left = [(sieve.rule, _about(sieve, offered))], sieve.options
    if count == 1:
        return said
    for line in sieve.lines:
        left = [option for option in left if option not in line.removed]
        said.append((line.rule, _tried(sieve, line, left)))
    result = settlement(sieve) or (sieve.chosen and _("That leaves {choice}.", choice=sieve.label(sieve.chosen)))
    return [*said, (sieve.rule, result)] if result else said


def _seen(event: Event) -> Words:
    said = _("Drew and put back: {cards}.", cards=event.text) if event.kind == "skip" else event.text
    return sentences(said, event.because)


def reasons(events: Iterable[Event]) -> list[tuple[str, str]]:
    """Return a rule id and a sentence, in the language in force, for every rule that acted or was tried."""
    said: list[tuple[str, Words]] = []
    for event in events:
        if event.sieve:
            said += in_full(event.sieve)
        elif event.rule or event.because:
            said.append((event.rule, _marked(_seen(event), ruling=event.ruling)))
    return [(rule, str(words)) for rule, words in said]


def explains(events: Iterable[Event]) -> bool:
    """Return whether Why? has anything to say about these events."""
    return any(
        one.rule or one.because for one in events if not (one.sieve and one.sieve.outcome and not one.sieve.settled)
    )


def _together(event: Event | None, choices: Sequence[Sieve]) -> Decided:
    rules = [event.rule] if event else []
    rules += [rule for sieve in choices for rule in (sieve.rule, sieve.deciding_rule)]
    rulings = [event.rule] if event and event.ruling else []
    rulings += [line.rule for sieve in choices for line in sieve.lines if line.ruling and line.removed]
    text = sentences(_seen(event) if event else "", *(in_short(sieve, seen=bool(event)) for sieve in choices))
    cited, ruled = (tuple(dict.fromkeys(filter(None, ids))) for ids in (rules, rulings))
    return Decided(cited, text, ruled, instruction=event is not None and event.kind == "do")


def _decided(events: Iterable[Event]) -> Iterator[Decided]:
    """Each line that was shown comes first, and then the choices that were made since the line before it."""
    choices: list[Sieve] = []
    for event in events:
        if event.sieve:
            choices += [event.sieve] if in_short(event.sieve) else []
        elif event.minor or not (event.rule or event.because or (choices and event.kind == "do")):
            continue
        elif event.kind in ("do", "note"):
            yield _together(event, choices)
            choices = []
        else:
            yield _together(event, ())
    yield from (_together(None, [sieve]) for sieve in choices)


def decisions(events: Iterable[Event]) -> list[Decided]:
    """Return the short explanation. What was done again for the same reason is told once, with how often."""
    return [replace(one, text=repeated(one.text, times)) for one, times in Counter(_decided(events)).items()]
