"""These hooks check a game's printed values against each other, and follow a correction to one."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from engine.core.errors import Illegal
from engine.core.packs import Pack
from engine.core.phrases import Words, _, on_lines
from engine.core.state import Command
from engine.core.turn import Turn
from engine.core.values import Slot, Spec

T = TypeVar("T", bound=Turn[Any])


class PrintedValues(Generic[T]):
    """A game overrides the hooks that it has a use for, and sets `Game.printed`."""

    def problems(self, pack: Pack) -> Sequence[tuple[str, Words]]:
        """Return a key and a message for values that are each valid but do not fit together."""
        return []

    def missing(self, specs: Sequence[Spec[Any]], pack: Pack) -> list[tuple[str, Words]]:
        """Return a key and a label for each value that a game may yet ask for."""
        slots = [slot for spec in specs if not spec.optional for slot in spec.slots()]
        return [(slot.key, slot.label) for slot in slots if slot.key not in pack.values]

    def set_value(self, turn: T, slot: Slot, value: Any) -> None:
        """Change the game's copy of a value, or with None forget it. Override it to refuse, or to mend what follows."""
        pack = turn.state.pack
        turn.state.pack = pack.without(slot.key) if value is None else pack.with_values({slot.key: value})
        self.must_fit(pack, turn.state.pack)

    def must_fit(self, old: Pack, new: Pack) -> None:
        """Refuse a change that makes a pack's values clash. Every route to a value passes here."""
        if problems := self.problems(new):
            known = self.problems(old)
            if fresh := [(key, problem) for key, problem in problems if (key, problem) not in known]:
                raise Illegal(on_lines(*(_("{key}: {problem}", key=key, problem=problem) for key, problem in fresh)))

    def correct(self, specs: Sequence[Spec[Any]], turn: T, command: Command) -> None:
        """Carry out the command `SET_VALUE`."""
        slot = turn.state.pack.find(specs, str(command.args.get("key")))
        value = slot.spec.read_typed(command.args["value"]) if "value" in command.args else None
        turn.begin("", _("A printed value is corrected"))
        said = _("to be asked again") if value is None else slot.said({**turn.state.pack.values, slot.key: value})
        line = _("{name}: {value}") if value and slot.spec.words_in_pack else _("{name}: {value}.")
        turn.note(line.filled(name=slot.label, value=said))
        self.set_value(turn, slot, value)
