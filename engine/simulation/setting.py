"""This module defines what a run of games is played with."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from engine.core import options
from engine.core.errors import Illegal
from engine.core.files import key_of
from engine.core.game import AnyGame
from engine.core.packs import PRACTICE, Pack
from engine.core.settings import Variant
from engine.core.words import nearest, split
from engine.games import GAMES

MAX_GAMES = 1_000_000
MAX_SEED = 2**32
SWITCHES = options.SWITCHES
UNNAMED = "unnamed"
"""This names the variant that single settings make."""


@dataclass(frozen=True)
class Setting:
    """A Setting is small enough to send to another process.

    Game number `n` of a setting is the same game everywhere.
    """

    pack: Pack
    seed: int = 0
    options: Mapping[str, Any] = field(default_factory=dict)
    """These options are for `Game.new`."""
    seats: tuple[str, ...] = ()
    """This says who plays, in a game that has a choice. With none, the game has its usual seats."""
    variant: Variant | None = None

    @classmethod
    def usual(cls, game: AnyGame, seed: int = 0) -> "Setting":
        return cls(game.packs[PRACTICE], seed)

    @property
    def game(self) -> AnyGame:
        return GAMES[self.pack.game]

    @property
    def title(self) -> str:
        """Return what is played, for the head of a summary."""
        title, edition = self.game.edition(self.pack).title, self.game.edition(self.pack).version
        played = f"{title}, {edition}" if edition else f"{title} on practice values"
        return f"{played}, variant {self.variant.summary()}" if self.variant else played

    def seed_of(self, number: int) -> int:
        """Runs with different seeds share no game."""
        return self.seed * MAX_GAMES + number

    def with_pack(self, pack: Pack) -> "Setting":
        """Lay a pack's values over this setting's. Self-play has no table to ask for what the pack lacks."""
        if pack.game != self.pack.game:
            raise Illegal(f"That pack is for {GAMES[pack.game].title}, not {self.game.title}.")
        return self._with_values(pack.values)

    def with_variant(self, game: AnyGame, variant: Variant) -> "Setting":
        """Lay a variant's settings over these settings."""
        if game.id != self.pack.game:
            raise Illegal(f"That variant is for {game.title}, not {self.game.title}.")
        under = self.variant.settings if self.variant else {}
        return replace(self, variant=Variant(variant.name, under | variant.settings))

    def changed(self, key: str, typed: str) -> "Setting":
        """Return a copy that changes `seats`, a pack value under `values.`, a game option or a setting of the rules, as
        typed.
        """
        game, name = self.game, key_of(key)
        if name == "seats":
            return replace(self, seats=tuple(split(typed, ", ")))
        table, _, within = key.partition(".")
        if key_of(table) == "values":
            slot = self.pack.find(game.specs, within)
            return self._with_values({slot.key: slot.spec.read(typed)})
        if name not in game.options.model_fields:
            close = nearest(name, [*game.settings.declared(), *game.options.model_fields])
            if close in game.settings.declared():
                return replace(self, variant=(self.variant or Variant(UNNAMED)).with_setting(game.settings, key, typed))
        return replace(self, options={**self.options, name: options.read_option(typed)})

    def _with_values(self, values: Mapping[str, Any]) -> "Setting":
        pack = self.pack.with_values(values)
        if problems := self.game.printed.problems(pack):
            raise Illegal("\n".join(f"{key}: {message}" for key, message in problems))
        return replace(self, pack=pack)
