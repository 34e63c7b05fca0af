"""/lastlight reports or corrects any tracked fact. Suggestions come from the public view alone."""

from collections.abc import Callable, Coroutine, Mapping, Sequence
from typing import Any, Literal

import discord
from discord import app_commands

from bot.commands.play.showing import play, public_view
from bot.commands.replies.guard import Group
from bot.commands.replies.options import Short
from bot.commands.replies.reply import Reply, suggestions
from bot.games.last_light.map_commands import open_if_unmapped
from bot.games.last_light.text import from_the_centre, with_contents
from engine.core.phrases import Words, _
from engine.core.state import Command
from engine.core.words import fold
from engine.last_light.game import GAME
from engine.last_light.model import names
from engine.last_light.model.pieces import ELSEWHERE, Size
from engine.last_light.players.corrections.correction import ALL, NOBODY
from engine.last_light.view import SeatView, SectorView, View

Interaction = discord.Interaction[Any]
Suggestions = list[app_commands.Choice[str]]
Candidates = Callable[[View, app_commands.Namespace], Sequence[str] | Mapping[str, Words]]
SEAT = "Which seat (default: yours)"

group = Group(name="lastlight", description="Correct what I have wrong in Last Light")


async def _fix(interaction: Interaction, fact: str, /, **given: object) -> None:
    args = {key: value for key, value in given.items() if value is not None}
    await play(interaction, GAME.id, Command(f"fix_{fact}", args=args))


def _suggesting(offered: Candidates) -> Callable[[Interaction, str], Coroutine[Any, Any, Suggestions]]:
    async def suggest(interaction: Interaction, typed: str) -> Suggestions:
        view: View | None = await public_view(interaction, GAME.id)
        found = offered(view, interaction.namespace) if view else []
        return suggestions(typed, {id: str(found[id]) for id in found} if isinstance(found, Mapping) else found)

    return suggest


def _named(view: View, given: app_commands.Namespace) -> Sequence[SeatView]:
    """Return the seat that the command names so far, or else every seat."""
    return [seat for seat in view.fleets if seat.id == fold(str(given.seat))] or view.fleets


def _sectors_where(wanted: Callable[[SectorView], object]) -> Candidates:
    return lambda view, _given: {
        sector.name: with_contents(sector) for sector in from_the_centre(view) if wanted(sector)
    }


def _anywhere(view: View, given: app_commands.Namespace) -> dict[str, Words]:
    """Occupied sectors and planets come first, since only 25 are shown."""
    sectors = sorted(from_the_centre(view), key=lambda sector: not (sector.ships or sector.planet))
    elsewhere = {} if view.arcs else {ELSEWHERE: _("Elsewhere: on no planet or home, and not in the centre")}
    return {**elsewhere, **{one.name: with_contents(one) for one in sectors}}


def _occupied(view: View, given: app_commands.Namespace) -> dict[str, Words]:
    """A ship of unknown place may be anywhere."""
    held = {ship.sector for seat in _named(view, given) for ship in seat.ships}
    known = {sector.name: with_contents(sector) for sector in from_the_centre(view) if sector.name in held}
    others = {place: names.sector(place) for place in sorted(held - view.sectors.keys())}
    return known | others | (_anywhere(view, given) if others else {})


def _tech_names(view: View, given: app_commands.Namespace) -> list[str]:
    own = [name for seat in _named(view, given) for name in (*seat.techs, *(seat.hand or ()))]
    return list(dict.fromkeys([*own, *view.tech_names]))


def _own_cards(view: View, given: app_commands.Namespace) -> list[str]:
    return [name for seat in _named(view, given) for name in (seat.faction, *seat.techs) if name]


def _movable(view: View, given: app_commands.Namespace) -> dict[str, Words]:
    """Offer one ship of a size, or all of that size."""
    ships = [ship for seat in _named(view, given) for ship in seat.ships]
    sizes = [ship.size for ship in ships if ship.sector == given.origin or ship.sector not in view.sectors]
    some = {f"{count} {size}": names.ships(count, size) for size in sizes for count in (1, sizes.count(size))}
    return {ALL: _("All of them"), **some}


