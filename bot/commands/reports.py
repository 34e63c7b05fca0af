"""/report, the Bad move button, and the triage channel's buttons."""

from typing import Any, Literal

import discord
from discord import app_commands

from bot.commands.play.game import Interaction, Turn
from bot.commands.play.overrule import target_of
from bot.commands.replies.drafts import discard, draft_of
from bot.commands.replies.guard import Group, guarded
from bot.commands.replies.options import GAME_CHOICES, Short, read_upload, sheet_names
from bot.commands.replies.post import post
from bot.commands.replies.reply import Reply, actor_of, suggestions
from bot.commands.replies.router import UNKNOWN, chosen_numbers, numbers, route, submitted
from bot.commands.replies.taps import buttons_of
from bot.service.library import sheets
from bot.service.reports import reports
from bot.service.reports.moments import Address, Moment
from bot.service.reports.overrule import Choice
from bot.service.reports.report_file import file_stem
from bot.service.reports.reports import MAX_NOTE, MAX_PHOTO, Complaint
from bot.store.games import GameRow
from bot.store.reports import Filter, Photo, Report, Status
from bot.views import reports as views
from bot.views.controls import MAX_OPTIONS
from bot.views.forms import refilled, refusal
from bot.views.markdown import Markdown, mention
from bot.views.message import Message
from engine.core.errors import Illegal, Malformed, Refused
from engine.games import GAMES

Number = app_commands.Range[int, 1, 2**31]

group = Group(name="report", description="Bad moves, unclear rules and faults")


async def _post(reply: Reply, channel_id: int, message: Message) -> None:
    """Post in another channel of the server, as text if the bot may not embed or attach there."""
    guild = reply.interaction.guild
    channel = guild.get_channel_or_thread(channel_id) if guild else None
    await post(
        reply.interaction.client, channel_id, message, channel.permissions_for(channel.guild.me) if channel else None
    )


# Filing


async def _open(reply: Reply, row: GameRow, turns: list[Moment], text: str = "", rule: str = "") -> None:
    """As it was typed, if a report on one of these turns was refused."""
    typed = draft_of(reply, "report", row.id).typed
    about = any(typed.get("turn") == [views.dotted(turn.address)] for turn in turns)
    await reply.open(refilled(views.report_form(row, turns, text, rule), typed if about else {}))


async def _open_form(reply: Reply, row: GameRow, turns: list[Moment]) -> None:
    if len(turns) > MAX_OPTIONS:
        await reply.send(views.turn_picker(row, turns), private=True)
    else:
        await _open(reply, row, turns)


@group.command(description="Report a bad move, an unclear rule or a fault, with the position")
@app_commands.describe(turn="A number from /game log (default: choose among the recent turns)")
async def new(interaction: Interaction, turn: Turn | None = None) -> None:
    reply = Reply.to(interaction)
    row, turns = await reports.reportable(reply.db, reply.actor, None, turn, turn)
    await _open_form(reply, row, turns if turn else turns[:MAX_OPTIONS])


@route("report")
async def bad_move(reply: Reply, game_id: int, first: int, last: int) -> None:
    await _open_form(reply, *await reports.reportable(reply.db, reply.actor, game_id, first, last))


@app_commands.context_menu(name="Report this move")
@guarded
async def report_this_move(interaction: Interaction, message: discord.Message) -> None:
    """A message with no Bad move button does not say which turn it shows, so the recent ones are offered."""
    reply = Reply.to(interaction)
    if message.author != interaction.client.user:
        raise Illegal("That message is not mine.", advice="Choose one that shows the move, or use /report new.")
    for one in buttons_of(message):
        name, _, address = (one.custom_id or "").partition(":")
        if name == "report":
            await bad_move(reply, *numbers(address.replace(":", "."), 3))
            return
    row, turns = await reports.reportable(reply.db, reply.actor, None, None, None)
    await _open_form(reply, row, turns[:MAX_OPTIONS])


@route("report_turn")
async def pick_turn(reply: Reply, game_id: int, _which_select: int) -> None:
    row, turn = await reports.one_turn(reply.db, reply.actor, game_id, Address(*chosen_numbers(reply, 3)))
    await _open(reply, row, [turn])


