"""With a box a human plays their card on the table, and then tells the bot what the automas care about.

One list takes all of it where that fits. A form takes whatever the list cannot.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from engine.core.phrases import Phrase, _
from engine.core.prompts import Menu, Offer, Prompt
from engine.core.questions import Option, Unanswered
from engine.core.state import NEXT, Command
from engine.last_light.model.state import LastLight, Seat, Task
from engine.last_light.players.human import actions, without_map, wording
from engine.last_light.players.human.box import built, damage, light, moved
from engine.last_light.players.human.wording import GIFT
from engine.last_light.rules import agenda, fitting
from engine.last_light.rules.actions import attack
from engine.last_light.rules.actions.playing import card_of, heading
from engine.last_light.rules.places.at_table import MAX_OPTIONS
from engine.last_light.rules.turn import Turn

TICK, FORM = "tick", "report"
LIGHT = Offer(_("Change my light"), Command("light"))
FIT = Offer(_("I built a ship tech"), Command("fit"))
BESIDE = (LIGHT.command.name, FIT.command.name)
"""These commands finish no task."""


class Ways(NamedTuple):
    """These are the ways to tell the bot of one kind of task."""

    text: Phrase
    nothing: Phrase
    form: Phrase
    list_label: Phrase | None = None
    options: Callable[[Turn, Seat, Task], list[Option]] = lambda turn, seat, task: []


_WAYS = {
    "research": Ways(
        _("{seat}, carry out Research on the table. Did you build a ship tech? A fight may depend on it."),
        _("No"),
        _("Yes"),
    ),
    "construct": Ways(
        _("{seat}, carry out Construct on the table. What did you build?"),
        _("Nothing"),
        _("Type it"),
        _("Tick all that you built"),
        built.options,
    ),
    "move": Ways(
        _("{seat}, move your ships on the table. Where did they go?"),
        _("Nothing moved"),
        _("Choose for each ship"),
        _("Tick all your moves"),
        moved.options,
    ),
    "attack": Ways(
        _("{seat}, roll the dice for your attack, and assign the hits. What did they do?"),
        _("No damage"),
        _("Choose in a form"),
        _("Tick all the damage"),
        damage.options,
    ),
}


def prompt(turn: Turn, seat: Seat, task: Task, id: str) -> Prompt:
    state = turn.state
    if task.kind == "trade":
        text = _("{seat}, make your trades on the table. Which opponent gets your gift?", seat=seat.label)
        return Prompt(id, text, (seat.id,), (*wording.gift_offers(state, seat), LIGHT))
    if task.kind == "move" and not state.has_map:
        return without_map.prompt(state, seat, id)
    ways, options = _WAYS[task.kind], list[Option]()
    with suppress(Unanswered):  # The list needs values that the table has yet to give, and the form will ask.
        options = ways.options(Turn(state), seat, task)
    if task.kind == "attack" and len(options) == 1:
        only = Offer(options[0].label, Command(TICK, args={"chosen": [options[0].id]}))
        return Prompt(
            id, ways.text.filled(seat=seat.label), (seat.id,), (only, Offer(ways.nothing, Command(NEXT)), LIGHT)
        )
    fits = 0 < len(options) <= MAX_OPTIONS
    menus = (Menu(ways.list_label, Command(TICK), tuple(options), len(options)),) if ways.list_label and fits else ()
    usual = task.kind == "research"
    offers = Offer(ways.nothing, Command(NEXT), usual), Offer(ways.form, Command(FORM), not (usual or menus)), LIGHT
    return Prompt(id, ways.text.filled(seat=seat.label), (seat.id,), offers, menus)


def beside_the_pick(state: LastLight) -> tuple[Offer, ...]:
    """Return the offers for what the last round did not stop for."""
    humans = [seat for seat in state.seats if seat.human]
    if not (state.has_table and state.round and humans):
        return ()
    if state.gift_presumed:
        return LIGHT, *wording.gift_offers(state, humans[0])
    return (LIGHT, FIT) if any(seat.discard[-1:] == ["research"] for seat in humans) else (LIGHT,)


def _ship_techs(turn: Turn, seat: Seat) -> list[str]:
    text = _("Which ship techs did you build, and on which ships? I need not hear of civilization techs.")
    return list(light.form(turn, seat, _("Your Research"), text, [fitting.BUILT])[fitting.BUILT.id])


def press_beside(turn: Turn, seat: Seat, command: Command) -> None:
    if command.name == FIT.command.name:
        fitting.book(turn, seat, _ship_techs(turn, seat))
    else:
        light.form(turn, seat, _("Your light"), _("How much light do you have now?"), [])


def _action(turn: Turn, seat: Seat, task: Task, command: Command) -> actions.HumanAction:
    ticked = command.args.get("chosen")
    if command.name == NEXT:
        return actions.CommandAction(on_the_table=True) if task.kind == "move" else actions.nothing_more(task)
    if command.name == GIFT:
        return actions.TradeAction(gift=command.args["to"])
    if task.kind == "construct":
        return built.from_list(ticked) if ticked else built.from_form(turn, seat)
    if task.kind == "move":
        return moved.from_list(turn, seat, ticked) if ticked else moved.from_form(turn, seat)
    return actions.ResearchAction(on_the_table=_ship_techs(turn, seat))


def press(turn: Turn, seat: Seat, task: Task, command: Command) -> None:
    """Carry out a command that the prompt offered."""
    if task.kind == "attack":
        turn.resume(seat.id, attack.heading(seat))
        ticked = damage.from_form(turn, seat, task) if command.name == FORM else command.args.get("chosen", [])
        damage.apply(turn, seat, task, ticked)
        agenda.close(turn, task)
    elif task.kind == "move" and not turn.state.has_map:
        without_map.press(turn, seat, task, command)
    else:
        turn.resume(seat.id, heading(seat, card_of(task)))
        actions.perform(turn, seat, task, _action(turn, seat, task, command))
