"""A human with a box rolls their own attack, and says what it did."""

from collections import Counter
from typing import NamedTuple

from engine.core.errors import Illegal
from engine.core.phrases import Words, _, n_
from engine.core.questions import Field, Option, Several
from engine.last_light.model import names
from engine.last_light.model.state import Seat, Task
from engine.last_light.players.human.box import light
from engine.last_light.rules import ship_words
from engine.last_light.rules.actions import attack
from engine.last_light.rules.combat import damage
from engine.last_light.rules.places.at_table import MAX_OPTIONS
from engine.last_light.rules.turn import Turn


class Harm(NamedTuple):
    """A ship takes so many hits. With no target, the sector's extractor is destroyed."""

    label: Words
    sector: str
    target: damage.Target | None = None
    hits: int = 1


def harms(turn: Turn, seat: Seat, task: Task) -> dict[str, Harm]:
    """Return all that the attack can have done, by id."""
    found, seen = {}, Counter[str]()
    for sector in attack.sectors_of(task):
        for target in damage.targets(turn, seat, sector):
            seen[kind := f"{sector}:{target.owner.id}:{target.ship.size}:{target.ship.damage}"] += 1
            ship = ship_words.singled_out(target.owner, target.ship, seen[kind])
            for hits in range(target.left, 0, -1):
                hurt = n_("{ship}: {count} hit", "{ship}: {count} hits", hits, ship=ship)
                label = _("{ship}: destroyed", ship=ship) if hits == target.left else hurt
                found[f"{kind}:{seen[kind]}:{hits}"] = Harm(label, sector, target, hits)
        if owner := damage.rival_extractor(turn, seat, sector):
            found[sector] = Harm(_("{seat}'s extractor: destroyed", seat=owner.label), sector)
    return found


def options(turn: Turn, seat: Seat, task: Task) -> list[Option]:
    several = len(attack.sectors_of(task)) > 1
    return [
        Option(id, _("{place}, {result}", place=names.sector(one.sector), result=one.label) if several else one.label)
        for id, one in harms(turn, seat, task).items()
    ]


def from_form(turn: Turn, seat: Seat, task: Task) -> list[str]:
    every = options(turn, seat, task)
    fields: list[Field] = [
        Several(f"damage:{start}", _("Tick all the damage"), tuple(every[start : start + MAX_OPTIONS]))
        for start in range(0, len(every), MAX_OPTIONS)
    ]
    given = light.form(turn, seat, _("Your attack"), _("What did your hits do?"), fields)
    return [id for field in fields for id in given[field.id]]


def apply(turn: Turn, seat: Seat, task: Task, ticked: list[str]) -> None:
    possible = harms(turn, seat, task)
    if not possible.keys() >= set(ticked):
        raise Illegal(_("A correction has changed the ships in that fight. Say again what your hits did."))
    chosen = [possible[id] for id in ticked]
    struck = [harm.target.ship for harm in chosen if harm.target]
    if len(set(struck)) < len(struck):
        raise Illegal(_("Tick one line for each ship: either its hits, or that it is destroyed."))
    for harm in chosen:
        if harm.target:
            damage.hit_ship(turn, seat, harm.target, harm.hits)
        else:
            damage.hit_extractor(turn, seat, harm.sector)
    if not chosen:
        turn.note(_("{seat}'s attack does no damage.", seat=seat.label))
