"""A human's action in a practice game: each press is a command, and only legal ones are offered."""

from functools import lru_cache
from typing import Any

from engine.core.prompts import Menu, Offer, Prompt
from engine.core.questions import Option
from engine.core.state import NEXT, Command
from engine.core.words import counted, listed
from engine.last_light.model import values
from engine.last_light.model.pieces import SIZES, covers, place
from engine.last_light.model.state import LastLight, Seat, Task
from engine.last_light.players.human import moving
from engine.last_light.players.human.opening import commanded
from engine.last_light.rules import (
    building,
    card_words,
    choices,
    player,
    powers,
    set_up,
    ship_words,
    techs,
    tokens,
    trading,
)
from engine.last_light.rules.actions import research, trade
from engine.last_light.rules.turn import Turn

Parts = tuple[str, list[Offer], list[Menu]]
"""A prompt's text, buttons and lists."""

MAX_OPTIONS = 25
MAX_POWERS = 5
POWER = Offer("Use a power", Command("power"))


def _offer(label: str, name: str, **args: Any) -> Offer:
    return Offer(label, Command(name, args=args), primary=name == NEXT)


def _menus(label: str, name: str, options: list[Option], most: int = 1) -> list[Menu]:
    starts = range(0, len(options), MAX_OPTIONS)[:most]
    return [Menu(label, Command(name), tuple(options[start : start + MAX_OPTIONS])) for start in starts]


def _to(turn: Turn, seat: Seat, word: str) -> str:
    """A prompt's first word, after the seat's name if there are others whom it could mean."""
    return f"{seat.name}, {word}" if turn.state.keeps_others_waiting else word.capitalize()


def gift_offers(state: LastLight, seat: Seat) -> list[Offer]:
    return [_offer(f"Gift to {rival.name}", "gift", to=rival.id) for rival in state.opponents(seat)]


def tech_option(turn: Turn, id: str, name: str) -> Option:
    cost, kind = tuple(techs.cost_of(turn, name)), techs.kind_of(turn, name)
    return _card_option(id, name, cost, kind, str(card_words.of_tech(turn.state, name)))


@lru_cache(maxsize=1024)
def _card_option(id: str, name: str, cost: tuple[str, ...], kind: str, effect: str) -> Option:
    return Option(id, f"{name}: {counted(cost, 'free')}", f"{kind.capitalize()}. {effect}")


def _faction(turn: Turn, seat: Seat, task: Task) -> Parts:
    names = set_up.free_factions(turn.state)
    options = [Option(name, name, card_words.of_faction(turn.state, name)) for name in names]
    return f"{seat.name}, choose your faction.", [], _menus("Faction", "faction", options, 4)


def _research(turn: Turn, seat: Seat, task: Task) -> Parts:
    holding = f"You hold {counted(seat.resources)}."
    if seat.drawn:
        drawn = [tech_option(turn, str(seat.drawn.index(name)), name) for name in dict.fromkeys(seat.drawn)]
        return f"Discard {listed(seat.drawn, 'or')}?\n{holding}", [], _menus("Discard", "discard", drawn)
    names = [name for name in dict.fromkeys(seat.hand) if techs.buildable(turn, seat, name)]
    menus = _menus("Build a tech", "build_tech", [tech_option(turn, name, name) for name in names], 2)
    return f"{'Build any techs.' if names else 'You can build nothing more.'}\n{holding}", [_offer("Done", NEXT)], menus


def _construct(turn: Turn, seat: Seat, task: Task) -> Parts:
    offers = [
        _offer(f"{size.capitalize()} ship: {counted(building.cost_of(turn, seat, size))}", "build_ship", size=size)
        for size in SIZES
        if covers(seat.resources, building.cost_of(turn, seat, size)) and building.available(turn.state, seat, size) > 0
    ]
    sites = [
        Option(site, site[0].upper() + site[1:], describe(turn.state, site)) for site in building.sites(turn, seat)
    ]
    then = ", then one free extractor" * bool(sites)
    text = f"{_to(turn, seat, 'build')} ships{then}.\nYou hold {counted(seat.resources)}."
    offers.append(Offer("No extractor", Command(NEXT)) if sites else _offer("Done", NEXT))
    return text, offers, _menus("Place the extractor and finish", "extractor", sites)


def _trade(turn: Turn, seat: Seat, task: Task) -> Parts:
    holding = f"You hold {counted(seat.resources)}."
    if task.count >= turn.trade_steps(seat):
        return (
            f"{_to(turn, seat, 'who')} gets {counted(turn.value(values.GIFT))}?",
            gift_offers(turn.state, seat),
            [],
        )
    offers = [
        _offer(str(choices.trade_label(turn, one)), "trade", trade=str(one)) for one in trading.possible(seat.resources)
    ]
    return f"{_to(turn, seat, 'trade')} {task.count + 1} of {turn.trade_steps(seat)}.\n{holding}", offers, []


def describe(state: LastLight, name: str) -> str:
    """What lies in a sector, in a few words."""
    if (sector := state.sectors.get(name)) is None:
        return ""
    owner = state.controller(name)
    facts = [f"{sector.planet} planet"] * bool(sector.planet) + ["face-down token"] * sector.token
    facts += [f"yields {counted(sector.yields)}"] if sector.planet and sector.yields and not sector.token else []
    facts += [f"{owner.name}'s extractor"] if owner else []
    for seat in [*state.seats, *filter(None, [state.lumos])]:
        if ships := seat.ships_at(name):
            fleet = ship_words.fleet(ships) if state.brisk else counted(ship.size for ship in ships)
            facts.append(f"{seat.name}: {fleet}")
    return "; ".join(facts)


