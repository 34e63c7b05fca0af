"""What a game must provide, and `step`, the one way to move any game on."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy
from functools import cached_property
from typing import Any, ClassVar, Generic, TypedDict, TypeVar, cast, get_type_hints

import msgspec
from msgspec import Struct
from pydantic import TypeAdapter

from engine.core.asides import ASIDES, Weaver
from engine.core.errors import Illegal, Malformed
from engine.core.events import Event
from engine.core.files import Model, validate
from engine.core.options import Preset
from engine.core.orders import Orders
from engine.core.pack_files import shipped_packs
from engine.core.packs import BOX, PRACTICE, Pack
from engine.core.phrases import Words, _, on_lines
from engine.core.prompts import Prompt, Rule, Standing
from engine.core.questions import Answerer, Answers, Question, Unanswered
from engine.core.settings import Settings, Variant
from engine.core.stand_in import RandomStandIn, StandIn
from engine.core.state import SET_VALUE, Command, State
from engine.core.turn import Turn
from engine.core.values import Slot, Spec
from engine.core.variant_files import VariantTable
from engine.core.words import listed

S = TypeVar("S", bound=State)
T = TypeVar("T", bound=Turn[Any])

VERSION = "state_version"
USUAL_DUMP = 10_000
"""Bytes. Room for most states, which spares the encoder from growing its buffer a dozen times."""
_ENCODER = msgspec.json.Encoder()


class Done(Struct, Generic[S], frozen=True):
    state: S
    events: list[Event]
    answers: Answers
    """The answers that were used."""


class Ask(Struct, frozen=True):
    question: Question
    events: list[Event]
    """What has happened so far, to show before asking."""
    answers: Answers
    """The answers that still fit."""


class Game(ABC, Generic[S, T]):
    """All that there is to know of one game. One object of it is registered under `automa_table.games`."""

    id: ClassVar[str]
    title: ClassVar[str]
    credit: ClassVar[Words]
    help: ClassVar[Sequence[Words]] = ()
    """Its lines of /help."""
    rank: ClassVar[int] = 100
    """Games are listed by this, and then by id."""
    rules: ClassVar[Sequence[Rule]]
    specs: ClassVar[Sequence[Spec[Any]]] = ()
    """The printed values that it reads. With any, `packs/box.toml` and `packs/practice.toml` lie beside its module."""
    options: ClassVar[type[Model]] = Model
    """What /game new and `automa simulate --set` may set: a field each, with a default and a description."""
    settings: ClassVar[type[Settings]] = Settings
    """What a variant may change in its automa's rules."""
    difficulties: ClassVar[tuple[str, ...]] = ()
    """What the option `difficulty` may be."""
    listed: ClassVar[bool] = True
    """Players choose it by name. Only the game that plays sheets is not listed: they choose a sheet."""
    presets: ClassVar[Sequence[Preset]] = ()
    """The start panel's ways to play, a newcomer's first. With none, it offers Practice and I own it."""
    shared_seat: ClassVar[bool] = False
    """Everyone plays the one human seat. Otherwise each has their own, which an automa can take over."""
    max_seats: ClassVar[int] = 2
    whole_tables: ClassVar[Collection[str]] = ()
    """The tables of a position that are compared whole, so that one is never given in part."""
    worded_parts: ClassVar[Collection[str]] = ()
    """These parts of a state hold what it shows. A replay that differs only in them has only been reworded."""
    face: ClassVar[str] = ""
    """Where its Discord face is, as `module:name`. With none, its view is shown as plain text."""
    lab: ClassVar[str] = "engine.simulation.table:Table"
    """Where its table for self-play is. One of its own can seat other players, or watch for bad play."""
    orders: Orders[S] = Orders()
    """Its hooks for slow play: orders, standing answers, and who decides when a deadline passes."""
    state_type: type[S]
    state_version: ClassVar[int] = 0
    """It rises when a stored state no longer fits `state_type`. `upgrade` then brings earlier ones up to date."""
    turn_type: type[T] = cast(Any, Turn)
    """A subclass of `Turn` can add the methods that the game's rules share."""

    @abstractmethod
    def new(self, pack: Pack, seed: int, options: Mapping[str, Any]) -> S:
        """The state before set-up, which `follow_up` then starts. `read_options` checks the options."""

    @abstractmethod
    def play(self, turn: T, command: Command) -> None:
        """Carry out a command, or raise Refused. Commands come from users and files: check every argument."""

    @abstractmethod
    def follow_up(self, state: S) -> Command | None:
        """The command that is due with no press, if any."""

    @abstractmethod
    def prompts(self, state: S) -> list[Prompt]:
        """What may be done now. Never empty while the game is on and no follow-up is due."""

    @abstractmethod
    def standing(self, state: S) -> Standing:
        """The round, the seats with their scores, and any winners."""

    @abstractmethod
    def view(self, state: S) -> Any:
        """The board, built from public facts alone. Pictures, text and autocomplete are made from this."""

    def read_options(self, given: Mapping[str, Any]) -> Any:
        """The options as the game's own model, or Refused."""
        if foreign := [name for name in given if name not in self.options.model_fields]:
            known = listed(self.options.model_fields) or "none"
            raise Malformed(f"{self.title} has no option {listed(foreign, 'or')}. It takes {known}.")
        return validate(self.options, dict(given))

    def options_for(self, pack: Pack, players: int, options: Mapping[str, Any]) -> Mapping[str, Any]:
        """The options with which it starts in a channel: a seat for each player, and the defaults that suit people."""
        return options

    def title_of(self, pack: Pack) -> str:
        """What a game with this pack is called."""
        return self.title

    def edition_of(self, pack: Pack) -> str:
        """For a game whose packs bring their own rules: which version of them this is."""
        return ""

    def rules_of(self, pack: Pack) -> Sequence[Rule]:
        """All that a game with this pack can cite."""
        return self.rules

    def variant(self, state: S) -> Variant | None:
        """How this game's rules differ from the usual ones, if they do."""
        return state.variant

    def differences(self, state: S) -> list[Event]:
        """The same, as reasons to give beside a turn's own."""
        found = variant.differences(self.settings) if (variant := self.variant(state)) else []
        return [Event("why", text, rule=rule) for rule, text in found]

    def read_position(self, step: str, tables: Mapping[str, Any], pack: Pack, source: str) -> tuple[S, Command]:
        """A position written by hand as a state, and the command that runs its step. `source` is the file's text."""
        raise Malformed(f"{self.title} has only recorded positions, as a report exports them.")

    def write_position(self, state: S) -> dict[str, Any]:
        """Any state as a position's tables, every field written out."""
        return self.write_state(state)

    def advice(self, state: S, prompt: Prompt) -> Sequence[Words]:
        """Lines that help with a prompt, and hold no secret. Unlike its text, they are made only to be shown."""
        return []

    def secrets(self, state: S, seat: str) -> Sequence[Words]:
        """What only this human seat may know, as lines of text."""
        return []

    def change_secrets(self, state: S) -> None:
        """Change all that is hidden in a state and nothing else. The contract suite then looks for a leak."""

    @cached_property
    def stand_in(self) -> StandIn:
        """Who plays the human seats in self-play and in the contract suite."""
        return RandomStandIn(self.prompts)

    def audit(self, state: S) -> list[str]:
        """What is wrong with a state from a file: a name that means nothing, or more of something than can be.

        Imports and recorded positions must pass it, so every state that play can reach must too.
        """
        return []

    def pack_problems(self, pack: Pack) -> Sequence[tuple[str, Words]]:
        """(key, message) for values that are each valid but do not fit together."""
        return []

    def must_fit(self, old: Pack, new: Pack) -> None:
        """Refuse a change that makes a pack's values clash. Every route to a value passes here."""
        if problems := self.pack_problems(new):
            known = self.pack_problems(old)
            if fresh := [(key, problem) for key, problem in problems if (key, problem) not in known]:
                raise Illegal(on_lines(*(_("{key}: {problem}", key=key, problem=problem) for key, problem in fresh)))

    def missing(self, pack: Pack) -> list[tuple[str, Words]]:
        """(key, label) for the values that a game may yet ask for."""
        slots = [slot for spec in self.specs if not spec.optional for slot in spec.slots()]
        return [(slot.key, slot.label) for slot in slots if slot.key not in pack.values]

    def set_value(self, turn: T, slot: Slot, value: Any) -> None:
        """Change the game's copy of a value, or with None forget it. Override to refuse or to mend what follows."""
        pack = turn.state.pack
        turn.state.pack = pack.without(slot.key) if value is None else pack.with_values({slot.key: value})
        self.must_fit(pack, turn.state.pack)

    @cached_property
    def packs(self) -> dict[str, Pack]:
        """The packs that ship with the game."""
        if not self.specs:
            return {name: Pack(self.id, name) for name in (BOX, PRACTICE)}
        return shipped_packs(type(self).__module__.rpartition(".")[0], self.id, self.specs)

    @cached_property
    def _adapter(self) -> TypeAdapter[S]:
        return TypeAdapter(self.state_type)

    @cached_property
    def _decoder(self) -> msgspec.json.Decoder[Any]:
        hints = {name: hint for name, hint in get_type_hints(self.state_type).items() if name != "pack"}
        return msgspec.json.Decoder(TypedDict("Saved", hints, total=False))  # type: ignore[operator]

    def upgrade(self, tables: dict[str, Any], pack: Pack) -> dict[str, Any]:
        """Return the tables of a state of an earlier `state_version` as those of today's."""
        return tables

    def _upgraded(self, tables: Mapping[str, Any], pack: Pack) -> dict[str, Any]:
        parts = dict(tables)
        if parts.pop(VERSION, 0) == self.state_version:
            return parts
        try:
            return self.upgrade(deepcopy(parts), pack)
        except (AttributeError, LookupError, TypeError, ValueError) as error:  # The tables may be anybody's file.
            raise Malformed(_("That is not the state of a game that this release can read.")) from error

    def dump(self, state: S) -> bytes:
        """A state as JSON, without its pack, which changes rarely and is stored apart."""
        parts, json = vars(state).copy(), bytearray(USUAL_DUMP)
        del parts["pack"]
        parts[VERSION] = self.state_version
        _ENCODER.encode_into(parts, json)
        return bytes(json)

    def load(self, data: bytes, pack: Pack) -> S:
        """What `dump` wrote. It trusts its data; `read_state` is for people's files."""
        if self.state_version and not data.endswith(b'"%b":%d}' % (VERSION.encode(), self.state_version)):
            data = _ENCODER.encode(self._upgraded(msgspec.json.decode(data), pack))
        return self.state_type(pack=pack, **self._decoder.decode(data))

    def copy(self, state: S) -> S:
        return self.load(self.dump(state), state.pack)

    def write_state(self, state: S) -> dict[str, Any]:
        """A state as tables for a TOML file, which has no null."""
        tables: dict[str, Any] = self._adapter.dump_python(state, mode="json", exclude={"pack"}, exclude_none=True)
        return tables | {VERSION: self.state_version}

    def read_state(self, tables: Mapping[str, Any], pack: Pack) -> S:
        """A state from somebody's file, or Refused with the place of each problem."""
        state = validate(self._adapter, self._upgraded(tables, pack) | {"pack": pack})
        if state.variant:
            state.variant = validate(VariantTable, msgspec.structs.asdict(state.variant)).read(self.settings)
        return state

    def run(self, turn: T, command: Command) -> None:
        """Carry out a command in place. On Refused or Unanswered the turn's state is left half-changed."""
        turn.must_fit = self.must_fit
        if ASIDES in turn.answers and turn.listener is None:
            Weaver(self, turn).run(command)
            return
        if command.name != SET_VALUE:
            self.play(turn, command)
            return
        slot = turn.state.pack.find(self.specs, str(command.args.get("key")))
        value = slot.spec.read_typed(command.args["value"]) if "value" in command.args else None
        turn.begin("", _("A printed value is corrected"))
        said = _("to be asked again") if value is None else slot.said({**turn.state.pack.values, slot.key: value})
        line = _("{name}: {value}") if value and slot.spec.words_in_pack else _("{name}: {value}.")
        turn.note(line.filled(name=slot.label, value=said))
        self.set_value(turn, slot, value)

    def step(
        self, state: S, command: Command, answers: Answers | None = None, answerer: Answerer | None = None
    ) -> Done[S] | Ask:
        """Run a command on a copy of the state. The same arguments always give the same result."""
        return self.step_in_place(self.copy(state), command, answers, answerer)

    def step_in_place(
        self, state: S, command: Command, answers: Answers | None = None, answerer: Answerer | None = None
    ) -> Done[S] | Ask:
        """`step` without the copy. Unless the result is Done, the state is left half-changed."""
        turn = self.turn_type(state, answers, answerer)
        try:
            self.run(turn, command)
        except Unanswered as stop:
            return Ask(stop.question, turn.events, turn.used)
        return Done(turn.state, turn.events, turn.used)


AnyGame = Game[Any, Any]