@route("report_again")
async def reopen(reply: Reply, game_id: int, address: str) -> None:
    row, turn = await reports.one_turn(reply.db, reply.actor, game_id, Address(*numbers(address, 3)))
    await _open(reply, row, [turn])


@route("report_overruled")
async def overruled(reply: Reply, game_id: int, offered_at: int, place: str, option: int) -> None:
    target = target_of(game_id, offered_at, numbers(place, 4))
    row, turn = await reports.one_turn(reply.db, reply.actor, game_id, target.address)
    choice = Choice.of(target, turn)
    text = f"{choice.subject}: {choice.alternative(option)}, not {choice.sieve.chosen}."
    await _open(reply, row, [turn], text, choice.sieve.deciding_rule)


async def _photo(reply: Reply, attachment_id: str) -> Photo | None:
    """Its bytes are kept, since Discord's address for it expires."""
    if not attachment_id:
        return None
    data: dict[str, Any] = dict(reply.interaction.data or {})
    if not (payload := data.get("resolved", {}).get("attachments", {}).get(attachment_id)):
        raise Malformed("Discord did not pass on the photo.")
    try:
        content = await read_upload(discord.Attachment(data=payload, state=reply.interaction._state), MAX_PHOTO)
    except discord.HTTPException:
        raise Malformed("I could not fetch the photo from Discord.") from None
    return reports.read_photo(content)


@route("report_file")
async def submit(reply: Reply, game_id: int, only_turn: str) -> None:
    given = {name: "".join(value) for name, value in submitted(reply).items()}
    kind, text = next((kind for kind in views.KINDS if kind == given.get("kind")), None), given.get("text", "")
    if kind is None:
        raise Malformed(advice=UNKNOWN)
    address = Address(*numbers(given.get("turn", only_turn), 3))
    try:
        complaint = Complaint(address, kind, text, given.get("rule", ""), await _photo(reply, given.get("photo", "")))
        filed = await reports.file(reply.db, reply.actor, game_id, complaint)
    except Refused as error:
        turn = views.dotted(address)
        typed = draft_of(reply, "report", game_id).typed = submitted(reply) | {"turn": [turn]}
        reason = f"{error} Nothing was filed." + " The form keeps all but the photo." * bool(given.get("photo"))
        await reply.send(refusal(reason, typed, "report_again", game_id, turn), private=True)
        return
    discard(reply, "report", game_id)
    try:
        await reply.send(views.receipt(filed), private=True)
    finally:
        if filed.triage_channel:
            await _post(reply, filed.triage_channel, views.triage_message(filed.case))


# Reading


