"""This module orders a round: it says which tasks are open and which need a press, and runs the tasks
that need none.
"""

from engine.core.phrases import _, in_turn, sentences
from engine.last_light.cards.kinds import events
from engine.last_light.model import names, values
from engine.last_light.model.pieces import CARDS, Card
from engine.last_light.model.state import LastLight, Seat, Task
from engine.last_light.rules import achievements, powers, round_end, set_up
from engine.last_light.rules.actions import attack, fight
from engine.last_light.rules.actions.playing import card_of, end_action
from engine.last_light.rules.player import LEAVING
from engine.last_light.rules.turn import Turn

_ROUND_START = events.RoundStart()


def pickers(state: LastLight) -> list[Seat]:
    """Return the humans who have a card to play."""
    return [seat for seat in state.seats if seat.human and state.playable(seat)]


def _independent(state: LastLight, task: Task, earlier: Task) -> bool:
    """Return whether a task may go ahead while a human is still busy with an earlier task."""
    if state.lumos or not task.seat:
        return False
    if task.seat != earlier.seat and _cannot_affect(state, task, earlier):
        return True
    if task.kind != earlier.kind or not earlier.begun:
        return False
    seats = state.seat(task.seat), state.seat(earlier.seat)
    if task.kind == "construct":
        return not any(seat.id in other.graveyard for seat in seats for other in state.seats)
    if task.kind == "trade":
        return not any(map(state.keeps_books, seats))
    if task.kind == "attack":
        return seats[0].human and not set(attack.sectors_of(task)) & set(attack.sectors_of(earlier))
    return task.kind in ("research", "mine", "refresh")


def _cannot_affect(state: LastLight, task: Task, earlier: Task) -> bool:
    """Judge between different cards of different seats. Command moves ships, and Trade and buying back pay a rival."""
    if earlier.kind == "powers":
        return task.kind not in ("trade", "move", "attack", "finish")
    if not earlier.begun or earlier.kind not in ("research", "construct", "trade"):
        return False
    if task.kind == "construct":
        return earlier.kind == "research" and task.seat not in state.seat(earlier.seat).graveyard
    if task.kind == "powers":
        return state.seat(task.seat).card not in ("trade", "command")
    return task.kind in ("mine", "refresh")


def open_tasks(state: LastLight) -> list[Task]:
    """A lone human keeps nobody waiting, so their game keeps strictly to the order that was announced."""
    agenda = state.agenda
    if not agenda or not agenda[0].begun or not agenda[0].seat or not state.keeps_others_waiting:
        return agenda[:1]
    return [task for index, task in enumerate(agenda) if all(_independent(state, task, one) for one in agenda[:index])]


def is_due(state: LastLight, task: Task) -> bool:
    """Return whether a task goes on with no press."""
    if task.kind == "pick":
        humans = pickers(state)
        return all(seat.pick in state.playable(seat) for seat in humans) if humans else task.begun
    if task.kind == "achievement":
        return state.pack.get(values.COLOURS) is None or all(seat.achievement for seat in state.seats if seat.human)
    if task.kind == "finish" or not task.seat or not (seat := state.seat(task.seat)).human:
        return True
    if task.kind == "powers":
        return not powers.ready(Turn(state), seat)
    return not task.begun and (task.kind != "faction" or not set_up.free_factions(state))


def run(turn: Turn, task: Task) -> None:
    """Run a task that is due. It leaves the agenda, unless it now waits for a human."""
    state = turn.state
    if task.kind == "achievement" and state.pack.get(values.COLOURS) is None:
        turn.value(values.COLOURS)
        return
    if task.kind == "finish":
        _finish_command(turn, state.seat(task.seat))
    elif task.seat and not turn.player(seat := state.seat(task.seat)).act(task):
        task.begun = True
        for sector in attack.sectors_of(task):
            powers.before_table_attack(turn, seat, sector)
        return
    close(turn, task)
    if task.kind == "battle" and task.count and not state.has_map:
        state.agenda[:0] = fight.ask(turn)
    elif not task.seat:
        _TABLE_TASKS[task.kind](turn)


