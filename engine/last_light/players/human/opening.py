"""The start of a human's action: whatever can be computed is."""

from engine.last_light.board import board
from engine.last_light.model.pieces import SIZES
from engine.last_light.model.state import LastLight, Seat, Ship, Task
from engine.last_light.rules.actions import attack, mine, playing, refresh, research
from engine.last_light.rules.turn import Turn


def commanded(state: LastLight, seat: Seat) -> list[tuple[Seat, Ship]]:
    """The ships that it may move, each with its owner."""
    owners = [seat, *([state.lumos] if state.lumos and state.lumos_side() is seat else [])]
    return [(owner, ship) for owner in owners for ship in owner.ships]


def _could_fight(turn: Turn, rival: Seat, seat: Seat) -> bool:
    """Whether a rival's Command could reach the seat's ships. Only a map can rule that out, and only with no jump."""
    if not board.is_mapped(turn.state) or rival.human or turn.state.lumos or turn.kit(rival).exhaustible:
        return True
    chart = board.chart_of(turn.state)
    starts = [(ship.sector, ship.size) for ship in rival.ships] + [(rival.home, size) for size in SIZES]
    return any(chart[start][ship.sector] <= turn.speed(rival, size) for start, size in starts for ship in seat.ships)


def begin(turn: Turn, seat: Seat, task: Task) -> bool:
    """Whether the task now waits for the player."""
    guided = not turn.state.has_table
    if task.kind in ("faction", "powers"):
        return False
    if task.kind == "attack":
        turn.begin(seat.id, attack.heading(seat))
        if guided:
            attack.resolve(turn, seat, task)
        return not guided
    card = playing.card_of(task)
    turn.begin(seat.id, playing.heading(seat, card), tag=f"chosen:{card}")
    playing.begin_action(turn, seat, card)
    if card == "research" and guided:
        research.begin(turn, seat)
    if card == "construct" and turn.state.brisk:
        turn.free_slots(seat)  # Asks for the colony's slots if need be, since the panel lists the sites.
    if card == "research" and turn.state.brisk and not guided:
        # A ship tech can be reported with the next pick, unless a Command may turn on it before then.
        return any(_could_fight(turn, turn.state.seat(rival), seat) for rival in turn.state.commanders)
    if card not in ("mine", "refresh"):
        return True
    (mine.resolve if card == "mine" else refresh.resolve)(turn, seat)
    return not (guided or turn.state.brisk)
