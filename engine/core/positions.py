"""A position file holds one moment of a game, and what the automa does there."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import tomli_w
from msgspec.structs import asdict
from pydantic import Field

from engine.core.decisions import reasons
from engine.core.errors import Malformed
from engine.core.events import Event
from engine.core.files import Model, key_of, read_toml, validate
from engine.core.game import AnyGame
from engine.core.pack_files import nest, read_values
from engine.core.packs import BOX, PRACTICE, Pack
from engine.core.questions import Answers, Choice, Unanswered, options_of
from engine.core.state import Command, State
from engine.core.variant_files import VariantTable
from engine.core.words import fold

FORMAT = 1
MAX_DEPTH = 40
"""A recorded state may hold phrases within phrases, so it nests deeper than what people write."""
RECORDED = "recorded"
"""This is the step of a position taken from a game: it holds the whole state and the command that was run on it."""


class PositionHeader(Model):
    game: str
    step: str
    about: str = ""
    format: int = Field(FORMAT, ge=1)
    pack: str = PRACTICE
    values: dict[str, Any] = {}
    variant: VariantTable | None = None
    answers: dict[str, Any] = {}
    report: dict[str, Any] = {}
    """These are notes for people and for `automa replay`; deciding ignores them."""
    expect: Any = None


class Recorded(Model):
    state: dict[str, Any]
    command: Command


@dataclass(frozen=True)
class Position:
    game: AnyGame
    state: State
    command: Command
    answers: Answers
    about: str
    report: dict[str, Any]


@dataclass(frozen=True)
class Decision:
    after: dict[str, Any]
    tie: list[str]
    events: list[Event]

    def as_json(self) -> dict[str, Any]:
        why = [{"rule": rule, "text": text} for rule, text in reasons(self.events)]
        return {"after": self.after, "tie": self.tie, "why": why}


def read_position(content: bytes, find_game: Callable[[str], AnyGame]) -> Position:
    document, source = read_toml(content, MAX_DEPTH)
    if not document:
        raise Malformed("The file is empty. A position starts with its game and its step.")
    head = {key: value for key, value in document.items() if key_of(key) in PositionHeader.model_fields}
    rest = {key: value for key, value in document.items() if key not in head}
    header = validate(PositionHeader, head, source)
    if header.format > FORMAT:
        raise Malformed(f"This position has format {header.format}; this release reads up to {FORMAT}.")
    game = find_game(header.game)
    values = read_values(game.specs, header.values, source, ("values",))
    name = PRACTICE if fold(header.pack) == PRACTICE else BOX
    if fold(header.step) == RECORDED:
        recorded = validate(Recorded, rest, source)
        state, command = game.saves.read(recorded.state, Pack(game.id, name).with_values(values)), recorded.command
        if found := game.saves.audit(state):
            raise Malformed(f"The position contradicts itself. {' '.join(found[:10])}")
    else:
        state, command = game.read_position(fold(header.step), rest, game.packs[name].with_values(values), source)
        state.ties = "table"
    if header.variant:
        state.variant = header.variant.read(game.settings, source, ("variant",))
    return Position(game, state, command, header.answers, header.about, header.report)


def decide(position: Position) -> Decision:
    """Run the position's step, up to the first tie that is not answered. The position's state is used up."""
    game = position.game
    turn, differences = game.turn_type(position.state, position.answers), game.differences(position.state)
    try:
        game.run(turn, position.command)
    except Unanswered as stop:
        field = stop.question.fields[0]
        if stop.question.topic != "tie" or not isinstance(field, Choice):
            missing = ", ".join(field.id for field in stop.question.fields)
            options = ", ".join(option.id for field in stop.question.fields for option in options_of(field))
            hint = f" Options: {options}." * bool(options)
            raise Malformed(f"The position does not give {missing}. {stop.question.text}{hint}") from None
        return Decision(
            game.write_position(turn.state), [option.id for option in field.options], turn.events + differences
        )
    except (LookupError, ValueError) as error:
        # No audit foresees every way in which an edit by hand can leave a recorded state at odds with itself.
        raise Malformed(f"The position contradicts itself, and cannot be played ({error!r}).") from error
    return Decision(game.write_position(turn.state), [], turn.events + differences)


def write_position(position: Position, expect: dict[str, Any]) -> str:
    """Write a recorded position, with `expect` last so that it is easy to edit."""
    game, state = position.game, position.state
    document = {
        "game": game.id,
        "step": RECORDED,
        "about": position.about,
        "format": FORMAT,
        "pack": state.pack.name,
        "report": position.report,
        "command": asdict(position.command),
        "answers": position.answers,
        "state": game.saves.write(state),
        "values": nest(game.specs, state.pack.values),
    }
    return f"{tomli_w.dumps(document)}\n{tomli_w.dumps({'expect': expect})}"
