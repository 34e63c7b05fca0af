"""Advice helps a person to choose. It is worked out only when a prompt is shown, and holds no secret."""

from collections.abc import Callable

from engine.core.phrases import Phrase, Words, _, all_of, n_, one_of, sentences
from engine.core.prompts import Prompt
from engine.last_light.cards.kinds import events
from engine.last_light.model import names, values
from engine.last_light.model.pieces import SIZES, TECHS_PER_LIGHT, Card, Yield, covers
from engine.last_light.model.state import Seat
from engine.last_light.players.human import prompts
from engine.last_light.players.human.actions import commanded, commanded_fleets
from engine.last_light.rules import agenda, building, card_words, income, lumos, powers, reach, ship_words
from engine.last_light.rules.actions import mine
from engine.last_light.rules.planets import ring_of
from engine.last_light.rules.turn import Turn


def advice(turn: Turn, prompt: Prompt) -> list[Words]:
    state = turn.state
    task = next((task for task, open in prompts.waiting(turn) if open.id == prompt.id), None)
    if task and task.kind == "pick":
        return _with_the_pick(turn)
    if task is None or state.has_table or task.kind not in ("move", "powers"):
        return []
    seat = state.seat(task.seat)
    if task.kind == "move":
        return _with_a_move(turn, seat)
    cards = powers.ready(turn, seat)
    return [_("{card}: {sentence}", card=name, sentence=card_words.of_card(state, name)) for name in cards]


def _with_the_pick(turn: Turn) -> list[Words]:
    state = turn.state
    lines: list[Words] = [lumos.allegiance(state)] if state.lumos else []
    for seat in (humans := [] if state.has_table else agenda.pickers(state)):
        held = names.pieces([*seat.resources, *["light"] * seat.light])
        holds = _("{seat} holds {pieces}.", seat=seat.label, pieces=held)
        cards = [_preview(turn, seat, card) for card in state.playable(seat)]
        lines += [holds, *cards] if len(humans) == 1 else ["", holds, sentences(*cards)]
    return lines


def _with_a_move(turn: Turn, seat: Seat) -> list[Words]:
    """Return the whole fleet's figures, which stay in place from ship to ship."""
    text = _("{seat}'s {ships}: {stats}.")
    return [
        text.filled(seat=owner.label, ships=names.ships_of_size(size), stats=ship_words.stats(turn, owner, size))
        for owner in commanded_fleets(turn.state, seat)
        for size in SIZES
        if any(ship.size == size for ship in owner.ships)
    ]


# Each of these says what one action card would do for a seat now.


def _gains(turn: Turn, seat: Seat, card: Card, light: int = 0) -> Words:
    pieces: list[Yield] = powers.extra_gains(turn, seat, card)
    pieces += ["light"] * light
    return _("Gain {pieces}.", pieces=names.pieces(pieces)) if pieces else ""


def _research(turn: Turn, seat: Seat) -> list[Words]:
    text = n_("Keep {count} new tech, then build.", "Keep {count} new techs, then build.", turn.techs_kept(seat))
    return [text, _gains(turn, seat, "research", len(seat.techs) // TECHS_PER_LIGHT)]


def _mine(turn: Turn, seat: Seat) -> list[Words]:
    return [_("Gain {pieces}.", pieces=names.pieces(mine.expected(turn, seat)))]


def _construct(turn: Turn, seat: Seat) -> list[Words]:
    offered = [size for size in SIZES if seat.off_board(size)]
    sizes = [size for size in offered if covers(seat.resources, building.cost_of(turn, seat, size))]
    ships = _("Build {sizes} ships.", sizes=one_of(map(names.size, sizes))) if sizes else _("You can pay for no ship.")
    sites = building.sites(turn, seat)
    extractor: Words = _("Place an extractor on your colony ship.") if sites else ""
    if planets := [site for site in sites if site not in building.SLOTS]:
        extractor = _("Place an extractor on {planets}.", planets=one_of(map(names.sector, planets)))
    return [ships, extractor, _gains(turn, seat, "construct")]


def _trade(turn: Turn, seat: Seat) -> list[Words]:
    return [n_("Make {count} trade.", "Make {count} trades.", turn.trade_steps(seat)), _gains(turn, seat, "trade")]


def _refresh(turn: Turn, seat: Seat) -> list[Words]:
    state, light = turn.state, 0
    if pays := turn.value(values.PLANET_LIGHT_WHEN) == "refresh":
        light += sum(turn.value(values.PLANET_LIGHT, ring_of(state, one)) for one in income.unblockaded(state, seat))
    if turn.value(values.GRAVEYARD_WHEN) == "refresh":
        light += turn.value(values.GRAVEYARD_LIGHT) * sum(map(len, seat.graveyard.values()))
    back = n_("Take {count} card back.", "Take {count} cards back.", len(seat.discard)) if seat.discard else ""
    repairs = _("Repair your ships.") if any(ship.damage for ship in seat.ships) else ""
    return [back, _gains(turn, seat, "refresh", light), income.blockade(state.blockaded(seat) * pays), repairs]


def _command(turn: Turn, seat: Seat) -> list[Words]:
    ships = commanded(turn.state, seat)
    sectors = {name for owner, ship in ships for name in (ship.sector, *reach.reachable(turn, owner, ship))}
    enemies = [enemy.label for enemy in turn.state.enemies(seat) if any(one.sector in sectors for one in enemy.ships)]
    fights = _("You can reach ships of {seats}.", seats=all_of(enemies)) if enemies else ""
    return [n_("Move {count} ship.", "Move {count} ships.", len(ships)), fights, _gains(turn, seat, "command")]


_PREVIEWS: dict[Card, Callable[[Turn, Seat], list[Words]]] = {
    "research": _research,
    "mine": _mine,
    "construct": _construct,
    "trade": _trade,
    "refresh": _refresh,
    "command": _command,
}


def _other_cards(turn: Turn, seat: Seat, card: Card) -> Words:
    """Name the seat's cards that the action sets off, unless their gains have been counted."""
    event = events.Action(card=card)
    cards = [held.name for held in turn.kit(seat).at.get(events.Action, ()) if held.power.acts_at(event)]
    if not cards or powers.extra_gains(turn, seat, card):
        return ""
    return n_("{cards} acts too.", "{cards} act too.", len(cards), cards=all_of(cards))


def _preview(turn: Turn, seat: Seat, card: Card) -> Phrase:
    said = sentences(*_PREVIEWS[card](turn, seat), _other_cards(turn, seat, card)) or _("It would do nothing now.")
    return _("{card}: {sentence}", card=names.card(card), sentence=said)
