"""What Last Light reads from a pack, apart from its maps."""

from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field

from engine.core.errors import Malformed
from engine.core.files import reading
from engine.core.values import Slot, Spec, read_name
from engine.core.words import fold, match, read_bag, read_number, split
from engine.last_light.cards import effects
from engine.last_light.cards.effect_entry import understand
from engine.last_light.cards.effect_words import in_words
from engine.last_light.model.pieces import (
    RESOURCES,
    RINGS,
    SIZES,
    TECH_KINDS,
    WORTH,
    YIELDS,
    Resource,
    Size,
    TechKind,
    Yield,
)

FACES = ("hit", "double", "ability", "blank")
PLANET_RINGS = RINGS[1:]
MAX_PIECES = 12


def _bag(names: Iterable[str], what: str, least: int = 0, most: int = MAX_PIECES) -> Callable[[Any], list[Any]]:
    known = list(names)

    def read(typed: Any) -> list[Any]:
        bag = read_bag(typed, known, what, {"symbol": "ability", "symbols": "ability"} if "ability" in known else None)
        if not least <= len(bag) <= most:
            raise Malformed(f"Give {least} to {most} pieces, not {len(bag)}.")
        return sorted(bag, key=known.index)

    return read


read_resources: Callable[[Any], list[Resource]] = _bag(RESOURCES, "resource", most=200)
read_yield: Callable[[Any], list[Yield]] = _bag(WORTH, "yield")


def read_colours(typed: Any) -> list[str]:
    names = split(typed)
    names = names[0].split() if isinstance(typed, str) and len(names) == 1 else names
    colours = list(dict.fromkeys(fold(read_name(name)) for name in names if fold(name) != "and"))
    if not 1 <= len(colours) <= 10:
        raise Malformed("Name 1 to 10 colours, with commas between them.")
    return colours


def _pile(typed: Any) -> Any:
    return split(typed, ";") if isinstance(typed, str) else typed


def _number(pattern: str, label: str, ask: str, low: int, high: int, **more: Any) -> Spec[int]:
    kind = Annotated[int, reading(lambda typed: read_number(typed, "This", low, high))]
    ready = {str(number): str(number) for number in range(low, min(high, low + 4) + 1)}
    return Spec(pattern, kind, label, ask, f"{low} to {high}", options=ready, **more)


def _one_of(pattern: str, label: str, ask: str, options: Mapping[str, str], **more: Any) -> Spec[Any]:
    kind = Annotated[str, reading(lambda typed: match(str(typed), options, "choice here"))]
    return Spec(pattern, kind, label, ask, options=options, closed=True, **more)


def _pieces(pattern: str, label: str, ask: str, hint: str, read: Callable[[Any], Any], **more: Any) -> Spec[list[Any]]:
    return Spec(pattern, Annotated[list[str], reading(read)], label, ask, hint, **more)


def _effect(pattern: str) -> Spec[str]:
    return Spec(
        pattern,
        Annotated[str, reading(effects.read_effect)],
        "{0}: effect",
        "What does {0} do?",
        "The card's own words",
        options={"none": "Nothing to track"},
        understand=understand,
        words=in_words,
    )


_WHEN = {"refresh": "On its owner's Refresh", "rotation": "At each rotation"}
_EVER = {"never": "Never"} | _WHEN
_BY_SIZE = {"names": (SIZES,), "flexible": True}

HEALTH = _number("ships.*.health", "Health of a {0} ship", "How many hits destroy a {0} ship?", 1, 9, **_BY_SIZE)
DICE = _number(
    "ships.*.dice", "Dice of a {0} ship", "How many dice does a {0} ship roll, without techs?", 0, 9, **_BY_SIZE
)
BOMBARDERS: Spec[list[Size]] = _pieces(
    "bombard.sizes",
    "Sizes that bombard",
    "Which ship sizes may fire on extractors, without techs?",
    "large, or none",
    _bag(SIZES, "ship size"),
    options={"none": "None", "large": "Large", "medium large": "Medium and large"},
    flexible=True,
)
BOMBARD_WHEN: Spec[str] = _one_of(
    "bombard.when",
    "When an extractor can be hit",
    "May a bombarding ship hit an extractor while enemy ships are in its sector?",
    {"unguarded": "No, only once they are gone", "always": "Yes"},
    flexible=True,
)
DIE: Spec[list[str]] = _pieces(
    "die",
    "Die faces",
    "What do the faces of a combat die show? A double is two hits.",
    "counts of: hit, double, ability, blank",
    _bag(FACES, "die face", 2, 20),
)
COLONY: Spec[list[Resource]] = _pieces(
    "colony",
    "Colony slots",
    "What does each extractor slot on a colony ship yield? Count the one that starts filled.",
    "a colour each, the filled one too",
    _bag(RESOURCES, "resource", 1, 8),
)
START: Spec[list[Resource]] = _pieces(
    "start",
    "Starting resources",
    "Which resources does a player start with?",
    "such as: 2 grey, or none",
    _bag(RESOURCES, "resource"),
)
TRADE_DOWN = _number(
    "trade.down",
    "Resources for one that is traded down",
    "When one resource is traded down, how many of the next lower colour does it give?",
    1,
    9,
    flexible=True,
)
GIFT: Spec[list[Yield]] = _pieces(
    "trade.gift",
    "Trade's gift",
    "What does the Trade card give to an opponent?",
    "such as: 1 purple",
    _bag(YIELDS, "resource"),
    flexible=True,
)
PLANET_LIGHT_WHEN: Spec[str] = _one_of(
    "planet_light.when", "When planets pay light", "When do controlled planets pay light?", _WHEN, flexible=True
)
PLANET_LIGHT = _number(
    "planet_light.rings.*",
    "Light from one {0} planet",
    "How much light does one controlled {0} planet pay?",
    0,
    9,
    names=(PLANET_RINGS,),
    flexible=True,
)
GRAVEYARD_WHEN: Spec[str] = _one_of(
    "graveyard.when", "When a graveyard pays light", "When do units in a graveyard pay light?", _EVER, flexible=True
)
GRAVEYARD_LIGHT = _number(
    "graveyard.light", "Light per unit held", "How much light does each unit in a graveyard pay?", 0, 9, flexible=True
)
RELEASE: Spec[str] = _one_of(
    "graveyard.release",
    "When a graveyard is emptied",
    "Apart from buying back, when do the units in a graveyard return to their owners' supply?",
    _EVER,
    flexible=True,
)
FIRST_PLAYER: Spec[str] = _one_of(
    "first_player",
    "When the first player passes",
    "When does the first player marker pass clockwise?",
    {"round": "Every round", "rotation": "At each rotation", "never": "Never"},
    flexible=True,
)
COLOURS: Spec[list[str]] = _pieces(
    "achievement.colours",
    "Achievement colours",
    "Which planet colours do the achievement cards ask for?",
    "the colours, with commas",
    read_colours,
)
ACHIEVEMENT_COUNT = _number(
    "achievement.count",
    "Planets for an achievement",
    "How many planets of its colour does an achievement ask for?",
    1,
    9,
    flexible=True,
)
REWARD = _number(
    "achievement.reward", "Light for an achievement", "How much light does an achievement pay?", 0, 20, flexible=True
)
END_TIE: Spec[str] = _one_of(
    "end_tie",
    "A tie at the end",
    "Several seats have the most light. What does the rule book say?",
    {"shared": "They share the win", "table": "It has a tie-break, which we will apply"},
)
TOKEN_RANKING: Spec[str] = _one_of(
    "token_ranking",
    "Which face-down tokens are better",
    "Going by their backs, which face-down tokens are better?",
    {"inward": "Those nearer the centre", "outward": "Those further out", "equal": "They are all alike"},
)

