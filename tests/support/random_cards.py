"""Cards made of random parts, from the table of kinds, so that a new kind is played without being named here."""

from random import Random

from engine.last_light.cards import exact_form
from engine.last_light.cards.kinds import changes, conditions, counts, effects, events, limits, prices
from engine.last_light.cards.kinds.part import kinds_of
from engine.last_light.cards.power import Power, Reading
from engine.last_light.cards.sense import fault_of


def _value(random, blank, wild):
    choices = list(blank.choices) + ["jade", "rust"] * blank.open
    tame = [one for one in choices if type(one) is not int or abs(one) <= 2]
    return random.choice(choices if wild else tame)


def part(random, family, wild=False):
    kind, given = random.choice(kinds_of(family)), {}
    for name, hint in exact_form.hints_of(kind).items():
        if blank := exact_form.blank_of(hint):
            given[name] = _value(random, blank, wild)
        elif name == "count" or random.random() < 0.25:
            given[name] = part(random, counts.Count, wild)
    return kind(**given)


def _some(random, family, chance, wild):
    return tuple(part(random, family, wild) for _ in range(2) if random.random() < chance)


def power(random, kind, wild=False, at_table=0.0):
    """Return a power that the menus would accept on that kind of card."""
    while True:
        required = _some(random, conditions.Condition, 0.15, wild)
        found = Power(conditions=required, changes=(part(random, changes.Change, wild),))
        if random.random() < 0.75:
            found = Power(
                events=(events.EntersPlay() if kind == "token" else part(random, events.CardEvent),),
                conditions=required,
                prices=_some(random, prices.Price, 0.15, wild),
                limit=part(random, limits.Limit, wild) if random.random() < 0.3 else None,
                options=tuple(
                    (part(random, effects.Effect, wild), *_some(random, effects.Effect, 0.2, wild))
                    for _ in range(random.choice([1, 1, 1, 2]))
                ),
                optional=random.random() < 0.2,
                at_table=random.random() < at_table,
            )
        if fault_of(found, kind) is None:
            return found


def card(random, kind, most=2, **how):
    powers = tuple(power(random, kind, **how) for _ in range(random.randint(1, most)))
    return exact_form.written(Reading("Random words.", powers))


def rewritten(pack, seed, **how):
    """Return the pack's values for techs, factions and tokens, each replaced by a random card."""
    random, values = Random(seed), {}
    for key, old in pack.values.items():
        if key.endswith(".effect"):
            kind = pack.values.get(key.removesuffix("effect") + "kind", "faction")
            values[key] = card(random, kind, 6 if kind == "faction" else 2, **how)
        elif key.startswith(("tokens.space", "tokens.flip")):
            values[key] = [card(random, "token", 1, **how) for _ in old]
    return values
