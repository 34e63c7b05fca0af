"""This module says what the humans may press now, and carries a press out."""

from msgspec.structs import replace

from engine.core.errors import Illegal
from engine.core.phrases import Words, _, in_turn, on_lines, one_of, sentences
from engine.core.prompts import Offer, Prompt
from engine.core.state import NEXT, PICK, Command
from engine.last_light.model import names, values
from engine.last_light.model.pieces import CARDS, WINNING_LIGHT, Card
from engine.last_light.model.state import LastLight, Seat, Task
from engine.last_light.players.human import in_practice, with_a_box
from engine.last_light.players.human.wording import GIFT
from engine.last_light.rules import achievements, agenda, gift, round_end
from engine.last_light.rules.turn import Turn

ACHIEVEMENT = "achievement"
_CARDS_IN_BRIEF = _(
    "Research draws and builds techs. Mine collects from your extractors. Construct builds ships and an extractor. "
    "Trade swaps resources. Refresh returns your cards and pays your planets' light. Command moves and attacks. "
    "The game ends at {light} light.",
    light=WINNING_LIGHT,
)
_PICKS = {card: Offer(names.card(card), Command(PICK, args={"card": card}), primary=True) for card in CARDS}


def _pick_text(state: LastLight, humans: list[Seat]) -> Words:
    number, seats = state.round + 1, state.in_order()
    scores = in_turn(_("{seat} {light}", seat=seat.label, light=seat.light) for seat in seats)
    light = _("Light: {scores}", scores=scores)
    if not humans:
        return on_lines(_("Press Next to play round {number}. No human has a card to pick.", number=number), light)
    text = _("Round {number}: pick the card that you play.", number=number)
    if len(humans) > 1:
        text = _("Round {number}: pick the card that you play. It stays secret until all have picked.", number=number)
    first = _("{seat} is the first player.", seat=seats[0].label)
    newcomer = _CARDS_IN_BRIEF if number == 1 and not state.has_table else ""
    return on_lines(sentences(text, first), light, newcomer)


def _pick_prompt(turn: Turn) -> Prompt:
    state = turn.state
    id, humans = f"{state.round}:pick", agenda.pickers(state)
    text = _pick_text(state, humans) if turn.explain else ""
    if not humans:
        return Prompt(id, text, (), (Offer(_("Next"), Command(NEXT), primary=True),))
    playable = {seat.id: state.playable(seat) for seat in humans}
    picks = (_PICKS[card] for card in CARDS if any(card in hand for hand in playable.values()))
    return Prompt(
        id,
        text,
        tuple(playable),
        (*picks, *with_a_box.beside_the_pick(state), *in_practice.beside_the_pick(state)),
        done=tuple(seat.id for seat in humans if seat.pick in playable[seat.id]),
        standing=True,
        board=not state.has_table,
    )


def _achievement_prompt(state: LastLight) -> Prompt:
    humans = [seat for seat in state.seats if seat.human]
    colours = state.pack.get(values.COLOURS) or []
    return Prompt(
        ACHIEVEMENT,
        _("Choose the colour of your secret achievement: {terms}.", terms=achievements.terms(state.pack)),
        tuple(seat.id for seat in humans),
        tuple(
            Offer(
                names.planet_colour_button(colour, state.pack.practice), Command(ACHIEVEMENT, args={"colour": colour})
            )
            for colour in colours
        ),
        done=tuple(seat.id for seat in humans if seat.achievement),
        standing=True,
        board=not state.has_table,
    )


def _prompt(turn: Turn, task: Task) -> Prompt:
    state = turn.state
    if task.kind == "pick":
        return _pick_prompt(turn)
    if task.kind == "achievement":
        return _achievement_prompt(state)
    way = with_a_box if state.has_table else in_practice
    prompt: Prompt = way.prompt(turn, state.seat(task.seat), task, f"{state.round}:{task.kind}:{task.seat}")
    return prompt


def waiting(turn: Turn) -> list[tuple[Task, Prompt]]:
    return [
        (task, _prompt(turn, task)) for task in agenda.open_tasks(turn.state) if not agenda.is_due(turn.state, task)
    ]


def _offers(prompt: Prompt, command: Command) -> bool:
    """Several options of a list may be ticked at once."""
    offered, ticked = prompt.commands(), command.args.get("chosen")
    sent = [replace(command, seat="")]
    if command.name == with_a_box.TICK and isinstance(ticked, list) and all(ticked.count(one) == 1 for one in ticked):
        sent = [Command(with_a_box.TICK, args={"chosen": [one]}) for one in ticked] or sent
    return (not prompt.seats or command.seat in prompt.seats) and all(one in offered for one in sent)


def _pick(turn: Turn, seat: Seat, task: Task, card: Card) -> None:
    if card not in (playable := turn.state.playable(seat)):
        text = _("You cannot play {card} now. Pick {cards}.")
        raise Illegal(text.filled(card=names.card(card), cards=one_of(map(names.card, playable))))
    seat.pick = card
    if not agenda.is_due(turn.state, task):
        turn.note(_("You picked {card}. You can change it until all have picked.", card=names.card(card)), secret=True)


def press(turn: Turn, command: Command) -> None:
    """A command is legal exactly if a prompt offers it to its seat."""
    state = turn.state
    task, prompt = next((pair for pair in waiting(turn) if _offers(pair[1], command)), (None, None))
    if task is None or prompt is None:
        raise Illegal(_("That cannot be done now."), advice=_("/game status shows what can."))
    if not prompt.seats:
        task.begun = True
        return
    seat = state.seat(command.seat)
    turn.acting = seat.id
    if command.name in with_a_box.BESIDE:
        with_a_box.press_beside(turn, seat, command)
        if task.kind == "pick":
            round_end.end_if_won(turn)
    elif task.kind == "pick" and command.name == GIFT:
        gift.settle(turn, state.seat(command.args["to"]))
    elif command.name == in_practice.POWER.command.name:
        in_practice.use_a_power(turn, seat)
    elif task.kind == "achievement":
        seat.achievement = command.args["colour"]
        if state.keeps_others_waiting:
            achievements.tell_the_owner(turn, seat)
    elif task.kind == "pick":
        _pick(turn, seat, task, command.args["card"])
    else:
        (with_a_box if state.has_table else in_practice).press(turn, seat, task, command)


def spare_idle_presses(turn: Turn) -> None:
    """Finish each practice action in which Done is all that is left to press."""
    state = turn.state
    for task in state.agenda.copy():
        if task.begun and task.seat and not state.has_table and (seat := state.seat(task.seat)).human:
            optional = in_practice.EXHAUST if state.keeps_others_waiting else ""
            if [one for one in _prompt(turn, task).commands() if one.name != optional] == [Command(NEXT)]:
                in_practice.press(turn, seat, task, Command(NEXT))
