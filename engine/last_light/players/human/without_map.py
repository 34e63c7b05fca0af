"""Without a map a human moves on the table, and tells the bot only of tokens and fights."""

from typing import Any

from engine.core.errors import Malformed
from engine.core.phrases import _, sentences
from engine.core.prompts import Offer, Prompt
from engine.core.questions import Text
from engine.core.state import NEXT, Command
from engine.last_light.model.state import LastLight, Seat, Task
from engine.last_light.players.human import actions, own_tokens
from engine.last_light.players.human.box import light
from engine.last_light.rules.actions import command as command_card
from engine.last_light.rules.actions.command import FIGHT, TOKEN
from engine.last_light.rules.turn import Turn

WRITE = "describe"


def prompt(state: LastLight, seat: Seat, id: str) -> Prompt:
    offers = [
        Offer(_("Done"), Command(NEXT), primary=True),
        Offer(_("I flipped a token"), Command(TOKEN)),
        Offer(_("There is a fight"), Command(FIGHT)),
    ]
    offers += [Offer(_("Write my moves for the table"), Command(WRITE))] * state.keeps_others_waiting
    text = sentences(
        _("{seat}, move your ships on the table, and flip the tokens where they stand.", seat=seat.label),
        _("Tell me of each token that gives you light, a ship, an extractor, a ship tech, an action card or damage."),
        _("Then press Done, or There is a fight if you attack."),
    )
    return Prompt(id, text, (seat.id,), tuple(offers))


def _read_moves(typed: Any) -> str:
    if not str(typed).strip():
        raise Malformed(_("Write where your ships go."))
    return str(typed)


def press(turn: Turn, seat: Seat, task: Task, command: Command) -> None:
    pressed = command.name
    if pressed in (TOKEN, WRITE):
        actions.perform(turn, seat, task, actions.CommandAction(finishes=False))
    if pressed == TOKEN:
        own_tokens.ask(turn, seat, of=seat)
        return
    if pressed == WRITE:
        field = Text("moves", _("Your moves"), _read_moves, _("such as: both small ships to Planet 4"), long=True)
        text = _("Write your moves for whoever keeps the board.")
        moves = turn.ask(text, field, seat=seat.id, topic=light.TOPIC, title=_("Your moves"))
        turn.do(_("Move {seat}'s ships as its player asks: {moves}", seat=seat.label, moves=moves))
        pressed = command_card.wait_for_the_table(turn, seat, lambda _chosen: own_tokens.ask(turn, seat, of=None))
    actions.perform(turn, seat, task, actions.CommandAction(fight=pressed == FIGHT))