seats = _suggesting(lambda view, _given: {seat.id: names.seat(seat.id) for seat in view.seats})
fleets = _suggesting(lambda view, _given: {seat.id: names.seat(seat.id) for seat in view.fleets})
owners = _suggesting(
    lambda view, _given: {**{seat.id: names.seat(seat.id) for seat in view.seats}, NOBODY: _("Nobody")}
)
colours = _suggesting(lambda view, _given: view.colours)
planets = _suggesting(_sectors_where(lambda sector: sector.planet))
anywhere, occupied = _suggesting(_anywhere), _suggesting(_occupied)


@group.command(description="Move ships from one place to another. No token is flipped")
@app_commands.describe(
    origin="Where they were",
    destination="Where they are now",
    ships="Such as: 2 small, 1 large (default: all)",
    seat=SEAT,
)
@app_commands.autocomplete(origin=occupied, destination=anywhere, ships=_suggesting(_movable), seat=fleets)
async def move(
    interaction: Interaction, origin: Short, destination: Short, ships: Short | None = None, seat: Short | None = None
) -> None:
    await _fix(interaction, "move", origin=origin, destination=destination, ships=ships, seat=seat)


@group.command(description="Set a seat's ships in a sector. They come from its supply, or go back to it")
@app_commands.describe(sector="Where", ships="All that it has there: 2 small, 1 large. Or none", seat=SEAT)
@app_commands.autocomplete(sector=anywhere, seat=fleets)
async def ships(interaction: Interaction, sector: Short, ships: Short, seat: Short | None = None) -> None:
    await _fix(interaction, "ships", sector=sector, ships=ships, seat=seat)


@group.command(description="Set the damage on ships")
@app_commands.describe(sector="Where", size="Which size", damage="Such as 1. For two ships: 2, 1", seat=SEAT)
@app_commands.autocomplete(sector=occupied, seat=fleets)
async def damage(interaction: Interaction, sector: Short, size: Size, damage: Short, seat: Short | None = None) -> None:
    await _fix(interaction, "damage", sector=sector, size=size, damage=damage, seat=seat)


@group.command(description="Say whose extractor is on a planet")
@app_commands.describe(planet="Which planet", seat="Whose, or nobody (default: yours)")
@app_commands.autocomplete(planet=planets, seat=owners)
async def extractor(interaction: Interaction, planet: Short, seat: Short | None = None) -> None:
    await _fix(interaction, "extractor", planet=planet, seat=seat)


@group.command(description="Set the extractors on a colony ship")
@app_commands.describe(slots="Every slot that holds one: 2 grey, 1 purple", seat=SEAT)
@app_commands.autocomplete(seat=seats)
async def colony(interaction: Interaction, slots: Short, seat: Short | None = None) -> None:
    await _fix(interaction, "colony", slots=slots, seat=seat)


@group.command(description="Set a planet's yield, colour or ring. Without a map, add or remove one")
@app_commands.describe(
    planet="Which planet, or a new id",
    yields="What its token shows: 1 purple, 1 light",
    colour="Its colour",
    ring="Its ring",
)
@app_commands.autocomplete(planet=planets, colour=colours)
async def planet(
    interaction: Interaction,
    planet: Short,
    yields: Short | None = None,
    colour: Short | None = None,
    ring: Literal["inner", "outer", "distant", "remove"] | None = None,
) -> None:
    await _fix(interaction, "planet", planet=planet, yields=yields, colour=colour, ring=ring)


@group.command(description="Say whether a token lies face down in a sector")
@app_commands.describe(sector="Where", state="What the table shows")
@app_commands.autocomplete(sector=_suggesting(_sectors_where(lambda sector: sector.depth)))
async def token(interaction: Interaction, sector: Short, state: Literal["face down", "flipped or gone"]) -> None:
    await _fix(interaction, "token", sector=sector, state=state)


@group.command(description="Set or change a seat's resources")
@app_commands.describe(resources="All of them: 2 grey, 1 purple. Or a change: +1 grey, or -2 purple", seat=SEAT)
@app_commands.autocomplete(seat=seats)
async def resources(interaction: Interaction, resources: Short, seat: Short | None = None) -> None:
    await _fix(interaction, "resources", resources=resources, seat=seat)


@group.command(description="Set or change a seat's light")
@app_commands.describe(light="The total, such as 7. Or a change: +2, or -1", seat=SEAT)
@app_commands.autocomplete(seat=seats)
async def light(interaction: Interaction, light: Short, seat: Short | None = None) -> None:
    await _fix(interaction, "light", light=light, seat=seat)


