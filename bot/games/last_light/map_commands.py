"""/pack map: describing a board, a band at a time."""

from typing import Any

import discord
from discord import app_commands

from bot.commands.play.forms import show_press
from bot.commands.replies.drafts import discard, draft_of
from bot.commands.replies.guard import guarded
from bot.commands.replies.memory import Recent
from bot.commands.replies.options import read_upload
from bot.commands.replies.reply import Reply
from bot.commands.replies.router import UNKNOWN, chosen, number, route, submitted
from bot.games.last_light import photo as photos
from bot.games.last_light.map_screen import NONE_TOUCH, RINGS, Bench, band_form, pair_form, screen
from bot.service.heavy import off_the_loop, one_file_at_a_time
from bot.service.library import workbench
from bot.service.play import looks
from bot.views.board import off_loop
from bot.views.forms import Typed, refilled, refusal
from bot.views.message import Card, Message, button
from engine.core.errors import Illegal, Malformed, Refused
from engine.core.state import Command
from engine.core.words import match, split
from engine.last_light.board.board import MAPS, is_mapped
from engine.last_light.board.layout import ROTATIONS
from engine.last_light.board.sketch import Sketch, add_band, change_band
from engine.last_light.board.touch_checks import corrected, touch
from engine.last_light.game import GAME, USUAL_SEATS
from engine.last_light.model.pieces import MAX_SEATS
from engine.last_light.model.state import LastLight

PHOTOS = Recent[bytes](most=100)
PAIR = "pair"
"""A form's part is this, a ring to add a band to, or a band's number and the map's mark: `2.1234`."""
OUTDATED = "The map has changed since, so nothing was done. This is how it stands."


async def _running(reply: Reply) -> LastLight | None:
    """The channel's game, if it is played with a box of this game."""
    try:
        found = await looks.current(reply.db, reply.actor)
    except Refused:
        return None
    state = found.scene.state
    return state if found.row.status == "live" and isinstance(state, LastLight) and not state.pack.practice else None


async def _bench(reply: Reply, seats: int, rotations: int) -> Bench:
    if not 2 <= seats <= MAX_SEATS or rotations >= ROTATIONS:
        raise Malformed(advice=UNKNOWN)
    return Bench(seats, rotations, await workbench.look(reply.db, reply.actor, GAME, MAPS(seats)))


def _one(reply: Reply) -> int:
    return number("".join(map(str, chosen(reply))))


def _photo_key(reply: Reply, seats: int) -> tuple[int, ...]:
    return reply.actor.user_id, reply.actor.scope_id, seats


def _could_use(state: LastLight, bench: Bench) -> bool:
    same = is_mapped(state) and state.pack.values.get(MAPS.key(bench.seats)) == bench.work.saved
    return bool(bench.work.saved and state.sectors) and len(state.seats) == bench.seats and not same


async def _show(reply: Reply, bench: Bench, said: str = "", *, ask: bool = True) -> None:
    running = await _running(reply)
    first = running.seats[0].name if running and _could_use(running, bench) else ""
    photo = PHOTOS.get(reply.interaction.client, _photo_key(reply, bench.seats))
    message = await off_loop(screen, bench, photo, said, first, ask)
    await (reply.edit(message) if reply.from_private else reply.send(message, private=True))


async def _kept(reply: Reply, bench: Bench, sketch: Sketch | None) -> Bench:
    draft = sketch.stored() if sketch else None
    work = await workbench.keep(reply.db, reply.actor, GAME, MAPS(bench.seats), bench.work, draft)
    return Bench(bench.seats, bench.rotations, work)


@app_commands.command(name="map", description="Last Light: describe your board, so that I work out every move")
@app_commands.describe(
    seats="For how many seats (default: this channel's game, or 4)",
    photo="Your board from above, cropped to its rim, to draw over. At most 8 MB",
)
@guarded
async def pack_map(
    interaction: discord.Interaction[Any],
    seats: app_commands.Range[int, 2, MAX_SEATS] | None = None,
    photo: discord.Attachment | None = None,
) -> None:
    reply = Reply.to(interaction)
    state = await _running(reply)
    seats = seats or (len(state.seats) if state else USUAL_SEATS)
    if photo:
        with one_file_at_a_time(reply.actor):
            fitted = await off_the_loop(photos.square, await read_upload(photo, photos.MAX_BYTES))
        PHOTOS.put(interaction.client, _photo_key(reply, seats), fitted)
    await open_map(reply, seats, state.rotations % ROTATIONS if state and len(state.seats) == seats else 0)


@route("map_open")
async def open_map(reply: Reply, seats: int, rotations: int) -> None:
    await _show(reply, await _bench(reply, seats, rotations))


@route("map_turn")
async def turn_rings(reply: Reply, seats: int) -> None:
    await open_map(reply, seats, _one(reply))


def _band_number(bench: Bench, part: str) -> int:
    band, _, mark = part.partition(".")
    if number(mark) != bench.mark or number(band) >= len(bench.sketch.bands):
        raise Illegal("The map has changed since that form was opened.", advice="/pack map shows how it stands.")
    return int(band)


@route("map_pick")
async def pick_band(reply: Reply, seats: int, rotations: int, mark: int) -> None:
    if bench := await _as_drawn(reply, seats, rotations, mark):
        await open_form(reply, seats, rotations, f"{_one(reply)}.{bench.mark}")


