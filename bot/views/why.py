"""Why? says what an automa was seen to do and why, or lists every priority of its rules that was tried."""

from bot.service.play.match import Match
from bot.views.markdown import Markdown, escape
from bot.views.message import Card, Item, Message, button
from bot.views.turns import colour_of, game_line
from bot.views.variants import variant_card
from engine.core.decisions import Decided, decisions, explains, reasons
from engine.core.events import Event, blocks
from engine.core.phrases import _, all_of, n_

IN_FULL = _("Every step")
MAX_EVENTS = 3000
"""This is far more than a round of eight seats has. Only an edited export holds more in one turn."""


def _line(match: Match, decided: Decided) -> str:
    parts = [
        game_line(match, str(decided.text), styled=decided.instruction),
        *(Markdown(f"`{rule.replace('`', '')}`") for rule in decided.rules if rule),
    ]
    if decided.rulings:
        titles = {rule.id: rule.title for rule in match.game.edition(match.scene.dump.pack).rules}
        named = all_of(_("“{words}”", words=titles.get(rule, rule)) for rule in decided.rulings)
        parts.append(escape(_("The designer leaves this open, so it follows our ruling on {rules}.", rules=named)))
    return Markdown(" ".join(parts))


def _every_step(events: list[Event]) -> list[Decided]:
    return [Decided((rule,), text, instruction=one.kind == "do") for one in events for rule, text in reasons([one])]


def _buttons(match: Match, events: list[Event], turns: tuple[int, int], *, full: bool) -> list[Item]:
    buttons = [] if full else [button(IN_FULL, "sieve", match.row.id, *turns)]
    if any(event.sieve and len(event.sieve.options) > 1 for event in events):
        buttons.append(button(_("Overrule"), "overrule", match.row.id, *turns))
    return buttons


def why_message(match: Match, events: list[Event], turns: tuple[int, int], *, full: bool = False) -> Message:
    """`turns` are the first and last revision that the events are of."""
    cards = []
    for block in blocks(events[-MAX_EVENTS:]):
        told = [block.head, *block.events] if block.head else block.events
        said = _every_step(told) if full else decisions(told)
        if said:
            title = _("Why: {turn}", turn=block.head.text) if block.head else _("Why?")
            cards.append(Card(escape(title), [_line(match, one) for one in said], colour_of(match, block)))
    if not cards and (full or not explains(events[-MAX_EVENTS:])):
        return Message(escape(_("No automa has decided anything there.")))
    if not cards:
        return why_message(match, events, turns, full=True)
    if len(events) > MAX_EVENTS:
        cut = n_("This covers only the last step.", "This covers only the last {count} steps.", MAX_EVENTS)
        cards[-1].lines.append(Markdown(f"-# {escape(cut)}"))
    cards[-1].lines.append(
        Markdown(f"-# {escape(_('Each code names a rule. Send /rules with it to read that rule.'))}")
    )
    cards += [variant_card(match.game, variant)] if (variant := match.variant) else []
    return Message(cards=cards, rows=[row for row in [_buttons(match, events, turns, full=full)] if row])