TECH_KIND: Spec[TechKind] = _one_of(
    "techs.*.kind",
    "{0}: kind",
    "What kind of tech is {0}?",
    dict(zip(TECH_KINDS, ("Civilization", "Ship mod", "Ship ability"), strict=True)),
)
TECH_COST: Spec[list[Resource]] = _pieces(
    "techs.*.cost", "{0}: cost", "What does {0} cost?", "such as: 1 grey, 1 purple", _bag(RESOURCES, "resource")
)
TECH_EFFECT = _effect("techs.*.effect")
TECH_COPIES = _number("techs.*.copies", "{0}: copies in the practice deck", "", 1, 9, optional=True)
FACTION_EFFECT = _effect("factions.*.effect")
REMINDER_READING: Spec[str] = _one_of(
    "reminders.*.reading",
    "{0}: my reading of it",
    "",
    {"keep": "No, keep reminding us", "follow": "Yes, play it so"},
    optional=True,
)
REMINDER_SKIP: Spec[str] = _one_of(
    "reminders.*.skip",
    "{0}: against a skip rule",
    "",
    {"pass": "No, pass it over", "play": "Yes, play it"},
    flexible=True,
    optional=True,
)

_PILE = Field(min_length=1, max_length=60)
PLANET_TOKENS: Spec[list[list[Yield]]] = Spec(
    "tokens.planet.*",
    Annotated[list[Annotated[list[Yield], reading(read_yield)]], _PILE, reading(_pile)],
    "Practice tokens for {0} planets",
    names=(PLANET_RINGS,),
    optional=True,
)
SPACE_TOKENS: Spec[list[str]] = Spec(
    "tokens.space.*",
    Annotated[list[Annotated[str, reading(effects.read_token)]], _PILE, reading(_pile)],
    "Practice tokens for {0} deep space",
    names=(PLANET_RINGS,),
    optional=True,
)


SPECS: tuple[Spec[Any], ...] = (
    *(HEALTH, DICE, BOMBARDERS, BOMBARD_WHEN, DIE, COLONY, START, TRADE_DOWN, GIFT),
    *(PLANET_LIGHT_WHEN, PLANET_LIGHT, GRAVEYARD_WHEN, GRAVEYARD_LIGHT, RELEASE, FIRST_PLAYER),
    *(COLOURS, ACHIEVEMENT_COUNT, REWARD, END_TIE, TOKEN_RANKING),
    *(TECH_KIND, TECH_COST, TECH_EFFECT, TECH_COPIES, FACTION_EFFECT, PLANET_TOKENS, SPACE_TOKENS),
    *(REMINDER_READING, REMINDER_SKIP),
)

NEIGHBOURS: dict[str, list[Slot]] = {
    "From the colony ship, the Trade card and the rule book:": [COLONY(), GIFT(), TRADE_DOWN(), FIRST_PLAYER()],
    "Without techs, how many dice does each ship roll, and which may fire on extractors?": [
        *DICE.slots(),
        BOMBARDERS(),
    ],
    "Without techs, how many hits destroy each ship? And when can an extractor be hit?": [
        *HEALTH.slots(),
        BOMBARD_WHEN(),
    ],
    "From the rule book and an achievement card:": [TOKEN_RANKING(), GRAVEYARD_WHEN(), RELEASE(), ACHIEVEMENT_COUNT()],
    "When do controlled planets pay light, and how much?": [PLANET_LIGHT_WHEN(), *PLANET_LIGHT.slots()],
}
"""Values that are looked up at one go, by the question that asks for them together."""
