"""A Command seat attacks sector by sector, and size by size."""

from msgspec.structs import replace

from engine.core.phrases import Phrase, Words, _, all_of
from engine.last_light.model import names
from engine.last_light.model.pieces import Size, sizes_in
from engine.last_light.model.state import Seat, Ship, Task
from engine.last_light.rules import powers
from engine.last_light.rules.combat import damage, dice
from engine.last_light.rules.happening import Salvo
from engine.last_light.rules.player import DECLINE, LEAVING, AskHuman
from engine.last_light.rules.turn import Turn

Group = tuple[Seat, Size, int]
"""So many ships of one size and one owner fire together."""
FIRE = ":fire"
"""The id of the question whether a human rolls ends in this."""
ALL, SOME = "all", "some"


def _with_a_target(turn: Turn, seat: Seat, owner: Seat) -> list[Ship]:
    guarded, planets = turn.state.enemy_sectors(seat), turn.state.rival_planets(seat)
    return [
        replace(ship)
        for ship in owner.ships
        if ship.sector in guarded or (ship.sector in planets and turn.bombards(owner, ship.size, ship.sector))
    ]


def plan(turn: Turn, seat: Seat) -> Task | None:
    """Copy the ships that will fire before any damage, since one that is destroyed meanwhile still fires."""
    lumos = turn.state.lumos if turn.state.lumos_side() is seat else None
    own, neutral = _with_a_target(turn, seat, seat), _with_a_target(turn, seat, lumos) if lumos else []
    return Task("attack", seat.id, ships=own, lumos=neutral) if own or neutral else None


def sectors_of(task: Task) -> list[str]:
    return list(dict.fromkeys(ship.sector for ship in task.ships + task.lumos))


def heading(seat: Seat) -> Phrase:
    return _("{seat} attacks", seat=seat.label)


def resolve(turn: Turn, seat: Seat, task: Task) -> None:
    """The smallest size fires first (CMB-1)."""
    state, fought = turn.state, False
    fleets = [(seat, task.ships)]
    if state.lumos and state.lumos_side() is seat:
        fleets.append((state.lumos, task.lumos))
    for sector in sectors_of(task):
        turn.say("tally", "", tag="battle:")
        present = [(owner, [ship.size for ship in ships if ship.sector == sector]) for owner, ships in fleets]
        groups = [
            (owner, size, sizes.count(size))
            for size in sizes_in(turn.settings(seat).firing_order)
            for owner, sizes in present
            if size in sizes and damage.has_target(turn, Salvo(seat, owner, sector, size))
        ]
        if groups:
            fought = True
            _battle(turn, seat, sector, groups)
    if not fought:
        turn.note(_("{seat} has nothing left to fire on.", seat=seat.label), "BASE-TARGETS")


def _battle(turn: Turn, seat: Seat, sector: str, groups: list[Group]) -> None:
    state, place = turn.state, names.sector(sector)
    if not (
        firing := turn.player(seat).decide(lambda: groups, lambda ask: _who_fires(turn, ask, seat, sector, groups))
    ):
        turn.note(_("{seat} holds its fire at {place}.", seat=seat.label, place=place), "BASE-TARGETS")
        return
    if turn.explain and sum(count for owner, _size, count in groups if owner is seat) > len(seat.ships_at(sector)):
        text = _("The ships that {seat} has just lost at {place} still fire, since both sides shoot at the same time.")
        turn.note(text.filled(seat=seat.label, place=place), "BASE-COMMAND")
    powers.open_battle(turn, seat, sector)
    throws = [
        dice.Throw.of(turn, one, size, sector, count * turn.dice(one, size, sector)) for one, size, count in firing
    ]
    if state.dice == "table" and state.hits is None and not dice.offer_to_roll(turn):
        dice.ask(turn, throws)  # This is one form for the battle. Each size then finds its roll among the answers.
    for (owner, size, count), throw in zip(firing, throws, strict=True):
        if damage.has_target(turn, salvo := Salvo(seat, owner, sector, size)):
            dice.add_roll(turn, salvo, throw, count)
            powers.land(turn, salvo)
            powers.settle(turn)
    powers.raise_defences(turn, seat, sector, 0)
    powers.settle(turn)


def _who_fires(turn: Turn, ask: AskHuman, seat: Seat, sector: str, groups: list[Group]) -> list[Group]:
    """A human may decline to roll for any size. Among several humans, nobody waits long for that."""
    presence, turn.presence = turn.presence, turn.presence or LEAVING
    place, key = names.sector(sector), f"target:{seat.id}:{sector}{FIRE}"
    options: dict[str, Words] = {ALL: _("Roll the dice"), SOME: _("Roll for some ships only"), DECLINE: _("Hold fire")}
    if len(groups) == 1:
        del options[SOME]
    enemies = all_of(
        enemy.label for enemy in turn.state.enemies(seat) if enemy.ships_at(sector) or sector in enemy.planets
    )
    text = _("{seat}, do you attack {enemies} at {place}?", seat=seat.label, enemies=enemies, place=place)
    try:
        chosen = ask(key, text, options)
    finally:
        turn.presence = presence
    if chosen != SOME:
        return groups if chosen == ALL else []
    options = {ALL: _("Roll the dice"), DECLINE: _("Hold fire")}
    text = _("Do you roll for {seat}'s {ships}?")
    asked = [(group, text.filled(seat=group[0].label, ships=names.ships_of_size(group[1]))) for group in groups]
    return [group for group, words in asked if ask(f"{key}:size", words, options) == ALL]
