"""A board is described here, a band at a time: with /pack map, or as the first step of a game."""

from typing import Any, cast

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
from bot.games.last_light.map_screen import ADD, NONE_TOUCH, Bench, Use, band_form, pair_form, screen
from bot.service.heavy import in_a_worker, off_the_loop, one_file_at_a_time
from bot.service.library import workbench
from bot.service.play import looks
from bot.service.play.calls import seat_for
from bot.service.play.match import Match
from bot.store.database import Database
from bot.views.easel import off_loop
from bot.views.forms import Typed, refilled, refusal
from bot.views.message import Card, Message, button
from bot.views.turns import header
from engine.core.errors import Illegal, Malformed, Refused
from engine.core.languages import speaking
from engine.core.phrases import Words, _, sentences
from engine.core.state import Command
from engine.core.words import match, split
from engine.last_light.board.board import MAPS
from engine.last_light.board.deal import with_homes_renumbered
from engine.last_light.board.layout import ROTATIONS
from engine.last_light.board.sketch import Sketch, add_band, change_band
from engine.last_light.board.touch_checks import corrected, touch
from engine.last_light.game import GAME, USUAL_SEATS
from engine.last_light.model import names
from engine.last_light.model.pieces import MAX_SEATS
from engine.last_light.model.state import LastLight
from engine.last_light.rules.laying_out import MAP, NO_MAP, map_question_id

PHOTOS = Recent[bytes](most=100)
PAIR = "pair"
"""A form's part is this, a ring to add a band to, or a band's number and the map's mark: `2.1234`."""
OUTDATED = _("The map has changed since, so nothing was done. This is how it stands.")


async def _running(reply: Reply) -> Match | None:
    """Return the channel's game, if it is played with a box of this game."""
    try:
        found = await looks.current(reply.db, reply.actor)
    except Refused:
        return None
    return found if found.row.status == "live" and found.game is GAME and not found.scene.dump.pack.practice else None


def state_of(game: Match) -> LastLight:
    return cast(LastLight, game.scene.state)


def awaited_seats(game: Match) -> int | None:
    """Return the number of seats for which the game's set-up waits for a map, if it does."""
    questions = (asking.ask.question for asking in game.scene.asking)
    return next((one.about["seats"] for one in questions if one.topic == MAP and not game.standing.round), None)


async def bench_of(db: Database, scope_id: int, work: workbench.Work, seats: int, rotations: int) -> Bench:
    if work.latest is not None:
        return Bench(seats, rotations, work)
    box = await workbench.box(db, scope_id, GAME)
    nearest = min(box.names(MAPS), key=lambda other: (abs(int(other) - seats), -int(other)), default=seats)
    return Bench(seats, rotations, work, box.values.get(MAPS.key(nearest)))


async def _bench(reply: Reply, seats: int, rotations: int) -> Bench:
    if not 2 <= seats <= MAX_SEATS or rotations >= ROTATIONS:
        raise Malformed(advice=UNKNOWN)
    work = await workbench.look(reply.db, reply.actor, GAME, MAPS(seats))
    return await bench_of(reply.db, reply.actor.scope_id, work, seats, rotations)


def _one(reply: Reply) -> int:
    return number("".join(map(str, chosen(reply))))


def _photo_key(reply: Reply, seats: int) -> tuple[int, ...]:
    return reply.actor.user_id, reply.actor.scope_id, seats


def _use(reply: Reply, game: Match | None, bench: Bench) -> Use:
    if game is None:
        return Use()
    if awaited_seats(game) == bench.seats:
        return Use(waits=any(seat_for(game.row, reply.actor, call) is not None for call in game.calls))
    state = state_of(game)
    same = state.has_map and state.pack.values.get(MAPS.key(bench.seats)) == bench.work.saved
    fits = bench.work.saved and state.sectors and len(state.seats) == bench.seats and not same
    return Use(first_seat=state.seats[0].label if fits else "")


async def _show(reply: Reply, bench: Bench, said: Words = "", *, ask: bool = True) -> None:
    """The screen is private, except where it stands in the channel as a step of set-up."""
    game = await _running(reply)
    use = _use(reply, game, bench)
    public = use.waits and reply.pressed is not None and not reply.from_private
    photo = None if public else PHOTOS.get(reply.interaction.client, _photo_key(reply, bench.seats))
    with speaking(game.row.language if public and game else reply.actor.language):
        message = await off_loop(screen, bench, use, photo, said, ask)
        message.cards[0].header = header(game) if public and game else ""
    await (reply.edit(message) if public or reply.from_private else reply.send(message, private=True))


