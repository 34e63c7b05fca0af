"""With a map, the bot knows where every ship is."""

from msgspec import Struct

from engine.last_light.model.names import by_name
from engine.last_light.model.state import LastLight, Seat
from engine.last_light.rules.reach import chart_for
from engine.last_light.rules.turn import Turn


class OnMap(Struct):
    turn: Turn
    state: LastLight

    def has_target_in_reach(self, seat: Seat) -> bool:
        turn, enemies, planets = self.turn, self.state.enemy_sectors(seat), self.state.rival_planets(seat)
        if not enemies.isdisjoint([ship.sector for ship in seat.ships]):
            return True
        for ship in seat.ships:
            reach = chart_for(turn, seat, ship.size)[ship.sector].within(turn.speed(seat, ship.size, ship.sector))
            if reach & enemies or (reach & planets and turn.bombards(seat, ship.size)):
                return True
        return False

    def planet_sites(self, seat: Seat) -> list[str]:
        return self.state.planet_sites(seat)

    def blockaded(self, seat: Seat) -> list[str]:
        return by_name(self.state.blockaded(seat))

    def in_centre(self, seat: Seat) -> int:
        return sum(self.state.sectors[ship.sector].depth == 0 for ship in seat.ships)

    def before_rotation(self, *, pays_planets: bool) -> None:
        """The map has it all."""
