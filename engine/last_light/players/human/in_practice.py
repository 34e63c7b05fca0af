"""In a practice game a human is led through their card. Only legal presses are offered, and each is a small action."""

from collections.abc import Callable
from typing import Any

from engine.core.phrases import Words, _, n_, on_lines, one_of
from engine.core.prompts import Menu, Offer, Prompt
from engine.core.questions import Option
from engine.core.state import NEXT, Command
from engine.last_light.model import names, values
from engine.last_light.model.pieces import SIZES, covers
from engine.last_light.model.state import LastLight, Seat, Task
from engine.last_light.players.human import actions, stacks, wording
from engine.last_light.players.human.wording import GIFT
from engine.last_light.rules import agenda, building, card_words, powers, set_up, ship_words, techs, trading
from engine.last_light.rules.places.at_table import MAX_OPTIONS
from engine.last_light.rules.player import LEAVING
from engine.last_light.rules.turn import Turn

Parts = tuple[Words, list[Offer], list[Menu]]
"""A prompt is made of a text, buttons and lists."""

MAX_POWERS = 5
EXHAUST = "exhaust"
POWER = Offer(_("Use a power"), Command("power"))
_DONE = Offer(_("Done"), Command(NEXT), primary=True)


def _offer(label: Words, name: str, **args: Any) -> Offer:
    return Offer(label, Command(name, args=args), primary=name == NEXT)


def _menus(label: Words, name: str, options: list[Option], most: int = 1) -> list[Menu]:
    starts = range(0, len(options), MAX_OPTIONS)[:most]
    return [Menu(label, Command(name), tuple(options[start : start + MAX_OPTIONS])) for start in starts]


def _faction(turn: Turn, seat: Seat, task: Task) -> Parts:
    options = [Option(name, name, card_words.of_faction(turn.state, name)) for name in set_up.free_factions(turn.state)]
    text = _("{seat}, choose your faction. It gives you a power for the whole game.", seat=seat.label)
    return text, [], _menus(_("Faction"), "faction", options, 4)


def _research(turn: Turn, seat: Seat, task: Task) -> Parts:
    if seat.drawn:
        drawn = [wording.tech_option(turn, seat, str(seat.drawn.index(one)), one) for one in dict.fromkeys(seat.drawn)]
        text = _("Discard one of the techs that you drew: {techs}.", techs=one_of(seat.drawn))
        return on_lines(text, wording.holding(seat)), [], _menus(_("Discard a tech"), "discard", drawn)
    options = [wording.tech_option(turn, seat, name, name) for name in techs.buildable_in_hand(turn, seat)]
    text = _("Build any techs from your hand, and then press Done.") if options else _("You can build nothing more.")
    return on_lines(text, wording.holding(seat)), [_DONE], _menus(_("Build a tech"), "build_tech", options, 2)


def _construct(turn: Turn, seat: Seat, task: Task) -> Parts:
    state = turn.state
    costs = {size: building.cost_of(turn, seat, size) for size in SIZES if seat.off_board(size) > 0}
    offers = [
        _offer(
            _("Build a {size} ship: {cost}", size=names.size(size), cost=names.pieces(cost)), "build_ship", size=size
        )
        for size, cost in costs.items()
        if covers(seat.resources, cost) and not task.extractors
    ]
    left = turn.extractors_placed(seat) - task.extractors
    sites = [wording.site_option(state, site) for site in building.sites(turn, seat)] if left > 0 else []
    text = _("{seat}, build any ships, and then press Done.", seat=seat.label)
    if sites:
        text = n_(
            "{seat}, build any ships first. Then place your free extractor, which yields whenever you play Mine.",
            "{seat}, build any ships first. Then place {count} free extractors, which yield whenever you play Mine.",
            left,
            seat=seat.label,
        )
    offers.append(Offer(_("No extractor"), Command(NEXT)) if sites else _DONE)
    label = _("Place the extractor and finish") if left == 1 else _("Place an extractor")
    return on_lines(text, wording.holding(seat)), offers, _menus(label, "extractor", sites)


def _trade(turn: Turn, seat: Seat, task: Task) -> Parts:
    if task.count >= (steps := turn.trade_steps(seat)):
        text = _("{seat}, Trade ends with a gift. Which opponent gets {pieces} from the supply?")
        gift = names.pieces(turn.value(values.GIFT))
        return text.filled(seat=seat.label, pieces=gift), wording.gift_offers(turn.state, seat), []
    offers = [_offer(trading.describe(turn, one), "trade", trade=str(one)) for one in trading.possible(seat.resources)]
    text = _("{seat}, choose trade {number} of {steps}.", seat=seat.label, number=task.count + 1, steps=steps)
    return on_lines(text, wording.holding(seat)), offers, []