async def _in_place_of_the_map(reply: Reply, message: Message) -> None:
    """Show something that leads back to the screen. In the channel, only those who set up the game replace it."""
    game = await _running(reply)
    sets_up = game and awaited_seats(game) and reply.actor.takes_part(game.row)
    await (reply.edit(message) if reply.from_private or sets_up else reply.send(message, private=True))


async def _kept(reply: Reply, bench: Bench, sketch: Sketch | None) -> Bench:
    draft = sketch.stored() if sketch else None
    work = await workbench.keep(reply.db, reply.actor, GAME, MAPS(bench.seats), bench.work, draft)
    return await bench_of(reply.db, reply.actor.scope_id, work, bench.seats, bench.rotations)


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
    game = await _running(reply)
    state = state_of(game) if game else None
    seats = seats or (awaited_seats(game) or len(game.standing.seats) if game else USUAL_SEATS)
    if photo:
        with one_file_at_a_time(reply.actor):
            fitted = await in_a_worker(photos.square, await read_upload(photo, photos.MAX_BYTES))
        PHOTOS.put(interaction.client, _photo_key(reply, seats), fitted)
    await open_map(reply, seats, state.rotations % ROTATIONS if state and len(state.seats) == seats else 0)


async def open_if_unmapped(reply: Reply) -> bool:
    """Open the map's steps if the channel's game is played without a map, and return whether it is."""
    game = await _running(reply)
    if game is None or state_of(game).has_map:
        return False
    await open_map(reply, len(game.standing.seats), state_of(game).rotations % ROTATIONS)
    return True


@route("map_open")
async def open_map(reply: Reply, seats: int, rotations: int) -> None:
    await _show(reply, await _bench(reply, seats, rotations))


@route("map_turn")
async def turn_rings(reply: Reply, seats: int) -> None:
    await open_map(reply, seats, _one(reply))


def _band_number(bench: Bench, part: str) -> int:
    band, _dot, mark = part.partition(".")
    if number(mark) != bench.mark or number(band) >= len(bench.sketch.bands):
        raise Illegal(_("The map has changed since that form was opened."), advice=_("/pack map shows how it stands."))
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
    elif part in ADD:
        form = band_form(bench, part, None, *parts)
    else:
        band = _band_number(bench, part)
        form = band_form(bench, bench.sketch.bands[band].ring, band, *parts)
    await reply.open(refilled(form, draft_of(reply, "map", seats, part).typed))


def _with_pairs(bench: Bench, typed: Typed) -> Sketch:
    sketch = bench.sketch
    for box in ("touch", "apart"):
        if given := [names.sector_id(name) for name in split(typed.get(box, ""))]:
            pair = {match(f"Planet {name}" if name.isdecimal() else name, sketch.depths, _("sector")) for name in given}
            if len(pair) != 2:
                raise Malformed(_("Name two different sectors, with a comma between."))
            one, other = sorted(pair)
            sketch = corrected(sketch, one, other, bench.rotations, touching=box == "touch")
    return sketch


def _with_typed(bench: Bench, part: str, typed: Typed) -> Sketch:
    line = str(typed.get("line", ""))
    if part == PAIR:
        return _with_pairs(bench, typed)
    if part in ADD:
        sketch = add_band(bench.sketch, part, line, bench.rotations)
    else:
        sketch = change_band(bench.sketch, _band_number(bench, part), line, bench.rotations)
    return with_homes_renumbered(sketch) if len(sketch.homes) == bench.seats else sketch


def _understood(before: Bench, after: Bench) -> Words:
    """Return the band that was typed, as it was understood."""
    old, new = ([one.sketch.line(n, one.rotations) for n in range(len(one.sketch.bands))] for one in (before, after))
    if len(new) < len(old):
        return _("The band is removed.")
    changed = (line for number, line in enumerate(new) if [line] != old[number : number + 1])
    return next((_("I understood: {line}", line=line) for line in changed), "")


@route("map_typed")
async def submit(reply: Reply, seats: int, rotations: int, part: str) -> None:
    bench, typed = await _bench(reply, seats, rotations), submitted(reply)
    try:
        changed = await _kept(reply, bench, await off_the_loop(_with_typed, bench, part, typed))
    except Refused as error:
        draft_of(reply, "map", seats, part).typed = typed
        message = refusal(error.words, typed, "map_band", seats, rotations, part)
        message.rows[0].append(button(_("Back to the map"), "map_open", seats, rotations))
        await _in_place_of_the_map(reply, message)
        return
    discard(reply, "map", seats, part)
    if part == PAIR:
        await _show(
            reply,
            changed,
            _("I have corrected the map.") if changed.mark != bench.mark else _("The map says so already."),
            ask=False,
        )
    else:
        await _show(reply, changed, _understood(bench, changed))


