"""A game's rules are shown one by one, or as an index."""

from collections.abc import Sequence

from bot.service.library.look_up import RuleBook
from bot.views.markdown import code, joined, marked, small
from bot.views.message import Card, Message
from engine.core.phrases import Words, _
from engine.core.prompts import Rule


def rule_message(found: Sequence[tuple[Words, Rule]]) -> Message:
    """Each rule comes with the title of its game."""
    cards = []
    for title, rule in found:
        rulings = [marked(_("**Our ruling:** {ruling}", ruling=ruling)) for ruling in rule.rulings]
        cards.append(Card(joined([rule.id, rule.title]), [rule.text, *rulings], header=title))
        cards[-1].revealed = ("", rule.picture) if rule.picture else None
    return Message(cards=cards)


def rule_index(books: Sequence[RuleBook]) -> Message:
    cards = []
    for book in books:
        lines = [joined([code(rule.id), rule.title]) for rule in book.rules]
        cards.append(Card(book.title, [*lines, small(book.game.credit)]))
    return Message(_("To read a rule, send /rules with its code or a few words from it."), cards)
