"""The report form, and reports as messages."""

from collections.abc import Iterable
from typing import Any, get_args

import discord
from msgspec.structs import replace

from bot.service.reports.moments import Moment
from bot.service.reports.report_file import file_stem
from bot.service.reports.reports import MAX_PHOTO, MAX_TEXT, Case, Filed, Listing
from bot.store.games import GameRow
from bot.store.reports import Kind, Report, Status
from bot.views.controls import MAX_OPTIONS
from bot.views.forms import chooser, labelled, modal
from bot.views.markdown import Markdown, escape, mention
from bot.views.message import Card, Item, Message, button, clip, select
from engine.core.decisions import reasons
from engine.core.events import Block
from engine.core.telling import instructions
from engine.core.words import plural
from engine.games import GAMES

KINDS: tuple[Kind, ...] = get_args(Kind)
OUTCOMES: tuple[Status, ...] = ("fixed", "as designed", "duplicate")
MAX_LISTED = 5 * MAX_OPTIONS


def dotted(numbers: Iterable[int]) -> str:
    """Several numbers as one part of an id."""
    return ".".join(map(str, numbers))


def menus(placeholder: str, options: list[discord.SelectOption], *parts: object) -> list[list[Item]]:
    """As many selects as the options need, a row each."""
    rows: list[list[Item]] = []
    for first in range(0, min(len(options), MAX_LISTED), MAX_OPTIONS):
        shown = options[first : first + MAX_OPTIONS]
        label = f"More: {shown[0].label} …" if first else placeholder
        rows.append([select(label, shown, *parts, first)])
    return rows


def _turn_option(moment: Moment) -> discord.SelectOption:
    marks = " (undone)" if moment.step.undone else "" if moment.finished else " (unfinished)"
    done = [event.text for event in moment.public if event.kind == "do"]
    gist = done or [f"{sieve.subject}: {sieve.chosen}." for sieve in moment.choices]
    return discord.SelectOption(
        label=clip(f"#{moment.address.revision} {moment.title}{marks}", 100),
        value=dotted(moment.address),
        description=clip(" ".join(map(str, gist)), 100) or None,
    )


def turn_picker(row: GameRow, turns: list[Moment]) -> Message:
    """For more turns than the form's own list holds."""
    return Message("Which turn is it about?", rows=menus("Turn", list(map(_turn_option, turns)), "report_turn", row.id))


def _rule_options(row: GameRow, turns: list[Moment]) -> list[discord.SelectOption]:
    titles = {rule.id: rule.title for rule in GAMES[row.game].rules}
    deciding = [rule for turn in turns for rule in turn.deciding_rules]
    tried = [rule for turn in turns for rule, _ in reasons(turn.public)]
    ids = [rule for rule in dict.fromkeys(deciding + tried) if rule in titles or not GAMES[row.game].listed]
    labels = {rule: f"{rule} {titles.get(rule, '')}".rstrip() for rule in ids[:MAX_OPTIONS]}
    return [discord.SelectOption(label=clip(label, 100), value=rule) for rule, label in labels.items()]


def report_form(row: GameRow, turns: list[Moment], text: str = "", rule: str = "") -> discord.ui.Modal:
    kinds = [discord.SelectOption(label=kind.capitalize(), value=kind, default=kind == KINDS[0]) for kind in KINDS]
    which = list(map(_turn_option, turns))
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="text", style=discord.TextStyle.paragraph, max_length=MAX_TEXT, default=text or None
    )
    items: list[discord.ui.Item[Any]] = [
        labelled("Which turn?", chooser("turn", which))
        if len(turns) > 1
        else discord.ui.TextDisplay(escape(f"About {which[0].label}")),
        labelled("What kind of report?", chooser("kind", kinds)),
        labelled("What should have happened?", box, "Anyone in this server can read it." * bool(row.guild_id)),
        labelled(
            "A photo of the table",
            discord.ui.FileUpload(custom_id="photo", required=False, min_values=0, max_values=1),
            f"Optional. At most {MAX_PHOTO // 1_000_000} MB.",
        ),
    ]
    if rules := _rule_options(row, turns):
        for option in rules:
            option.default = option.value == rule
        menu: discord.ui.Select[Any] = discord.ui.Select(custom_id="rule", options=rules, min_values=0, required=False)
        items.append(labelled("Which rule?", menu, "Optional. Otherwise it is filed under those that decided."))
    return modal("Report a turn", items, "report_file", row.id, which[0].value)


