"""This module shows the board as one automa sees it while its ships are decided, each seeing the moves before it."""

from collections.abc import Iterable

from engine.core.once import once
from engine.last_light.board.distances import Chart
from engine.last_light.cards.kinds.changes import Dice
from engine.last_light.model.names import by_name, name_order
from engine.last_light.model.pieces import Size
from engine.last_light.model.state import Seat, Ship
from engine.last_light.rules.reach import chart_for
from engine.last_light.rules.turn import Turn


class Survey:
    """Anything that may need a pack value or a question is worked out when a rule first needs it."""

    def __init__(self, turn: Turn, seat: Seat, speed: int | None = None) -> None:
        self.turn = turn
        self.seat = seat
        self.settings = turn.settings(seat)
        self.sectors = turn.state.sectors
        self._speed = speed
        """If this is given, it holds for every ship."""
        self.colour = "" if seat.achieved else seat.achievement
        """It still wants planets of this colour."""
        self.picks_its_fights = bool(self.settings.raid_lead) or not self.settings.attacks_elsewhere
        """Some enemies are no targets to it."""
        self.began = {ship: ship.sector for ship in seat.ships}
        place_of = self.settings.moving_order.index
        self.undecided = sorted(seat.ships, key=lambda one: (place_of(one.size), name_order(one.sector), one.damage))
        """These ships are in the order of MOV-2, where goal and distance are equal."""
        self.finished: list[Ship] = []
        self.dropped: set[tuple[str, Size, str]] = set()
        """These trips would undo a move. Each is an origin, a size and a destination."""
        self.corrections = turn.corrections
        """It has seen so many of the corrections that were made during this step."""
        self._look()

    def _look(self) -> None:
        """Look at the whole board. After that only the automa's own moves change it, and `finish` follows those."""
        state, seat = self.turn.state, self.seat
        self.enemies: dict[str, list[tuple[Seat, Size]]] = {}
        """These are the enemy ships in each sector that has any."""
        for enemy in state.enemies(seat):
            for ship in enemy.ships:
                self.enemies.setdefault(ship.sector, []).append((enemy, ship.size))
        self.rival_planets = state.rival_planets(seat)
        own = set(seat.planets)
        self.threatened = own.intersection(self.enemies) if self.settings.defends_only_under_attack else own
        """A ship on one of these planets defends it (MOV-3)."""
        stays = self.settings.stays_in_the_centre
        self.kept_centre = [name for name, sector in self.sectors.items() if not sector.depth] if stays else []
        """A ship does not leave these sectors."""
        self.positions = [ship.sector for ship in seat.ships]
        """These are the sectors of its own ships, one for each ship."""
        self._arrived: dict[str, list[Ship]] = {}
        self.leavers: dict[str, list[Ship]] = {}
        """These ships have just left each sector, if the rules mind who takes their place."""
        self._attacked: list[str] = []
        for ship in self.finished:
            self._enter(ship)
        self._charts: dict[Size, Chart] = {}
        self._reach: dict[tuple[Size, str], set[str]] = {}
        self._dice: dict[tuple[str, Size, str], int] = {}
        self._bombards: dict[Size, bool] = {}
        self._firepower: dict[str, int] = {}

    # Ships

    def follow_corrections(self) -> None:
        """A correction made at a question may have changed the board, or taken a ship off it."""
        if self.corrections != self.turn.corrections:
            self.corrections = self.turn.corrections
            for ships in self.undecided, self.finished:
                ships[:] = [ship for ship in ships if ship in self.seat.ships]
            once.forget(self)
            self._look()

    def finish(self, ship: Ship) -> None:
        """The ship has moved, or stays where it is."""
        self.follow_corrections()
        if ship in self.undecided:
            self.undecided.remove(ship)
            self.finished.append(ship)
            self.positions[self.seat.ships.index(ship)] = ship.sector
            self._enter(ship)

    def _enter(self, ship: Ship) -> None:
        origin, sector = self.began[ship], ship.sector
        self._arrived.setdefault(sector, []).append(ship)
        if origin != sector and not self.settings.trades_places:
            self.leavers.setdefault(origin, []).append(ship)
        attacks = sector in self.enemies and (origin != sector or sector not in self.threatened)
        if attacks and self.settings.helpers_must_come:
            self._attacked = by_name({*self._attacked, sector})

    def speed(self, ship: Ship) -> int:
        return self.turn.speed(self.seat, ship.size, ship.sector) if self._speed is None else self._speed

    def dice(self, ships: Iterable[Ship], sector: str) -> int:
        """Return the firepower that these ships of its own would have in a sector."""
        total = 0
        for ship in ships:
            total += self._power_of(self.seat, ship.size, sector)
        return total

    def _power_of(self, owner: Seat, size: Size, sector: str) -> int:
        if (key := (owner.id, size, sector if owner.id in self._by_sector else "")) not in self._dice:
            self._dice[key] = self.turn.dice(owner, size, sector) if self.settings.firepower_is_dice else 1
        return self._dice[key]

    @once
    def _by_sector(self) -> set[str]:
        """These seats have a card that changes their dice only in some sectors."""
        return {seat.id for seat in self.turn.state.seats if Dice in self.turn.kit(seat).varying}

    def bombards(self, ship: Ship) -> bool:
        if ship.size not in self._bombards:
            self._bombards[ship.size] = self.turn.bombards(self.seat, ship.size)
        return self._bombards[ship.size]

    def reach(self, ship: Ship) -> set[str]:
        """Return the sectors to which a ship can go in one move."""
        if (key := (ship.size, ship.sector)) not in self._reach:
            self._reach[key] = self.chart(ship)[ship.sector].within(self.speed(ship))
        return self._reach[key]

    def chart(self, ship: Ship) -> Chart:
        if ship.size not in self._charts:
            self._charts[ship.size] = chart_for(self.turn, self.seat, ship.size)
        return self._charts[ship.size]

    def not_dropped(self, ship: Ship, sectors: list[str]) -> list[str]:
        return [name for name in sectors if (ship.sector, ship.size, name) not in self.dropped]

    def keeps_a_site(self, ship: Ship) -> bool:
        """MOV-11: it alone makes a good site that the automa cannot spare."""
        if ship.sector not in self.free or self.has_company(ship, ship.sector):
            return False
        if self.sites() > self.settings.sites_wanted or not self.needs_a_planet:
            return False
        return self.settings.hold_ignores_grey_slot or not self.turn.free_slots(self.seat)

    def is_posted(self, ship: Ship) -> bool:
        """It does not leave its sector to attack."""
        holds = self.settings.hold_limits_attacks and self.keeps_a_site(ship)
        return holds or ship.sector in self.threatened or ship.sector in self.kept_centre

    def would_swap(self, ship: Ship, stop: str) -> bool:
        """A ship has just come the other way."""
        return stop in self.leavers and any(other.sector == ship.sector for other in self.leavers[stop])

    def has_company(self, ship: Ship, sector: str) -> bool:
        """Return whether another of its ships is in a sector."""
        return self.positions.count(sector) > (ship.sector == sector)

    # Fights

    def targets(self, ship: Ship) -> list[str]:
        """Return the sectors in a ship's reach that hold something for it to fire on, by name."""
        reach = self.reach(ship)
        found = reach.intersection(self.enemies)
        if (planets := reach & self.rival_planets) and self.bombards(ship):
            found |= planets
        return by_name(found)

    def enemy_firepower(self, sector: str) -> int:
        if sector not in self._firepower:
            fleets: dict[str, int] = {}
            for owner, size in self.enemies.get(sector, ()):
                fleets[owner.id] = fleets.get(owner.id, 0) + self._power_of(owner, size, sector)
            each = fleets.values()
            self._firepower[sector] = sum(each) if self.settings.enemies_add_up else max(each, default=0)
        return self._firepower[sector]

    def firepower(self, sector: str) -> int:
        """Return what it already has there: the dice of the ships that have finished their move."""
        return self.dice(self._arrived[sector], sector) if sector in self._arrived else 0

    def can_muster(self, ship: Ship, sector: str, dice: float) -> bool:
        """Return whether its possible firepower in a sector that this ship can reach comes to so many dice."""
        missing = dice - self.firepower(sector) - self._power_of(self.seat, ship.size, sector)
        if missing <= 0:
            return True
        swaps = {other.sector for other in self.leavers[sector]} if sector in self.leavers else ()
        for helper in self.undecided:
            if helper is ship or sector not in self.reach(helper):
                continue
            if helper.sector == sector or not (helper.sector in swaps or self.is_posted(helper)):
                missing -= self._power_of(self.seat, helper.size, sector)
                if missing <= 0:
                    return True
        return False

    def can_match(self, ship: Ship, sector: str) -> bool:
        if not self.settings.helpers_make_equal:
            return self.dice({ship, *self.seat.ships_at(sector)}, sector) >= self.enemy_firepower(sector)
        return self.can_muster(ship, sector, self.enemy_firepower(sector))

    def outgunned(self, ship: Ship, sector: str) -> bool:
        if sector not in self.enemies:
            return False
        return not self.can_muster(ship, sector, self.settings.least_firepower * self.enemy_firepower(sector))

    def awaiting_help(self) -> list[str]:
        """Return the attacks that counted on other ships, and are outgunned without them (MOV-4)."""
        if not self._attacked:
            return []
        least = self.settings.least_firepower
        # An attack that has its help can only grow stronger.
        self._attacked = [name for name in self._attacked if self.firepower(name) < least * self.enemy_firepower(name)]
        return self._attacked

    def has_enough(self, ship: Ship, target: str) -> bool:
        """Its ships there need no help from this one. For an unguarded extractor, one bombarder is enough."""
        only_finished = self.settings.counts_only_finished or ship.sector == target
        there = self._arrived.get(target, ()) if only_finished else self.seat.ships_at(target)
        if target in self.enemies:
            return self.dice(there, target) >= self.settings.enough_firepower * self.enemy_firepower(target)
        return self.settings.one_bombarder_is_enough and any(map(self.bombards, there))

    def can_bombard(self, ship: Ship, sector: str) -> bool:
        return sector in self.rival_planets and self.bombards(ship)

    # Planets

    @once
    def places(self) -> list[str]:
        """Return the centre and the planets that it does not control, by name."""
        found = {name for name, sector in self.sectors.items() if sector.planet or not sector.depth}
        return by_name(found.difference(self.seat.planets))

    def controls(self, sector: str) -> bool:
        return sector in self.seat.planets

    @once
    def of_its_colour(self) -> list[str]:
        return [name for name in self.places if self.sectors[name].planet == self.colour] if self.colour else []

    def to_take(self, ship: Ship, sectors: list[str]) -> list[str]:
        """Return the planets with no extractor, or with a rival's that this ship can bombard."""
        return [
            name
            for name in sectors
            if self.sectors[name].planet
            and (self.bombards(ship) if name in self.rival_planets else name not in self.seat.planets)
        ]

    def best_tokens(self, sectors: list[str]) -> list[str]:
        """Of sectors with a face-down token, return those with the best."""
        if len({(self.sectors[name].depth, self.sectors[name].rank) for name in sectors}) < 2:
            return sectors
        best = max(map(self.turn.token_rank, sectors))
        return [sector for sector in sectors if self.turn.token_rank(sector) == best]

    @once
    def free(self) -> set[str]:
        """Return the planets that a ship of its own would make a site."""
        return {name for name in self.places if self.sectors[name].planet}.difference(self.enemies, self.rival_planets)

    @once
    def needs_a_planet(self) -> bool:
        """It has an extractor left to place, and no good colony slot for it."""
        if self.turn.state.supply(self.seat, "extractor") <= 0:
            return False
        return not (self.settings.slots_are_sites and self.turn.has_good_slot(self.seat))

    def sites(self) -> int:
        return len(self.free.intersection(self.positions))

    def is_desperate(self) -> bool:
        return self.sites() < self.settings.sites_wanted and self.needs_a_planet
