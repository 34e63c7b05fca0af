"""A planet has a colour, and a token that gives an effect as it flips and then shows its yield."""

from collections.abc import Collection, Iterable
from itertools import combinations_with_replacement
from typing import Literal

from engine.core.phrases import Words, _, sentences
from engine.core.questions import Text, as_options
from engine.core.words import match, nearest, spelt
from engine.last_light.cards import stored
from engine.last_light.cards.kinds import events
from engine.last_light.cards.power import Reading
from engine.last_light.cards.values import PLANET_EFFECTS, SPACE_TOKENS
from engine.last_light.model import names, values
from engine.last_light.model.pieces import RINGS, YIELDS, Yield
from engine.last_light.model.state import LastLight, Seat
from engine.last_light.rules import card_questions, card_words, facts
from engine.last_light.rules.kit import HeldPower
from engine.last_light.rules.turn import Turn

TOKEN = "token"
_LIKELY_YIELDS = as_options(
    {" ".join(bag): names.pieces(bag) for size in (1, 2) for bag in combinations_with_replacement(YIELDS, size)}
)


def known_colour(turn: Turn, typed: str, in_play: Iterable[str] = ()) -> str:
    """Return a planet's colour as the achievements or the planets `in_play` spell it.

    Any other is put to the table if it may be a slip: it resembles one of them, or an achievement has no planet.
    """
    if not (printed := turn.state.pack.get(values.COLOURS)):
        return typed
    known = list(dict.fromkeys([*printed, *filter(None, in_play)]))
    if same := spelt(typed, known):
        return same
    if not turn.state.has_table:
        return match(typed, known, _("planet colour"))
    close = next((colour for colour in known if colour.startswith(typed)), None) or nearest(typed, known)
    on_planets = [sector.planet for sector in turn.state.sectors.values() if sector.planet]
    if not close and all(spelt(colour, on_planets) for colour in printed):
        return typed
    options: dict[str, Words] = {colour: colour for colour in sorted(known, key=lambda colour: colour != close)}
    options[typed] = _("“{typed}” is another colour", typed=typed)
    text = _("No achievement asks for a planet that is “{typed}”. Which colour do you mean?", typed=typed)
    return turn.choose(f"colour:{typed}", text, options, topic="spelling")


def check_colours(turn: Turn, confirmed: Collection[str] = ()) -> dict[str, str]:
    """Hold the planets' colours against the achievements', once both are known. Return what each was meant to be."""
    planets = [sector for sector in turn.state.sectors.values() if sector.planet]
    meant: dict[str, str] = {}
    for sector in planets:
        if sector.planet not in meant:
            meant[sector.planet] = known_colour(turn, sector.planet, [*confirmed, *meant.values()])
    for sector in planets:
        sector.planet = meant[sector.planet]
    return meant


def follow_colours(turn: Turn, old: list[str] | None) -> None:
    """The achievements' colours have been corrected, so a slip that planets and achievements shared may now show."""
    confirmed = [one.planet for one in turn.state.sectors.values() if old and one.planet not in old]
    meant, printed = check_colours(turn, confirmed), turn.state.pack.get(values.COLOURS) or []
    for seat in turn.state.seats:
        seat.achievement = meant.get(seat.achievement) or nearest(seat.achievement, printed) or seat.achievement


def take_token(state: LastLight, pile: str, size: int) -> int:
    """Return the number of a practice token that has not come up yet. A pile that runs out is used again."""
    seen = state.flipped.setdefault(pile, [])
    if not (left := sorted(set(range(size)).difference(seen))):
        seen.clear()
    seen.append(state.random.choice("tokens", left or range(size)))
    return seen[-1]


def ring_of(state: LastLight, sector: str) -> str:
    """Return the ring whose tokens and light apply. The centre counts with the inner ring."""
    return RINGS[max(1, state.sectors[sector].depth)]


