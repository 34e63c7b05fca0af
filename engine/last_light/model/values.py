"""Last Light reads these values from a pack, beside its maps and its cards' texts."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field

from engine.core.errors import Malformed
from engine.core.files import reading
from engine.core.phrases import Phrase, Words, _, all_of, n_, p_
from engine.core.values import Slot, Spec, read_name
from engine.core.words import fold, match, read_bag, read_number, spelt, split
from engine.last_light.model import names
from engine.last_light.model.pieces import RESOURCES, SIZES, WORTH, YIELDS, Resource, Size, TechKind, Yield

FACES = ("hit", "double", "ability", "blank")
PLANET_RINGS = {"inner": _("inner ring"), "outer": _("outer ring"), "distant": _("off the rings")}
MAX_PIECES = 12
_FACE_NAMES = {
    "symbol": "ability",
    "symbols": "ability",
    "miss": "blank",
    "misses": "blank",
    "nothing": "blank",
    "empty": "blank",
}
_TWO_WORD_FACE = re.compile(
    r"(?i)\b(double)[\s-]*hits?\b|\b(ability)[\s-]*(?:symbol|icon)s?\b|\b(hit|blank)[\s-]*(?:symbol|icon)s?\b"
)
_HITS_ON_A_FACE = re.compile(r"(?i)\b(\d+|one|two|three|four|five|six) +(?:(one|1|single)|two|2)[\s-]+hits?\b")
_SHOWING = re.compile(r"(?i)\b(?:faces?|sides?|show(?:s|ing)?|with|have|has|is|are|the|of|them)\b|(?<![a-z])[x×](?= )")
TYPED = (
    *(p_("typed", "grey"), p_("typed", "purple"), p_("typed", "orange"), p_("typed", "light")),
    *(p_("typed", "small"), p_("typed", "medium"), p_("typed", "large"), p_("typed", "ship")),
    *(p_("typed", "hit"), p_("typed", "double"), p_("typed", "ability"), p_("typed", "blank")),
    *(p_("typed", "extractor"), p_("typed", "tech")),
)
"""Players may type these words in their own language."""


def _bag(known: Iterable[str], what: Phrase, least: int = 0, most: int = MAX_PIECES) -> Callable[[Any], list[Any]]:
    order = list(known)

    def read(typed: Any) -> list[Any]:
        bag = read_bag(typed, order, what)
        if not least <= len(bag) <= most:
            raise Malformed(_("Give {least} to {most} pieces, not {given}.", least=least, most=most, given=len(bag)))
        return sorted(bag, key=order.index)

    return read


read_resources: Callable[[Any], list[Resource]] = _bag(RESOURCES, _("resource"), most=200)
read_yield: Callable[[Any], list[Yield]] = _bag(WORTH, _("yield"))


def read_die(typed: Any) -> list[str]:
    """A double hit is one face, and so is an ability symbol. Four bare counts are in the question's order."""
    items = [_SHOWING.sub(" ", item) for item in split(typed)]
    if len(counts := " ".join(items).split()) == len(FACES) and all(map(str.isdecimal, counts)):
        items = [f"{count} {face}" for count, face in zip(counts, FACES, strict=True)]
    items = [_HITS_ON_A_FACE.sub(lambda found: found[1] + (" hit" if found[2] else " double"), item) for item in items]
    items = [_TWO_WORD_FACE.sub(lambda found: found[1] or found[2] or found[3], item) for item in items]
    faces = read_bag(items, FACES, _("die face"), _FACE_NAMES)
    if not 2 <= len(faces) <= 20:
        raise Malformed(_("A die has 2 to 20 faces, and I counted {faces}.", faces=len(faces)))
    return sorted(faces, key=FACES.index)


def die_in_words(faces: list[str]) -> Phrase:
    counts = Counter(faces)
    kinds = {
        "hit": n_("{count} with one hit", "{count} with one hit", counts["hit"]),
        "double": n_("{count} with two hits", "{count} with two hits", counts["double"]),
        "ability": n_("{count} with the ability symbol", "{count} with the ability symbol", counts["ability"]),
        "blank": n_("{count} blank", "{count} blank", counts["blank"]),
    }
    listed = all_of(words for face, words in kinds.items() if counts[face])
    return _("The die has {number} faces: {faces}.", number=len(faces), faces=listed)


def read_colours(typed: Any) -> list[str]:
    given = split(typed)
    given = given[0].split() if isinstance(typed, str) and len(given) == 1 else given
    colours: list[str] = []
    for colour in (read_name(one).lower() for one in given if fold(one) != "and"):
        colours += [] if spelt(colour, colours) else [colour]
    if not 1 <= len(colours) <= 10:
        raise Malformed(_("Name 1 to 10 colours, with commas between them."))
    return colours


