"""This module holds Last Light's hooks for slow play, and the commands that they send."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from engine.core.errors import Illegal
from engine.core.orders import CardOrder, Move, Orders
from engine.core.phrases import Words, _
from engine.core.prompts import Prompt
from engine.core.questions import Answers, Choice, Option, Question, Several, Unanswered, as_options, options_of
from engine.core.state import NEXT, Command
from engine.last_light.model import names
from engine.last_light.model.pieces import CARDS
from engine.last_light.model.state import LastLight, Seat, Task
from engine.last_light.players.by_post import ask_first, carrying_out, details, standing_in
from engine.last_light.players.human import delegation, prompts
from engine.last_light.rules import agenda, player, powers
from engine.last_light.rules.actions import playing
from engine.last_light.rules.turn import Turn

ORDER, USE_POWERS, BY_RULES = "order", "use_powers", "by_rules"
COMMANDS = {ORDER: carrying_out.carry_out, USE_POWERS: standing_in.use_powers, BY_RULES: standing_in.decide}

ASK, ALWAYS, NEVER, CHOICES, POWER = "ask", "always", "never", "choices", "power:"
_USES = as_options({ASK: _("Ask me"), ALWAYS: _("Always use it"), NEVER: _("Never use it")})
_WHO_CHOOSES = as_options({ASK: _("Ask me"), details.RULES: details.BY_RULES})
OPTIONAL = "optional"
_IF_OPTIONAL = as_options({details.RULES: details.BY_RULES, NEVER: _("Pass it up")})


def _waiting_task(state: LastLight, seat: str, prompt_id: object) -> Task | None:
    """Return the task of a prompt that waits for the seat. With no id, it is the first such prompt."""
    waiting = prompts.waiting(Turn(state))
    return next((task for task, prompt in waiting if seat in prompt.waiting and prompt_id in (None, prompt.id)), None)


def _for(prompt: Prompt, name: str, seat: str, **args: object) -> Command:
    """A command may stand at a question while the game goes on, so it names the prompt that it answers."""
    return Command(name, seat, {**args, "prompt": prompt.id})


def play(turn: Turn, seat: Seat, command: Command) -> None:
    """Each of these commands does all of the task that waits for the seat."""
    if (task := _waiting_task(turn.state, seat.id, command.args.get("prompt"))) is None:
        raise Illegal(_("Nothing waits for {seat} now.", seat=seat.label))
    turn.acting = seat.id
    COMMANDS[command.name](turn, seat, task, command)
    if task.seat and any(other is task for other in turn.state.agenda):
        agenda.close(turn, task)


def _is_about_hits(question: Question) -> bool:
    return question.id.startswith("target:")


def _left_to_the_rules(question: Question) -> Answers | None:
    return {delegation.PREFIX + question.id: True} if question.topic == "choice" else None


def _optional_step(question: Question, habits: Mapping[str, object]) -> Answers | None:
    may_decline = any(option.id == player.DECLINE for option in options_of(question.fields[0]))
    passed_up = may_decline and habits.get(OPTIONAL) == NEVER
    return {question.id: player.DECLINE} if passed_up else _left_to_the_rules(question)


class LastLightOrders(Orders[LastLight]):
    stands_in = True

    def picked(self, state: LastLight, seat: str) -> tuple[int, str]:
        own = state.seat(seat)
        if own.pick and own.pick in state.playable(own):
            return state.round + 1, own.pick
        for task in state.agenda:
            if (task.seat == seat and task.kind not in ("faction", "powers")) or (
                task.kind == "battle" and seat in state.commanders
            ):
                return state.round, playing.card_of(task)
        return state.round, ""

    def cards(self, state: LastLight, seat: str, queued: Sequence[str]) -> Sequence[Option]:
        own = state.seat(seat)
        hand = set[str](own.deck)
        for card in (own.pick or own.card, *queued):
            hand = (set[str](CARDS) if card == "refresh" else hand) - {card}
        return [
            Option(card, names.card(card), "" if card in hand else _("Only if the rings have turned by then"))
            for card in CARDS
            if card in hand or card == "refresh"
        ]

    def card_name(self, card: str) -> Words:
        return names.card(card) if card in CARDS else card

    def lacking(self, state: LastLight, seat: str, order: CardOrder) -> Sequence[Choice | Several]:
        return details.lacking(self.details(state, seat, order.card), order.details)

    def details(self, state: LastLight, seat: str, card: str) -> Sequence[Choice | Several]:
        with suppress(Unanswered):  # A box may not have told the bot enough yet.
            return details.fields(Turn(state), state.seat(seat), card)
        return []

    def watch(self, state: LastLight, seat: str) -> dict[str, int]:
        return ask_first.watch(state, state.seat(seat))

    def carry_out(self, state: LastLight, seat: str, asked: Prompt | Question, order: CardOrder) -> Move | None:
        if isinstance(asked, Question):
            if not _is_about_hits(asked) or not (first := order.details.get(details.HITS)):
                return None
            targets = (one.id for one in options_of(asked.fields[0]) if one.id.lower().split()[0] == first)
            return {asked.id: target} if (target := next(targets, None)) else _left_to_the_rules(asked)
        task = _waiting_task(state, seat, asked.id)
        if task and task.kind in carrying_out.ACTIONS and set(order.details) - {details.HITS, details.ASK_IF}:
            return _for(asked, ORDER, seat, details=order.details, seen=order.seen)
        return None

    def habits(self, state: LastLight, seat: str) -> Sequence[Choice]:
        if state.has_table or not state.seat(seat).faction:
            return []
        cards = dict.fromkeys(held.name for held in Turn(state).kit(state.seat(seat)).exhaustible)
        return [
            Choice(details.HITS, _("Where my hits go in a fight"), _WHO_CHOOSES, ASK),
            Choice(CHOICES, _("Choices that a token or card gives me"), _WHO_CHOOSES, ASK),
            *[Choice(OPTIONAL, _("Something optional while I am not there"), _IF_OPTIONAL, details.RULES)]
            * state.keeps_others_waiting,
            *(Choice(POWER + name, _("Using {card}", card=name), _USES, ASK) for name in cards),
        ]

    def by_habit(
        self, state: LastLight, seat: str, asked: Prompt | Question, habits: Mapping[str, object]
    ) -> Move | None:
        if isinstance(asked, Question) and asked.about == player.UNATTENDED:
            return _optional_step(asked, habits)
        if isinstance(asked, Question):
            habit = habits.get(details.HITS if _is_about_hits(asked) else CHOICES)
            return _left_to_the_rules(asked) if habit == details.RULES else None
        if not seat:  # No human has a card to pick.
            goes_on = asked.id == f"{state.round}:pick" and state.keeps_others_waiting and not state.has_table
            return Command(NEXT) if goes_on else None
        if asked.id != f"{state.round}:powers:{seat}":
            return None
        ready = powers.ready(Turn(state), state.seat(seat))
        if any(habits.get(POWER + name, ASK) == ASK for name in ready) and not state.keeps_others_waiting:
            return None
        always = [id.removeprefix(POWER) for id, use in habits.items() if id.startswith(POWER) and use == ALWAYS]
        return Command(USE_POWERS, seat, {"cards": always})

    def if_unanswered(
        self, state: LastLight, seat: str, asked: Question, habits: Mapping[str, object]
    ) -> Answers | None:
        return _optional_step(asked, habits) if asked.about == player.LEAVING else None

    def by_rules(self, state: LastLight, seat: str, asked: Prompt | Question) -> Move | None:
        if isinstance(asked, Question):
            return _left_to_the_rules(asked)
        task = _waiting_task(state, seat, asked.id)
        return _for(asked, BY_RULES, seat) if task and standing_in.can_decide(state, task) else None
