"""Without a map, the table says when there is a fight, and which ships are in it."""

from collections import Counter

from engine.core.errors import Illegal
from engine.core.phrases import Words, _, all_of, one_of, sentences
from engine.core.questions import Choice, Field, Option, Several
from engine.last_light.model import names
from engine.last_light.model.names import by_name
from engine.last_light.model.pieces import BIGNESS, CENTRE, FIGHT, UNKNOWN
from engine.last_light.model.state import LastLight, Seat, Ship, Task
from engine.last_light.rules import ship_words
from engine.last_light.rules.actions import attack
from engine.last_light.rules.places.at_table import MAX_OPTIONS, NO, YES, YES_OR_NO
from engine.last_light.rules.turn import Turn

TOPIC = "fight"
WHO, WHERE, MORE = "fight:who", "fight:where", "fight:more"


def announce(turn: Turn) -> None:
    """The table has seen a fight. It is asked about once every Command seat has moved."""
    agenda = turn.state.agenda
    for task in agenda:
        if task.kind == "battle":
            task.count = 1
    if sum(task.kind == "move" for task in agenda) > 1:
        turn.note(_("The fight comes once everybody who plays Command has moved."))


def ships_by_option(state: LastLight) -> dict[str, tuple[Seat, Ship]]:
    """Return every ship under an id that tells it from its like, the Command seats' first."""
    found, seen = {}, Counter[str]()
    for seat in sorted(state.fleets, key=lambda seat: seat.id not in state.commanders):
        for ship in sorted(seat.ships, key=lambda ship: (-BIGNESS[ship.size], ship.damage, ship.sector != UNKNOWN)):
            seen[kind := f"{seat.id}:{ship.size}:{ship.damage}"] += 1
            found[f"{kind}:{seen[kind]}"] = seat, ship
    return found


def label(id: str, seat: Seat, ship: Ship) -> Words:
    return ship_words.singled_out(seat, ship, int(id.rpartition(":")[2]))


def _places(state: LastLight, attackers: list[Seat]) -> list[str]:
    """Return the centre and the planets. If one list cannot hold them all, those with an extractor are kept."""
    at_risk = {planet for seat in attackers for rival in state.opponents(seat) for planet in rival.planets}
    planets = by_name(name for name, sector in state.sectors.items() if sector.planet)
    planets.sort(key=lambda name: (name not in at_risk, state.controller(name) is None))
    return [CENTRE, *by_name(planets[: MAX_OPTIONS - 2])]


def _fields(turn: Turn, attackers: list[Seat]) -> list[Field]:
    options = [Option(id, label(id, *owned)) for id, owned in ships_by_option(turn.state).items()]
    first, more = _("Every ship in that sector"), _("The list goes on here")
    fields: list[Field] = [
        Several(f"{WHO}:{start}", more if start else first, tuple(options[start : start + MAX_OPTIONS]))
        for start in range(0, len(options), MAX_OPTIONS)
    ]
    places = [Option(name, names.sector(name)) for name in _places(turn.state, attackers)]
    fields.append(Choice(WHERE, _("Where is the fight?"), (Option(FIGHT, _("Somewhere else")), *places), FIGHT))
    another = YES_OR_NO if sum(len(seat.ships) for seat in attackers) > 1 else YES_OR_NO[1:]
    return [*fields, Choice(MORE, _("Is there a fight in another sector too?"), another, NO)]


def ask(turn: Turn) -> list[Task]:
    """Put the ships of one fight together, and return its attacks, followed by any further fight."""
    state = turn.state
    attackers = [seat for seat in state.in_order() if seat.id in state.commanders]
    text = sentences(
        _("Tick every ship in the sector of the fight, on all sides."), _("If there is no fight after all, tick none.")
    )
    given = turn.form(text, _fields(turn, attackers), topic=TOPIC, title=_("Who is in the fight?"))
    turn.begin("", _("A fight"))
    ships, sector = ships_by_option(state), given[WHERE]
    present = [ships[id][1] for field, ids in given.items() if field.startswith(WHO) for id in ids]
    for ship in (ship for seat in state.fleets for ship in seat.ships):
        if ship in present:
            ship.sector = sector
        elif ship.sector == sector:
            ship.sector = UNKNOWN
    attacks = list(filter(None, (attack.plan(turn, seat) for seat in attackers)))
    for task in attacks:
        task.ships, task.lumos = ([one for one in fleet if one.sector == sector] for fleet in (task.ships, task.lumos))
    attacks = [task for task in attacks if task.ships or task.lumos]
    if present and not attacks:
        seats = one_of(seat.label for seat in attackers)
        raise Illegal(
            _(
                "Only {seats} can attack now. Tick the attacking ships, and the enemy ships in the same sector.",
                seats=seats,
            )
        )
    sides = [(seat, fleet) for seat in state.fleets if (fleet := seat.ships_at(sector))]
    listed = all_of(_("{seat}'s {ships}", seat=seat.label, ships=ship_words.fleet(fleet)) for seat, fleet in sides)
    turn.note(_("These ships are in the fight: {ships}.", ships=listed) if present else _("There is no fight."))
    return attacks + [Task("battle", count=1)] * (given[MORE] == YES)
