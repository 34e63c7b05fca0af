"""A human's panel in a box game: they play their card on the table, and report what the automas care about."""

from collections.abc import Callable
from contextlib import suppress

from engine.core.errors import Illegal
from engine.core.prompts import Menu, Offer, Prompt
from engine.core.questions import MAX_FIELDS, Option, Unanswered
from engine.core.state import NEXT, Command
from engine.core.words import plural
from engine.last_light.board import board
from engine.last_light.model.pieces import SIZES, Size, place
from engine.last_light.model.state import LastLight, Seat, Task
from engine.last_light.players.human import forms, without_map
from engine.last_light.players.human.guided import MAX_OPTIONS, gift_offers
from engine.last_light.players.human.opening import commanded
from engine.last_light.rules import building, gift, tokens
from engine.last_light.rules.actions import attack, trade
from engine.last_light.rules.turn import Turn

TICK = "tick"
LIGHT = Offer("My light", Command("light"))
FIT = Offer("I built a ship tech", Command("fit"))
ASIDES = (LIGHT.command.name, FIT.command.name)
"""Reports that finish no task."""

_WORDS = {
    "research": ("did you build a ship tech", "No"),
    "construct": ("what did you build", "Nothing"),
    "move": ("where did your ships go", "Nothing moved"),
    "attack": ("roll your attack. What did it do", "No damage"),
}
_UNSPARED = _WORDS | {"research": ("did you build a ship tech", "Neither")}
_ANYTHING = "is there anything to report", "No"


def prompt(turn: Turn, seat: Seat, task: Task) -> Prompt:
    state = turn.state
    id, light = f"{state.round}:{task.kind}:{seat.id}", (LIGHT,) * state.brisk
    if task.kind == "trade":
        return Prompt(id, f"{seat.name}, who gets your gift?", (seat.id,), (*gift_offers(state, seat), *light))
    if task.kind == "move" and not state.has_map:
        return without_map.prompt(state, seat, id)
    question, nothing = (_WORDS if state.brisk else _UNSPARED).get(task.kind, _ANYTHING)
    menus = _menus(state, seat, task) if state.brisk else ()
    expected = task.kind in ("construct", "move", "attack")
    offers = Offer(nothing, Command(NEXT), not expected), Offer("Report", Command(forms.REPORT), expected and not menus)
    return Prompt(id, f"{seat.name}, {question}?", (seat.id,), offers + light, menus)


def do_without(turn: Turn, seat: Seat, task: Task) -> bool:
    """Finish a lone human's task with no panel, if that would only cost a press. False if it needs one."""
    return task.kind == "trade" and gift.presume(turn, seat)


def beside_the_pick(state: LastLight) -> tuple[Offer, ...]:
    """What the last round did not stop for."""
    humans = [seat for seat in state.seats if seat.human]
    if not state.has_table or not (state.brisk and state.round and humans):
        return ()
    if state.gift_presumed:
        return LIGHT, *gift_offers(state, humans[0])
    return (LIGHT, FIT) if any(seat.discard[-1:] == ["research"] for seat in humans) else (LIGHT,)


def aside(turn: Turn, seat: Seat, command: Command) -> None:
    (forms.report_light if command.name == LIGHT.command.name else forms.report_techs)(turn, seat)


def act(turn: Turn, seat: Seat, task: Task, command: Command) -> bool:
    """Carry out a command that the prompt offered. Return whether the task is finished."""
    if task.kind == "move" and not turn.state.has_map:
        return without_map.act(turn, seat, command)
    if command.name == "gift":
        trade.give(turn, seat, turn.state.seat(command.args["to"]))
    elif command.name == TICK:
        _LISTS[task.kind][2](turn, seat, task, command.args["chosen"])
    elif command.name == forms.REPORT:
        forms.report(turn, seat, task)
    if task.kind == "move":
        tokens.flip_all(turn, seat)
    return True


def _menus(state: LastLight, seat: Seat, task: Task) -> tuple[Menu, ...]:
    """One list that takes the whole report, if all that can have happened fits in it and the pack knows enough."""
    if task.kind in _LISTS:
        label, offered, _ = _LISTS[task.kind]
        with suppress(Unanswered):
            if 0 < len(options := offered(Turn(state), seat, task)) <= MAX_OPTIONS:
                return (Menu(label, Command(TICK), tuple(options), len(options)),)
    return ()