async def _as_drawn(reply: Reply, seats: int, rotations: int, mark: int) -> Bench | None:
    """Return the map that a control was drawn for. If it has changed, the screen is drawn again instead."""
    bench = await _bench(reply, seats, rotations)
    if bench.mark == mark:
        return bench
    await _show(reply, bench, OUTDATED)
    return None


def _with_answers(bench: Bench, ticked: list[int]) -> tuple[Sketch, Words]:
    if NONE_TOUCH in ticked and len(ticked) > 1:
        raise Malformed(_("Tick either the pairs that touch, or “None of these”."))
    sketch, said = bench.sketch, []
    for index, (one, other, *_where) in enumerate(bench.checks):
        if (touching := index in ticked) != touch(sketch, one, other, bench.rotations):
            sketch = corrected(sketch, one, other, bench.rotations, touching=touching)
            now = _("{one} and {other} now touch.") if touching else _("{one} and {other} no longer touch.")
            said.append(now.filled(one=names.sector(one), other=names.sector(other)))
    return sketch, sentences(_("I have corrected the map."), *said) if said else _(
        "The map agrees with all your answers."
    )


@route("map_touch")
async def answer_checks(reply: Reply, seats: int, rotations: int, mark: int) -> None:
    if bench := await _as_drawn(reply, seats, rotations, mark):
        sketch, said = await off_the_loop(_with_answers, bench, chosen(reply))
        await _show(reply, await _kept(reply, bench, sketch), said, ask=False)


async def _go_on(reply: Reply, seats: int, answer: Any, text: Words) -> None:
    """Answer the set-up's question for a map."""
    public, given = not reply.from_private, {map_question_id(seats): answer}
    await show_press(reply, await workbench.answer_with(reply.db, reply.actor, given, text, public=public))


@route("map_save")
async def save(reply: Reply, seats: int, rotations: int, mark: int) -> None:
    if not (bench := await _as_drawn(reply, seats, rotations, mark)):
        return
    work = bench.work
    if work.draft is not None:
        work = await workbench.save(reply.db, reply.actor, GAME, MAPS(seats), work, work.draft)
    if _use(reply, await _running(reply), bench).waits:
        await _go_on(reply, seats, work.saved, _("{player} described the board."))
    else:
        said = _("Saved. New games with {seats} seats use this map, and /pack export includes it.", seats=seats)
        await _show(reply, Bench(seats, rotations, work), said, ask=False)


@route("map_none")
async def play_without(reply: Reply, seats: int) -> None:
    await _go_on(reply, seats, NO_MAP, _("{player} chose to play without a map."))


@route("map_keep")
async def save_as_dealt(reply: Reply, game_id: int) -> None:
    game = await looks.current(reply.db, reply.actor, game_id)
    reply.actor.must_take_part(game.row)
    slot = MAPS(len(game.standing.seats))
    if (dealt := game.scene.dump.pack.values.get(slot.key)) is None:
        raise Illegal(_("This game has no map now."))
    await workbench.save(
        reply.db, reply.actor, GAME, slot, await workbench.look(reply.db, reply.actor, GAME, slot), dealt
    )
    await reply.tell(_("Saved. The next game starts from these colours and places."))


@route("map_discard")
async def ask_to_discard(reply: Reply, seats: int, rotations: int) -> None:
    mark = (await _bench(reply, seats, rotations)).mark
    yes = button(_("Discard them"), "map_drop", seats, rotations, mark, danger=True)
    card = Card(_("Discard the changes that are not saved?"))
    no = button(_("Keep them"), "map_open", seats, rotations)
    await _in_place_of_the_map(reply, Message(cards=[card], rows=[[yes, no]]))


@route("map_drop")
async def drop(reply: Reply, seats: int, rotations: int, mark: int) -> None:
    if bench := await _as_drawn(reply, seats, rotations, mark):
        await _show(reply, await _kept(reply, bench, None), ask=False)


@route("map_use")
async def use_in_game(reply: Reply, seats: int, rotations: int, mark: int) -> None:
    if bench := await _as_drawn(reply, seats, rotations, mark):
        command = Command("fix_map", args={"map": bench.work.saved})
        outcome = await workbench.hand_to_game(reply.db, reply.actor, GAME, command, _("{player} gave the game a map."))
        reply.pressed = None  # The picture stays, to answer the game's questions by.
        await show_press(reply, outcome)
