"""This module defines what a game must provide, and `step`, the one way to move any game on."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar, cast

from msgspec import Struct

from engine.core.asides import ASIDES, Weaver
from engine.core.errors import Malformed
from engine.core.events import Event
from engine.core.files import Model, validate
from engine.core.options import Start
from engine.core.orders import Orders
from engine.core.pack_files import shipped_packs
from engine.core.packs import BOX, PRACTICE, Pack
from engine.core.phrases import Words, _, all_of, one_of, sentences
from engine.core.printed import PrintedValues
from engine.core.prompts import Prompt, Rule, Standing
from engine.core.questions import Answerer, Answers, Question, Unanswered
from engine.core.saves import Saves
from engine.core.settings import Settings, Variant
from engine.core.stand_in import RandomStandIn, StandIn
from engine.core.state import SET_VALUE, Command, State
from engine.core.turn import Turn
from engine.core.values import Spec

S = TypeVar("S", bound=State)
T = TypeVar("T", bound=Turn[Any])


class Done(Struct, Generic[S], frozen=True):
    state: S
    events: list[Event]
    answers: Answers
    """These are the answers that were used."""


class Ask(Struct, frozen=True):
    question: Question
    events: list[Event]
    """These events have happened so far, and are to be shown before asking."""
    answers: Answers
    """These are the answers that still fit."""


class Edition(Struct, frozen=True):
    title: str
    rules: Sequence[Rule]
    version: Words = ""


class Game(ABC, Generic[S, T]):
    """One object of this class is registered for each game, under `automa_table.games`.

    A game must give `id`, `title`, `credit`, `rules`, `state_type` and the six abstract methods. The rest is optional,
    and most of it lies in four objects: `start`, `saves`, `printed` and `orders`.
    """

    id: ClassVar[str]
    title: ClassVar[str]
    credit: ClassVar[Words]
    help: ClassVar[Sequence[Words]] = ()
    """These are the game's lines of /help."""
    rules: ClassVar[Sequence[Rule]]
    specs: ClassVar[Sequence[Spec[Any]]] = ()
    """The game reads these printed values. With any, `packs/box.toml` and `packs/practice.toml` lie beside its module.
    """
    options: ClassVar[type[Model]] = Model
    """This says what /game new and `automa simulate --set` may set: a field each, with a default and a description."""
    settings: ClassVar[type[Settings]] = Settings
    """This says what a variant may change in the rules of the game's automa."""
    shared_seat: ClassVar[bool] = False
    """Everyone plays the one human seat. Otherwise each has their own, which an automa can take over."""
    face: ClassVar[str] = ""
    """This says where the game's Discord face is, as `module:name`. With none, its view is shown as plain text."""
    lab: ClassVar[str] = "engine.simulation.table:Table"
    """This says where the game's table for self-play is. A table of its own can seat other players, or watch for bad
    play.
    """
    start: ClassVar[Start] = Start()
    """It says how the game is offered and started."""
    printed: PrintedValues[T] = PrintedValues()
    """Its hooks check printed values against each other, and follow corrections."""
    orders: Orders[S] = Orders()
    """These are the game's hooks for slow play: orders, standing answers, and who decides when a deadline passes."""
    state_type: type[S]
    turn_type: type[T] = cast(Any, Turn)
    """A subclass of `Turn` can add the methods that the game's rules share."""

    @abstractmethod
    def new(self, pack: Pack, seed: int, options: Mapping[str, Any]) -> S:
        """Return the state before set-up, which `follow_up` then starts. `read_options` checks the options."""

    @abstractmethod
    def play(self, turn: T, command: Command) -> None:
        """Carry out a command, or raise Refused. Commands come from users and files: check every argument."""

    @abstractmethod
    def follow_up(self, state: S) -> Command | None:
        """Return the command that is due with no press, if any."""

    @abstractmethod
    def prompts(self, state: S) -> list[Prompt]:
        """Return what may be done now. It is never empty while the game is on and no follow-up is due."""

    @abstractmethod
    def standing(self, state: S) -> Standing:
        """Return the round, the seats with their scores, and any winners."""

    @abstractmethod
    def view(self, state: S) -> Any:
        """Return the board, built from public facts alone. Pictures, text and autocomplete are made from this."""

    def read_options(self, given: Mapping[str, Any]) -> Any:
        """Return the options as the game's own model, or raise Refused."""
        if foreign := [name for name in given if name not in self.options.model_fields]:
            known = all_of(self.options.model_fields)
            lacks = _("{game} has no option {options}.", game=self.title, options=one_of(foreign))
            raise Malformed(sentences(lacks, known and _("It takes {options}.", options=known)))
        return validate(self.options, dict(given))

    def edition(self, pack: Pack) -> Edition:
        """Return the title and the rules of a game with this pack. Only a sheet brings its own."""
        return Edition(self.title, self.rules)

    def variant(self, state: S) -> Variant | None:
        """Return how this game's rules differ from the usual rules, if they do."""
        return state.variant

    def differences(self, state: S) -> list[Event]:
        """Return how this game's rules differ from the usual rules, as reasons to give beside a turn's own."""
        found = variant.differences(self.settings) if (variant := self.variant(state)) else []
        return [Event("why", text, rule=rule) for rule, text in found]

    def read_position(self, step: str, document: Mapping[str, Any], pack: Pack, source: str) -> tuple[S, Command]:
        """Return a hand-written position as a state, and the command that runs its step.

        `source` is the file's text.
        """
        raise Malformed(f"{self.title} has only recorded positions, as a report exports them.")

    def write_position(self, state: S) -> dict[str, Any]:
        """Return any state as a position's document, with every field written out."""
        return self.saves.write(state)

    def read_cards(self, state: S) -> None:
        """Work out and keep whatever is slow to read in the pack. The bot calls it in a thread, before all else."""

    def advice(self, state: S, prompt: Prompt) -> Sequence[Words]:
        """Return lines that help with a prompt, and hold no secret. Unlike its text, they are made only to be shown."""
        return []

    def secrets(self, state: S, seat: str) -> Sequence[Words]:
        """Return what only this human seat may know, as lines of text."""
        return []

    def change_secrets(self, state: S) -> None:
        """Change all that is hidden in a state and nothing else. The contract suite then looks for a leak."""

    @cached_property
    def stand_in(self) -> StandIn:
        """Return the stand-in that plays the human seats in self-play and in the contract suite."""
        return RandomStandIn(self.prompts)

    @cached_property
    def saves(self) -> Saves[S]:
        """It writes states and reads them back."""
        return Saves(self.state_type, self.settings)

    @cached_property
    def packs(self) -> dict[str, Pack]:
        """Return the packs that ship with the game."""
        if not self.specs:
            return {name: Pack(self.id, name) for name in (BOX, PRACTICE)}
        return shipped_packs(type(self).__module__.rpartition(".")[0], self.id, self.specs)

    def run(self, turn: T, command: Command) -> None:
        """Carry out a command in place. On Refused or Unanswered the turn's state is left half-changed."""
        turn.must_fit = self.printed.must_fit
        if ASIDES in turn.answers and turn.listener is None:
            Weaver(self, turn).run(command)
        elif command.name == SET_VALUE:
            self.printed.correct(self.specs, turn, command)
        else:
            self.play(turn, command)

    def step(
        self, state: S, command: Command, answers: Answers | None = None, answerer: Answerer | None = None
    ) -> Done[S] | Ask:
        """Run a command on a copy of the state. The same arguments always give the same result."""
        return self.step_in_place(self.saves.copy(state), command, answers, answerer)

    def step_in_place(
        self, state: S, command: Command, answers: Answers | None = None, answerer: Answerer | None = None
    ) -> Done[S] | Ask:
        """Do what `step` does, without the copy. Unless the result is Done, the state is left half-changed."""
        turn = self.turn_type(state, answers, answerer)
        try:
            self.run(turn, command)
        except Unanswered as stop:
            return Ask(stop.question, turn.events, turn.used)
        return Done(turn.state, turn.events, turn.used)


AnyGame = Game[Any, Any]