def _outcome(report: Report) -> str:
    return Markdown(f"**{report.status.capitalize()}**" + (f": {escape(report.note)}" if report.note else ""))


def case_message(case: Case, *, why: bool = True) -> Message:
    report = case.report
    lines = [
        Markdown(f"{mention(report.user_id)} in <#{report.channel_id}>, <t:{int(report.at)}:R>"),
        *(Markdown(f"> {escape(line)}") for line in report.text.splitlines()),
        Markdown(f"Rules: {' '.join(f'`{rule}`' for rule in report.rules) or 'none'}"),
        _outcome(report),
    ]
    pack = "practice pack (made-up values)" if report.pack == "practice" else f"{report.pack} pack"
    title = GAMES.title(report.game, report.pack)
    header = f"{title} · {report.edition or pack} · #{report.revision} · release {report.release}"
    summary = Card(f"Report {report.id}: {report.kind}", lines, header=header)
    turn = Card(escape(report.title), [escape(line) for line in instructions(Block(None, case.events))])
    if why and (said := reasons(case.events)):
        turn.lines += [Markdown("**Why**"), *(Markdown(f"`{rule}` {escape(text)}") for rule, text in said)]
    message = Message(cards=[summary, turn])
    if case.photo:
        summary.image = f"{file_stem(report)}.{case.photo.type}"
        summary.alt = "The reporter's photo of the table."
        message.files[summary.image] = case.photo.content
    return message


def receipt(filed: Filed) -> Message:
    """Without the photo, whose upload could make the reply late."""
    report = filed.case.report
    message = case_message(replace(filed.case, photo=None), why=False)
    kept = "its position" + " and your photo" * bool(filed.case.photo)
    message.content = f"Thank you. Report {report.id} is saved with {kept}. You will be told the outcome here."
    if filed.overrulable:
        message.rows = [[button("Overrule the move", "overrule", report.game_id, report.revision, report.revision)]]
    return message


def triage_message(case: Case) -> Message:
    message = case_message(case)
    buttons = [button(name.capitalize(), "report_resolve", case.report.id, one) for one, name in enumerate(OUTCOMES)]
    message.rows = [buttons]
    return message


def outcome_message(report: Report, resolver_id: int) -> Message:
    """For the reporter, in the channel where they filed it."""
    verb = "reopened" if report.status == "open" else "resolved"
    content = Markdown(f"{mention(report.user_id)}: {mention(resolver_id)} {verb} your report {report.id}.")
    card = Card(
        escape(report.title), [Markdown(f"> {escape(clip(' '.join(report.text.split()), 200))}"), _outcome(report)]
    )
    return Message(content, [card], pings=[report.user_id] * (report.user_id != resolver_id))


def listing_message(listing: Listing) -> Message:
    if not listing.total:
        return Message("No report here fits. Press Bad move on a turn, or use /report new, to file one.")
    lines = []
    for report in listing.reports:
        lines.append(Markdown(f"`{report.id}` **{report.status}** · {report.kind} · {escape(clip(report.title, 80))}"))
        lines.append(Markdown(f"> {escape(clip(' '.join(report.text.split()), 120))}"))
    lines.append(Markdown("-# /report show gives one in full."))
    of_games = {report.game for report in listing.reports}
    titles = {
        rule.id: rule.title
        for game in GAMES.values()
        if game.id in of_games or listing.pages > 1
        for rule in game.rules
    }
    counts = [Markdown(f"{count} × `{rule}` {escape(titles.get(rule, ''))}") for rule, count in listing.by_rule.items()]
    cards = [Card(f"{plural(listing.total, 'report')}, page {listing.page} of {listing.pages}", lines)]
    return Message(cards=cards + [Card("By deciding rule", counts)] * bool(counts))
