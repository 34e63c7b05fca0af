"""What the humans may press now, and carrying a press out."""

from msgspec.structs import replace

from engine.core.errors import Illegal
from engine.core.prompts import Offer, Prompt
from engine.core.state import NEXT, PICK, Command
from engine.core.words import listed
from engine.last_light.model import values
from engine.last_light.model.pieces import CARDS, Card
from engine.last_light.model.state import LastLight, Seat, Task
from engine.last_light.players.human import guided, panel
from engine.last_light.rules import achievements, agenda, gift, round_end
from engine.last_light.rules.turn import Turn

ACHIEVEMENT = "achievement"
CARDS_IN_BRIEF = (
    "Research draws and builds techs. Mine collects from your extractors. Construct builds ships and an extractor. "
    "Trade swaps resources. Refresh returns your cards and pays your planets' light. Command moves and attacks. "
    "The game ends at 20 light."
)
_PICKS = {card: Offer(card.capitalize(), Command(PICK, args={"card": card}), primary=True) for card in CARDS}


def _pick_prompt(state: LastLight) -> Prompt:
    id, number = f"{state.round}:pick", state.round + 1
    score = " · ".join(f"{seat.name} {seat.light}" for seat in state.in_order())
    if not (humans := agenda.pickers(state)):
        text = f"Round {number}: no human has a card to pick.\nLight: {score}"
        return Prompt(id, text, (), (Offer("Next", Command(NEXT), primary=True),))
    playable = {seat.id: state.playable(seat) for seat in humans}
    cards = {card for hand in playable.values() for card in hand}
    secretly = " in secret" * (len(humans) > 1)
    # The score and the reveal are both in turn order, and the bot calls each seat in its turn.
    first = f" {state.in_order()[0].name} goes first." * (number == 1 or state.detail == "full" or not state.has_table)
    lines = [f"Round {number}: pick a card{secretly}.{first}", f"Light: {score}"]
    if not state.has_table:
        if number > 1 and state.detail == "brief" and not state.keeps_others_waiting:
            lines = ["Pick a card."]  # The picture has the round, the score and the first player.
        lines += [CARDS_IN_BRIEF] * (number == 1)
    return Prompt(
        id,
        "\n".join(lines),
        tuple(seat.id for seat in humans),
        (
            *(_PICKS[card] for card in CARDS if card in cards),
            *panel.beside_the_pick(state),
            *guided.beside_the_pick(state),
        ),
        done=tuple(seat.id for seat in humans if seat.pick in playable[seat.id]),
        standing=True,
        board=not state.has_table,
    )


def _achievement_prompt(state: LastLight) -> Prompt:
    humans = [seat for seat in state.seats if seat.human]
    colours = state.pack.get(values.COLOURS) or []
    return Prompt(
        ACHIEVEMENT,
        f"Choose the colour of your secret achievement: {achievements.terms(state.pack)}.",
        tuple(seat.id for seat in humans),
        tuple(Offer(colour.capitalize(), Command(ACHIEVEMENT, args={"colour": colour})) for colour in colours),
        done=tuple(seat.id for seat in humans if seat.achievement),
        standing=True,
        board=not state.has_table,
    )


def _prompt(turn: Turn, task: Task) -> Prompt:
    state = turn.state
    if task.kind == "pick":
        return _pick_prompt(state)
    if task.kind == "achievement":
        return _achievement_prompt(state)
    return (panel.prompt if state.has_table else guided.prompt)(turn, state.seat(task.seat), task)


def waiting(turn: Turn) -> list[tuple[Task, Prompt]]:
    return [
        (task, _prompt(turn, task)) for task in agenda.open_tasks(turn.state) if not agenda.is_due(turn.state, task)
    ]


def _offers(prompt: Prompt, command: Command) -> bool:
    """Several options of a list may be ticked at once."""
    offered, ticked = prompt.commands(), command.args.get("chosen")
    sent = [replace(command, seat="")]
    if command.name == panel.TICK and isinstance(ticked, list) and all(ticked.count(one) == 1 for one in ticked):
        sent = [Command(panel.TICK, args={"chosen": [one]}) for one in ticked] or sent
    return (not prompt.seats or command.seat in prompt.seats) and all(one in offered for one in sent)


def _pick(turn: Turn, seat: Seat, task: Task, card: Card) -> None:
    if card not in (playable := turn.state.playable(seat)):
        raise Illegal(f"You cannot play {card.capitalize()} now. Pick {listed(map(str.capitalize, playable), 'or')}.")
    seat.pick = card
    if not agenda.is_due(turn.state, task):
        turn.note(f"You picked {card.capitalize()}. You can change it until the last pick is in.", secret=True)


def press(turn: Turn, command: Command) -> None:
    """A command is legal exactly if a prompt offers it to its seat."""
    state = turn.state
    task, prompt = next((pair for pair in waiting(turn) if _offers(pair[1], command)), (None, None))
    if task is None or prompt is None:
        raise Illegal("That cannot be done now.", advice="/game status shows what can.")
    if not prompt.seats:
        task.begun = True
        return
    seat = state.seat(command.seat)
    turn.acting = seat.id
    if command.name in panel.ASIDES:
        panel.aside(turn, seat, command)
        if task.kind == "pick":
            round_end.end_if_won(turn)
    elif task.kind == "pick" and command.name == "gift":
        gift.settle(turn, state.seat(command.args["to"]))
    elif command.name == guided.POWER.command.name:
        guided.use_a_power(turn, seat)
    elif task.kind == "achievement":
        seat.achievement = command.args["colour"]
        if sum(one.human for one in state.seats) > 1:
            turn.note(f"Your achievement is {seat.achievement} planets.", secret=True)
    elif task.kind == "pick":
        _pick(turn, seat, task, command.args["card"])
    elif (panel if state.has_table else guided).act(turn, seat, task, command):
        agenda.close(turn, task)


def spare_idle_presses(turn: Turn) -> None:
    """Finish each practice action in which Done is all that is left to press."""
    state = turn.state
    for task in [task for task in state.agenda if task.begun and task.seat and not state.has_table]:
        seat = state.seat(task.seat)
        prompt = guided.prompt(turn, seat, task) if seat.human else None
        optional = "exhaust" * state.keeps_others_waiting
        if prompt and [one for one in prompt.commands() if one.name != optional] == [Command(NEXT)]:
            if not task.count and task.kind != "research":
                turn.note(f"{seat.name} has nothing to {'move' if task.kind == 'move' else 'build'}.")
            guided.act(turn, seat, task, Command(NEXT))
            agenda.close(turn, task)
