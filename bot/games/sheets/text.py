"""This module shows sheets and their games as text."""

import re

from bot.service.library.sheets import Added, Shown
from bot.store.kept import Kept
from bot.views.markdown import Markdown, bold, code, joined, marked, mention
from bot.views.message import Card, Message, clip
from engine.core.languages import language_name
from engine.core.phrases import Words, _, all_of, n_, one_of, sentences
from engine.sheets.model.options import labels_of
from engine.sheets.model.sheet import CARD_RULE, Sheet
from engine.sheets.synopsis import Synopsis
from engine.sheets.view import BoardPart, View

ORIGINS = {
    "server": _("Added here"),
    "library": _("From the library of this bot's operator"),
    "shipped": _("Cards only"),
    "examples": _("Examples, from the manual"),
}
MAX_COUNTS = 25
BOARD = 3_000
"""A board has at most about so many characters, whatever its sheet holds, and so is one message."""
SHORTEST_LINE = 60
MAX_FINDINGS = 8
_EMPHASIS = re.compile(r"(?<![\w*])((?:\\\*){1,3}|\\_)(?!\s|\\\*)(.+?)(?<=\S)\1(?!\w|\\\*)")


def describe(view: View) -> list[tuple[Words, str]]:
    sizes = [sum(len(str(line)) + 1 for line in area.lines) for area in view.areas]
    room = BOARD if sum(sizes) <= BOARD else BOARD // len(view.areas)
    return [(area.name, "\n".join(_fitted(area, room))) for area in view.areas]


def _fitted(area: BoardPart, room: int) -> list[str]:
    """The longest lines are shortened first. Those that still do not fit are counted."""
    lines, longest = [str(line) for line in area.lines], room
    while longest > SHORTEST_LINE and sum(min(len(line), longest) + 1 for line in lines) > room:
        longest = max(SHORTEST_LINE, longest * 3 // 4)
    kept: list[str] = []
    for line in lines:
        if (room := room - min(len(line), longest) - 1) < 0:
            more = n_("{count} more line does not fit.", "{count} more lines do not fit.", len(lines) - len(kept))
            return [*kept, str(more)]
        kept.append(clip(line, longest))
    return kept


def emphasised(line: str) -> str:
    """Bring back the bold and italics of a line that has been escaped. All else stays escaped."""

    def restored(found: re.Match[str]) -> str:
        marks = found[1].replace("\\", "")
        return marks + _EMPHASIS.sub(restored, found[2]) + marks

    return _EMPHASIS.sub(restored, line)


def listing_message(known: dict[str, Kept[Synopsis]]) -> Message:
    cards = [
        Card(title, lines)
        for origin, title in ORIGINS.items()
        if (lines := [_line(one) for one in known.values() if one.origin == origin])
    ]
    return Message(_("To play one, use /game new with the option sheet. /sheet add uploads your own."), cards)


def _line(one: Kept[Synopsis]) -> Words:
    synopsis, name = one.content, bold(one.name)
    if one.origin not in ("server", "library"):
        head = _("{name}.", name=name)
    elif one.author:
        head = _("{name} by {author}, version {version}.", name=name, author=one.author, version=synopsis.edition)
    else:
        head = _("{name}, version {version}.", name=name, version=synopsis.edition)
    return sentences(head, clip(synopsis.about, 150))


def added_message(added: Added, user_id: int) -> Message:
    sheet, old, check = added.sheet, added.replaced, added.check
    passed = check.examples - len(check.failed)
    done = sentences(
        _("{who} added {name}, version {version}.", who=mention(user_id), name=bold(sheet.name), version=sheet.edition),
        _("It replaces version {version}. Games under way keep their own.", version=old.edition) if old else "",
        n_("{count} example passed.", "{count} examples passed.", passed) if passed else "",
        _("Use /game new to play it."),
    )
    findings = {
        _("These examples fail"): check.failed,
        _("On random answers, it stuck here"): check.dead_ends,
        _("These may be slips"): check.warnings,
    }
    return Message(done, [Card(title, _first_few(lines)) for title, lines in findings.items() if lines])


def _first_few(lines: list[str]) -> list[Words]:
    more = len(lines) - MAX_FINDINGS
    rest = n_("`automa sheet check` lists {count} more.", "`automa sheet check` lists {count} more.", more)
    return [*(clip(line, 500) for line in lines[:MAX_FINDINGS]), *[marked(rest)] * (more > 0)]


def sheet_message(shown: Shown) -> Message:
    sheet, written = shown.sheet, shown.sheet.written
    lines: list[Words] = [sheet.shown(written.about)] * bool(written.about)
    lines += [_("By {author}.", author=written.author or "")] * bool(written.author)
    lines += [_("Added by {who}.", who=mention(shown.kept.user_id))] * (shown.kept.origin == "server")
    for name, option in written.options.items():
        span = _("{low} to {high}", low=option.min, high=option.max or 0)
        choices = one_of(labels_of(sheet, option).values()) if option.max is None else span
        typed = sheet.spelling("options", name)
        lines.append(_("Option {name}: {choices}.", name=typed, choices=clip(choices, 250)))
    if written.languages:
        lines.append(_("Translated into: {languages}.", languages=all_of(map(language_name, written.languages))))
    copies = sum(card.count for card in written.cards.values())
    size = n_("It has {count} card.", "It has {count} cards.", copies)
    lines.append(sentences(size, _("During a game, /rules shows each card and each rule.")))
    header = _("Version {version}", version=sheet.edition)
    return Message(cards=[Card(sheet.shown(sheet.name), lines, header=header), *_reports(shown)])


def _reports(shown: Shown) -> list[Card]:
    versions = [joined([f"{count} ×", edition]) for edition, count in shown.by_edition.items()]
    sections = {
        _("Reports by version"): versions[:MAX_COUNTS],
        _("Reports by card"): _counts(shown.sheet, shown.by_rule, cards=True),
        _("Reports by rule"): _counts(shown.sheet, shown.by_rule, cards=False),
    }
    return [Card(title, [*lines]) for title, lines in sections.items() if lines]


def _counts(sheet: Sheet, by_rule: dict[str, int], *, cards: bool) -> list[Markdown]:
    titles, gone = {rule.id: rule.title for rule in sheet.rules}, _("(not in this version)")
    wanted = [rule for rule in by_rule if rule.startswith(CARD_RULE) == cards][:MAX_COUNTS]
    return [joined([f"{by_rule[rule]} ×", code(rule), titles.get(rule, gone)]) for rule in wanted]
