"""A running game takes up a map. Only what neither the map nor the game can tell is asked."""

from itertools import chain

from engine.core.errors import Illegal, Malformed
from engine.core.phrases import Words, _, n_, sentences
from engine.core.questions import Field, Option, Several, Text
from engine.last_light.board import board
from engine.last_light.board.layout import Layout
from engine.last_light.model import names
from engine.last_light.model.names import by_name
from engine.last_light.model.pieces import CENTRE
from engine.last_light.model.state import LastLight, Move, Sector, Ship, Space
from engine.last_light.players.corrections.correction import Correction, read_sector
from engine.last_light.players.corrections.on_board import RING_NAMES
from engine.last_light.rules.actions import fight
from engine.last_light.rules.turn import Turn

TOPIC = "new map"
MAX_LANDMARKS = 5
_TOKENS_GONE = {1: _("Tokens gone, inner ring"), 2: _("Tokens gone, outer ring"), 3: _("Tokens gone, off the rings")}


class Matching:
    """It finds, for each sector of the game that holds something, its sector on the map."""

    def __init__(self, turn: Turn, layout: Layout) -> None:
        self.turn, self.state, self.old = turn, turn.state, turn.state.sectors
        homes = tuple(seat.home for seat in self.state.seats)
        self.chart = layout.chart(homes, self.state.rotations)
        self.colours = layout.colours
        self.found = {name: name for name in (CENTRE, *homes)}
        self.new = board.sectors_of(layout, homes)
        self.tokens = layout.deep_space_tokens

    def _option(self, name: str) -> Option:
        """Return a sector of the map, with what it touches as the rings stand: planets and homes first."""
        around = by_name(self.chart.neighbours.get(name, ()))
        marks = [other for other in around if other in self.colours or other in self.found.values()] or around
        touches = _("Touches {places}", places=names.sectors(marks[:MAX_LANDMARKS])) if marks else ""
        return Option(name, names.sector(name), touches)

    def planets(self) -> None:
        """Match them by id token; failing that by ring and colour; and failing that ask the table."""
        for depth, ring in RING_NAMES.items():
            here = by_name(name for name, sector in self.old.items() if sector.planet and sector.depth == depth)
            there = by_name(name for name in self.colours if self.new[name].depth == depth)
            if len(here) != len(there):
                text = n_(
                    "This game has {count} planet {ring}, and the map has {mapped}.",
                    "This game has {count} planets {ring}, and the map has {mapped}.",
                    len(here),
                )
                advice = _("Correct the map with /pack map, or the game with /lastlight planet.")
                raise Illegal(text.filled(ring=ring, mapped=len(there)), advice=advice)
            self.found |= {name: name for name in here if name in there}
            for name in (name for name in here if name not in there):
                colour, free = self.old[name].planet, [other for other in there if other not in self.found.values()]
                alike = [other for other in free if self.colours[other] == colour]
                twins = sum(self.old[one].planet == colour for one in here if one not in self.found)
                options = map(self._option, alike if len(alike) == twins else free)
                text = _("Which planet of the map is this game's {place} ({colour}, {ring})?")
                text = text.filled(place=names.sector(name), colour=colour, ring=ring)
                self.found[name] = self.turn.choose(f"map:{name}", text, options, topic=TOPIC)

    def same_sectors(self) -> None:
        """A game that had a map keeps the empty sectors that the new one has too."""
        for name, sector in self.old.items() if self.state.has_map else ():
            if not sector.planet and name in self.new.keys() - self.colours and self.new[name].depth == sector.depth:
                self.found[name] = name

    def ships(self, ships: list[Ship]) -> dict[Ship, str]:
        """Return every ship's sector on the map. The table is asked for those that nothing else tells."""
        fields: dict[Ship, Field] = {}
        for id, (seat, ship) in fight.ships_by_option(self.state).items():
            if ship.sector not in self.found:
                hint = _("such as: Planet 3, or Outer 2")
                fields[ship] = Text(f"map:ship:{id}", fight.label(id, seat, ship), self._read_sector, hint)
        text = _("In which sector is each of these ships? Give its name on the map.")
        given = self.turn.form(text, list(fields.values()), topic=TOPIC)
        return {ship: given[fields[ship].id] if ship in fields else self.found[ship.sector] for ship in ships}

    def _read_sector(self, typed: object) -> str:
        return read_sector(str(typed), self.new)

    def deep_space(self) -> None:
        """Ask which tokens are gone, of those that the game kept no list of."""
        state = self.state
        left_home = any(ship.sector != seat.home for seat in state.seats for ship in seat.ships)
        explored = left_home or state.moves_round or state.space.moved
        doubtful = [name for name in by_name(self.tokens) if explored and name not in self.found]
        lists = [
            Several(f"map:tokens:{depth}", label, options)
            for depth, label in _TOKENS_GONE.items()
            if (options := tuple(self._option(name) for name in doubtful if self.new[name].depth == depth))
        ]
        given = self.turn.form(_("Tick the sectors whose deep space token is gone."), lists, topic=TOPIC)
        for name in chain(*given.values()):
            self.new[name].token = False

    def sectors(self) -> dict[str, Sector]:
        """Return the map's sectors, with all that the game knew of each."""
        return self.new | {new: self.old[old] for old, new in self.found.items()}


def _read_map(state: LastLight, given: object) -> tuple[object, Layout]:
    if state.pack.practice:
        raise Illegal(_("A practice game keeps its own map."))
    if not isinstance(given, dict):
        raise Malformed(_("Give the map."), advice=_("/pack map makes one for this game."))
    stored = board.MAPS.read(given)
    layout = board.MAPS.adapter.validate_python(stored)
    if len(layout.homes) != len(state.seats):
        text = _("That map is for {homes} seats, and this game has {seats}.")
        raise Illegal(text.filled(homes=len(layout.homes), seats=len(state.seats)))
    if state.has_map and state.pack.values.get(board.MAPS.key(len(state.seats))) == stored:
        raise Illegal(_("This game has that map already."))
    if any(task.kind == "attack" for task in state.agenda):
        raise Illegal(_("Finish the fight first, and then give the game its map."))
    return stored, layout


def take_up(fix: Correction) -> Words:
    state = fix.state
    stored, layout = _read_map(state, fix.command.args.get("map"))
    matching = Matching(fix.turn, layout)
    matching.planets()
    matching.same_sectors()
    placed = matching.ships([ship for seat in state.fleets for ship in seat.ships])
    matching.deep_space()
    found = matching.found
    state.sectors, state.space = matching.sectors(), Space("map")
    state.pack = state.pack.with_values({board.MAPS.key(len(state.seats)): stored})
    for ship, sector in placed.items():
        state.sectors[sector].token &= ship.sector in found  # A ship that the table moved has flipped its token.
        ship.sector = sector
    for seat in state.seats:
        seat.planets, seat.came_from = [found[name] for name in seat.planets], {}
    state.moves = [
        Move(move.seat, move.size, found[move.origin], found[move.destination])
        for move in state.moves
        if move.origin in found and move.destination in found
    ]
    said = [
        _("This game has a map, so I work out every move."),
        _("{seat}'s home is {place} on it.", seat=state.seats[0].label, place=names.sector(layout.homes[0])),
    ]
    renamed = [(names.sector(old), names.sector(new)) for old, new in found.items() if old != new]
    said += [_("{old} is now {new}.", old=old, new=new) for old, new in renamed]
    return sentences(*said, _("Move the planets' id tokens to match.") if renamed else "")
