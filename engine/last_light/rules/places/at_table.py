"""Without a map, the table is asked what it can see at a glance.

An answer is kept together with a digest of all that it depends on, and holds for as long as that stays the same.
"""

from collections.abc import Iterable
from hashlib import blake2s
from typing import NamedTuple

from engine.core.phrases import Phrase, Words, _, n_, on_lines, one_of, sentences
from engine.core.questions import Choice, Field, Number, Option, Several, as_options
from engine.last_light.model import names
from engine.last_light.model.names import by_name
from engine.last_light.model.pieces import CENTRE, FIGHT, SIZES, UNKNOWN
from engine.last_light.model.state import LastLight, Seat, Ship, Told
from engine.last_light.rules.turn import Turn

TOPIC = "places"
YES, NO = "yes", "no"
YES_OR_NO = as_options({YES: _("Yes"), NO: _("No")})
MAX_OPTIONS = 25


class PlaceFact(NamedTuple):
    """This is one fact about places. It has fields for as long as the table must still be asked for it."""

    known: list[str]
    """This part of the answer needs no question."""
    key: str = ""
    basis: str = ""
    text: Words = ""
    fields: tuple[Field, ...] = ()
    offered: tuple[str, ...] = ()


def unplaced(seat: Seat) -> list[Ship]:
    """Return the ships that could be on any planet, or in the centre."""
    return [ship for ship in seat.ships if ship.sector in (UNKNOWN, FIGHT)]


def lose_track(state: LastLight, seat: Seat) -> None:
    """The table moves this seat's ships, so their places are no longer known."""
    for ship in seat.ships:
        ship.sector = UNKNOWN
    state.space.moved[seat.id] = state.space.moved.get(seat.id, 0) + 1
    # Only a game from an earlier release has named empty sectors. A name goes when the last ship leaves it.
    ships = [ship for one in state.fleets for ship in one.ships]
    ships += [ship for task in state.agenda for ship in task.ships + task.lumos]
    kept = {CENTRE, *(one.home for one in state.seats), *(ship.sector for ship in ships)}
    for name in [name for name, sector in state.sectors.items() if not sector.planet and name not in kept]:
        del state.sectors[name]
    state.moves = []


def _digest(*facts: object) -> str:
    return blake2s(repr(facts).encode(), digest_size=4).hexdigest()


