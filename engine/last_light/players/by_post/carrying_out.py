"""Carrying out an order, whole or not at all. A refusal is written for the order's own player."""

from collections import Counter

import msgspec
from msgspec import Struct

from engine.core.errors import Illegal, Malformed
from engine.core.orders import Details
from engine.core.state import Command
from engine.core.words import counted, listed
from engine.last_light.board import board
from engine.last_light.model.pieces import SIZES, covers, place, worth
from engine.last_light.model.state import LastLight, Seat, Task
from engine.last_light.players.by_post import details
from engine.last_light.players.human import forms
from engine.last_light.players.human.delegation import as_automa
from engine.last_light.rules import building, choices, player, powers, techs, tokens, trading
from engine.last_light.rules.actions import research, trade
from engine.last_light.rules.turn import Turn


class Given(Struct):
    details: Details
    seen: dict[str, int]

    def one(self, id: str, what: str) -> str:
        if not isinstance(chosen := self.details.get(id), str):
            raise Illegal(f"It does not say {what}.")
        return chosen

    def some(self, id: str) -> list[str]:
        return chosen if isinstance(chosen := self.details.get(id), list) else []


def _draw(state: LastLight) -> str:
    return f"the draw of round {state.round}"


def watch(state: LastLight, seat: Seat) -> dict[str, int]:
    """The enemy ships by sector, and whether it has drawn techs."""
    ships = Counter(ship.sector for enemy in state.enemies(seat) for ship in enemy.ships)
    return dict(ships) | ({_draw(state): 1} if seat.drawn else {})


def carry_out(turn: Turn, seat: Seat, task: Task, command: Command) -> None:
    try:
        given = msgspec.convert(command.args, Given)
    except msgspec.ValidationError:
        raise Malformed("I cannot read that order.") from None
    if task.kind not in ACTIONS or task.count:
        raise Illegal("You have begun this action by hand.")
    _check_conditions(turn, seat, given)
    turn.presence = player.UNATTENDED
    ACTIONS[task.kind](turn, seat, given)


def _check_conditions(turn: Turn, seat: Seat, given: Given) -> None:
    conditions, now = given.some(details.ASK_IF), watch(turn.state, seat)
    grown = [name for name, count in now.items() if count > given.seen.get(name, 0)]
    if details.NEAR in conditions and board.is_mapped(turn.state):
        near = {name for ship in seat.ships for name in (ship.sector, *board.reachable(turn.state, ship.sector, 1))}
        if found := [place(name) for name in grown if name in near]:
            raise Illegal(f"An enemy moved next to your ships, to {listed(found)}.")
    goals = [goal for id, goal in given.details.items() if id.startswith(details.MOVE)]
    if details.IN_THE_WAY in conditions and (found := [place(name) for name in grown if name in goals]):
        raise Illegal(f"An enemy moved to {listed(found)}, where you were going.")
    drawn = dict.fromkeys(seat.drawn if details.GOOD_DRAW in conditions and _draw(turn.state) in grown else ())
    if found := [name for name in drawn if techs.buildable(turn, seat, name)]:
        raise Illegal(f"You drew {listed(found)}, which you could build.")


def _research(turn: Turn, seat: Seat, given: Given) -> None:
    if turn.state.has_table:
        raise Illegal("Only the table knows your techs.")
    if not (wanted := given.some(details.TECHS)):
        raise Illegal("It does not say which techs to build.")
    while seat.drawn:
        worths = [worth(techs.cost_of(turn, name)) for name in seat.drawn]
        dearest = given.one(details.DISCARD, "which tech to discard") == details.DEAREST
        with as_automa(turn, seat):
            discarded = worths.index(max(worths)) if dearest else research.choose_discard(turn, seat)
        research.keep_in_secret(turn, seat, discarded)
    for name in (one.removeprefix(details.TECH) for one in wanted if one.startswith(details.TECH)):
        _build(turn, seat, name, given.details.get(details.FITTING))
    while details.RULES in wanted:
        with as_automa(turn, seat):
            best = techs.choose_best(turn, seat)
        if best is None:
            break
        _build(turn, seat, best, None)


def _build(turn: Turn, seat: Seat, name: str, size: object) -> None:
    if name not in seat.hand or name in seat.techs:
        raise Illegal(f"You no longer have {name} to build.")
    if not covers(seat.resources, cost := techs.cost_of(turn, name)):
        raise Illegal(f"{name} costs {counted(cost)}, and you would have {counted(seat.resources)} for it.")
    fitted = size in SIZES and techs.kind_of(turn, name) != "civilization"
    if not (places := [one for one in techs.places_for(turn, seat, name) if one == size or not fitted]):
        raise Illegal(f"Your {f'{size} ' * fitted}ships have no free slot for {name}.")
    techs.build(turn, seat, name, places[0] if fitted else techs.choose_place(turn, seat, name))
    powers.settle(turn)


def _construct(turn: Turn, seat: Seat, given: Given) -> None:
    state, batches = turn.state, given.some(details.SHIPS)
    if not batches:
        raise Illegal("It does not say which ships to build.")
    site = given.one(details.SITE, "where the extractor goes")
    counts = range(1, details.MOST_OF_A_SIZE + 1)
    ships = [size for size in SIZES for count in counts if f"{count} {size}" in batches for _ in range(count)]
    cost = [piece for size in ships for piece in building.cost_of(turn, seat, size)]
    if state.keeps_books(seat) and not covers(seat.resources, cost):
        raise Illegal(f"Its ships cost {counted(cost)}, and you hold {counted(seat.resources)}.")
    if site != details.NONE and site not in building.sites(turn, seat):
        raise Illegal(f"You cannot place an extractor on {'a ' * (site in building.SLOTS)}{site} now.")
    for size in forms.ships_built(turn, seat, ships):
        building.build_ship(turn, seat, size, choices.holder(turn, seat, size))
    if site != details.NONE:
        building.place_extractor(turn, seat, site)


def _trade(turn: Turn, seat: Seat, given: Given) -> None:
    rivals = {rival.id: rival for rival in turn.state.opponents(seat)}
    if (receiver := rivals.get(given.one(details.GIFT, "who gets the gift"))) is None:
        raise Illegal("The gift must go to an opponent.")
    for id in details.TRADES if turn.state.keeps_books(seat) else ():
        wanted = trading.TRADES.get(given.one(id, f"what the {id} is"))
        if wanted is None or wanted not in trading.possible(seat.resources):
            raise Illegal(f"You cannot pay for the {id} with {counted(seat.resources)}.")
        trading.make(turn, seat, wanted)
    trade.give(turn, seat, receiver)


def _move(turn: Turn, seat: Seat, given: Given) -> None:
    fleet = details.fleet(turn.state, seat)
    for id, goal in given.details.items():
        if not id.startswith(details.MOVE) or goal == details.STAY:
            continue
        named = id.removeprefix(details.MOVE)
        if id not in fleet or not board.is_mapped(turn.state):
            raise Illegal(f"You no longer have the {named}.")
        owner, ship = fleet[id]
        if goal not in board.reachable(turn.state, ship.sector, turn.speed(owner, ship.size)):
            raise Illegal(f"The {named} cannot reach {place(str(goal))} now.")
        forms.move(turn, owner, ship, str(goal))
    unnamed = [id.removeprefix(details.MOVE) for id in fleet if id not in given.details]
    if unnamed and given.details.get(details.REST) != details.STAY:
        raise Illegal(f"It has no move for the {listed(unnamed)}.")
    tokens.flip_all(turn, seat)


ACTIONS = {"research": _research, "construct": _construct, "trade": _trade, "move": _move}
