"""An automa takes over a human's seat, or hands it back."""

from engine.core.errors import Illegal
from engine.core.phrases import _
from engine.core.questions import Text
from engine.last_light.model import values
from engine.last_light.model.state import Seat
from engine.last_light.rules import fitting, tech_questions
from engine.last_light.rules.turn import Turn


def take_over(turn: Turn, seat: Seat) -> None:
    state = turn.state
    if not seat.human:
        raise Illegal(f"An automa already plays {seat.name}.")
    turn.begin(seat.id, f"An automa takes over {seat.name}")
    if state.has_table and not any(task.kind in ("set_up", "deal") for task in state.agenda):
        _ask_for_books(turn, seat)
    seat.human, seat.pick, state.gift_presumed = False, None, ""
    turn.shuffle_in(seat, [])
    seat.hidden = [] if state.has_table else [*seat.hand, *seat.drawn]
    turn.note(_("The action cards left in its hand are shuffled into a deck."), "SET-6")
    if seat.hidden:
        turn.note(_("Its techs in hand stay secret until it builds them, since its player may come back."))


def _ask_for_books(turn: Turn, seat: Seat) -> None:
    """In a box game the bot has not tracked what a human holds."""
    fields = [
        Text("resources", "Resources", values.read_resources, "such as: 2 grey, 1 purple", required=False),
        tech_questions.names_field("hand", "Techs in hand, oldest first", None),
        tech_questions.names_field("built", "Civilization techs built", None),
        tech_questions.names_field("faction", "Faction", 1, seat.faction or "its name"),
    ]
    given = turn.form(f"What does {seat.name} hold?", fields, topic="books", about={"seat": seat.id})
    seat.resources, seat.hand = given["resources"], tech_questions.recognise(turn, given["hand"])
    for name in tech_questions.recognise(turn, given["built"]):
        fitting.fit(turn, seat, name, "civilization")
    (seat.faction,) = tech_questions.recognise(turn, given["faction"], faction=True)


def hand_back(turn: Turn, seat: Seat) -> None:
    if seat.human:
        raise Illegal(f"A human already plays {seat.name}.")
    turn.begin(seat.id, f"A human takes {seat.name}")
    seat.human, seat.passed, seat.hidden, turn.state.gift_presumed = True, [], [], ""
    turn.shuffle_in(seat, [])
    if turn.state.has_table:
        seat.resources, seat.hand = [], []
        turn.state.agenda = [task for task in turn.state.agenda if (task.kind, task.seat) != ("powers", seat.id)]
        turn.note("From here on you keep its resources and techs yourself.")
