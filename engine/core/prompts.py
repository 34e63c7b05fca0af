"""This module defines what a game offers between steps, and how it stands. All of it is safe to show in public unless
marked secret.
"""

import tomllib
from dataclasses import dataclass
from functools import lru_cache
from importlib.metadata import entry_points
from importlib.resources import files

from msgspec import Struct
from msgspec.structs import replace

from engine.core.checked import Checked
from engine.core.events import Revealed
from engine.core.phrases import Phrase, Words, _
from engine.core.questions import Option
from engine.core.state import Command

GAMES_GROUP = "automa_table.games"
"""Games are registered under this group of entry points."""


class Offer(Struct, frozen=True):
    """An Offer is a legal command, one press away. It is sent with the seat of whoever presses."""

    label: Words
    command: Command
    primary: bool = False
    retries: bool = False
    """It is offered again beneath the entries that were refused, so that they can be typed anew."""


class Menu(Struct, frozen=True):
    """A Menu is a list to choose from. The chosen ids go to the command as `args["chosen"]`."""

    label: Words
    command: Command
    options: tuple[Option, ...]
    most: int = 1


class Prompt(Struct, frozen=True):
    """A Prompt is what some seats may do now.

    It must fit 4 rows: one per menu (25 options at most) and per 5 offers.
    """

    id: str
    """The id differs between prompts that are open together, and from one turn to the next."""
    text: Words
    seats: tuple[str, ...]
    """These seats may act. With none, any player may, for the table."""
    offers: tuple[Offer, ...] = ()
    menus: tuple[Menu, ...] = ()
    done: tuple[str, ...] = ()
    """These seats have acted, and may still change their mind. Nobody waits for them."""
    secret: bool = False
    """Its text and choices are for its seat's eyes only."""
    standing: bool = False
    """A press leaves it as it was, so the same buttons go on working: a secret pick."""
    board: bool = False
    """The choice needs a look at a board that is on no table, so its picture comes with it."""

    @property
    def waiting(self) -> tuple[str, ...]:
        return tuple(seat for seat in self.seats if seat not in self.done)

    def commands(self) -> list[Command]:
        """Return what each offer sends, and what each option of a menu sends when it is chosen alone."""
        return [offer.command for offer in self.offers] + [
            replace(menu.command, args=menu.command.args | {"chosen": [option.id]})
            for menu in self.menus
            for option in menu.options
        ]


class SeatStanding(Checked, Struct, frozen=True):
    id: str
    name: Words
    human: bool
    score: int | None
    """The score is None while it is not known."""
    faction: str = ""


class Standing(Checked, Struct, frozen=True):
    """A Standing is the little that every game can say of itself in public."""

    round: int
    seats: tuple[SeatStanding, ...]
    difficulty: str
    over: bool = False
    winners: tuple[str, ...] = ()
    unit: Words = _("points")
    colours: dict[str, int] = {}
    """It holds RGB colours by seat, for embeds and charts."""


@dataclass(frozen=True)
class Rule:
    id: str
    title: Words
    text: Words
    rulings: tuple[Words, ...] = ()
    """These are our readings, where the designer's text is silent or has two meanings."""
    picture: Revealed | None = None


def read_rules(package: str) -> tuple[Rule, ...]:
    """Read the rules in a package's `rules.toml`: a table for each id, with `title`, `text` and any `rulings`."""
    document = tomllib.loads((files(package) / "rules.toml").read_text(encoding="utf-8"))
    return tuple(
        Rule(id, Phrase(one["title"]), _unwrapped(one["text"]), tuple(map(_unwrapped, one.get("rulings", ()))))
        for id, one in document.items()
    )


@lru_cache(maxsize=64)
def rules_of_game(id: str) -> tuple[Rule, ...]:
    """Return the rules in an installed game's `rules.toml`, without loading the game. Any other id has none."""
    packages = (entry.module.rpartition(".")[0] for entry in entry_points(group=GAMES_GROUP, name=id))
    return next((read_rules(one) for one in packages if one and (files(one) / "rules.toml").is_file()), ())


def _unwrapped(text: str) -> Phrase:
    return Phrase(" ".join(text.split()))
