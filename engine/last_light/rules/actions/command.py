"""This module handles the moves of Command. The attacks wait until every Command seat has moved."""

from collections.abc import Callable
from functools import partial

from engine.core.phrases import Words, _, sentences
from engine.core.questions import Option
from engine.last_light.cards.kinds.events import Flips
from engine.last_light.cards.values import TOKEN_EFFECTS
from engine.last_light.model.pieces import UNKNOWN
from engine.last_light.model.state import Seat
from engine.last_light.rules import achievements, card_questions, tokens
from engine.last_light.rules.actions import attack, fight
from engine.last_light.rules.movement import by_table, fleet
from engine.last_light.rules.turn import Turn

TOPIC = "fleet"
DONE, TOKEN, FIGHT = "done", "token", "fight"


def skip(turn: Turn, seat: Seat) -> Words | None:
    """Judge by MOV-1. Without a map, an automa with a ship never skips Command."""
    if seat.ships and not turn.state.has_map:
        return None
    if attack.plan(turn, seat) or (seat.ships and fleet.would_move(turn, seat)):
        return None
    return _("no ship would move or fire")


def resolve(turn: Turn, seat: Seat) -> None:
    achievements.show(turn, seat)
    if turn.state.has_map:
        fleet.move_fleet(turn, seat)
        tokens.flip_all(turn, seat)
    elif seat.ships:
        by_table.tell_priorities(turn, seat)
        if wait_for_the_table(turn, seat, partial(tokens.explore, turn, seat, UNKNOWN)) == FIGHT:
            fight.announce(turn)
    else:
        turn.note(_("{seat} has no ship to move.", seat=seat.label), "DECK-1")


def _ways_on(turn: Turn, seat: Seat) -> list[Option]:
    """An automa's token that the server has seen is chosen at once, with no press before it."""
    seen = [] if seat.human else turn.state.pack.get(TOKEN_EFFECTS) or []
    return [
        *(option for options in card_questions.seen_lists(seen) for option in options),
        Option(DONE, _("Done")),
        Option(TOKEN, _("It flipped a token that is not listed") if seen else _("It flipped a token")),
        Option(FIGHT, _("There is a fight")),
    ]


def wait_for_the_table(turn: Turn, seat: Seat, book_a_token: Callable[[str], None]) -> str:
    """Return the button with which the table ends a seat's moves. A token is booked with its words, if known."""
    text = sentences(
        _("Move {seat}'s ships, and then flip the tokens where they stand.", seat=seat.label),
        _("Tell me of every token, even one that gives nothing.")
        if Flips in turn.kit(seat).at
        else _("Tell me of each token that does something at once."),
        _("Then press Done, or There is a fight if its ships have something to fire on."),
    )
    while True:
        pressed = turn.choose(turn.unique(f"fleet:{seat.id}"), text, _ways_on(turn, seat), topic=TOPIC)
        if pressed in (DONE, FIGHT):
            return pressed
        book_a_token("" if pressed == TOKEN else pressed)
        text = _("Did {seat} flip another token, or is there a fight? Otherwise press Done.", seat=seat.label)