def _pile(typed: Any) -> Any:
    return split(typed, ";") if isinstance(typed, str) else typed


def _number(pattern: str, label: Phrase, ask: Words, low: int, high: int, **more: Any) -> Spec[int]:
    kind = Annotated[int, reading(lambda typed: read_number(typed, _("The value"), low, high))]
    ready = {str(number): str(number) for number in range(low, min(high, low + 4) + 1)}
    return Spec(pattern, kind, label, ask, _("{least} to {most}", least=low, most=high), options=ready, **more)


def _one_of(pattern: str, label: Phrase, ask: Phrase, options: Mapping[str, Phrase], **more: Any) -> Spec[Any]:
    kind = Annotated[str, reading(lambda typed: match(str(typed), options, _("choice here")))]
    return Spec(pattern, kind, label, ask, options=options, closed=True, **more)


def _pieces(pattern: str, label: Phrase, ask: Phrase, hint: Phrase, read: Any, **more: Any) -> Spec[list[Any]]:
    return Spec(pattern, Annotated[list[str], reading(read)], label, ask, hint, **more)


_WHEN = {"refresh": _("When its owner plays Refresh"), "rotation": _("When the board rotates")}
_EVER = {"never": _("Never")} | _WHEN
_BY_SIZE = {"names": ({size: names.size(size) for size in SIZES},), "stars": ("size",), "flexible": True}
_BY_RING = {"names": (PLANET_RINGS,), "stars": ("ring",)}
_BY_CARD = {"stars": ("card",)}

HEALTH = _number(
    "ships.*.health",
    _("Health of a {size} ship"),
    _("Without techs, how many hits destroy a {size} ship?"),
    1,
    9,
    **_BY_SIZE,
)
DICE = _number(
    "ships.*.dice",
    _("Dice of a {size} ship"),
    _("Without techs, how many dice does a {size} ship roll?"),
    0,
    9,
    **_BY_SIZE,
)
BOMBARDERS: Spec[list[Size]] = _pieces(
    "bombard.sizes",
    _("Ships that can fire on extractors"),
    _("Without techs, which sizes of ship can fire on extractors? The rules call this bombardment."),
    _("such as: large, or none"),
    _bag(SIZES, _("ship size")),
    options={"none": _("None"), "large": _("Large ships"), "medium large": _("Medium and large ships")},
    flexible=True,
)
BOMBARD_WHEN: Spec[str] = _one_of(
    "bombard.when",
    _("When an extractor can be hit"),
    _("When can a ship with bombardment hit an extractor?"),
    {"unguarded": _("Only once no enemy ship is left there"), "always": _("Even while enemy ships are there")},
    flexible=True,
)
DIE: Spec[list[str]] = _pieces(
    "die",
    _("The faces of a combat die"),
    _("Look at one combat die. How many of its faces show one hit, two hits, the ability symbol, and nothing?"),
    _("such as: 2 hit, 1 double, 1 ability, 2 blank"),
    read_die,
    words=die_in_words,
)
COLONY: Spec[list[Resource]] = _pieces(
    "colony",
    _("Extractor slots on a colony ship"),
    _("What does each extractor slot on a colony ship yield? Count the one that starts filled."),
    _("One colour for each slot, the filled one too"),
    _bag(RESOURCES, _("resource"), 1, 8),
)
START: Spec[list[Resource]] = _pieces(
    "start",
    _("Starting resources"),
    _("Which resources does a player start with?"),
    _("such as: 2 grey, or none"),
    _bag(RESOURCES, _("resource")),
)
TRADE_DOWN = _number(
    "trade.down",
    _("Cheaper pieces for 1 traded down"),
    _("Trading down is 1 orange for purple, or 1 purple for grey. How many cheaper pieces does that give?"),
    1,
    9,
    flexible=True,
)
GIFT: Spec[list[Yield]] = _pieces(
    "trade.gift",
    _("What Trade gives an opponent"),
    _("What does the Trade card give to an opponent?"),
    _("such as: 1 purple"),
    _bag(YIELDS, _("resource")),
    flexible=True,
)
PLANET_LIGHT_WHEN: Spec[str] = _one_of(
    "planet_light.when",
    _("When a planet pays light"),
    _("When does a planet pay light to the seat that controls it?"),
    _WHEN,
    flexible=True,
)
PLANET_LIGHT = _number(
    "planet_light.rings.*",
    _("Light per planet: {ring}"),
    _("How much light does one planet pay to the seat that controls it ({ring})?"),
    0,
    9,
    flexible=True,
    **_BY_RING,
)
GRAVEYARD_WHEN: Spec[str] = _one_of(
    "graveyard.when",
    _("When destroyed enemy units pay light"),
    _("A seat keeps the enemy units that it destroys in its graveyard. When do they pay light?"),
    _EVER,
    flexible=True,
)
GRAVEYARD_LIGHT = _number(
    "graveyard.light",
    _("Light per unit in a graveyard"),
    _("How much light does each unit in a graveyard pay?"),
    0,
    9,
    flexible=True,
)
RELEASE: Spec[str] = _one_of(
    "graveyard.release",
    _("When a graveyard is emptied"),
    _("Apart from buying back, when do the units in a graveyard return to their owners' supply?"),
    _EVER,
    flexible=True,
)
FIRST_PLAYER: Spec[str] = _one_of(
    "first_player",
    _("When the first player changes"),
    _("When does the first player marker pass clockwise?"),
    {"round": _("Every round"), "rotation": _("When the board rotates"), "never": _("Never")},
    flexible=True,
)
COLOURS: Spec[list[str]] = _pieces(
    "achievement.colours",
    _("Planet colours on achievements"),
    _("Which planet colours do the achievement cards ask for?"),
    _("All the colours, with commas between them"),
    read_colours,
)
ACHIEVEMENT_COUNT = _number(
    "achievement.count",
    _("Planets that an achievement needs"),
    _("How many planets of its colour does an achievement ask for?"),
    1,
    9,
    flexible=True,
)
REWARD = _number(
    "achievement.reward",
    _("Light for an achievement"),
    _("How much light does an achievement pay?"),
    0,
    20,
    flexible=True,
)
END_TIE: Spec[str] = _one_of(
    "end_tie",
    _("A tie at the end"),
    _("Several seats have the most light. What does the rule book say?"),
    {"shared": _("They share the win"), "table": _("It has a tie-break, which we will apply")},
)
TOKEN_RANKING: Spec[str] = _one_of(
    "token_ranking",
    _("Which face-down tokens are better"),
    _("An automa heads for the better face-down tokens first. In your opinion, which are better?"),
    {"inward": _("Those nearer the centre"), "outward": _("Those further out"), "equal": _("They are all alike")},
)

