"""A human's task begins with whatever needs no choice of theirs."""

from engine.core.phrases import _, sentences
from engine.last_light.board import board
from engine.last_light.model import values
from engine.last_light.model.pieces import SIZES
from engine.last_light.model.state import Seat, Task
from engine.last_light.rules import gift, powers
from engine.last_light.rules.actions import attack, mine, refresh, research
from engine.last_light.rules.actions.playing import begin_action, card_of, heading
from engine.last_light.rules.turn import Turn


def _could_fight(turn: Turn, rival: Seat, seat: Seat) -> bool:
    """Return whether a rival's Command could reach the seat's ships. Only a map rules that out, and with no power."""
    state = turn.state
    if not state.has_map or rival.human or state.lumos or powers.ready(turn, rival):
        return True
    chart = board.chart_of(state, over_asteroids=any(turn.passes_asteroids(rival, size) for size in SIZES))
    starts = [(ship.sector, ship.size) for ship in rival.ships] + [(rival.home, size) for size in SIZES]
    return any(
        chart[start][ship.sector] <= turn.speed(rival, size, start) for start, size in starts for ship in seat.ships
    )


def _research_at_the_table(turn: Turn, seat: Seat) -> bool:
    """A ship tech can be given with the next pick, unless a Command may turn on it before then."""
    if any(_could_fight(turn, turn.state.seat(rival), seat) for rival in turn.state.commanders):
        return False
    text = _("{seat} carries out Research on the table.", seat=seat.label)
    turn.note(sentences(text, _("If you build a ship tech or gain light, use the buttons beside your next card.")))
    return True


def _learn_targets(turn: Turn, seat: Seat, task: Task) -> None:
    """Ask for the targets' health if need be, since the prompt lists what the attack can do to them."""
    for enemy in turn.state.enemies(seat):
        for ship in (ship for sector in attack.sectors_of(task) for ship in enemy.ships_at(sector)):
            turn.kit(enemy)
            turn.value_or_none(values.HEALTH, ship.size)


def begin(turn: Turn, seat: Seat, task: Task) -> bool:
    """Return whether the task is finished already. Otherwise it waits for the player, and its heading with it."""
    has_table = turn.state.has_table
    if task.kind in ("faction", "powers"):
        return True
    if task.kind == "attack":
        turn.resume(seat.id, attack.heading(seat))
        if has_table:
            _learn_targets(turn, seat, task)
        else:
            attack.resolve(turn, seat, task)
        return not has_table
    if turn.state.round == 1:
        turn.state.counted.pop(seat.id, None)  # From here on they may hold other than their starting resources.
    card = card_of(task)
    turn.resume(seat.id, heading(seat, card), tag=f"chosen:{card}")
    begin_action(turn, seat, card)
    if card in ("mine", "refresh"):
        (mine.resolve if card == "mine" else refresh.resolve)(turn, seat)
        return True
    if card == "research" and has_table:
        return _research_at_the_table(turn, seat)
    if card == "research":
        research.begin(turn, seat)
    if card == "construct":
        turn.free_slots(seat)  # This asks for the colony's slots if need be, since the prompt lists the sites.
    return card == "trade" and gift.presume(turn, seat)
