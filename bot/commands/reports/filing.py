"""This module files a report: it holds /report new, the Bad move button, and the form that they open."""

from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.commands.play.game import Interaction, Turn
from bot.commands.play.overrule import target_of
from bot.commands.replies.drafts import discard, draft_of
from bot.commands.replies.guard import guarded
from bot.commands.replies.options import read_upload
from bot.commands.replies.reply import Reply
from bot.commands.replies.router import UNKNOWN, chosen_numbers, numbers, route, submitted
from bot.commands.replies.taps import buttons_of
from bot.commands.reports.audiences import audience_of, shows_no_more
from bot.commands.reports.group import group, post_elsewhere
from bot.service.heavy import in_a_worker, off_the_loop
from bot.service.reports import filing, photos
from bot.service.reports.filing import Complaint
from bot.service.reports.logged_turns import Address, LoggedTurn
from bot.service.reports.overrule import AutomaChoice
from bot.store.games import GameRow
from bot.store.reports import Photo
from bot.views import report_form as forms
from bot.views import reports as views
from bot.views.controls import MAX_OPTIONS
from bot.views.forms import refilled, refusal
from engine.core.errors import Illegal, Malformed, Refused
from engine.core.phrases import Words, _, sentences


async def _open(reply: Reply, row: GameRow, turns: list[LoggedTurn], text: Words = "", rule: str = "") -> None:
    """Open the form. If a report on one of these turns was refused, it opens as it was typed."""
    typed = draft_of(reply, "report", row.id).typed
    about = any(typed.get("turn") == [forms.dotted(turn.address)] for turn in turns)
    await reply.open(refilled(forms.report_form(row, turns, text, rule), typed if about else {}))


async def _open_form(reply: Reply, row: GameRow, turns: list[LoggedTurn]) -> None:
    if len(turns) > MAX_OPTIONS:
        await reply.send(forms.turn_picker(row, turns), private=True)
    else:
        await _open(reply, row, turns)


@group.command(description="Report a bad move, an unclear rule or a fault. The game's position is saved with it")
@app_commands.describe(turn="The turn's number in /game log. Leave it out to choose among the recent turns")
async def new(interaction: Interaction, turn: Turn | None = None) -> None:
    reply = Reply.to(interaction)
    row, turns = await filing.reportable(reply.db, reply.actor, None, turn, turn)
    await _open_form(reply, row, turns if turn else turns[:MAX_OPTIONS])


@route("report")
async def bad_move(reply: Reply, game_id: int, first: int, last: int) -> None:
    await _open_form(reply, *await filing.reportable(reply.db, reply.actor, game_id, first, last))


@app_commands.context_menu(name="Report this move")
@guarded
async def report_this_move(interaction: Interaction, message: discord.Message) -> None:
    """A message with no Bad move button does not say which turn it shows, so the recent ones are offered."""
    reply = Reply.to(interaction)
    if message.author != interaction.client.user:
        raise Illegal(
            _("That message is not mine."), advice=_("Choose my message that shows the move, or send /report new.")
        )
    for one in buttons_of(message):
        name, *parts = (one.custom_id or "").split(":")
        if name == "report":
            await bad_move(reply, *numbers(".".join(parts), 3))
            return
    row, turns = await filing.reportable(reply.db, reply.actor, None, None, None)
    await _open_form(reply, row, turns[:MAX_OPTIONS])


@route("report_turn")
async def pick_turn(reply: Reply, game_id: int, _which_select: int) -> None:
    row, turn = await filing.one_turn(reply.db, reply.actor, game_id, Address(*chosen_numbers(reply, 3)))
    await _open(reply, row, [turn])


@route("report_again")
async def reopen(reply: Reply, game_id: int, address: str) -> None:
    row, turn = await filing.one_turn(reply.db, reply.actor, game_id, Address(*numbers(address, 3)))
    await _open(reply, row, [turn])


@route("report_overruled")
async def overruled(reply: Reply, game_id: int, offered_at: int, place: str, option: int) -> None:
    target = target_of(game_id, offered_at, numbers(place, 4))
    row, turn = await filing.one_turn(reply.db, reply.actor, game_id, target.address)
    choice = AutomaChoice.of(target, turn)
    await _open(reply, row, [turn], choice.change(choice.alternative(option)), choice.sieve.deciding_rule)


async def _photo(reply: Reply, attachment_id: str) -> Photo | None:
    """Fetch the photo's bytes, since Discord's address for it expires."""
    if not attachment_id:
        return None
    data: dict[str, Any] = dict(reply.interaction.data or {})
    try:
        payload = data["resolved"]["attachments"][attachment_id]
        content = await read_upload(discord.Attachment(data=payload, state=reply.interaction._state), photos.MAX_BYTES)
    except (KeyError, discord.HTTPException):
        raise Malformed(_("I could not fetch the photo from Discord.")) from None
    return await in_a_worker(photos.read_photo, content)


@route("report_file")
async def submit(reply: Reply, game_id: int, only_turn: str) -> None:
    given = {name: "".join(value) for name, value in submitted(reply).items()}
    if (kind := next((kind for kind in views.KINDS if kind == given.get("kind")), None)) is None:
        raise Malformed(advice=UNKNOWN)
    address = Address(*numbers(given.get("turn", only_turn), 3))
    try:
        photo, audience = await _photo(reply, given.get("photo", "")), audience_of(reply.interaction)
        complaint = Complaint(address, kind, given.get("text", ""), given.get("rule", ""), photo, audience)
        filed = await filing.file(reply.db, reply.actor, game_id, complaint)
    except Refused as error:
        turn = forms.dotted(address)
        typed = draft_of(reply, "report", game_id).typed = submitted(reply) | {"turn": [turn]}
        photo_again = _("The form keeps all but the photo.") if given.get("photo") else ""
        reason = sentences(error.words, _("Nothing was filed."), photo_again)
        await reply.send(refusal(reason, typed, "report_again", game_id, turn), private=True)
        return
    discard(reply, "report", game_id)
    try:
        await reply.send(await off_the_loop(views.receipt, filed), private=True)
    finally:
        if filed.triage_channel:
            in_full = shows_no_more(reply.interaction, filed.triage_channel)
            message = await off_the_loop(partial(views.triage_message, filed.case, in_full=in_full))
            await post_elsewhere(reply, filed.triage_channel, message)
