"""In one panel the table says what a card changed. The answer is made of the same parts as a card that is read."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from engine.core.errors import Illegal, Malformed
from engine.core.phrases import Words, _, n_, on_lines
from engine.core.questions import Answers, Choice, Field, Number, Option, Several, Text, as_options
from engine.core.words import read_bag, split
from engine.last_light.cards import exact_form
from engine.last_light.cards.blanks import MAX_NUMBER
from engine.last_light.cards.kinds import KINDS, effects, prices
from engine.last_light.cards.kinds.changes import Change
from engine.last_light.cards.kinds.counts import Scaled
from engine.last_light.cards.kinds.effects import Effect
from engine.last_light.cards.kinds.part import Part
from engine.last_light.model import names
from engine.last_light.model.pieces import SIZES, YIELDS
from engine.last_light.model.state import Seat
from engine.last_light.rules.powers.scene import PowerScene

TOPIC = "panel"
THINGS = (*YIELDS, *SIZES, "extractor", "tech")
OTHER_SEAT, LASTING, MOVE = "other_seat", "lasting", "named_move"
ASK_AGAIN, SAME = "ask", "same"
_TYPED = (effects.Gain, effects.Lose, effects.DrawTech, effects.DiscardTech, effects.FreeExtractor, effects.LoseShip)
_ALIASES = {"extractors": "extractor", "techs": "tech", "ship": "small", "ships": "small"}
_LESS = "-\N{MINUS SIGN}\N{EN DASH}"
_SIGNED = re.compile(f"(?=[+{re.escape(_LESS)}])")
_NOUN = re.compile(r"(?i)\b(small|medium|large)\s+ships?\b|\b(grey|gray|purple|orange)\s+resources?\b")


def read_things(typed: object, sign: str) -> list[str]:
    """Read `2 light, 1 small ship` or `-1 orange, +2 light` as one signed word for each piece."""
    things = []
    for entry in (entry.strip() for item in split(typed) for entry in _SIGNED.split(item)):
        own = "-" if entry[:1] in tuple(_LESS) else "+" if entry.startswith("+") else sign
        words = _NOUN.sub(lambda found: found[1] or found[2], entry.lstrip(f"+{_LESS}"))
        things += [own + thing for thing in read_bag(words, THINGS, "piece", _ALIASES)]
    if any(count > MAX_NUMBER for count in Counter(things).values()):
        raise Malformed(_("Enter at most {most} of each thing.", most=MAX_NUMBER))
    return things


@dataclass
class Books:
    """These things come to one seat, and leave it."""

    gains: Counter[str]
    losses: Counter[str]

    @classmethod
    def of(cls, *signed: Iterable[str]) -> "Books":
        things = [thing for listed in signed for thing in listed]
        return cls(*(Counter(thing[1:] for thing in things if thing[0] == sign) for sign in "+-"))

    def gained(self) -> list[Effect]:
        found: list[Effect] = [effects.Gain(piece=one, number=self.gains[one]) for one in YIELDS if self.gains[one]]
        found += [effects.FreeShip(size=size, number=self.gains[size]) for size in SIZES if self.gains[size]]
        found += [effects.FreeExtractor()] * self.gains["extractor"]
        return found + ([effects.DrawTech(number=self.gains["tech"])] if self.gains["tech"] else [])

    def lost(self) -> list[Effect]:
        found: list[Effect] = [effects.Lose(piece=one, number=self.losses[one]) for one in YIELDS if self.losses[one]]
        found += [effects.LoseShip(size=size) for size in SIZES for _ship in range(self.losses[size])]
        return found + ([effects.DiscardTech(number=self.losses["tech"])] if self.losses["tech"] else [])

    def paid(self) -> list[prices.Price]:
        found: list[prices.Price] = [
            prices.Pay(piece=one, number=self.losses[one]) for one in YIELDS if self.losses[one]
        ]
        found += [prices.PayShip(size=size) for size in SIZES for _ship in range(self.losses[size])]
        return found + ([prices.PayTech(number=self.losses["tech"])] if self.losses["tech"] else [])


@dataclass
class Booking:
    """This is all that the table says that a card changed."""

    own: Books
    """The price that the bot understood is not among its losses."""
    effects: list[Effect] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    others: list[tuple[Seat, Books]] = field(default_factory=list)
    moves_a_ship: bool = False
    every_time: bool = False


def _must_hold(scene: PowerScene, seat: Seat, losses: Counter[str]) -> None:
    held = Counter[str]([*(ship.size for ship in seat.ships), *seat.resources])
    held.update({"light": seat.light, "extractor": seat.extractors, "tech": len(seat.hand)})
    unknown = () if scene.state.keeps_books(seat) else ("grey", "purple", "orange", "tech")
    if any(count > held[thing] and thing not in unknown for thing, count in losses.items()):
        text = _("{seat} does not have all of that, and nobody loses more than they hold. {holdings}")
        raise Illegal(text.filled(seat=seat.label, holdings=holdings(scene, seat)))


def holdings(scene: PowerScene, seat: Seat) -> Words:
    fleet = names.fleet(ship.size for ship in seat.ships)
    if not scene.state.keeps_books(seat):
        return _("{seat} has {light} light and {ships}.", seat=seat.label, light=seat.light, ships=fleet)
    return n_(
        "{seat} holds {resources}, and has {light} light, {count} tech in hand and {ships}.",
        "{seat} holds {resources}, and has {light} light, {count} techs in hand and {ships}.",
        len(seat.hand),
        seat=seat.label,
        resources=names.pieces(seat.resources) if seat.resources else _("no resources"),
        light=seat.light,
        ships=fleet,
    )


def _books_fields(id: str, seat: Seat) -> list[Field]:
    gains, losses = _("{seat} gains", seat=seat.label), _("{seat} pays or loses", seat=seat.label)
    more, less = _("such as: 2 light, 1 grey, 1 small ship, 1 extractor, 1 tech"), _("such as: 1 orange, 1 tech")
    return [
        Text(f"{id}:gains", gains, partial(read_things, sign="+"), more, required=False),
        Text(f"{id}:losses", losses, partial(read_things, sign="-"), less, required=False),
    ]


def _further(scene: PowerScene) -> tuple[Option, ...]:
    options = {OTHER_SEAT: _("Another seat gains or loses something")}
    options |= {MOVE: _("Move a ship to a place that I name")} if scene.state.has_map else {}
    options |= {LASTING: _("A number changes: speed, dice, health, a cost")}
    return as_options(
        options | {kind.id: kind.title for kind in KINDS.values() if issubclass(kind, Effect) and kind not in _TYPED}
    )


def _fields(scene: PowerScene, id: str) -> list[Field]:
    fields = _books_fields(id, scene.seat)
    if scene.salvo or scene.happening.event.id == "attacked":
        label = _("Extra hits that it deals") if scene.salvo else _("Hits that it ignores")
        fields.append(Number(f"{id}:hits", label, 0, MAX_NUMBER, default=0))
    fields.append(Several(f"{id}:more", _("Anything else"), _further(scene)))
    if scene.held.kind != "token" and scene.held.power.at_table:
        again = as_options({ASK_AGAIN: _("Ask me again"), SAME: _("The same every time")})
        fields.append(Choice(f"{id}:again", _("Next time"), again, ASK_AGAIN))
    return fields


def _less_the_price(scene: PowerScene, books: Books) -> Books:
    """The bot takes the price that it understood, so whoever enters it too does not pay twice."""
    left = books.losses.copy()
    for price in scene.held.power.prices:
        if isinstance(price, prices.Pay):
            fitting = [
                one for one in left.elements() if one == price.piece or (price.piece == "any" and one in YIELDS[:3])
            ]
            left -= Counter(fitting[: price.number])
        elif isinstance(price, prices.PayShip):
            left -= Counter([one for one in left.elements() if one in SIZES and price.size in ("any", one)][:1])
        elif isinstance(price, prices.PayTech):
            left -= Counter(tech=price.number)
    return Books(books.gains, left)


def _check(scene: PowerScene, id: str, given: Answers) -> Answers:
    books = Books.of(given.get(f"{id}:gains", ()), given.get(f"{id}:losses", ()))
    _must_hold(scene, scene.seat, books.losses)
    is_one_off = {OTHER_SEAT, MOVE} & set(given.get(f"{id}:more", ())) or books.losses["extractor"]
    if given.get(f"{id}:again") == SAME and is_one_off:
        raise Illegal(_("I cannot repeat a seat, a ship or an extractor that you name. Choose “Ask me again”."))
    return given


def _fill_in(scene: PowerScene, id: str, kind: type[Part], **asked: Any) -> Part:
    """Ask for the blanks of one part. The table gives the number that holds now, so nothing is counted."""
    unused = exact_form.hints_of(Scaled) if issubclass(kind, Scaled) else {}
    hints = {name: exact_form.blank_of(hint) for name, hint in exact_form.hints_of(kind).items() if name not in unused}
    blanks, usual = {name: blank for name, blank in hints.items() if blank}, kind()
    fields = [
        Choice(
            f"{id}:{kind.id}:{name}",
            blank.label,
            as_options({str(value): label for value, label in blank.choices.items()}),
            str(getattr(usual, name)),
        )
        for name, blank in blanks.items()
    ]
    text = _("{card}: {sentence}", card=scene.source, sentence=kind.title)
    given = scene.turn.form(text, fields, title=_("The details"), **asked)
    chosen = zip(blanks.items(), (given[one.id] for one in fields), strict=True)
    return kind(**{name: next(one for one in blank.choices if str(one) == reply) for (name, blank), reply in chosen})


def _other_seats(scene: PowerScene, id: str, **asked: Any) -> list[tuple[Seat, Books]]:
    rivals = {rival.id: rival.label for rival in scene.state.opponents(scene.seat)}
    found = []
    for name in scene.turn.choose_some(f"{id}:seats", _("Which seats gain or lose something?"), rivals, 1, **asked):
        seat, key = scene.state.seat(name), f"{id}:{name}"

        def check(given: Answers, seat: Seat = seat) -> Answers:
            _must_hold(scene, seat, Books.of(*given.values()).losses)
            return given

        title = _("What changes for {seat}", seat=seat.label)
        text = _("Enter what changes for {seat}. Leave empty whatever stays the same.", seat=seat.label)
        text = on_lines(text, holdings(scene, seat))
        given = scene.turn.form(text, _books_fields(key, seat), title=title, then=check, **asked)
        found.append((seat, Books.of(*given.values())))
    return found


def ask(scene: PowerScene, id: str, text: Words, about: Mapping[str, object]) -> Booking:
    turn = scene.turn
    asked: dict[str, Any] = {"seat": scene.seat.id if scene.seat.human else None, "topic": TOPIC, "about": about}
    given = turn.form(
        text, _fields(scene, id), title=_("What the card changes"), then=partial(_check, scene, id), **asked
    )
    booking = Booking(_less_the_price(scene, Books.of(given[f"{id}:gains"], given[f"{id}:losses"])))
    more, booking.every_time = given[f"{id}:more"], given.get(f"{id}:again") == SAME
    if hits := given.get(f"{id}:hits"):
        booking.effects.append(effects.Hits(number=hits) if scene.salvo else effects.IgnoreHits(number=hits))
    kinds = [KINDS[name] for name in more if name in KINDS]
    if LASTING in more:
        text = _("Which numbers change? They hold for the rest of this round.")
        text = _("Which numbers change? They hold from now on.") if booking.every_time else text
        options = {kind.id: kind.title for kind in KINDS.values() if issubclass(kind, Change)}
        kinds += [KINDS[name] for name in turn.choose_some(f"{id}:numbers", text, options, 1, 5, **asked)]
    parts = [_fill_in(scene, id, kind, **asked) for kind in kinds]
    booking.effects += [part for part in parts if isinstance(part, Effect)]
    booking.changes = [part for part in parts if isinstance(part, Change)]
    booking.others = _other_seats(scene, id, **asked) if OTHER_SEAT in more else []
    booking.moves_a_ship = MOVE in more
    return booking
