"""The scene is all that a card acts on. These deeds change ships, extractors and battles (CARD-3)."""

from collections import Counter
from collections.abc import Callable
from typing import Literal

from engine.core.phrases import Phrase, Words, _, all_of, n_
from engine.core.sieve import Criterion, most
from engine.last_light.board import board
from engine.last_light.cards.blanks import ShipSize
from engine.last_light.cards.kinds.events import Loses
from engine.last_light.cards.scene import Destination, Reach, Region
from engine.last_light.model import names
from engine.last_light.model.names import by_name, name_order
from engine.last_light.model.pieces import BIGNESS, ELSEWHERE, FIGHT, UNKNOWN, Size
from engine.last_light.model.state import Ship
from engine.last_light.rules import building, facts, ship_words
from engine.last_light.rules.combat import damage
from engine.last_light.rules.facts import of_size
from engine.last_light.rules.happening import Salvo
from engine.last_light.rules.movement import by_table, warp
from engine.last_light.rules.places import places
from engine.last_light.rules.player import DECLINE, AskHuman
from engine.last_light.rules.powers.holdings import Holdings
from engine.last_light.rules.powers.stage import MAX_AMOUNT


def _by_id(ships: list[Ship]) -> dict[str, Ship]:
    """Ships that are alike are one option."""
    return {f"{ship.size}:{ship.sector}:{ship.damage}": ship for ship in sorted(ships, key=_order, reverse=True)}


def _order(ship: Ship) -> tuple[object, ...]:
    return BIGNESS[ship.size], name_order(ship.sector), ship.damage


