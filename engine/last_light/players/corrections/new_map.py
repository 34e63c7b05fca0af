"""A running game takes up a map. Only what neither the map nor the game can tell is asked."""

from engine.core.errors import Illegal, Malformed
from engine.core.phrases import _
from engine.core.questions import Choice, Field, Option, Several, Text
from engine.core.words import fold, listed, plural
from engine.last_light.board import board
from engine.last_light.board.geometry import by_name
from engine.last_light.board.layout import Layout
from engine.last_light.model.pieces import CENTRE, RINGS, place
from engine.last_light.model.state import LastLight, Move, Sector, Ship, Space
from engine.last_light.players.corrections.entry import Entry, read_sector
from engine.last_light.rules.actions import fight
from engine.last_light.rules.turn import Turn

WHERE = {1: "on the inner ring", 2: "on the outer ring", 3: "off the rings"}


class Fitting:
    """Finds, for each sector of the game that holds something, its sector on the map."""

    def __init__(self, turn: Turn, layout: Layout) -> None:
        self.turn, self.state, self.old = turn, turn.state, turn.state.sectors
        homes = tuple(seat.home for seat in self.state.seats)
        self.chart = layout.chart(homes, self.state.rotations)
        self.colours = {layout.spelt(name): fold(colour) for name, colour in layout.planets.items()}
        self.found = {name: name for name in (CENTRE, *homes)}
        names = layout.names_in_play(homes)
        self.new = {names[name]: Sector(depth) for name, depth in layout.depths.items()}
        self.tokens = layout.deep_space_tokens

    def option(self, name: str) -> Option:
        """A sector of the map, with what it touches as the rings stand: planets and homes first."""
        around = by_name(self.chart.neighbours.get(name, ()))
        marks = [other for other in around if other in self.colours or other in self.found.values()] or around
        return Option(name, name, f"Touches {listed(map(place, marks[:5]))}" if marks else "")

    def planets(self) -> None:
        """By id token; failing that by ring and colour; and failing that the table is asked."""
        for depth, where in WHERE.items():
            here = by_name(name for name, sector in self.old.items() if sector.planet and sector.depth == depth)
            there = by_name(name for name in self.colours if self.new[name].depth == depth)
            if len(here) != len(there):
                raise Illegal(
                    f"This game has {plural(len(here), 'planet')} {where}, and the map has {len(there)}.",
                    advice="Correct the map with /pack map, or the game with /lastlight planet.",
                )
            self.found |= {name: name for name in here if name in there}
            for name in (name for name in here if name not in there):
                free = [other for other in there if other not in self.found.values()]
                alike = [other for other in free if self.colours[other] == self.old[name].planet]
                twins = sum(self.old[one].planet == self.old[name].planet for one in here if one not in self.found)
                options = map(self.option, alike if len(alike) == twins else free)
                text = f"Which planet of the map is this game's {name} ({self.old[name].planet}, {RINGS[depth]})?"
                self.found[name] = self.turn.choose(f"map:{name}", text, options, topic="new map")

    def _place_field(self, name: str) -> Field:
        """The empty sectors of its ring."""
        vacant = [one for one in by_name(self.new) if one not in self.colours and one not in self.found.values()]
        ring = [one for one in vacant if self.new[one].depth == self.old[name].depth]
        if not ring:
            raise Illegal(
                f"Ships stand in {name}, but the map has no empty sector {WHERE[self.old[name].depth]}.",
                advice="Correct the map with /pack map, or the game with /lastlight move.",
            )
        fitting = ring
        if near := self.found.get(name.partition(" near ")[2].partition(" (")[0]):
            fitting.sort(key=self.chart[near].__getitem__)
        label = name
        return Choice(f"map:{name}", label, tuple(map(self.option, fitting)))

    def empty_space(self, ships: list[Ship]) -> None:
        """Where the ships are, and which deep space tokens are left. A game with no map keeps no list of those."""
        state, known = self.state, set()
        if board.is_mapped(state):
            plain = {name for name, sector in self.old.items() if not sector.planet and name not in self.colours}
            known = {name for name in plain & self.new.keys() if self.new[name].depth == self.old[name].depth}
            self.found |= {name: name for name in known}
        lost = by_name({ship.sector for ship in ships} & self.old.keys() - self.found.keys())
        places = [self._place_field(name) for name in lost]
        left_home = any(ship.sector != seat.home for seat in state.seats for ship in seat.ships)
        explored = left_home or state.moves_round or state.space.moved
        doubtful = [name for name in by_name(self.tokens) if explored and name not in known]
        lists = [
            Several(f"map:tokens:{depth}", f"Deep space tokens gone {where}", options)
            for depth, where in WHERE.items()
            if (options := tuple(self.option(name) for name in doubtful if self.new[name].depth == depth))
        ]
        asked = [f"Which sector of the map is {field.label}?" for field in places if field.forced() is None]
        asked += ["Tick the sectors whose deep space token is gone."] * bool(lists)
        given = self.turn.form("\n".join(asked), [*places, *lists], topic="new map")
        self.found |= {name: given[field.id] for name, field in zip(lost, places, strict=True)}
        gone = {name for field in lists for name in given[field.id]}
        for name in self.tokens:
            self.new[name].token = name not in gone

    def _read_sector(self, typed: object) -> str:
        return read_sector(str(typed), self.new)

    def unplaced(self) -> dict[Ship, str]:
        """Ask where each ship is that the table has moved."""
        fields: dict[Ship, Field] = {}
        for id, (seat, ship) in fight.ships_by_option(self.state).items():
            if ship.sector not in self.old:
                label = fight.label(id, seat, ship)
                fields[ship] = Text(f"map:ship:{id}", label, self._read_sector, _("such as: Planet 3, or Outer 2"))
        text = _("In which sector is each of these ships? Give its name on the map.")
        given = self.turn.form(text, list(fields.values()), topic="new map")
        return {ship: given[field.id] for ship, field in fields.items()}

    def sectors(self) -> dict[str, Sector]:
        """The map's, with all that the game knew of each."""
        known = {new: self.old[old] for old, new in self.found.items()}
        return self.new | known


