"""The ships on the real table, for a game without a map. The script moves them, and looks where they are."""

from engine.core.questions import options_of
from engine.last_light.game import GAME
from engine.last_light.model.pieces import FIGHT
from engine.last_light.rules.actions import attack, command, fight
from engine.last_light.rules.movement import fleet, warp
from engine.last_light.rules.places import places
from engine.last_light.rules.turn import Turn


class Pieces:
    """It keeps each ship's true sector, and decides an automa's moves on the practice map."""

    def __init__(self, real):
        self.real = real
        self.fleets = {}
        """These are the ships by seat, in their true sectors."""
        self.fought = []
        """These sectors have had their fight in this Command."""
        self.tokens = []
        """The fleet that has just moved stands on these tokens, and has yet to report them."""
        self._moved = None

    def answer(self, state, question):
        if question.topic == "fleet":
            return {question.id: self.after_a_command(state, question.id.partition(":")[2].partition("#")[0])}
        if question.topic == "fight":
            return self.next_fight(state, question)
        return {field.id: self.glance(state, field) for field in question.fields}

    def look(self, state):
        """Return the bot's game as it stands on the real board. Ships may have been built or lost."""
        seen = GAME.saves.copy(state)
        seen.pack, seen.space, seen.sectors = self.real.pack, self.real.space, GAME.saves.copy(self.real).sectors
        for name, sector in seen.sectors.items():
            sector.token &= not (sector.planet and name in state.sectors and not state.sectors[name].token)
        for seat in seen.fleets:
            self._match(seat)
        return seen

    def _match(self, seat):
        last = self.fought[-1] if self.fought else seat.home
        pool = sorted(self.fleets.get(seat.id, ()), key=lambda ship: ship.sector in self.fought)
        for ship in sorted(seat.ships, key=lambda ship: ship.sector not in (*self.real.sectors, FIGHT)):
            known = ship.sector if ship.sector in self.real.sectors else None
            alike = [one for one in pool if one.size == ship.size and known in (None, one.sector)]
            alike.sort(key=lambda one: (ship.sector == FIGHT and one.sector != last, one.damage != ship.damage))
            ship.sector = known or (alike[0].sector if alike else seat.home)
            pool = [one for one in pool if one is not next(iter(alike), None)]
        self.fleets[seat.id] = seat.ships

    def put(self, state, seat, moves):
        """A human moves ships, which are given by their place among those that the seat commands."""
        seen = self.look(state)
        ships = [ship for one in seen.fleets if one.id == seat or one is seen.lumos for ship in one.ships]
        for index, goal in moves.items():
            ships[index].sector = goal
        self._arrive(seen, seat)

    def _arrive(self, seen, seat):
        self.fought = []
        reached = {ship.sector for ship in self.fleets[seat]}
        self.tokens = [name for name, one in self.real.sectors.items() if one.token and name in reached]

    def after_a_command(self, state, seat):
        """Move an automa's fleet if that is still to do, and return the button that the table then presses."""
        seen = self.look(state)
        if self._moved != (state.round, seat):
            self._moved = state.round, seat
            fleet.move_fleet(GAME.turn_type(seen, explain=False), seen.seat(seat))
            self._arrive(seen, seat)
        return command.TOKEN if self.tokens else command.FIGHT if self.fights(state) else command.DONE

    def fights(self, state):
        seen = self.look(state)
        plans = filter(None, (attack.plan(Turn(seen), seen.seat(seat)) for seat in state.commanders))
        sectors = dict.fromkeys(sector for plan in plans for sector in attack.sectors_of(plan))
        return [sector for sector in sectors if sector not in self.fought]

    def next_fight(self, state, question):
        sector, *others = self.fights(state) or [""]
        seen = self.look(state)
        there = [id for id, (_, ship) in fight.ships_by_option(seen).items() if ship.sector == sector]
        self.fought.append(sector)
        answers = {}
        for field in question.fields:
            offered = [option.id for option in options_of(field)]
            if field.id == fight.WHERE:
                answers[field.id] = sector if sector in offered else FIGHT
            elif field.id == fight.MORE:
                answers[field.id] = "yes" if others else "no"
            else:
                answers[field.id] = [id for id in offered if id in there]
        return answers

    def glance(self, state, field):
        seen = self.look(state)
        kind, seat, *_ = field.id.split(":")
        turn, seat = GAME.turn_type(seen, explain=False), seen.seat(seat)
        if kind == "centre":
            return str(places(turn).in_centre(seat))
        if kind in ("target", "warp"):
            yes = places(turn).has_target_in_reach(seat) if kind == "target" else warp.link_warp(turn, seat, "")
            return "yes" if yes else "no"
        planets = places(turn).planet_sites(seat) if kind == "sites" else places(turn).blockaded(seat)
        return [option.id for option in field.options if option.id in planets]