def _move(turn: Turn, seat: Seat, task: Task) -> Parts:
    state = turn.state
    if (stack := stacks.next_stack(state, seat, task)) is None:
        return _("{seat} has no ship to move.", seat=seat.label), [_DONE], []
    ship, count, left = stack.ships[0], len(stack.ships), len(actions.commanded(state, seat)) - task.count
    options = {name: wording.sector_option(state, name) for name in stack.reach(turn)}
    offers, menus = [_offer(_("It stays"), "stay")], _menus(_("Move to"), "move", list(options.values()), 2)
    if count > 1:
        first, together = ship_words.described(ship), [options[name] for name in stack.reach(turn, together=True)]
        menus = _menus(_("Move all {number} to", number=count), stacks.MOVE_STACK, together)
        menus += _menus(_("Move only {ship} to", ship=first), "move", list(options.values()), 2)
        offers = [_offer(_("Leave {ship} there", ship=first), "stay")]
        offers += [_offer(_("All {number} stay", number=count), stacks.STAY_STACK)] * (count < left)
    text = _("{seat}, where do you move {ships} from {place}?")
    if stack.owner is not seat:
        text = _("{seat}, the Lumos side with you. Where do you move their {ships} from {place}?")
    text = text.filled(seat=seat.label, ships=ship_words.fleet(stack.ships), place=names.sector(ship.sector))
    return text, offers + [Offer(_("All the rest stay"), Command(NEXT))] * (left > 1), menus


def _powers(turn: Turn, seat: Seat, task: Task) -> Parts:
    text = _("{seat}, do you exhaust a card for its power, after your action?", seat=seat.label)
    if seat.card:
        text = _(
            "{seat}, do you exhaust a card for its power, before your {card}?",
            seat=seat.label,
            card=names.card(seat.card),
        )
    waive = [_offer(_("Not this round"), "waive")] * (seat.card not in (None, "refresh"))
    spent = _("An exhausted card cannot be used again until you play Refresh.")
    return on_lines(text, spent), [_offer(_("Go on"), NEXT), *waive], []


_PROMPTS: dict[str, Callable[[Turn, Seat, Task], Parts]] = {
    "faction": _faction,
    "research": _research,
    "construct": _construct,
    "trade": _trade,
    "move": _move,
    "powers": _powers,
}


def prompt(turn: Turn, seat: Seat, task: Task, id: str) -> Prompt:
    text, offers, menus = _PROMPTS[task.kind](turn, seat, task)
    unstarted = task.kind in ("construct", "trade", "move") and not task.count
    if task.kind == "powers" or (unstarted and turn.state.keeps_others_waiting):
        usable = powers.ready(turn, seat)[:MAX_POWERS]
        offers += [_offer(_("Exhaust {card}", card=name), EXHAUST, card=name) for name in usable]
    secret, moves = task.kind == "research", task.kind == "move"
    return Prompt(id, text, (seat.id,), tuple(offers), tuple(menus), secret=secret, board=moves)


def _exhaust(turn: Turn, seat: Seat, name: str) -> None:
    turn.resume(seat.id, _("{seat} uses its powers", seat=seat.label))
    if not powers.exhaust(turn, seat, name):
        turn.note(_("{card} does nothing now, so it stays ready.", card=name))


def beside_the_pick(state: LastLight) -> tuple[Offer, ...]:
    """Among several humans no round stops for a power, so one that was passed over can be used here."""
    if state.has_table or not state.keeps_others_waiting or not state.round:
        return ()
    return (POWER,) * any(powers.ready(Turn(state), seat) for seat in state.seats if seat.human)


def use_a_power(turn: Turn, seat: Seat) -> None:
    if cards := powers.ready(turn, seat):
        _exhaust(turn, seat, turn.choose("power", _("Which card do you use?"), cards, seat=seat.id, topic="power"))
    else:
        turn.note(_("You have no power that you could use now."), secret=True)


def _action(turn: Turn, seat: Seat, task: Task, command: Command) -> actions.HumanAction:
    name, args, chosen = command.name, command.args, command.args.get("chosen", [""])[0]
    match name:
        case "discard":
            return actions.ResearchAction(discard=int(chosen), finishes=False)
        case "build_tech":
            return actions.ResearchAction(tech=chosen, finishes=False)
        case "build_ship":
            return actions.ConstructAction([actions.NewShip(args["size"])], finishes=False)
        case "extractor":
            return actions.ConstructAction(sites=[chosen], finishes=task.extractors + 1 >= turn.extractors_placed(seat))
        case "trade":
            return actions.TradeAction([args["trade"]], finishes=False)
        case "move" | "stay" | stacks.MOVE_STACK | stacks.STAY_STACK:
            return stacks.decide(turn.state, seat, task, chosen, together=name not in ("move", "stay"))
    return actions.TradeAction(gift=args["to"]) if name == GIFT else actions.nothing_more(task)


def press(turn: Turn, seat: Seat, task: Task, command: Command) -> None:
    """Carry out a command that the prompt offered."""
    if command.name == EXHAUST:
        _exhaust(turn, seat, command.args["card"])
    elif command.name == "waive":
        turn.state.agenda = [one for one in turn.state.agenda if (one.kind, one.seat) != ("powers", seat.id)]
    elif task.kind in ("faction", "powers"):
        seat.faction = command.args["chosen"][0] if task.kind == "faction" else seat.faction
        agenda.close(turn, task)
    else:
        action = _action(turn, seat, task, command)
        turn.presence = LEAVING if action.finishes else ""
        actions.perform(turn, seat, task, action)
