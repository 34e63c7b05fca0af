"""An automa takes over a human's seat, or hands it back."""

from engine.core.errors import Illegal
from engine.core.phrases import _
from engine.core.questions import Text
from engine.last_light.model import names, values
from engine.last_light.model.state import Seat
from engine.last_light.rules import fitting, tech_questions
from engine.last_light.rules.turn import Turn

RESOURCES_HELD = Text(
    "resources", _("Resources"), values.read_resources, _("such as: 2 grey, 1 purple"), required=False
)


def take_over(turn: Turn, seat: Seat) -> None:
    state = turn.state
    if not seat.human:
        raise Illegal(_("An automa already plays {seat}.", seat=seat.label))
    turn.begin(seat.id, _("An automa takes over {seat}", seat=seat.label))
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
        RESOURCES_HELD,
        tech_questions.names_field("hand", _("Techs in hand, oldest first"), None),
        tech_questions.names_field("built", _("Civilization techs built"), None),
        tech_questions.names_field("faction", _("Faction"), 1, seat.faction or _("Its name")),
    ]
    text = _("Tell me what {seat} holds, so that the automa can go on from there.", seat=seat.label)
    title = _("What {seat} holds", seat=seat.label)
    given = turn.form(text, fields, topic="books", about={"seat": seat.id}, title=title)
    seat.resources, seat.hand = given["resources"], tech_questions.recognise(turn, given["hand"])
    for name in tech_questions.recognise(turn, given["built"]):
        fitting.fit(turn, seat, name, "civilization")
    (seat.faction,) = tech_questions.recognise(turn, given["faction"], faction=True)
    turn.read_cards(seat)


def hand_back(turn: Turn, seat: Seat) -> None:
    if seat.human:
        raise Illegal(_("A person already plays {seat}.", seat=seat.label))
    turn.begin(seat.id, _("A person takes over {seat}", seat=seat.label))
    seat.human, seat.passed, seat.hidden, turn.state.gift_presumed = True, [], [], ""
    turn.shuffle_in(seat, [])
    turn.note(_("{seat} takes the automa's unplayed action cards into its hand.", seat=seat.label))
    if turn.state.has_table:
        text = _("Take {resources} for {seat}. From here on you keep its resources and techs yourself.")
        turn.note(text.filled(resources=names.pieces(seat.resources), seat=seat.label))
        seat.resources, seat.hand = [], []
        turn.state.agenda = [task for task in turn.state.agenda if (task.kind, task.seat) != ("powers", seat.id)]
