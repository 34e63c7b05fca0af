"""After the cards: the rotation, the end of the game, and the first player."""

from engine.core.words import listed, plural
from engine.last_light.model import values
from engine.last_light.model.pieces import CENTRE, SIZES, WINNING_LIGHT
from engine.last_light.model.state import Seat, Ship, Task
from engine.last_light.rules import income, powers, story
from engine.last_light.rules.places import places
from engine.last_light.rules.turn import MAX_LIGHT, Turn, count_field

HANDICAP = {"easy": -1, "normal": 0, "hard": 1, "expert": 0}
"""Our option: an automa's light at each rotation."""
LUMOS_ARRIVING = 2
WITHIN_REACH = 5
"""How far behind a human may be whose unreported light could still decide the game."""


def end_round(turn: Turn) -> None:
    state = turn.state
    rotates = all("refresh" in seat.discard for seat in state.seats)
    if rotates:
        _rotate(turn)
    if any(seat.light >= WINNING_LIGHT for seat in state.seats):
        _confirm_light(turn)
    if end_if_won(turn):
        return
    if turn.value(values.FIRST_PLAYER) in ("round", "rotation" * rotates):
        state.first = state.in_order()[1].id
    state.counted, state.brisk = {}, True
    state.agenda.append(Task("pick"))


def _confirm_light(turn: Turn) -> None:
    """No round stops to ask for a human's light, so the last one does."""
    state = turn.state
    close = max(seat.light for seat in state.seats) - WITHIN_REACH
    for seat in (seat for seat in state.seats if state.brisk and not state.keeps_books(seat) and seat.light >= close):
        ready = range(seat.light, seat.light + WITHIN_REACH + 1)
        field = count_field(f"final light:{seat.id}", "Light", MAX_LIGHT, ready, str(seat.light))
        text = f"The game ends. {seat.name}, I have you at {seat.light} light. What is your total?"
        turn.report_light(seat, turn.ask(text, field, topic="light", about={"seat": seat.id}))


def _rotate(turn: Turn) -> None:
    state = turn.state
    turn.begin("", "Rotation", tag="rotation:")
    carries = " The outer carries the inner." * (state.detail == "full" or not state.rotations)
    told = turn.story(
        f"The inner ring turns 90° and the outer 45°, clockwise.{carries}" if carries else "The rings turn."
    )
    turn.do(f"Turn the inner ring 90° and the outer ring 45°, both clockwise.{carries}", story=told)
    state.rotations += 1
    for move in state.moves:
        move.turned = True
    places(turn).before_rotation(pays_planets=state.pack.get(values.PLANET_LIGHT_WHEN) == "rotation")
    for seat in state.in_order():
        if central := places(turn).in_centre(seat):
            turn.gain_light(seat, central, "centre")
            turn.tell(seat, f"{seat.name} gains {central} light for {plural(central, 'ship')} in the centre.")
        income.collect(turn, seat, "rotation")
        powers.trigger(turn, seat, "rotation")
        _handicap(turn, seat)
        seat.discard.remove("refresh")
        turn.shuffle_in(seat, ["refresh"])
    back = "Everyone takes Refresh back."
    turn.note(back, story=story.minor(turn, back) if state.rotations > 1 else None)
    if state.lumos:
        _reinforce(turn, state.lumos)


def _handicap(turn: Turn, seat: Seat) -> None:
    if not seat.human and (change := max(HANDICAP[seat.difficulty], -seat.light)):
        turn.gain_light(seat, change, "handicap")
        turn.do(f"{seat.name} {'gains' if change > 0 else 'loses'} 1 light (our {seat.difficulty} handicap).")


def _reinforce(turn: Turn, lumos: Seat) -> None:
    left = [size for size in SIZES for _ in range(turn.state.supply(lumos, size))]
    if arriving := left[:LUMOS_ARRIVING]:
        lumos.ships += [Ship(size, CENTRE) for size in arriving]
        told = turn.story(f"Lumos ships arrive in the centre: {listed(arriving)}.")
        turn.do(f"Put Lumos ships in the centre: {listed(arriving)}.", story=told)


def end_if_won(turn: Turn) -> bool:
    state = turn.state
    if (best := max(seat.light for seat in state.seats)) < WINNING_LIGHT:
        return False
    leaders = {seat.id: seat.name for seat in state.seats if seat.light == best}
    turn.begin("", "The last light")
    winners = list(leaders)
    if len(leaders) > 1 and turn.value(values.END_TIE) == "table":
        winners = turn.choose_some("winners", "Apply the rule book's tie-break. Who wins?", leaders, 1, topic="once")
    team = [seat.id for seat in state.seats if seat.human and state.team]
    if any(seat in winners for seat in team):
        winners = [seat.id for seat in state.seats if seat.id in winners or seat.id in team]
        turn.note("The humans win as a team (our option).")
    turn.note(f"{listed(leaders.values())} {'has' if len(leaders) == 1 else 'have'} the most light: {best}.")
    state.winners, state.agenda = winners, []
    return True