def _batches(state: LastLight, seat: Seat) -> dict[str, tuple[str, list[tuple[Size, Seat | None]]]]:
    """By option: its label, and so many ships of one size from the supply or from one rival's graveyard."""
    found: dict[str, tuple[str, list[tuple[Size, Seat | None]]]] = {}
    for size in SIZES:
        for count in range(1, state.supply(seat, size) + 1):
            found[f"{count} {size}"] = plural(count, f"{size} ship"), [(size, None)] * count
        for rival in state.holders(seat, size):
            for count in range(1, rival.graveyard[seat.id].count(size) + 1):
                label = f"{plural(count, f'{size} ship')} from {rival.name}'s graveyard"
                found[f"{count} {size} from {rival.id}"] = label, [(size, rival)] * count
    return found


def _buildable(turn: Turn, seat: Seat, task: Task) -> list[Option]:
    sites = [Option(site, f"Extractor: {site}") for site in building.sites(turn, seat)]
    return sites + [Option(id, label) for id, (label, _) in _batches(turn.state, seat).items()]


def _build(turn: Turn, seat: Seat, task: Task, ticked: list[str]) -> None:
    batches = _batches(turn.state, seat)
    sites = [one for one in ticked if one not in batches]
    kinds = [one.partition(" ")[2] for one in ticked if one in batches]
    if len(sites) > 1 or len(set(kinds)) < len(kinds):
        raise Illegal("Tick one site for the extractor, and one number for each kind of ship.")
    for size, holder in (ship for one in ticked if one in batches for ship in batches[one][1]):
        building.build_ship(turn, seat, size, holder)
    for site in sites:
        building.place_extractor(turn, seat, site)


def _moves(turn: Turn, seat: Seat, task: Task) -> list[Option]:
    """Each ship's every move if they fit. Otherwise, of a fleet too large for one form, the ships."""
    if 0 < len(moves := _mapped_moves(turn, seat)) <= MAX_OPTIONS:
        return moves
    ships = forms.ship_options(turn, seat)
    return list(ships) if len(ships) > MAX_FIELDS else []


def _mapped_moves(turn: Turn, seat: Seat) -> list[Option]:
    """A jump goes in the form."""
    if not board.is_mapped(turn.state):
        return []
    ships, options = commanded(turn.state, seat), []
    for id, (owner, ship) in zip(forms.ship_ids(Turn(turn.state), ships), ships, strict=True):
        which = [owner.name] * (owner is not seat) + [ship.size.capitalize(), *id.split("#")[1:]]
        options += [
            Option(f"{id}>{name}", f"{' '.join(which)}: {place(ship.sector)} → {place(name)}")
            for name in board.reachable(turn.state, ship.sector, turn.speed(owner, ship.size))
        ]
    return options


def _move(turn: Turn, seat: Seat, task: Task, ticked: list[str]) -> None:
    if set(ticked) <= {ship.id for ship in forms.ship_options(turn, seat)}:
        forms.report_moves(turn, seat, ticked)
        return
    ships = commanded(turn.state, seat)
    goals = [
        [one.removeprefix(f"{id}>") for one in ticked if one.startswith(f"{id}>")] for id in forms.ship_ids(turn, ships)
    ]
    if any(len(named) > 1 for named in goals):
        raise Illegal("Tick one move for each ship.")
    for (owner, ship), named in zip(ships, goals, strict=True):
        forms.move(turn, owner, ship, named[0] if named else ship.sector)


def _damage(turn: Turn, seat: Seat, task: Task) -> list[Option]:
    sectors = attack.sectors_of(task)
    return [
        Option(id, f"{place(sector)}, " * (len(sectors) > 1) + outcome.label)
        for sector in sectors
        for id, outcome in forms.outcomes(turn, seat, sector).items()
    ]


def _strike(turn: Turn, seat: Seat, task: Task, ticked: list[str]) -> None:
    found = {id: one for name in attack.sectors_of(task) for id, one in forms.outcomes(turn, seat, name).items()}
    forms.strike(turn, seat, [found[id] for id in ticked])


_LISTS: dict[
    str, tuple[str, Callable[[Turn, Seat, Task], list[Option]], Callable[[Turn, Seat, Task, list[str]], None]]
] = {
    "construct": ("Tick all that you built", _buildable, _build),
    "move": ("Tick all your moves", _moves, _move),
    "attack": ("Tick all the damage", _damage, _strike),
}
"""By task: a list's label, its options, and what ticking them does."""