async def _numbers(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    found = await reports.listing(interaction.client.database, actor_of(interaction), Filter(), size=200)
    labels = {
        str(one.id): f"{one.id} ({one.status}) {one.title}: {' '.join(one.text.split())}" for one in found.reports
    }
    return [app_commands.Choice(name=one.name, value=int(one.value)) for one in suggestions(str(typed), labels)]


async def _rules(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    wanted = Filter(game=interaction.namespace.game or None)
    found = await reports.listing(interaction.client.database, actor_of(interaction), wanted)
    titles = {rule.id: rule.title for game in GAMES.values() for rule in game.rules}
    return suggestions(
        typed, {rule: f"{rule} {titles.get(rule, '')} ({count})" for rule, count in found.by_rule.items()}
    )


@group.command(name="list", description="This server's reports, with counts by deciding rule")
@app_commands.describe(
    game="Only this game's",
    rule="Only those under this rule id, such as MOV-3",
    status="Only those with this status",
    mine="Only those that you filed",
    page="1 is the latest",
    sheet="Only this sheet's",
)
@app_commands.choices(game=GAME_CHOICES)
@app_commands.autocomplete(rule=_rules, sheet=sheet_names)
async def list_reports(
    interaction: Interaction,
    game: str | None = None,
    rule: Short | None = None,
    status: Status | None = None,
    mine: bool = False,
    page: Turn = 1,
    sheet: Short | None = None,
) -> None:
    reply = Reply.to(interaction)
    name = sheet and (await sheets.show(reply.db, reply.actor, sheet)).sheet.name
    if rule:
        rule = reports.read_rule(rule, game, (await reports.listing(reply.db, reply.actor, Filter())).by_rule)
    wanted = Filter(None, game, rule, status, reply.actor.user_id if mine else None, name)
    await reply.send(views.listing_message(await reports.listing(reply.db, reply.actor, wanted, page)), private=True)


@group.command(description="One report: the turn, the rules that decided it, and the outcome")
@app_commands.describe(number="The report's number")
@app_commands.autocomplete(number=_numbers)
async def show(interaction: Interaction, number: Number) -> None:
    reply = Reply.to(interaction)
    case = await reports.case(reply.db, reply.actor, number)
    if case.photo:
        await reply.defer()
    await reply.send(views.case_message(case), private=True)


@group.command(description="Download a report as a position file, to reproduce it or make it a test")
@app_commands.describe(number="The report's number")
@app_commands.autocomplete(number=_numbers)
async def export(interaction: Interaction, number: Number) -> None:
    reply = Reply.to(interaction)
    if interaction.guild_id and not interaction.app_permissions.attach_files:
        raise Illegal("I need the Attach Files permission here to send an export.")
    report, position, secret = await reports.export(reply.db, reply.actor, number)
    if secret:  # The channel is told first, so that no failure can hand over the secrets unannounced.
        told = Markdown(f"{mention(reply.actor.user_id)} exported report {number}, which holds its game's secrets.")
        await reply.send(Message(told))
    name = f"{file_stem(report)}.toml"
    text = Markdown(
        f"`automa replay {name}` runs it again. In `tests/positions/`, with its `[expect]` edited, it is a test."
    )
    await reply.send(Message(text, files={name: position}), private=True)


# Triage


async def _announce(reply: Reply, report: Report) -> None:
    """Confirm an outcome, and tell the reporter where they filed."""
    notice = views.outcome_message(report, reply.actor.user_id)
    if report.channel_id == reply.actor.channel_id:
        await reply.send(notice)
        return
    try:
        await reply.send(
            Message(Markdown(f"{mention(reply.actor.user_id)} marked report {report.id} as **{report.status}**."))
        )
    finally:
        await _post(reply, report.channel_id, notice)


@group.command(description="Give a report its outcome, and tell the reporter")
@app_commands.describe(
    number="The report's number",
    outcome="open takes an outcome back",
    note="For the reporter",
    duplicate_of="The report that it repeats",
)
@app_commands.autocomplete(number=_numbers, duplicate_of=_numbers)
async def resolve(
    interaction: Interaction,
    number: Number,
    outcome: Literal["fixed", "as designed", "duplicate", "open"],
    note: app_commands.Range[str, 1, MAX_NOTE] | None = None,
    duplicate_of: Number | None = None,
) -> None:
    reply = Reply.to(interaction)
    await _announce(reply, await reports.resolve(reply.db, reply.actor, number, outcome, note or "", duplicate_of))


@route("report_resolve")
async def press_outcome(reply: Reply, number: int, outcome: int) -> None:
    if outcome >= len(views.OUTCOMES):
        raise Malformed(advice=UNKNOWN)
    await _announce(reply, await reports.resolve(reply.db, reply.actor, number, views.OUTCOMES[outcome]))


@group.command(description="Post this server's new reports in a channel")
@app_commands.describe(channel="Where to post them", off="Stop posting them")
async def triage(interaction: Interaction, channel: discord.TextChannel | None = None, off: bool = False) -> None:
    reply = Reply.to(interaction)
    current = await reports.triage_channel(reply.db, reply.actor)
    if off or channel:
        current = None if off or channel is None else channel.id
        await reply.defer()
        if current and not await post(interaction.client, current, Message("New reports will be posted here.")):
            raise Illegal("I cannot post in that channel. I need View Channel and Send Messages there.")
        await reports.set_triage_channel(reply.db, reply.actor, current)
    where = Markdown(f"posted in <#{current}>") if current else "not posted anywhere: /report list shows them"
    await reply.send(Message(Markdown(f"New reports are {where}.")), private=True)
