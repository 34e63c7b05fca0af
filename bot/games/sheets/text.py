"""Sheets and their games as text."""

from typing import Any

from bot.service.library.sheets import Added, Shelved, Shown
from bot.views.markdown import Markdown, escape, mention
from bot.views.message import Card, Message, clip
from engine.core.words import listed, plural
from engine.sheets.options import choices_of
from engine.sheets.sheet import CARD_RULE, Sheet
from engine.sheets.view import View

ORIGINS = {"server": "This server's", "shipped": "Cards only", "examples": "Examples, from the manual"}
MAX_COUNTS = 25


def describe(view: View) -> list[tuple[str, str]]:
    return [(area.name, "\n".join(area.lines)) for area in view.areas]


def listing_message(shelf: list[Shelved]) -> Message:
    cards = [
        Card(title, lines)
        for origin, title in ORIGINS.items()
        if (lines := [_line(one) for one in shelf if one.origin == origin])
    ]
    return Message("/game new with the option sheet plays one. /sheet add uploads your own.", cards)


def _line(one: Shelved) -> str:
    summary = one.summary
    version = Markdown(f", version {escape(summary.edition)}" * (one.origin == "server"))
    return Markdown(f"**{escape(summary.name)}**{version}. {escape(clip(summary.about, 150))}".rstrip())


def added_message(added: Added, user_id: int) -> Message:
    sheet, old = added.sheet, added.replaced
    done = Markdown(f"{mention(user_id)} added **{escape(sheet.name)}**, version {escape(sheet.edition)}.")
    if old:
        done += Markdown(
            f" It replaces version {escape(old.edition)}. Games under way keep the one that they began with."
        )
    stuck = [escape(f"{place}: {text}") for place, text in added.trial.dead_ends.items()]
    cards = [Card("On random answers, it stuck", stuck)] * bool(stuck)
    return Message(done + " It is on the panel of /game new.", cards)


def sheet_message(shown: Shown) -> Message:
    sheet, written = shown.sheet, shown.sheet.written
    lines: list[str] = [escape(written.about)] * bool(written.about)
    lines += [Markdown(f"By {escape(written.author)}.")] * bool(written.author)
    lines += [Markdown(f"Added by {mention(shown.shelved.user_id)}.")] * (shown.shelved.origin == "server")
    for name, option in written.options.items():
        lines.append(escape(f"Option {name}: {listed(choices_of(option), 'or') or f'{option.min} to {option.max}'}."))
    copies = sum(card.count for card in written.cards.values())
    lines.append(f"{plural(copies, 'card')} and {plural(len(written.rules), 'rule')}. In a game, /rules gives each.")
    return Message(cards=[Card(escape(sheet.name), lines, header=f"Version {sheet.edition}"), *_reports(shown)])


def _reports(shown: Shown) -> list[Card]:
    versions = [Markdown(f"{count} × {escape(edition)}") for edition, count in shown.by_edition.items()]
    sections: dict[str, list[Any]] = {
        "Reports by version": versions[:MAX_COUNTS],
        "By card": _counts(shown.sheet, shown.by_rule, cards=True),
        "By rule": _counts(shown.sheet, shown.by_rule, cards=False),
    }
    return [Card(title, lines) for title, lines in sections.items() if lines]


def _counts(sheet: Sheet, by_rule: dict[str, int], *, cards: bool) -> list[str]:
    titles = {rule.id: rule.title for rule in sheet.rules}
    wanted = [rule for rule in by_rule if rule.startswith(CARD_RULE) == cards][:MAX_COUNTS]
    return [
        Markdown(f"{by_rule[rule]} × `{rule}` {escape(titles.get(rule, '(not in this version)'))}") for rule in wanted
    ]