class PowerScene(Holdings):
    def ships(self, size: ShipSize, region: Region) -> int:
        if region == "centre" and size == "any":
            return places(self.turn).in_centre(self.seat)
        return super().ships(size, region)

    # New units

    def supply(self, size: Size) -> int:
        return self.state.supply(self.seat, size)

    def place_ship(self, size: Size, where: Literal["home", "here"]) -> None:
        seat = self.seat
        sector = self.sector if where == "here" and self.sector else seat.home
        seat.ships.append(Ship(size, sector))
        text = _("{seat} gets {ships} from its supply, at {place}.", place=names.sector(sector))
        if sector == seat.home:
            text = _("{seat} gets {ships} from its supply, at its home.")
        elif sector == UNKNOWN:
            text = _("{seat} gets {ships} from its supply, in that sector.")
        self.tell(
            text.filled(seat=seat.label, ships=names.ships(1, size)),
            "EXP-4" if self.held.kind == "token" else "",
            adds=True,
        )

    def can_place_extractor(self, *, here: bool) -> bool:
        if here and self.sector != UNKNOWN:
            return self.sector in building.sites(self.turn, self.seat)
        return bool(building.colony_sites(self.turn, self.seat) or building.sites(self.turn, self.seat))

    def _site_here(self) -> list[str]:
        """Without a map, only the table sees on which planet a token lay."""
        turn, sector = self.turn, self.sector
        planets = [site for site in building.sites(turn, self.seat) if site in self.state.sectors]
        if sector == UNKNOWN and planets:
            options = {site: names.sector(site) for site in planets} | {DECLINE: _("None of these")}
            text = _("{card}: on which planet does the free extractor go?", card=self.source)
            sector = turn.choose(turn.unique("planet there"), text, options, topic=facts.TOPIC)
        return [site for site in planets if site == sector]

    def place_extractor(self, *, here: bool) -> None:
        turn, seat = self.turn, self.seat
        if sites := self._site_here() if here else building.sites(turn, seat):
            text, options = _("Where does your free extractor go?"), {site: site for site in sites}
            site = self.pick(
                "site", text, options, building.site_label, lambda: building.choose_site(turn, seat, sites)
            )
            building.place_extractor(turn, seat, site, "EXP-4")
            self.acted = True

    # Moving

    def can_move_ship(self, to: Destination) -> bool:
        seat = self.seat
        if to == "here":
            at_home = seat.ships_at(seat.home) or (not self.state.has_map and seat.ships)
            movable = [ship for ship in seat.ships if ship.sector != self.sector] if seat.human else at_home
            return bool(self.sector and movable) and (seat.human or self.sector != seat.home)
        if seat.human or not seat.ships:
            return bool(seat.ships)
        return (warp.would_warp if to == "planet" else warp.would_step)(self.turn, seat)

    def move_ship(self, to: Destination) -> None:
        def by_rules() -> bool:
            if to == "here":
                return self.can_move_ship(to) and self._fetch()
            return (warp.link_warp if to == "planet" else warp.step_one)(self.turn, self.seat, self.source)

        self.acted |= self.turn.player(self.seat).decide(by_rules, lambda ask: self.move_by_hand(ask, to))

    def _fetch(self) -> bool:
        """Bring the biggest ship from home (EXP-2)."""
        turn, seat = self.turn, self.seat
        if not self.state.has_map:
            return by_table.wormhole(turn, seat)
        biggest: Criterion[Ship] = most(_("Biggest"), lambda ship: BIGNESS[ship.size])
        ship = turn.sieve(
            "EXP-2",
            seat.ships_at(seat.home),
            biggest,
            subject="Ship at home",
            name=lambda ship: ship.size,
            label=lambda ship: names.ships(1, ship.size),
            topic=_("Which ship leaves home"),
        )
        self._move(ship, self.sector, "EXP-2")
        return True

    def _goals(self, ship: Ship, to: Destination | None) -> list[str]:
        if to == "neighbour":
            return by_name(name for name, moves in board.chart_of(self.state)[ship.sector].items() if moves == 1)
        sectors = self.state.sectors
        found = [name for name, one in sectors.items() if (one.planet if to == "planet" else not one.asteroid)]
        return by_name({self.sector} - {ship.sector, ""} if to == "here" else set(found) - {ship.sector})

    def move_by_hand(self, ask: AskHuman, to: Destination | None) -> bool:
        """Move the ship that somebody names, to any sector if the card leaves that open."""
        ships = _by_id([ship for ship in self.seat.ships if self._goals(ship, to)])
        options: dict[str, Words] = {id: ship_words.placed(ship) for id, ship in ships.items()}
        if (id := self.ask(ask, "jump", _("Which ship moves?"), options | {DECLINE: _("None")})) == DECLINE:
            return False
        goals = {name: names.sector(name) for name in self._goals(ships[id], to)}
        self._move(ships[id], self.ask(ask, "jump to", _("Where does the ship go?"), goals))
        return True

    def _move(self, ship: Ship, goal: str, rule: str = "") -> None:
        text = _(
            "{seat} moves {ships} from {origin} to {goal}.",
            seat=self.seat.label,
            ships=names.ships(1, ship.size),
            origin=names.sector(ship.sector),
            goal=names.sector(goal),
        )
        self.tell(text, rule)
        self.turn.move_ship(self.seat, ship, goal)

    # Its own ships

    def _at_hand(self, size: str) -> list[Ship]:
        """Return the ships that the card can mean: those that are here, and those that it is fitted to, if any are."""
        ships = of_size(self.seat.ships, size)
        ships = [ship for ship in ships if ship.sector == self.sector] if self.sector else ships
        return [ship for ship in ships if self.held.serves(ship.size)] or ships

    def _which_ship(self, text: Words, ships: list[Ship], by_rules: Callable[[list[Ship]], Ship]) -> Ship:
        if self.sector == UNKNOWN and len(_by_id(ships)) > 1:
            options = {id: ship_words.described(ship) for id, ship in _by_id(ships).items()}
            text = _("{card}: which ship does {seat} have in that sector? If it has several, press the first of them.")
            text = text.filled(card=self.source, seat=self.seat.label)
            best = sorted(options, key=lambda id: _by_id(ships)[id] is not by_rules(list(_by_id(ships).values())))
            id = self.turn.choose(
                self.turn.unique("ship there"), text, {id: options[id] for id in best}, topic=facts.TOPIC
            )
            return _by_id(ships)[id]
        return self.pick("ship", text, _by_id(ships), ship_words.placed, lambda: by_rules(ships))

    def damage_own_ship(self, number: int) -> None:
        turn, seat = self.turn, self.seat
        if not (ships := self._at_hand("any")):
            return

        def left(ship: Ship) -> int:
            return damage.left(turn, seat, ship)

        def hardiest(among: list[Ship]) -> Ship:
            """If none survives, the cheapest is lost."""
            return max(sorted(among, key=_order), key=lambda ship: max(left(ship) - number, 0))

        self._damage(self._which_ship(_("Which ship takes the damage?"), ships, hardiest), number)

    def _ships_here(self) -> list[Ship]:
        ships = sorted(self.seat.ships_at(self.sector), key=_order)
        if self.sector == UNKNOWN and len(ships) > 1:
            text = _("{card}: which ships does {seat} have in that sector?", card=self.source, seat=self.seat.label)
            options = {str(place): ship_words.described(ship) for place, ship in enumerate(ships)}
            chosen = self.turn.choose_some(self.turn.unique("ships there"), text, options, 1, topic=facts.TOPIC)
            ships = [ships[int(place)] for place in chosen]
        return ships

    def damage_each_own_ship(self, number: int) -> None:
        for ship in self._ships_here():
            self._damage(ship, number)

    def _damage(self, ship: Ship, number: int) -> None:
        turn, seat = self.turn, self.seat
        if number < damage.left(turn, seat, ship):
            ship.damage += number
            self.tell(ship_words.damaged(seat, ship, number, damage.left(turn, seat, ship)))
            return
        text = _("{seat}'s {size} ship at {place} is destroyed, and goes back to its supply.")
        if ship.sector == UNKNOWN:
            text = _("{seat}'s {size} ship is destroyed, and goes back to its supply.")
        self._to_supply(ship, text)
        turn.happened(seat, Loses(unit=ship.size), sector=ship.sector, size=ship.size)

    def _to_supply(self, ship: Ship, text: Phrase) -> None:
        self.seat.ships.remove(ship)
        self.tell(text.filled(seat=self.seat.label, size=names.size(ship.size), place=names.sector(ship.sector)))

    def _cheapest(self, ships: list[Ship]) -> Ship:
        """Of the smallest it gives up the most damaged, and then the one furthest from the centre."""
        depths = {name: sector.depth for name, sector in self.state.sectors.items()}
        return min(
            sorted(ships, key=_order), key=lambda one: (BIGNESS[one.size], -one.damage, -depths.get(one.sector, 2))
        )

    def ship_to_give_up(self, size: ShipSize) -> Size | None:
        return self._cheapest(ships).size if (ships := self._at_hand(size)) else None

    def give_up_ship(self, size: ShipSize) -> None:
        if ships := self._at_hand(size):
            ship = self._which_ship(_("Which ship do you give up?"), ships, self._cheapest)
            text = _("{seat} returns a {size} ship from {place} to its supply.")
            if ship.sector == UNKNOWN:
                text = _("{seat} returns a {size} ship to its supply.")
            self._to_supply(ship, text)

    def is_damaged(self, reach: Reach, *, here: bool) -> bool:
        near = self._at_hand("any") if reach == "ship" else self.seat.ships_at(self.sector)
        return any(ship.damage for ship in (near if here else self.seat.ships))

    def _groups(self, reach: Reach) -> dict[str, list[Ship]]:
        """Return the sets of damaged ships of which one is repaired. Ships in unknown places are not together."""
        groups: dict[str, list[Ship]] = {}
        for number, ship in enumerate(sorted(self.seat.ships, key=_order, reverse=True)):
            alone = reach == "ship" or ship.sector in (UNKNOWN, ELSEWHERE)
            if ship.damage:
                groups.setdefault("all" if reach == "fleet" else str(number) if alone else ship.sector, []).append(ship)
        return groups

    def _to_repair_here(self, reach: Reach) -> list[Ship]:
        if reach != "ship":
            return self._ships_here()
        ships = [ship for ship in self._at_hand("any") if ship.damage or self.sector == UNKNOWN]
        return [self._which_ship(_("What do you repair?"), ships, lambda among: max(among, key=lambda one: one.damage))]

    def _to_repair(self, reach: Reach) -> list[Ship]:
        groups = self._groups(reach)
        worst = max(groups.values(), key=lambda ships: sum(ship.damage for ship in ships))
        if (
            reach == "sector"
            and len(groups) > 1
            and any(ships[0].sector in (UNKNOWN, FIGHT) for ships in groups.values())
        ):
            return self._together([ship for ships in groups.values() for ship in ships])
        text = _("What do you repair?")
        return self.pick("repair", text, groups, lambda ships: all_of(map(ship_words.placed, ships)), lambda: worst)

    def repair(self, reach: Reach, most: int, *, here: bool) -> None:
        if not self.is_damaged(reach, here=here):
            return
        ships = self._to_repair_here(reach) if here else self._to_repair(reach)
        left = most or MAX_AMOUNT
        for ship in sorted(ships, key=lambda ship: -ship.damage):
            if mended := min(left, ship.damage):
                ship.damage, left = ship.damage - mended, left - mended
                text = n_(
                    "{seat} removes {count} damage from its {size} ship at {place}.",
                    "{seat} removes {count} damage from its {size} ship at {place}.",
                    mended,
                )
                if ship.sector == UNKNOWN:
                    text = n_(
                        "{seat} removes {count} damage from its {size} ship.",
                        "{seat} removes {count} damage from its {size} ship.",
                        mended,
                    )
                self.tell(
                    text.filled(seat=self.seat.label, size=names.size(ship.size), place=names.sector(ship.sector))
                )

    def _together(self, damaged: list[Ship]) -> list[Ship]:
        """Without a map, only the table sees which ships share a sector."""
        text = _("{card}: find the sector where {seat}'s ships have the most damage. Which damaged ships are there?")
        options = {str(number): ship_words.described(ship) for number, ship in enumerate(damaged)}
        text = text.filled(card=self.source, seat=self.seat.label)
        chosen = self.turn.choose_some(self.turn.unique("repaired"), text, options, 1, topic=facts.TOPIC)
        return [damaged[int(number)] for number in chosen]

    # Battles

    def _battlefields(self) -> list[str]:
        contested = {ship.sector for ship in self.seat.ships} & self.state.enemy_sectors(self.seat)
        if self.sector:
            return [self.sector] if self.sector in self.state.enemy_sectors(self.seat) else []
        return sorted(by_name(contested), key=lambda name: -len(self.seat.ships_at(name)))

    def has_target(self) -> bool:
        return damage.has_target(self.turn, self.salvo) if self.salvo else bool(self._battlefields())

    def _aim(self) -> Salvo:
        """Return the salvo that the card adds to. Outside its owner's attack, the card fires one of its own."""
        if self.salvo is None:
            fields = self._battlefields()
            text, options = _("In which sector do you strike?"), {name: name for name in fields}
            self.salvo = Salvo(
                self.seat, self.seat, self.pick("strike", text, options, names.sector, lambda: fields[0])
            )
        return self.salvo

    def enemy_ships_here(self, size: ShipSize) -> int:
        if self.sector:
            return super().enemy_ships_here(size)
        enemies = self.state.enemies(self.seat)
        return sum(len(of_size(enemy.ships_at(name), size)) for name in self._battlefields()[:1] for enemy in enemies)

    def add_hits(self, number: int) -> None:
        if (number := min(number, MAX_AMOUNT)) and self.has_target():
            self._aim().hits += number
            text = n_("{seat} scores {count} extra hit.", "{seat} scores {count} extra hits.", number)
            self.tell(text.filled(seat=self.seat.label), on_board=False, adds=True)

    def hit_each(self, size: ShipSize, number: int) -> None:
        if self.enemy_ships_here(size):
            self._aim().sweeps.append((size, number))
            self.acted = True

    def hits_coming(self) -> int:
        return self.coming

    def ignore_hits(self, number: int) -> None:
        self.turn.shields.setdefault((self.seat.id, self.sector), Counter())[self.held.name] += number
        self.acted = True

    def roll_more(self, dice: int) -> None:
        if self.has_target():
            salvo = self._aim()
            salvo.dice += dice
            text = n_("{seat} rolls {count} more die.", "{seat} rolls {count} more dice.", dice, seat=self.seat.label)
            self.tell(text, on_board=False)

    def misses(self) -> int:
        return self.salvo.misses if self.salvo else 0
