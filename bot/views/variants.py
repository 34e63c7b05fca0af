"""Variants and their settings, as messages."""

from collections.abc import Collection, Iterable

from bot.store.variants import Kept
from bot.views.markdown import Markdown, escape, mention
from bot.views.message import Card, Message
from engine.core.game import AnyGame
from engine.core.settings import Declared, Variant, said
from engine.core.words import fold
from engine.games import GAMES


def variant_card(game: AnyGame, variant: Variant, rules: Collection[str] | None = None) -> Card:
    """What differs from the usual rules, or from some of them."""
    lines = [
        Markdown(
            f"`{one.about.rule}` {escape(one.about.text)}: **{escape(said(variant.settings[one.name]))}** "
            f"(`{one.name}`, usually {escape(said(one.usual))})"
        )
        for one in game.settings.declared().values()
        if one.name in variant.settings and (rules is None or one.about.rule in rules)
    ]
    return Card(escape(f"Variant: {variant.name}"), lines if variant.settings else ["It changes nothing."])


def variant_message(game: AnyGame, variant: Variant, content: str = "") -> Message:
    card = variant_card(game, variant)
    card.header = game.title
    return Message(content, [card])


def list_message(kept: list[Kept]) -> Message:
    cards = {one.game: Card(escape(GAMES.title(one.game))) for one in kept}
    for one in kept:
        maker = Markdown(f", by {mention(one.user_id)}" * bool(one.user_id))
        cards[one.game].lines.append(Markdown(f"{escape(one.variant.summary(3))}{maker}"))
    if not cards:
        return Message(
            "There is no variant here yet. /variant settings shows what can change, and /variant set does it."
        )
    return Message("/game new plays one with its option variant.", list(cards.values()))


def _setting_line(one: Declared) -> str:
    values = escape(f"Usually {said(one.usual)}" + f"; {one.range}" * (type(one.default) in (int, float)))
    return Markdown(f"`{one.about.rule}` `{one.name}` {escape(one.about.text)}. {values}.")


def settings_message(games: Iterable[AnyGame], about: str) -> Message:
    cards = []
    for game in games:
        lines = [line for line in map(_setting_line, game.settings.declared().values()) if fold(about) in fold(line)]
        cards += [Card(escape(f"{game.title}: settings"), lines)] * bool(lines)
    if not cards:
        return Message("No setting fits that.")
    return Message("/variant set changes one. For an order, name the lines that should come first.", cards)