@group.command(description="Say where a tech is. Nothing is paid")
@app_commands.describe(tech="Its name", where="Built, on a ship size, in hand, or gone", seat=SEAT)
@app_commands.autocomplete(tech=_suggesting(_tech_names), seat=seats)
async def tech(
    interaction: Interaction,
    tech: Short,
    where: Literal["built", "small", "medium", "large", "in hand", "gone"],
    seat: Short | None = None,
) -> None:
    await _fix(interaction, "tech", tech=tech, where=where, seat=seat)


@group.command(description="Correct how I play a tech or a faction")
@app_commands.describe(card="A built tech, or a faction")
@app_commands.autocomplete(card=_suggesting(_own_cards))
async def card(interaction: Interaction, card: Short) -> None:
    await _fix(interaction, "card", card=card)


@group.command(description="Exhaust or ready a tech or a faction's power")
@app_commands.describe(card="A built tech, or the faction", state="What the table shows", seat=SEAT)
@app_commands.autocomplete(card=_suggesting(_own_cards), seat=seats)
async def exhausted(
    interaction: Interaction, card: Short, state: Literal["exhausted", "ready"], seat: Short | None = None
) -> None:
    await _fix(interaction, "exhausted", card=card, state=state, seat=seat)


@group.command(description="Set a seat's faction")
@app_commands.describe(faction="Its name", seat=SEAT)
@app_commands.autocomplete(faction=_suggesting(lambda view, _given: view.faction_names), seat=seats)
async def faction(interaction: Interaction, faction: Short, seat: Short | None = None) -> None:
    await _fix(interaction, "faction", faction=faction, seat=seat)


@group.command(description="Set an achievement's colour, or whether it is met. No light is paid")
@app_commands.describe(colour="The planets that it asks for", state="What the table shows", seat=SEAT)
@app_commands.autocomplete(colour=colours, seat=seats)
async def achievement(
    interaction: Interaction,
    colour: Short | None = None,
    state: Literal["secret", "shown", "met"] | None = None,
    seat: Short | None = None,
) -> None:
    await _fix(interaction, "achievement", colour=colour, state=state, seat=seat)


@group.command(description="Set the units of one owner in a graveyard")
@app_commands.describe(
    owner="Whose units", units="All of them: 2 small, 1 extractor. Or none", seat="Whose graveyard (default: yours)"
)
@app_commands.autocomplete(owner=fleets, seat=seats)
async def graveyard(interaction: Interaction, owner: Short, units: Short, seat: Short | None = None) -> None:
    await _fix(interaction, "graveyard", owner=owner, units=units, seat=seat)


@group.command(description="Set the action cards that a seat has played")
@app_commands.describe(cards="All of them, oldest first: mine, construct. Or none", seat=SEAT)
@app_commands.autocomplete(seat=seats)
async def discard(interaction: Interaction, cards: Short, seat: Short | None = None) -> None:
    await _fix(interaction, "discard", cards=cards, seat=seat)


@group.command(description="Set how often the rings have turned. No light is paid and no card returns")
@app_commands.describe(count="Rotations since the set-up")
async def rotation(interaction: Interaction, count: int) -> None:
    await _fix(interaction, "rotation", count=count)


@group.command(description="Say who is the first player")
@app_commands.describe(seat="Who holds the marker")
@app_commands.autocomplete(seat=seats)
async def first(interaction: Interaction, seat: Short) -> None:
    await _fix(interaction, "first", seat=seat)


@group.command(description="Change how this game is run")
@app_commands.describe(
    detail="brief: only what changes on the board. full: the automas' resources too",
    dice="Who rolls the automas' dice",
    moves="eye: you move the automas' ships, without a map. exact: I decide, with a map",
)
async def settings(
    interaction: Interaction,
    detail: Literal["brief", "full"] | None = None,
    dice: Literal["bot", "table"] | None = None,
    moves: Literal["eye", "exact"] | None = None,
) -> None:
    if moves == "exact" and await open_if_unmapped(Reply.to(interaction)):
        if not (detail or dice):
            return
        moves = None
    await _fix(interaction, "settings", detail=detail, dice=dice, moves=moves)
