"""This module shows reports as messages."""

from msgspec.structs import replace

from bot.service.reports.filing import Filed
from bot.service.reports.reading import Case, ReportList
from bot.service.reports.report_file import file_stem
from bot.store.reports import Kind, Report, Status
from bot.views.markdown import bold, channel, code, joined, mention, moment, quoted, small
from bot.views.message import Card, Message, button, clip
from bot.views.turns import with_list_closed
from engine.core.decisions import reasons
from engine.core.events import Block
from engine.core.packs import PRACTICE
from engine.core.phrases import Phrase, Words, _, n_, p_, sentences
from engine.core.telling import instructions
from engine.games import GAMES

KINDS: dict[Kind, Phrase] = {
    "bad move": p_("kind of report", "Bad move"),
    "unclear rule": _("Unclear rule"),
    "too weak or strong": _("Too weak or strong"),
    "bot fault": _("Fault in the bot"),
}
STATUSES: dict[Status, Phrase] = {
    "open": p_("status of a report", "Open"),
    "fixed": p_("status of a report", "Fixed"),
    "as designed": p_("status of a report", "As designed"),
    "duplicate": p_("status of a report", "Duplicate"),
}
OUTCOMES: tuple[Status, ...] = ("fixed", "as designed", "duplicate")


def _gist(report: Report, limit: int) -> str:
    return clip(" ".join(report.text.split()), limit)


def one_line(report: Report) -> str:
    """Return a report as autocomplete offers it."""
    return f"{report.id} ({STATUSES[report.status]}) {report.title}: {_gist(report, 100)}"


def _outcome(report: Report) -> Words:
    return joined([bold(STATUSES[report.status]), report.note], ": ")


def _summary(report: Report) -> Card:
    filed = _("{player} filed this in {channel} on {date}.", player=mention(report.user_id))
    lines: list[Words] = [
        filed.filled(channel=channel(report.channel_id), date=moment(report.at)),
        *[_("Rules: {rules}", rules=joined(map(code, report.rules)))] * bool(report.rules),
        _("Status: {status}", status=_outcome(report)),
        *map(quoted, report.text.splitlines()),
    ]
    values = _("Practice game with made-up values") if report.pack == PRACTICE else report.pack
    header = _("{game} · {pack} · #{number} · release {release}", game=GAMES.title(report.game, report.pack))
    header = header.filled(pack=report.edition or values, number=report.revision, release=report.release)
    return Card(_("Report {number}: {kind}", number=report.id, kind=KINDS[report.kind]), lines, header=header)


def case_message(case: Case, *, why: bool = True) -> Message:
    summary, turn = _summary(case.report), Card(case.report.title, list(instructions(Block(None, case.events))))
    if why and (said := reasons(case.events)):
        turn.lines += [bold(_("Why?")), *(joined([rule and code(rule), text]) for rule, text in said)]
    turn.lines = with_list_closed(turn.lines)
    message = Message(cards=[summary, turn])
    if case.photo:
        summary.image = f"{file_stem(case.report)}.{case.photo.ending}"
        summary.alt = _("The reporter's photo of the table.")
        message.files[summary.image] = case.photo.content
    return message


def receipt(filed: Filed) -> Message:
    """The photo is left out, since its upload could make the reply late."""
    report = filed.case.report
    message = case_message(replace(filed.case, photo=None), why=False)
    saved = _("Thank you. Report {number} is saved, with the game as it stood.")
    if filed.case.photo:
        saved = _("Thank you. Report {number} is saved, with your photo and the game as it stood.")
    message.content = sentences(saved.filled(number=report.id), _("You will be told here what comes of it."))
    if filed.overrulable:
        message.rows = [[button(_("Overrule the move"), "overrule", report.game_id, report.revision, report.revision)]]
    return message


def triage_message(case: Case, *, in_full: bool) -> Message:
    """It is not `in_full` where people could see it who cannot see the report's own channel."""
    withheld = _(
        "Report {number} was filed in a private channel. Its members and this server's managers can read it with "
        "/report show.",
        number=case.report.id,
    )
    message = case_message(case) if in_full else Message(withheld)
    message.rows = [
        [button(STATUSES[status], "report_resolve", case.report.id, number) for number, status in enumerate(OUTCOMES)]
    ]
    return message


def marked_message(report: Report, resolver_id: int) -> Message:
    marked = _("{player} marked report {number} as {status}.", player=mention(resolver_id), number=report.id)
    return Message(marked.filled(status=bold(STATUSES[report.status])))


def outcome_message(report: Report, resolver_id: int) -> Message:
    """This goes to the reporter, in the channel where they filed."""
    told = _("{reporter}: {player} resolved your report {number}.")
    if report.status == "open":
        told = _("{reporter}: {player} reopened your report {number}.")
    content = told.filled(reporter=mention(report.user_id), player=mention(resolver_id), number=report.id)
    card = Card(report.title, [_outcome(report), quoted(_gist(report, 200))])
    return Message(content, [card], pings=[report.user_id] * (report.user_id != resolver_id))


def listing_message(listing: ReportList) -> Message:
    if not listing.total:
        return Message(_("No report here fits. To file one, press Bad move under a turn, or send /report new."))
    lines: list[Words] = []
    for report in listing.reports:
        facts = joined([bold(STATUSES[report.status]), KINDS[report.kind], clip(report.title, 80)], " · ")
        lines += [joined([code(report.id), facts]), quoted(_gist(report, 120))]
    lines.append(small(_("Send /report show with a report's number to read all of it.")))
    shown = {report.game for report in listing.reports}
    games = [game for game in GAMES.values() if game.id in shown or listing.pages > 1]
    titles = {rule.id: rule.title for game in games for rule in game.rules}
    counts = [joined([f"{count} ×", code(rule), titles.get(rule, "")]) for rule, count in listing.by_rule.items()]
    title = n_("{count} report, page {page} of {pages}", "{count} reports, page {page} of {pages}", listing.total)
    cards = [Card(title.filled(page=listing.page, pages=listing.pages), lines)]
    return Message(cards=cards + [Card(_("Reports on each rule"), [*counts])] * bool(counts))