def _ships(state: LastLight) -> list[Ship]:
    fleets = [seat.ships for seat in [*state.seats, state.lumos] if seat]
    fleets += [ships for task in state.agenda for ships in (task.ships, task.lumos)]
    return list(dict.fromkeys(ship for fleet in fleets for ship in fleet))


def take_up(entry: Entry) -> str:
    state = entry.state
    if state.pack.practice:
        raise Illegal("A practice game keeps its own map.")
    if not isinstance(given := entry.command.args.get("map"), dict):
        raise Malformed("Give the map.", advice="/pack map makes one.")
    key, stored = board.MAPS.key(len(state.seats)), board.MAPS.read(given)
    layout = board.MAPS.adapter.validate_python(stored)
    if len(layout.homes) != len(state.seats):
        raise Illegal(f"That map has {plural(len(layout.homes), 'home')}, and this game has {len(state.seats)} seats.")
    if board.is_mapped(state) and state.pack.values.get(key) == stored:
        raise Illegal("This game has that map already.")
    fitting, ships = Fitting(entry.turn, layout), _ships(state)
    fitting.planets()
    if any(ship.sector not in state.sectors for task in state.agenda for ship in task.ships + task.lumos):
        raise Illegal(_("Finish the fight first, and then give the game its map."))
    placed = fitting.unplaced()
    fitting.empty_space(ships)
    found = fitting.found
    state.sectors, state.space, state.pack = fitting.sectors(), Space("map"), state.pack.with_values({key: stored})
    for ship in ships:
        ship.sector = placed.get(ship) or found[ship.sector]
        if ship in placed and not any(task.kind == "move" for task in state.agenda):
            state.sectors[ship.sector].token = False
    for seat in state.seats:
        seat.planets, seat.came_from = [found[name] for name in seat.planets], {}
    state.moves = [
        Move(move.seat, move.size, found[move.origin], found[move.destination])
        for move in state.moves
        if move.origin in found and move.destination in found
    ]
    said = [f"This game has a map, so I work out every move. {state.seats[0].name}'s home is {layout.homes[0]} on it."]
    said += [f"{old} is {new}." for old, new in found.items() if old != new]
    relabelled = any(old != new and new in fitting.colours for old, new in found.items())
    return " ".join(said + ["Move the planets' id tokens to match."] * relabelled)
