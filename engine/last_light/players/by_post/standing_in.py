"""The automa's rules make one decision for a human who is not there to make it."""

from engine.core.errors import Illegal
from engine.core.phrases import _
from engine.core.state import Command
from engine.last_light.model import values
from engine.last_light.model.pieces import CARDS
from engine.last_light.model.state import LastLight, Seat, Task
from engine.last_light.players import automa, deck
from engine.last_light.players.handover import RESOURCES_HELD
from engine.last_light.players.human.delegation import as_automa
from engine.last_light.rules import powers, set_up, techs
from engine.last_light.rules.actions import command as command_card
from engine.last_light.rules.actions import research, trade
from engine.last_light.rules.turn import Turn

_AT_A_TABLE = ("achievement", "pick", "trade")


def can_decide(state: LastLight, task: Task) -> bool:
    """In a box game, a human's other actions are reports of what happened on the table."""
    return not state.has_table or task.kind in _AT_A_TABLE or (task.kind == "move" and not state.has_map)


def decide(turn: Turn, seat: Seat, task: Task, command: Command) -> None:
    state = turn.state
    if not can_decide(state, task):
        raise Illegal(_("Only whoever keeps the board knows that."))
    turn.begin(seat.id, _("The automa's rules decide for {seat}", seat=seat.label))
    turn.leaves_to_rules = True
    if task.kind == "faction":
        seat.faction = state.random.choice("factions", set_up.free_factions(state))
        turn.note(_("{seat} draws a faction: {faction}.", seat=seat.label, faction=seat.faction), "SET-2")
    elif task.kind == "achievement":
        seat.achievement = state.random.choice("achievements", turn.value(values.COLOURS))
        turn.note(_("{seat} is dealt a secret achievement.", seat=seat.label), "SET-3")
    elif task.kind == "pick":
        _pick(turn, seat)
        turn.note(_("{seat}'s card is picked.", seat=seat.label))
    elif state.has_table and task.kind == "move":
        with as_automa(turn, seat):
            command_card.resolve(turn, seat)
    elif state.has_table:
        trade.give(turn, seat, trade.choose_receiver(turn, seat))
    else:
        with as_automa(turn, seat):
            _act(turn, seat, task)


def _pick(turn: Turn, seat: Seat) -> None:
    """The hand is drawn from as a deck. The reasons would give the card away, so none is kept."""
    told = len(turn.events)
    if not turn.state.keeps_books(seat):
        text = _("Which resources does {seat} hold? The automa's rules need that to pick its card.", seat=seat.label)
        seat.resources = turn.ask(
            text, RESOURCES_HELD, topic="books", about={"seat": seat.id}, title=_("Resources held")
        )
    try:
        with as_automa(turn, seat):
            turn.shuffle_in(seat, [])
            deck.reveal(turn, seat)
        seat.pick = seat.card
    finally:
        # A correction at a question may have changed the hand, so it is made up again from the discard.
        seat.deck, seat.card, seat.passed = [card for card in CARDS if card not in seat.discard], None, []
        if not turn.state.keeps_books(seat):
            seat.resources = []
        del turn.events[told:]


def _act(turn: Turn, seat: Seat, task: Task) -> None:
    if task.kind == "powers":
        powers.use_all(turn, seat)
        return
    if task.kind != "research":
        automa.finish_for_a_human(turn, seat, task)
    else:
        while seat.drawn:
            research.keep_in_secret(turn, seat, techs.choose_discard(turn, seat, seat.drawn))
        research.build_all(turn, seat)


def use_powers(turn: Turn, seat: Seat, task: Task, command: Command) -> None:
    """Exhaust the cards that are always to be used, and pass over the rest. Nobody waits for their choices."""
    named = command.args.get("cards")
    if task.kind != "powers" or not isinstance(named, list):
        raise Illegal(_("No power can be used now."))
    turn.resume(seat.id, _("{seat} uses its powers", seat=seat.label))
    turn.leaves_to_rules = True
    while any(powers.exhaust(turn, seat, name) for name in powers.ready(turn, seat) if name in named):
        pass  # One card may give another its chance, so they are all tried again after each.
