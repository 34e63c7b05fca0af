"""Why an automa did what it did: a sentence for each decision, or every line of its rules that was tried."""

from bot.service.play.match import Match
from bot.views.message import Card, Item, Message, button, escape
from bot.views.turns import colour_of, game_line
from bot.views.variants import variant_card
from engine.core.decisions import Decided, decisions
from engine.core.events import Event, blocks, reasons, without_orders
from engine.core.words import listed

IN_FULL = "Every step"
MAX_EVENTS = 3000
"""Far more than a round of eight seats has. Only an edited export holds more in one turn."""


def _line(match: Match, decided: Decided) -> str:
    line = f"{' '.join(f'`{rule}`' for rule in decided.rules)} {game_line(match, decided.text)}"
    if decided.rulings:
        titles = {rule.id: rule.title for rule in match.game.rules_of(match.scene.dump.pack)}
        named = listed(f"“{titles.get(rule, rule)}”" for rule in decided.rulings)
        line += f" **Our ruling** on {escape(named)} decided."
    return line


def _buttons(match: Match, events: list[Event], turns: tuple[int, int], *, full: bool) -> list[Item]:
    buttons = [] if full else [button(IN_FULL, "sieve", match.row.id, *turns)]
    if any(event.sieve and len(event.sieve.options) > 1 for event in events):
        buttons.append(button("Overrule", "overrule", match.row.id, *turns))
    return buttons


def why_message(match: Match, events: list[Event], turns: tuple[int, int], *, full: bool = False) -> Message:
    """`turns` are the first and last revision that the events are of."""
    cards = []
    for block in blocks(without_orders(events[-MAX_EVENTS:])):
        told = [block.head, *block.events] if block.head else block.events
        said = [Decided((rule,), text) for rule, text in reasons(told)] if full else decisions(told)
        if said:
            title = f"Why: {block.head.text}" if block.head else "Why"
            cards.append(Card(escape(title), [_line(match, one) for one in said], colour_of(match, block)))
    if not cards and not reasons(events[-MAX_EVENTS:]):
        return Message("No automa has decided anything there.")
    if not cards:
        return why_message(match, events, turns, full=True)
    if len(events) > MAX_EVENTS:
        cards[-1].lines.append(f"-# This covers the last {MAX_EVENTS:,} of {len(events):,} steps.")
    cards[-1].lines.append("-# /rules gives the text of a rule, and our rulings on it.")
    cards += [variant_card(match.game, variant)] if (variant := match.variant) else []
    return Message(cards=cards, rows=[row for row in [_buttons(match, events, turns, full=full)] if row])
