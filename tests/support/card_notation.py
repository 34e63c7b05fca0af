"""Cards with their right readings, one a line: `civ | When you Mine, gain 1 grey. | action mine; gain 1 grey`.

`//` parts powers, and `;` their parts. A part is its kind's id and its blanks; a count follows `per` or a condition.
"""

from dataclasses import replace
from pathlib import Path

from engine.last_light.cards.exact_form import blank_of, hints_of
from engine.last_light.cards.kinds import KINDS, changes, conditions, counts, effects, events, limits, prices
from engine.last_light.cards.power import Power
from engine.last_light.cards.stored import reading_of


def _value(word):
    return int(word) if word.lstrip("-").isdecimal() else {"True": True}.get(word, word)


def part(text):
    id, *words = text.split()
    hints, given = hints_of(KINDS[id]), {}
    for index, word in enumerate(words):
        if word == "per" or ("count" in hints and word in KINDS):
            given["per" if word == "per" else "count"] = part(" ".join(words[index + (word == "per") :]))
            break
        name, _, said = word.rpartition("=")
        value = _value(said)
        blanks = {
            one: blank_of(hint) for one, hint in hints.items() if one not in (*given, "per", "count", "every", "most")
        }
        given[name or next(one for one, blank in blanks.items() if blank.open or value in blank.choices)] = value
    return KINDS[id](**given)


def power(text):
    parts = [one if one == "or" else part(one) for one in map(str.strip, text.split(";"))]
    options = [[]]
    for one in parts:
        if one == "or":
            options.append([])
        elif isinstance(one, effects.Effect):
            options[-1].append(one)

    def of(family):
        return tuple(one for one in parts if isinstance(one, family))

    assert not of(counts.Count)
    return Power(
        events=of(events.CardEvent),
        conditions=of(conditions.Condition),
        prices=of(prices.Price),
        limit=next(iter(of(limits.Limit)), None),
        options=tuple(tuple(option) for option in options if option),
        changes=of(changes.Change),
    )


def powers(text):
    return tuple(power(one) for one in text.split("//") if one.strip())


def cards(path: Path):
    """Return each card's kind, its words, and its powers or None."""
    rows = [line.split("|") for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]
    return [
        (kind.strip().replace("civ", "civilization"), text.strip(), None if right.strip() == "table" else powers(right))
        for kind, text, right in rows
    ]


def outcome(kind, text, right):
    """Return `right`, `table` or `misread`."""
    reading = reading_of(text, kind)
    if not reading.followed:
        return "table"
    return "right" if tuple(replace(one, optional=False) for one in reading.powers) == right else "misread"
