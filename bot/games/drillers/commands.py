"""/drillers takes the human's turn, and corrects any tracked fact."""

from typing import Any, Literal

import discord
from discord import app_commands

from bot.commands.play.showing import play, public_view
from bot.commands.replies.guard import Group
from bot.commands.replies.options import Short
from bot.commands.replies.reply import suggestions
from engine.api import Command, _
from engine.drillers.game import DRILLERS
from engine.drillers.mine import contents
from engine.drillers.pieces import MINERALS, TRACK_COMPLETE, bag
from engine.drillers.state import Floor
from engine.drillers.view import View
from engine.drillers.wording import MINERAL_NAMES, amounts

Interaction = discord.Interaction[Any]
Long = app_commands.Range[str, 1, 1000]
Milestone = Literal[1, 2, 3, 4]
FLOOR = "Which floor. It may be left out where only one fits"

group = Group(name="drillers", description="Tell me your turn in Drillers, or correct the board")
fix = Group(name="fix", description="Correct what I have wrong, so that it matches your table", parent=group)


async def _send(interaction: Interaction, name: str, **given: object) -> None:
    args = {key: value for key, value in given.items() if value is not None}
    await play(interaction, DRILLERS.id, Command(name, args=args))


async def _open_floors(interaction: Interaction, *, named: bool = False) -> list[Floor]:
    """Return the open floors or, with `named`, only the floor that the command already names, if it does."""
    view: View | None = await public_view(interaction, DRILLERS.id)
    wanted = interaction.namespace.floor if named else None
    return [floor for floor in view.floors if wanted in (None, floor.number)] if view else []