@route("map_band")
async def open_form(reply: Reply, seats: int, rotations: int, part: str) -> None:
    bench, parts = await _bench(reply, seats, rotations), ("map_typed", seats, rotations, part)
    if part == PAIR:
        form = pair_form(bench, *parts)
    elif part in RINGS:
        form = band_form(bench, part, None, *parts)
    else:
        band = _band_number(bench, part)
        form = band_form(bench, bench.sketch.bands[band].ring, band, *parts)
    await reply.open(refilled(form, draft_of(reply, "map", seats, part).typed))


def _with_pairs(bench: Bench, typed: Typed) -> Sketch:
    sketch = bench.sketch
    for box in ("touch", "apart"):
        if names := split(typed.get(box, "")):
            pair = {match(f"Planet {name}" if name.isdecimal() else name, sketch.depths, "sector") for name in names}
            if len(pair) != 2:
                raise Malformed("Name two different sectors, with a comma between.")
            one, other = sorted(pair)
            sketch = corrected(sketch, one, other, bench.rotations, touching=box == "touch")
    return sketch


def _with_typed(bench: Bench, part: str, typed: Typed) -> Sketch:
    line = str(typed.get("line", ""))
    if part == PAIR:
        return _with_pairs(bench, typed)
    if part in RINGS:
        return add_band(bench.sketch, part, line, bench.rotations)
    return change_band(bench.sketch, _band_number(bench, part), line, bench.rotations)


def _understood(before: Bench, after: Bench) -> str:
    """The band that was typed, said back."""
    old, new = ([one.sketch.line(n, one.rotations) for n in range(len(one.sketch.bands))] for one in (before, after))
    if len(new) < len(old):
        return "The band is removed."
    return next((f"{after.band_name(n)}: {line}" for n, line in enumerate(new) if [line] != old[n : n + 1]), "")


@route("map_typed")
async def submit(reply: Reply, seats: int, rotations: int, part: str) -> None:
    bench, typed = await _bench(reply, seats, rotations), submitted(reply)
    try:
        changed = await _kept(reply, bench, await off_the_loop(_with_typed, bench, part, typed))
    except Refused as error:
        draft_of(reply, "map", seats, part).typed = typed
        message = refusal(str(error), typed, "map_band", seats, rotations, part)
        message.rows[0].append(button("Back to the map", "map_open", seats, rotations))
        await (reply.edit(message) if reply.from_private else reply.send(message, private=True))
        return
    discard(reply, "map", seats, part)
    if part == PAIR:
        await _show(reply, changed, "Corrected." if changed.mark != bench.mark else "The map agrees.", ask=False)
    else:
        await _show(reply, changed, _understood(bench, changed))


async def _as_drawn(reply: Reply, seats: int, rotations: int, mark: int) -> Bench | None:
    """The map that a control was drawn for. If it has changed, the screen is drawn again instead."""
    bench = await _bench(reply, seats, rotations)
    if bench.mark == mark:
        return bench
    await _show(reply, bench, OUTDATED)
    return None


def _with_answers(bench: Bench, ticked: list[int]) -> tuple[Sketch, str]:
    if NONE_TOUCH in ticked and len(ticked) > 1:
        raise Malformed("Tick the pairs that touch, or else None of these.")
    sketch, said = bench.sketch, []
    for index, (one, other, *_) in enumerate(bench.checks):
        if (touching := index in ticked) != touch(sketch, one, other, bench.rotations):
            sketch = corrected(sketch, one, other, bench.rotations, touching=touching)
            said.append(f"{one} and {other} {'touch' if touching else 'do not touch'}")
    return sketch, f"Corrected: {'; '.join(said)}." if said else "The map agrees with all your answers."


@route("map_touch")
async def answer_checks(reply: Reply, seats: int, rotations: int, mark: int) -> None:
    if bench := await _as_drawn(reply, seats, rotations, mark):
        sketch, said = await off_the_loop(_with_answers, bench, chosen(reply))
        await _show(reply, await _kept(reply, bench, sketch), said, ask=False)


@route("map_save")
async def save(reply: Reply, seats: int, rotations: int, mark: int) -> None:
    if bench := await _as_drawn(reply, seats, rotations, mark):
        work = await workbench.save(reply.db, reply.actor, GAME, MAPS(seats), bench.work)
        said = f"Saved in the box pack. New games with {seats} seats use it, and /pack export includes it."
        await _show(reply, Bench(seats, rotations, work), said, ask=False)


@route("map_discard")
async def ask_to_discard(reply: Reply, seats: int, rotations: int) -> None:
    mark = (await _bench(reply, seats, rotations)).mark
    yes = button("Discard them", "map_drop", seats, rotations, mark, danger=True)
    card = Card("Discard the changes that are not saved?")
    await reply.edit(Message(cards=[card], rows=[[yes, button("Keep them", "map_open", seats, rotations)]]))


@route("map_drop")
async def drop(reply: Reply, seats: int, rotations: int, mark: int) -> None:
    if bench := await _as_drawn(reply, seats, rotations, mark):
        await _show(reply, await _kept(reply, bench, None), ask=False)


@route("map_use")
async def use_in_game(reply: Reply, seats: int, rotations: int, mark: int) -> None:
    if bench := await _as_drawn(reply, seats, rotations, mark):
        command = Command("fix_map", args={"map": bench.work.saved})
        outcome = await workbench.hand_to_game(reply.db, reply.actor, GAME, command, "gave the game a map")
        reply.pressed = None  # The picture stays, to answer the game's questions by.
        await show_press(reply, outcome)