def close(turn: Turn, task: Task) -> None:
    """Take a finished task off the agenda. If it was a human's action, the cards that wait for that act now."""
    state = turn.state
    if task.seat and (seat := state.seat(task.seat)).human and task.kind in (*CARDS, "move"):
        turn.presence = turn.presence or LEAVING
        end_action(turn, seat, card_of(task))
    if task in state.agenda:
        state.agenda.remove(task)


def _finish_command(turn: Turn, seat: Seat) -> None:
    """Command ends with its attacks (CARD-1)."""
    turn.resume(seat.id, _("{seat} finishes Command", seat=seat.label), automa=not seat.human)
    turn.presence = LEAVING
    powers.after_action(turn, seat, "command")


def _reveal(turn: Turn) -> None:
    """DECK-1: the humans have chosen, so the automas draw. A human may use powers before and after the action."""
    state = turn.state
    state.round += 1
    state.gift_presumed = ""
    order = state.in_order()
    if turn.explain:
        has_automas = not all(seat.human for seat in order)
        turn.begin("", _("Round {number}", number=state.round), automa=has_automas, reveals=True)
    for seat in order:
        seat.renew("round")
        if turn.kit(seat).unconfirmed:
            turn.read_cards(seat)
    powers.for_everyone(turn, _ROUND_START)
    for seat in order:
        turn.acting = seat.id
        turn.player(seat).reveal()
        seat.pick = None
    turn.acting = ""
    if turn.explain:
        _tell_cards(turn)
    players: dict[Card | None, list[Seat]] = {}
    for seat in order:
        players.setdefault(seat.card, []).append(seat)
    state.commanders = [seat.id for seat in players.get("command", ())]
    for card in CARDS:
        if card in players:
            state.agenda += _tasks(state, card, players[card])
    state.agenda.append(Task("end"))


def _tasks(state: LastLight, card: Card, seats: list[Seat]) -> list[Task]:
    """Return the tasks of the seats that play one card."""
    before, actions, finishes, after = [], [], [], []
    for seat in seats:
        stops_for_powers = seat.human and not state.has_table
        if stops_for_powers:
            before.append(Task("powers", seat.id))
        actions.append(Task("move" if card == "command" else card, seat.id))
        if card == "command":
            finishes.append(Task("finish", seat.id))
        if stops_for_powers or (card == "command" and state.keeps_books(seat)):
            after.append(Task("powers", seat.id))
    return [*before, *actions, *([Task("battle")] if finishes else []), *finishes, *after]


def _tell_cards(turn: Turn) -> None:
    """Name the cards in the order in which they are carried out."""
    order = turn.state.in_order()
    played = [
        _("{seat}: {card}", seat=seat.label, card=names.card(card))
        for card in CARDS
        for seat in order
        if seat.card == card
    ]
    if played:
        text = _("The cards are carried out in this order: {cards}.", cards=in_turn(played))
        ahead = _("A turn does not wait for a player who cannot affect it.") if turn.state.keeps_others_waiting else ""
        turn.note(sentences(text, ahead), "BASE-ROUND")
    for seat in (seat for seat in order if not seat.card):
        turn.note(_("{seat} has no card to play, and passes.", seat=seat.label))


def _battle(turn: Turn) -> None:
    """Every Command seat has moved, so those with a target fire."""
    state = turn.state
    plans = [attack.plan(turn, seat) for seat in state.in_order() if seat.id in state.commanders]
    state.agenda[:0] = filter(None, plans)


def drop_idle_tasks(turn: Turn) -> None:
    """Spare the log a step for a chance to use powers that nobody has, and free Lumos once Command is over."""
    agenda = turn.state.agenda
    if turn.state.lumos_held is not None and not any(task.kind in ("move", "battle", "attack") for task in agenda):
        turn.state.lumos_held = None
    while agenda and agenda[0].kind in ("finish", "powers") and _is_idle(turn, agenda[0]):
        del agenda[0]


def _is_idle(turn: Turn, task: Task) -> bool:
    seat = turn.state.seat(task.seat)
    return not (powers.wait_for_action(turn, seat, "command") if task.kind == "finish" else powers.ready(turn, seat))


_TABLE_TASKS = {
    "set_up": set_up.lay_out,
    "deal": set_up.deal,
    "achievement": achievements.deal,
    "pick": _reveal,
    "battle": _battle,
    "end": round_end.end_round,
}