async def _floors(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    labels = {
        str(one.number): str(_("Floor {floor}: {contents}", floor=one.number, contents=contents(one)))
        for one in await _open_floors(interaction)
    }
    # A typed number is a floor, though it may also match a count in a label.
    number = str(typed)
    found = suggestions("", {number: labels[number]}) if number in labels else suggestions(number, labels)
    return [app_commands.Choice(name=choice.name, value=int(choice.value)) for choice in found]


async def _minerals_there(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    there = {mineral for floor in await _open_floors(interaction, named=True) for mineral in floor.minerals}
    return suggestions(typed, {one: str(MINERAL_NAMES[one]) for one in reversed(MINERALS) if one in there})


async def _any_mineral(_interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return suggestions(typed, {mineral: str(name) for mineral, name in MINERAL_NAMES.items()})


async def _tiles_left(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    floors = await _open_floors(interaction, named=True)
    return suggestions(typed, {bag(tile): str(amounts(tile)) for floor in floors for tile in floor.corridors if tile})


@group.command(description="You took minerals from a floor")
@app_commands.describe(mineral="One kind, or several: 2 gold ruby", floor=FLOOR, count="How many (default 1)")
@app_commands.autocomplete(mineral=_minerals_there)
@app_commands.autocomplete(floor=_floors)
async def take(interaction: Interaction, mineral: Short, floor: int | None = None, count: int = 1) -> None:
    await _send(interaction, "enter", kind="take", minerals=mineral, number=floor, count=count)


@group.command(description="A card of yours added minerals to a floor")
@app_commands.describe(mineral="One kind, or several: 2 gold ruby", floor=FLOOR, count="How many (default 1)")
@app_commands.autocomplete(mineral=_any_mineral)
@app_commands.autocomplete(floor=_floors)
async def add(interaction: Interaction, mineral: Short, floor: int | None = None, count: int = 1) -> None:
    await _send(interaction, "enter", kind="add", minerals=mineral, number=floor, count=count)


@group.command(description="You dug a corridor")
@app_commands.describe(floor=FLOOR, tile="The minerals on the tile. Left out, you are asked")
@app_commands.autocomplete(floor=_floors)
@app_commands.autocomplete(tile=_tiles_left)
async def corridor(interaction: Interaction, floor: int | None = None, tile: Short | None = None) -> None:
    await _send(interaction, "enter", kind="corridor", number=floor, minerals=tile)


@group.command(description="You broke the next barrier")
async def barrier(interaction: Interaction) -> None:
    await _send(interaction, "enter", kind="barrier")


@group.command(description="The Jackpot floor card came up, or you took its emerald")
@app_commands.describe(
    floor="Which floor (default: the deepest, or where the emerald is)", taken="You took the emerald"
)
@app_commands.autocomplete(floor=_floors)
async def jackpot(interaction: Interaction, floor: int | None = None, taken: bool = False) -> None:
    await _send(interaction, "enter", kind="take jackpot" if taken else "jackpot", number=floor)


@group.command(description="You reached a milestone before the bot")
@app_commands.describe(number="Counted from the start of the track; 4 is its end")
async def milestone(interaction: Interaction, number: Milestone) -> None:
    await _send(interaction, "enter", kind="milestone", number=number)


@group.command(description="You completed your progress track, which triggers the end")
async def complete(interaction: Interaction) -> None:
    await _send(interaction, "enter", kind="milestone", number=TRACK_COMPLETE)


@group.command(description="Tell me several things at once, in order")
@app_commands.describe(entries="Like this: take 2 gold from 3; corridor 2; barrier; milestone 1")
async def turn(interaction: Interaction, entries: Long) -> None:
    await _send(interaction, "report", chosen=entries)


@group.command(description="Give the shop's prices, so that a reset names the cards to discard")
@app_commands.describe(prices="Every card's credit cost, such as 2 3 3 8. Or off, to stop tracking them")
async def shop(interaction: Interaction, prices: Long) -> None:
    await _send(interaction, "shop", prices=prices)


@group.command(description="Give your final score")
@app_commands.describe(total="Your total. Left out, a short form adds it up")
async def score(interaction: Interaction, total: int | None = None) -> None:
    await _send(interaction, "score", total=total, form=total is None)


@fix.command(name="floor", description="What lies on an open floor")
@app_commands.describe(
    floor="Which floor", minerals="All of them: 2 gold ruby, or none", jackpot="The Jackpot emerald lies there too"
)
@app_commands.autocomplete(floor=_floors)
async def fix_floor(
    interaction: Interaction, floor: int, minerals: Long | None = None, jackpot: bool | None = None
) -> None:
    await _send(interaction, "fix", fact="floor", floor=floor, minerals=minerals, jackpot=jackpot)


@fix.command(name="stack", description="The corridor tiles left on an open floor")
@app_commands.describe(floor="Which floor", tiles="Each tile's minerals: silver gold; 3 gold. Or none")
@app_commands.autocomplete(floor=_floors)
async def fix_stack(interaction: Interaction, floor: int, tiles: Long) -> None:
    await _send(interaction, "fix", fact="stack", floor=floor, tiles=tiles)


@fix.command(name="open", description="How deep the mine is open. Nobody gains or loses a barrier tile")
@app_commands.describe(floor="The deepest open floor")
async def fix_open(interaction: Interaction, floor: Literal[2, 3, 4, 5, 6]) -> None:
    await _send(interaction, "fix", fact="open", floor=floor)


@fix.command(name="mech", description="Where the bot's mech stands")
@app_commands.describe(floor="An open floor, or 0 for the surface")
async def fix_mech(interaction: Interaction, floor: int) -> None:
    await _send(interaction, "fix", fact="mech", floor=floor)


@fix.command(name="track", description="The bot's minerals")
@app_commands.describe(
    slots="All in its slots, from the left: ruby gold silver. Or none",
    buffer="silver, gold or none",
    overflow="All in its overflow, or none",
)
async def fix_track(
    interaction: Interaction, slots: Long | None = None, buffer: Short | None = None, overflow: Long | None = None
) -> None:
    await _send(interaction, "fix", fact="track", slots=slots, buffer=buffer, overflow=overflow)


@fix.command(name="haul", description="Your own minerals, which fill in the score form")
@app_commands.describe(minerals="All of them: 2 gold ruby, or none")
async def fix_haul(interaction: Interaction, minerals: Long) -> None:
    await _send(interaction, "fix", fact="haul", minerals=minerals)


@fix.command(name="tiles", description="The tiles on a progress track")
@app_commands.describe(side="Whose track", tiles="All of them: corridor 2, barrier 3. Or none")
async def fix_tiles(interaction: Interaction, side: Literal["bot", "human"], tiles: Long) -> None:
    await _send(interaction, "fix", fact="tiles", side=side, tiles=tiles)


@fix.command(name="milestone", description="Who holds a milestone's token")
@app_commands.describe(number="Counted from the start of the track; 4 is its end", holder="Who was first to it")
async def fix_milestone(interaction: Interaction, number: Milestone, holder: Literal["bot", "human", "nobody"]) -> None:
    await _send(interaction, "fix", fact="milestone", number=number, holder=holder)


@fix.command(name="deck", description="The cards left in the bot's deck")
@app_commands.describe(cards="Their fuel costs, in any order: 0 1 4. Or none")
async def fix_deck(interaction: Interaction, cards: Short) -> None:
    await _send(interaction, "fix", fact="deck", cards=cards)


@fix.command(name="ending", description="Trigger the end, or call it off")
@app_commands.describe(turns="Turns left for both sides, counting the current one. Leave it out to call the end off")
async def fix_ending(interaction: Interaction, turns: Literal[0, 1, 2, 3] | None = None) -> None:
    await _send(interaction, "fix", fact="ending", turns=turns)


@fix.command(name="difficulty", description="Which board the bot plays")
@app_commands.describe(stars="The stars on its board")
async def fix_difficulty(interaction: Interaction, stars: Literal[1, 2, 3, 4]) -> None:
    await _send(interaction, "fix", fact="difficulty", stars=stars)