def _move(turn: Turn, seat: Seat, task: Task) -> Parts:
    state = turn.state
    if (stack := moving.next_stack(state, seat, task)) is None:
        return f"{seat.name} has no ship to move.", [_offer("Done", NEXT)], []
    ship, count, left = stack.ships[0], len(stack.ships), len(commanded(state, seat)) - task.count
    options = {name: Option(name, place(name), describe(state, name)) for name in stack.reach(turn)}
    whose = "your" if stack.owner is seat else "the Lumos'"
    alone = list(options.values())
    if count > 1 and state.brisk:
        ships, first = str(ship_words.fleet(stack.ships)), ship_words.named(ship.size, ship.damage)
        together = [options[name] for name in stack.reach(turn, together=True)]
        menus = _menus(f"Move all {count} to", moving.MOVE_STACK, together)
        menus += _menus(f"Move only 1 {first} to", "move", alone, 2)
        offers = [
            _offer(f"1 {first} stays", "stay"),
            *[_offer(f"All {count} stay", moving.STAY_STACK)] * (count < left),
        ]
    else:
        ships = f"{ship.size} ship{f' ({ship.damage} damage)' * bool(ship.damage)}"
        offers, menus = [_offer("It stays", "stay")], _menus("Move to", "move", alone, 2)
    origin = "home" if stack.owner is seat and ship.sector == seat.home else place(ship.sector)
    text = f"{_to(turn, seat, 'move')} {whose} {ships} from {origin}?"
    return text, offers + [Offer("All the rest stay", Command(NEXT))] * (left > 1), menus


def _powers(turn: Turn, seat: Seat, task: Task) -> Parts:
    when = f"before your {seat.card.capitalize()}" if seat.card else "after your action"
    waive = [_offer("Not this round", "waive")] * (seat.card not in (None, "refresh"))
    return f"{_to(turn, seat, 'exhaust')} a card {when}?", [_offer("Go on", NEXT), *waive], []


_PROMPTS = {
    "faction": _faction, "research": _research, "construct": _construct,
    "trade": _trade, "move": _move, "powers": _powers,
}  # fmt: skip


def prompt(turn: Turn, seat: Seat, task: Task) -> Prompt:
    text, offers, menus = _PROMPTS[task.kind](turn, seat, task)
    unstarted = task.kind in ("construct", "trade", "move") and not task.count
    # A stored round that is not yet brisk has posted buttons, and perhaps an open question, that need these offers.
    as_posted = not turn.state.brisk and (unstarted or (task.kind == "research" and not task.count))
    if task.kind == "powers" or as_posted or (unstarted and turn.state.keeps_others_waiting):
        usable = powers.ready(turn, seat)[:MAX_POWERS]
        offers += [_offer(f"Exhaust {name}", "exhaust", card=name) for name in usable]
    id = f"{turn.state.round}:{task.kind}:{seat.id}"
    secret, moves = task.kind == "research", task.kind == "move"
    return Prompt(id, text, (seat.id,), tuple(offers), tuple(menus), secret=secret, board=moves)


def _exhaust(turn: Turn, seat: Seat, name: str) -> None:
    if not powers.exhaust(turn, seat, name):
        turn.note(f"{name} does nothing now, so it stays ready.")


def beside_the_pick(state: LastLight) -> tuple[Offer, ...]:
    """Among several humans no round stops for a power, so one that was passed over can be used here."""
    if state.has_table or not state.keeps_others_waiting or not state.round:
        return ()
    return (POWER,) * any(powers.ready(Turn(state), seat) for seat in state.seats if seat.human)


def use_a_power(turn: Turn, seat: Seat) -> None:
    if names := powers.ready(turn, seat):
        _exhaust(turn, seat, turn.choose("power", "Which card do you exhaust?", names, seat=seat.id, topic="power"))
    else:
        turn.note("You have no card to exhaust.", secret=True)


def act(turn: Turn, seat: Seat, task: Task, command: Command) -> bool:
    """Carry out a command that the prompt offered. Returns whether the task is finished."""
    args, chosen = command.args, command.args.get("chosen", [""])[0]
    if command.name == "faction":
        seat.faction = chosen
        return True
    if command.name == "exhaust":
        _exhaust(turn, seat, args["card"])
        return False
    if command.name == "waive":
        turn.state.agenda = [one for one in turn.state.agenda if (one.kind, one.seat) != ("powers", seat.id)]
        return True
    if command.name == "discard":
        research.keep_in_secret(turn, seat, int(chosen))
        return False
    if not _step(turn, seat, task, command.name, args, chosen):
        task.count += 1
        if task.kind != "move" or task.count < len(commanded(turn.state, seat)):
            return False
    turn.presence = player.LEAVING
    if task.kind == "move":
        tokens.flip_all(turn, seat)
    return True


def _step(turn: Turn, seat: Seat, task: Task, name: str, args: dict[str, Any], chosen: str) -> bool:
    """One part of an action. Returns whether it was the last."""
    match name:
        case "build_tech":
            choices.build_tech(turn, seat, chosen)
        case "build_ship":
            building.build_ship(turn, seat, args["size"], choices.holder(turn, seat, args["size"]))
        case "extractor":
            building.place_extractor(turn, seat, chosen)
        case "trade":
            trading.make(turn, seat, trading.TRADES[args["trade"]])
        case "gift":
            trade.give(turn, seat, turn.state.seat(args["to"]))
        case "move" | moving.MOVE_STACK | moving.STAY_STACK:
            moving.decide(turn, seat, task, chosen, together=name != "move")
    return name in (NEXT, "extractor", "gift")