TECH_KIND: Spec[TechKind] = _one_of(
    "techs.*.kind",
    _("{card}: kind"),
    _("What kind of tech is {card}?"),
    {"civilization": _("Civilization"), "mod": _("Ship mod"), "ability": _("Ship ability")},
    **_BY_CARD,
)
TECH_COST: Spec[list[Resource]] = _pieces(
    "techs.*.cost",
    _("{card}: cost"),
    _("What does {card} cost?"),
    _("such as: 1 grey, 1 purple"),
    _bag(RESOURCES, _("resource")),
    **_BY_CARD,
)
TECH_COPIES = _number("techs.*.copies", _("{card}: copies in the practice deck"), "", 1, 9, optional=True, **_BY_CARD)
PLANET_TOKENS: Spec[list[list[Yield]]] = Spec(
    "tokens.planet.*",
    Annotated[list[Annotated[list[Yield], reading(read_yield)]], Field(min_length=1, max_length=60), reading(_pile)],
    _("What practice planets yield ({ring})"),
    optional=True,
    names=(PLANET_RINGS,),
    stars=("ring",),
)

SPECS: tuple[Spec[Any], ...] = (
    *(HEALTH, DICE, BOMBARDERS, BOMBARD_WHEN, DIE, COLONY, START, TRADE_DOWN, GIFT),
    *(PLANET_LIGHT_WHEN, PLANET_LIGHT, GRAVEYARD_WHEN, GRAVEYARD_LIGHT, RELEASE, FIRST_PLAYER),
    *(COLOURS, ACHIEVEMENT_COUNT, REWARD, END_TIE, TOKEN_RANKING),
    *(TECH_KIND, TECH_COST, TECH_COPIES, PLANET_TOKENS),
)

NEIGHBOURS: dict[Phrase, list[Slot]] = {
    _("Look at a colony ship, the Trade card and the rule book, and tell me what they say. I will remember it."): [
        COLONY(),
        GIFT(),
        TRADE_DOWN(),
        FIRST_PLAYER(),
    ],
    _("Without techs, how many dice does each ship roll, and which ships can fire on extractors?"): [
        *DICE.slots(),
        BOMBARDERS(),
    ],
    _("Without techs, how many hits destroy each ship? And when can an extractor be hit?"): [
        *HEALTH.slots(),
        BOMBARD_WHEN(),
    ],
    _("Look at the rule book and an achievement card, and tell me what they say. I will remember it."): [
        TOKEN_RANKING(),
        GRAVEYARD_WHEN(),
        RELEASE(),
        ACHIEVEMENT_COUNT(),
    ],
    _("When does a planet pay light to the seat that controls it, and how much?"): [
        PLANET_LIGHT_WHEN(),
        *PLANET_LIGHT.slots(),
    ],
}
"""These values are looked up at one go, so one question asks for them together."""
