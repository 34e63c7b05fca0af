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
        self.finished: list[Ship] = []
        self.began = {ship: ship.sector for ship in seat.ships}
        self.dropped: set[tuple[str, Size, str]] = set()
        """These trips would undo a move. Each is an origin, a size and a destination."""
        self.corrections = turn.corrections
        """It has seen so many of the corrections that were made during this step."""
        self._look()

    def _look(self) -> None:
        """Look at all that the automa's own moves do not change."""
        state = self.turn.state
        self.enemies: dict[str, list[tuple[Seat, Size]]] = {}
        """These are the enemy ships in each sector that has any."""
        for enemy in state.enemies(self.seat):
            for ship in enemy.ships:
                self.enemies.setdefault(ship.sector, []).append((enemy, ship.size))
        self.rival_planets = {planet for rival in state.opponents(self.seat) for planet in rival.planets}
        self._charts: dict[Size, Chart] = {}
        self._speeds: dict[tuple[Size, str], int] = {}
        self._dice: dict[tuple[str, Size, str], int] = {}
        self._bombards: dict[Size, bool] = {}
        self._firepower: dict[str, int] = {}

    # Ships

    @once
    def undecided(self) -> list[Ship]:
        """Return the ships in the order of MOV-2, where goal and distance are equal."""
        place_of = self.settings.moving_order.index
        return sorted(self.began, key=lambda ship: (place_of(ship.size), name_order(ship.sector), ship.damage))

    def still_to_decide(self) -> list[Ship]:
        """A correction made at a question may have changed the board, or taken a ship off it."""
        if self.corrections != self.turn.corrections:
            self.corrections, undecided = self.turn.corrections, self.undecided
            once.forget(self)
            self._look()
            for ships in undecided, self.finished:
                ships[:] = [ship for ship in ships if ship in self.seat.ships]
            self.undecided = undecided
        return self.undecided

    def finish(self, ship: Ship) -> None:
        if ship in self.still_to_decide():
            self.undecided.remove(ship)
            self.finished.append(ship)

    def speed(self, ship: Ship) -> int:
        if self._speed is not None:
            return self._speed
        if (key := (ship.size, ship.sector)) not in self._speeds:
            self._speeds[key] = self.turn.speed(self.seat, *key)
        return self._speeds[key]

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

    def in_reach(self, ship: Ship, sectors: list[str]) -> list[str]:
        away, speed = self.chart(ship)[ship.sector], self.speed(ship)
        return [sector for sector in sectors if away[sector] <= speed]

    def chart(self, ship: Ship) -> Chart:
        if ship.size not in self._charts:
            self._charts[ship.size] = chart_for(self.turn, self.seat, ship.size)
        return self._charts[ship.size]

    def not_dropped(self, ship: Ship, sectors: list[str]) -> list[str]:
        dropped = self.dropped
        return [name for name in sectors if (ship.sector, ship.size, name) not in dropped] if dropped else sectors

    def defends(self, ship: Ship) -> bool:
        """Return whether a ship stands on a threatened planet of its seat (MOV-3)."""
        return ship.sector in self.seat.planets and self.is_threatened(ship.sector)

    def keeps_the_centre(self, ship: Ship) -> bool:
        return self.settings.stays_in_the_centre and not self.sectors[ship.sector].depth

    @once
    def must_defend(self) -> bool:
        return any(map(self.is_threatened, self.seat.planets))

    def is_threatened(self, planet: str) -> bool:
        return planet in self.enemies or not self.settings.defends_only_under_attack

    def keeps_a_site(self, ship: Ship) -> bool:
        """MOV-11: it alone makes a good site that the automa cannot spare."""
        if not self.is_free(ship.sector) or self.has_company(ship, ship.sector):
            return False
        if self.sites() > self.settings.sites_wanted or not self.needs_a_planet:
            return False
        return self.settings.hold_ignores_grey_slot or not self.turn.free_slots(self.seat)

    def is_posted(self, ship: Ship) -> bool:
        """It does not leave its sector to attack."""
        holds = self.settings.hold_limits_attacks and self.keeps_a_site(ship)
        return holds or self.defends(ship) or self.keeps_the_centre(ship)

    def leavers(self, sector: str) -> list[Ship]:
        """Return the ships that have just left a sector, if the rules mind who takes their place."""
        if self.settings.trades_places or not self.finished:
            return []
        return [ship for ship in self.finished if self.began[ship] == sector != ship.sector]

    def would_swap(self, ship: Ship, stop: str) -> bool:
        """A ship has just come the other way."""
        leavers = self.leavers(stop)
        return bool(leavers) and any(other.sector == ship.sector for other in leavers)

    def has_company(self, ship: Ship, sector: str) -> bool:
        """Return whether another of its ships is in a sector."""
        return bool([other for other in self.seat.ships if other.sector == sector and other is not ship])

    # Fights

    @once
    def enemy_sectors(self) -> list[str]:
        return by_name(self.enemies)

    @once
    def _bombard_targets(self) -> list[str]:
        return by_name(self.enemies.keys() | self.rival_planets)

    @property
    def picks_its_fights(self) -> bool:
        """Some enemies are no targets to it."""
        return bool(self.settings.raid_lead) or not self.settings.attacks_elsewhere

    def targets(self, ship: Ship) -> list[str]:
        return self._bombard_targets if self.rival_planets and self.bombards(ship) else self.enemy_sectors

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
        return self.dice([ship for ship in self.finished if ship.sector == sector], sector) if self.finished else 0

    def can_muster(self, ship: Ship, sector: str, dice: float) -> bool:
        """Return whether its possible firepower in a sector that this ship can reach comes to so many dice."""
        missing = dice - self.firepower(sector) - self._power_of(self.seat, ship.size, sector)
        if missing <= 0:
            return True
        swaps = {other.sector for other in self.leavers(sector)}
        helpers = [
            other
            for other in self.undecided
            if other is not ship and (other.sector == sector or not (self.is_posted(other) or other.sector in swaps))
        ]
        spare = self.dice(helpers, sector)
        for helper in helpers:
            if not 0 < missing <= spare:
                break
            brings = self._power_of(self.seat, helper.size, sector)
            spare -= brings
            missing -= brings if self.in_reach(helper, [sector]) else 0
        return missing <= 0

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
        if not (self.settings.helpers_must_come and self.finished):
            return []
        attacked = {
            ship.sector
            for ship in self.finished
            if ship.sector in self.enemies and (self.began[ship] != ship.sector or not self.defends(ship))
        }
        if not attacked:
            return []
        least = self.settings.least_firepower
        return [name for name in by_name(attacked) if self.firepower(name) < least * self.enemy_firepower(name)]

    def has_enough(self, target: str, origin: str = "") -> bool:
        """Its ships there need no help from `origin`. For an unguarded extractor, one bombarder is enough."""
        counted = self.finished if self.settings.counts_only_finished or origin == target else self.seat.ships
        there = [ship for ship in counted if ship.sector == target]
        if target in self.enemies:
            return self.dice(there, target) >= self.settings.enough_firepower * self.enemy_firepower(target)
        return self.settings.one_bombarder_is_enough and any(map(self.bombards, there))

    def can_bombard(self, ship: Ship, sector: str) -> bool:
        return sector in self.rival_planets and self.bombards(ship)

    # Planets

    @once
    def places(self) -> list[str]:
        """Return the centre and the planets that it does not control, by name."""
        return by_name(self.planets_and_centre(self.sectors))

    def planets_and_centre(self, names: Iterable[str]) -> list[str]:
        sectors, own = self.sectors, self.seat.planets
        return [name for name in names if (sectors[name].planet or not sectors[name].depth) and name not in own]

    def controls(self, sector: str) -> bool:
        return sector in self.seat.planets

    def of_its_colour(self, sectors: list[str]) -> list[str]:
        return [name for name in sectors if self.sectors[name].planet == self.colour]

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

    def is_free(self, sector: str) -> bool:
        """Return whether a ship of its own would make this sector a site."""
        taken = sector in self.enemies or sector in self.rival_planets or sector in self.seat.planets
        return not taken and bool(self.sectors[sector].planet)

    @once
    def needs_a_planet(self) -> bool:
        """It has an extractor left to place, and no good colony slot for it."""
        if self.turn.state.supply(self.seat, "extractor") <= 0:
            return False
        return not (self.settings.slots_are_sites and self.turn.has_good_slot(self.seat))

    def sites(self) -> int:
        return sum(map(self.is_free, {ship.sector for ship in self.seat.ships}))

    def is_desperate(self) -> bool:
        return self.sites() < self.settings.sites_wanted and self.needs_a_planet