def draw_token(turn: Turn, name: str) -> tuple[Reading, list[Yield] | None]:
    """Return a token of a practice game or of a position. A planet's effect and its yield are drawn apart."""
    state, sector, ring = turn.state, turn.state.sectors[name], ring_of(turn.state, name)
    text, yields = sector.effect, sector.yields
    if sector.planet and yields is None and (pile := state.pack.get(values.PLANET_TOKENS, ring)):
        yields = list(pile[take_token(state, f"planet {ring}", len(pile))])
    if not text and (texts := state.pack.get(PLANET_EFFECTS if sector.planet else SPACE_TOKENS, ring)):
        text = texts[take_token(state, f"{'effect' if sector.planet else 'space'} {ring}", len(texts))]
    return stored.reading_of(text or "none", "token"), yields


def _tell_of_token(turn: Turn, seat: Seat, name: str, reading: Reading) -> None:
    sector = turn.state.sectors.get(name)
    lines = [_("{seat} flips a token.", seat=seat.label)]
    if sector:
        text = _("{seat} flips the token on {place}.")
        text = text if sector.planet else _("{seat} flips the token at {place}, which then leaves the board.")
        lines = [text.filled(seat=seat.label, place=names.sector(name))]
    if sector and sector.planet and sector.yields is not None:
        lines.append(_("The planet yields {pieces}.", pieces=names.pieces(sector.yields)))
    because = _("The token says: {words}", words=card_words.summary(reading, "token")) if reading.powers else ""
    turn.tell(seat, sentences(*lines), "BASE-MOVING", on_board=False, because=because, reveals=not turn.state.has_table)


def _kind_of_token(turn: Turn, seat: Seat, name: str) -> Literal["planet", "space"]:
    """Without a map, the table is asked only if a card tells the two apart."""
    if sector := turn.state.sectors.get(name):
        return "planet" if sector.planet else "space"
    powers = turn.kit(seat).at.get(events.Flips, ())
    if all(held.power.acts_at(events.Flips(token="any")) for held in powers):
        return "space"
    text, options = _("Where was that token?"), {"planet": _("On a planet"), "space": _("In deep space")}
    return "planet" if turn.choose(turn.unique("token kind"), text, options, topic=facts.TOPIC) == "planet" else "space"


def flip(turn: Turn, seat: Seat, name: str, chosen: str = "") -> Reading:
    """Turn a token over for a seat, and return what it says. That acts at the next `powers.settle`."""
    state, sector = turn.state, turn.state.sectors.get(name)
    if not state.keeps_books(seat):
        state.sectors[name].token = False  # A human with a box carries the token out at the table.
        return Reading()
    if sector and (sector.effect or not state.has_table):
        reading, yields = draw_token(turn, name)
    else:
        with_yield = bool(sector and sector.planet and sector.yields is None)
        reading, yields = card_questions.token_at(turn, name, with_yield=with_yield, chosen=chosen)
    if sector:
        sector.token, sector.effect = False, ""
        sector.yields = yields if sector.yields is None else sector.yields
    if turn.explain:
        _tell_of_token(turn, seat, name, reading)
    if token := tuple(HeldPower(TOKEN, "token", reading, number) for number in range(len(reading.powers))):
        turn.happened(seat, events.EntersPlay(), sector=name, token=token)
    if events.Flips in turn.kit(seat).at:
        turn.happened(seat, events.Flips(token=_kind_of_token(turn, seat, name)), sector=name)
    return reading


def yield_of(turn: Turn, name: str, seat: Seat) -> list[Yield]:
    """Return a planet's yield, for a seat that has a ship or an extractor there. A face-down token flips for it."""
    sector = turn.state.sectors[name]
    if sector.yields is None and sector.token:
        flip(turn, seat, name)
    if sector.yields is None and not turn.state.has_table:
        sector.yields = draw_token(turn, name)[1]
    if sector.yields is None:
        hint = _("such as: 1 grey, 1 light")
        field = Text(f"yield:{name}", _("What the planet yields"), values.read_yield, hint, options=_LIKELY_YIELDS)
        text = _("Look at the token on {place}. What does that planet yield?", place=names.sector(name))
        about = {"sector": name, "planet": True}
        sector.yields = turn.ask(text, field, topic="token", about=about, title=_("The planet's yield"))
    return sector.yields or []


def production(turn: Turn, seat: Seat) -> list[Yield]:
    """Return what a seat's extractors yield, blockaded or not."""
    pieces: list[Yield] = list(seat.colony)
    for planet in seat.planets:
        pieces += yield_of(turn, planet, seat)
    return pieces
