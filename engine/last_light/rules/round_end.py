"""After the cards come the rotation, the end of the round, and perhaps the end of the game."""

from engine.core.phrases import _, all_of, n_
from engine.last_light.board import board
from engine.last_light.cards.kinds import events
from engine.last_light.model import names, values
from engine.last_light.model.pieces import CENTRE, SIZES, WINNING_LIGHT
from engine.last_light.model.state import Seat, Ship, Task
from engine.last_light.rules import income, powers
from engine.last_light.rules.places import places
from engine.last_light.rules.turn import MAX_LIGHT, Turn, count_field

HANDICAP = {"easy": -1, "normal": 0, "hard": 1, "expert": 0}
"""By our option, an automa gains this much light at each rotation."""
LUMOS_ARRIVING = 2
WITHIN_REACH = 5
"""A human who is no further behind than this may have light, not yet entered, that decides the game."""
_ROTATION, _ROUND_END = events.Rotation(), events.RoundEnd()


def end_round(turn: Turn) -> None:
    state = turn.state
    rotates = all("refresh" in seat.discard for seat in state.seats)
    if rotates:
        _rotate(turn)
    powers.for_everyone(turn, _ROUND_END, _("The end of the round"))
    if any(seat.light >= WINNING_LIGHT for seat in state.seats):
        _confirm_light(turn)
        if end_if_won(turn):
            return
    if turn.value(values.FIRST_PLAYER) in ("round", "rotation" * rotates):
        state.first = state.in_order()[1].id
    state.counted = {}
    for seat in state.seats:
        seat.lent = []
    state.agenda.append(Task("pick"))


def _confirm_light(turn: Turn) -> None:
    """No round stops to ask for a human's light, so the last one does."""
    state = turn.state
    close = max(seat.light for seat in state.seats) - WITHIN_REACH
    for seat in (seat for seat in state.seats if not state.keeps_books(seat) and seat.light >= close):
        ready = range(seat.light, seat.light + WITHIN_REACH + 1)
        field = count_field(f"final light:{seat.id}", _("Light"), MAX_LIGHT, ready, str(seat.light))
        text = _("The game ends. {seat}, how much light do you have? I have you at {light}.")
        text, about = text.filled(seat=seat.label, light=seat.light), {"seat": seat.id}
        turn.set_light(seat, turn.ask(text, field, topic="light", about=about, title=_("Your light")))


def _rotate(turn: Turn) -> None:
    state = turn.state
    turn.begin("", _("The board rotates"), tag="rotation:")
    text = _("The outer ring turns 45° clockwise, and carries the inner ring. The inner ring then turns 90° more.")
    if (layout := board.layout_of(state)) and not layout.outer_carries_inner:
        text = _("The outer ring turns 45° clockwise, and the inner ring 90° in all.")
    turn.do(text, "BASE-ROTATION", because=_("Every seat has played its Refresh."))
    state.rotations += 1
    for move in state.moves:
        move.turned = True
    pay_rotation(turn)
    if state.lumos:
        _reinforce(turn, state.lumos)


def pay_rotation(turn: Turn) -> None:
    """Pay the rotation's light, give Refresh back, and let the cards act."""
    state = turn.state
    places(turn).before_rotation(pays_planets=state.pack.get(values.PLANET_LIGHT_WHEN) == "rotation")
    for seat in state.in_order():
        if central := places(turn).in_centre(seat):
            turn.gain_light(seat, central, "centre")
            text = n_(
                "{seat} gains {count} light for its ship in the centre.",
                "{seat} gains {count} light for its {count} ships in the centre.",
                central,
                seat=seat.label,
            )
            turn.tell(seat, text, "BASE-ROTATION", because=_("At a rotation, each ship in the centre earns 1 light."))
        income.collect(turn, seat, "rotation")
        _handicap(turn, seat)
        if "refresh" in seat.discard:
            seat.discard.remove("refresh")
            turn.shuffle_in(seat, ["refresh"])
    turn.note(_("Everyone takes Refresh back."), "BASE-ROTATION")
    powers.for_everyone(turn, _ROTATION)


def _handicap(turn: Turn, seat: Seat) -> None:
    if not seat.human and (change := max(HANDICAP[seat.difficulty], -seat.light)):
        turn.gain_light(seat, change, "handicap")
        text = _("{seat} gains 1 light, since you chose hard automas.")
        text = text if change > 0 else _("{seat} loses 1 light, since you chose easy automas.")
        turn.tell(seat, text.filled(seat=seat.label), "OPT-DIFFICULTY")


def _reinforce(turn: Turn, lumos: Seat) -> None:
    left = [size for size in SIZES for _ship in range(turn.state.supply(lumos, size))]
    if arriving := left[:LUMOS_ARRIVING]:
        lumos.ships += [Ship(size, CENTRE) for size in arriving]
        because = _("At each rotation the two smallest Lumos ships that are left arrive.")
        turn.do(_("The Lumos get {ships} in the centre.", ships=names.fleet(arriving)), "BASE-LUMOS", because=because)


def end_if_won(turn: Turn) -> bool:
    state = turn.state
    if max(seat.light for seat in state.seats) < WINNING_LIGHT:
        return False
    turn.begin("", _("The game ends"))
    powers.for_everyone(turn, events.GameEnd())
    best = max(seat.light for seat in state.seats)
    leaders = {seat.id: seat.label for seat in state.seats if seat.light == best}
    winners = list(leaders)
    if len(leaders) > 1 and turn.value(values.END_TIE) == "table":
        text = _("Apply the rule book's tie-break. Who wins?")
        winners = turn.choose_some("winners", text, leaders, 1, topic="once")
    team = [seat.id for seat in state.seats if seat.human and state.team]
    if any(seat in winners for seat in team):
        winners = [seat.id for seat in state.seats if seat.id in winners or seat.id in team]
        turn.note(_("The humans win as a team."), "OPT-TEAM")
    text = n_("{seats} has the most light: {light}.", "{seats} have the most light: {light}.", len(leaders))
    because = _("The game ends after a round in which a seat has {light} light.", light=WINNING_LIGHT)
    turn.note(text.filled(seats=all_of(leaders.values()), light=best), "BASE-END", because=because)
    state.winners, state.agenda = winners, []
    return True