class AtTable:
    def __init__(self, turn: Turn) -> None:
        self.turn, self.state = turn, turn.state

    def has_target_in_reach(self, seat: Seat) -> bool:
        return self.answer(self.target(seat)) == [YES]

    def planet_sites(self, seat: Seat) -> list[str]:
        found = self.answer(self.sites(seat))
        for planet in found:
            self.state.sectors[planet].token = False
        return found

    def blockaded(self, seat: Seat) -> list[str]:
        return self.answer(self.blockade(seat))

    def in_centre(self, seat: Seat) -> int:
        return int(self.answer(self.centre(seat))[0])

    def before_rotation(self, *, pays_planets: bool) -> None:
        seats = self.state.in_order()
        centres = [self.centre(seat) for seat in seats]
        blockades = [self.blockade(seat) for seat in seats if pays_planets]
        usual: Words = ""
        if sum(bool(fact.fields) for fact in centres) > 1:
            if not any(fact.fields for fact in blockades) and not any(seat.ships_at(CENTRE) for seat in seats):
                usual = _("Nobody has a ship there")
            text = _("How many ships does each seat have in the centre? Each earns 1 light.")
            centres = [fact._replace(text=text) for fact in centres]
        self.ask([*centres, *blockades], usual)

    # Asking and remembering

    def ask(self, facts: Iterable[PlaceFact], usual: Words = "") -> dict[str, list[str]]:
        """Ask in one form for those that are open, keep the answers, and return them by key."""
        if not (wanted := [fact for fact in facts if fact.fields]):
            return {}
        fields = [field for fact in wanted for field in fact.fields]
        text = on_lines(*dict.fromkeys(fact.text for fact in wanted))
        given = self.turn.form(text, fields, topic=TOPIC, title=_("A look at the board"), usual=usual)
        answers = {}
        for fact in wanted:
            parts = [given[field.id] for field in fact.fields]
            answers[fact.key] = [str(one) for part in parts for one in (part if isinstance(part, list) else [part])]
            self.state.space.told[fact.key] = Told(fact.basis, list(fact.offered), answers[fact.key])
        for seat in self.state.seats:
            if seen := answers.get(f"sites:{seat.id}"):  # This stays true while only the enemies move.
                self.state.space.told[f"seen:{seat.id}"] = Told(self._on_planets([seat]), answer=seen)
        return answers

    def seen(self, seat: Seat) -> dict[Ship, str]:
        """Return the planets of those ships of unknown place that the table's answers single out."""
        ships, told = unplaced(seat), self._recall(f"seen:{seat.id}", self._on_planets([seat]))
        planets = [planet for planet in told.answer if not seat.ships_at(planet)]
        are_alike = len({(ship.size, ship.damage) for ship in ships}) == 1
        return dict(zip(ships, planets, strict=False)) if are_alike else {}

    def answer(self, fact: PlaceFact) -> list[str]:
        return by_name([*fact.known, *self.ask([fact]).get(fact.key, ())])

    def _recall(self, key: str, basis: str) -> Told:
        told = self.state.space.told.get(key)
        return told if told and told.basis == basis else Told(basis)

    def _on_planets(self, seats: Iterable[Seat]) -> str:
        """Return a digest that changes whenever a ship of these seats may have come to a planet or left one."""
        state = self.state
        planets = {UNKNOWN, FIGHT, *(name for name, sector in state.sectors.items() if sector.planet)}
        fleets = [(seat.id, sorted(ship.sector for ship in seat.ships if ship.sector in planets)) for seat in seats]
        return _digest([(id, state.space.moved.get(id, 0), sectors) for id, sectors in fleets if sectors])

    def whole_board(self, seat: Seat) -> str:
        """Return a digest of all that decides what a seat's ships can reach."""
        state = self.state
        fleets = [
            (one.id, state.space.moved.get(one.id, 0), sorted((ship.size, ship.sector) for ship in one.ships))
            for one in [seat, *state.enemies(seat)]
        ]
        return _digest(fleets, state.rotations, self._speeds(seat), self._extractors_in_range(seat))

    def yes_or_no(self, key: str, basis: str, text: Words, label: Words) -> PlaceFact:
        if told := self._recall(key, basis).answer:
            return PlaceFact(told)
        return PlaceFact([], key, basis, text, (Choice(f"{key}:{basis}", label, YES_OR_NO),))

    def _which_planets(self, known: list[str], key: str, basis: str, planets: list[str], *words: Words) -> PlaceFact:
        told = self._recall(key, basis)
        if set(planets) <= set(told.offered):
            return PlaceFact([*known, *(planet for planet in planets if planet in told.answer)])
        text, label = words
        options = [Option(name, names.sector(name), self.state.sectors[name].planet) for name in planets]
        fields = tuple(
            Several(f"{key}:{basis}:{start}", label, tuple(options[start : start + MAX_OPTIONS]))
            for start in range(0, len(options), MAX_OPTIONS)
        )
        return PlaceFact(known, key, basis, text, fields, tuple(planets))

    # The four facts

    def _speeds(self, seat: Seat) -> dict[str, int]:
        return {size: self.turn.speed(seat, size) for size in SIZES if any(ship.size == size for ship in seat.ships)}

    def _extractors_in_range(self, seat: Seat) -> dict[str, list[str]]:
        """Return the rivals' planets by each size of the seat's ships that can bombard them."""
        planets = by_name(planet for rival in self.state.opponents(seat) for planet in rival.planets)
        sizes = [size for size in SIZES if planets and any(ship.size == size for ship in seat.ships)]
        return {size: planets for size in sizes if self.turn.bombards(seat, size)}

    def target(self, seat: Seat) -> PlaceFact:
        enemies, extractors = self.state.enemy_sectors(seat), self._extractors_in_range(seat)
        if any(ship.sector in enemies or ship.sector in extractors.get(ship.size, ()) for ship in seat.ships):
            return PlaceFact([YES])
        if not seat.ships or not (extractors or any(enemy.ships for enemy in self.state.enemies(seat))):
            return PlaceFact([NO])
        speeds = self._speeds(seat)
        lines = [_("Could a ship of {seat} reach an enemy ship with one move?", seat=seat.label)]
        lines += [*_speeds_in_words(seat, speeds), _("One that is with an enemy ship already counts.")]
        if extractors:
            sizes, planets = one_of(map(names.size, extractors)), one_of(map(names.sector, max(extractors.values())))
            lines.append(_("So does a {size} ship that could reach {planets}.", size=sizes, planets=planets))
        label = _("Can {seat} reach an enemy?", seat=seat.label)
        return self.yes_or_no(f"target:{seat.id}", self.whole_board(seat), sentences(*lines), label)

    def _alone_on(self, seat: Seat) -> list[str]:
        """Return the planets on which the table has said that a seat is alone, if that still holds."""
        return self._recall(f"sites:{seat.id}", self._on_planets([seat, *self.state.enemies(seat)])).answer

    def possible_sites(self, seat: Seat) -> list[str]:
        """Return the planets that may be the seat's sites, as far as is known."""
        state = self.state
        if not unplaced(seat):
            return by_name(state.planet_sites(seat))
        taken = state.enemy_sectors(seat).union(*(one.planets for one in state.seats))
        return by_name(name for name, sector in state.sectors.items() if sector.planet and name not in taken)

    def sites(self, seat: Seat) -> PlaceFact:
        state, enemies = self.state, self.state.enemies(seat)
        certain = [] if any(map(unplaced, enemies)) else state.planet_sites(seat)
        taken = {*certain, *(planet for rival in state.opponents(seat) for planet in self._alone_on(rival))}
        planets = [planet for planet in self.possible_sites(seat) if planet not in taken]
        text = _(
            "On which of these planets does {seat} alone have ships? Tick each one, if there are any.", seat=seat.label
        )
        label = _("Planets where only {seat} has ships", seat=seat.label)
        basis = self._on_planets([seat, *enemies])
        return self._which_planets(certain, f"sites:{seat.id}", basis, planets, text, label)

    def blockade(self, seat: Seat) -> PlaceFact:
        enemies, certain = self.state.blockaders(seat), self.state.blockaded(seat)
        settled = {*certain, *self._alone_on(seat)}
        planets = by_name(set(seat.planets) - settled) if any(map(unplaced, enemies)) else []
        text = _(
            "On which of {seat}'s planets is there an enemy ship? Tick each one, if there are any.", seat=seat.label
        )
        label = _("{seat}'s planets with an enemy ship", seat=seat.label)
        return self._which_planets(certain, f"blockade:{seat.id}", self._on_planets(enemies), planets, text, label)

    def centre(self, seat: Seat) -> PlaceFact:
        least, doubtful = len(seat.ships_at(CENTRE)), len(unplaced(seat))
        key, basis = f"centre:{seat.id}", _digest(self._on_planets([seat]), least)
        if known := self._recall(key, basis).answer if doubtful else [str(least)]:
            return PlaceFact(known)
        label = _("{seat}'s ships in the centre", seat=seat.label)
        field = Number(f"{key}:{basis}", label, least, least + doubtful, default=least)
        text = _("How many ships does {seat} have in the centre?", seat=seat.label)
        return PlaceFact([], key, basis, text, (field,))


def _speeds_in_words(seat: Seat, speeds: dict[str, int]) -> list[Phrase]:
    if len(set(speeds.values())) == 1:
        one, many = max(speeds.values()), seat.label
        return [n_("{seat}'s ships move {count} sector.", "{seat}'s ships move {count} sectors.", one, seat=many)]
    return [
        n_(
            "Its {size} ships move {count} sector.",
            "Its {size} ships move {count} sectors.",
            speed,
            size=names.size(id),
        )
        for id, speed in speeds.items()
    ]
