"""This module defines /report list, /report show and /report export."""

from discord import app_commands

from bot.commands.play.game import Interaction, Turn
from bot.commands.replies.options import GAME_CHOICES, Short
from bot.commands.replies.reply import Reply, actor_of, suggestions
from bot.commands.reports.audiences import channels_seen
from bot.commands.reports.group import Number, group, listing, suggest_numbers
from bot.service.heavy import in_a_worker, off_the_loop, one_file_at_a_time
from bot.service.kept.keeping import SHEET
from bot.service.reports import reading
from bot.service.reports.report_file import example_of, file_stem, has_example
from bot.store.reports import Filter, Status
from bot.views import reports as views
from bot.views.markdown import code, mention
from bot.views.message import Message
from engine.core.phrases import _
from engine.games import GAMES


async def _suggest_rules(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    found = await listing(interaction, Filter(game=interaction.namespace.game or None))
    titles = {rule.id: rule.title for game in GAMES.values() for rule in game.rules}
    return suggestions(
        typed, {rule: f"{rule} {titles.get(rule, '')} ({count})" for rule, count in found.by_rule.items()}
    )


async def _sheets(interaction: Interaction) -> list[str]:
    return await reading.sheet_names(interaction.client.database, actor_of(interaction), channels_seen(interaction))


async def _suggest_sheets(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return suggestions(typed, await _sheets(interaction))


@group.command(name="list", description="List this server's reports, and count them by the rule that decided")
@app_commands.describe(
    game="Only the reports on this game",
    rule="Only the reports on this rule, such as MOV-3",
    status="Only the reports with this status",
    mine="Only the reports that you filed",
    page="The page to show. The latest reports are on page 1",
    sheet="Only the reports on this automa sheet",
)
@app_commands.choices(game=GAME_CHOICES)
@app_commands.autocomplete(rule=_suggest_rules, sheet=_suggest_sheets)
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
    wanted = Filter(game=game, status=status, user_id=reply.actor.user_id if mine else None)
    if sheet:
        wanted.pack = SHEET.find(sheet, await _sheets(interaction))
    if rule:
        wanted.rule = reading.read_rule(rule, game, (await listing(interaction, Filter())).by_rule)
    await reply.send(views.listing_message(await listing(interaction, wanted, page)), private=True)


@group.command(description="Show one report, with its turn, the reasons for that turn and its outcome")
@app_commands.describe(number="The report's number")
@app_commands.autocomplete(number=suggest_numbers)
async def show(interaction: Interaction, number: Number) -> None:
    reply = Reply.to(interaction)
    case = await reading.case(reply.db, reply.actor, number, channels_seen(interaction))
    await reply.send(await off_the_loop(views.case_message, case), private=True)


@group.command(description="Download a report as a file, from which a developer can play its turn again")
@app_commands.describe(number="The report's number")
@app_commands.autocomplete(number=suggest_numbers)
async def export(interaction: Interaction, number: Number) -> None:
    reply = Reply.to(interaction)
    reply.must_attach()
    report, position, secret = await reading.export(reply.db, reply.actor, number, channels_seen(interaction))
    if secret:  # The channel is told first, so that no failure can hand over the secrets unannounced.
        told = _("{player} exported report {number}, which holds its game's secrets.")
        await reply.send(Message(told.filled(player=mention(reply.actor.user_id), number=number)))
    name = f"{file_stem(report)}.toml"
    text = _(
        "Send this file to whoever works on the automa. On their computer, {command} plays the turn again.",
        command=code(f"automa replay {name}"),
    )
    files = {name: position}
    if has_example(report):
        with one_file_at_a_time(reply.actor):
            files[example := f"{file_stem(report)}.example.txt"] = await in_a_worker(example_of, position)
        text = _(
            "Send these files to the sheet's author. Pasted at the end of the sheet, {file} is a test of this turn.",
            file=code(example),
        )
    await reply.send(Message(text, files=files), private=True)
