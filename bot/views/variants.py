"""These messages show variants and their settings."""

from collections.abc import Collection, Iterable

from bot.store.kept import Kept
from bot.views.markdown import bold, code, joined, mention
from bot.views.message import Card, Message
from bot.views.packs import credited
from engine.core.game import AnyGame
from engine.core.phrases import Words, _
from engine.core.settings import Declared, Variant, shown
from engine.core.words import fold
from engine.games import GAMES


def variant_card(game: AnyGame, variant: Variant, rules: Collection[str] | None = None) -> Card:
    """Return what differs from the usual rules, or from some of them."""
    lines = [
        _(
            "{rule} {setting}: {value} ({name}, usually {usual})",
            rule=code(one.about.rule),
            setting=one.about.text,
            value=bold(shown(variant.settings[one.name])),
            name=code(one.name),
            usual=shown(one.usual),
        )
        for one in game.settings.declared().values()
        if one.name in variant.settings and (rules is None or one.about.rule in rules)
    ]
    title = _("Variant: {name}", name=variant.name)
    return Card(title, [*lines] if variant.settings else [_("It changes nothing.")])


def variant_message(game: AnyGame, variant: Variant, content: Words = "") -> Message:
    card = variant_card(game, variant)
    card.header = game.title
    return Message(content, [card])


def _listed(kept: Kept[Variant]) -> Words:
    if kept.origin != "server":
        return credited(kept.content.in_short(), kept.author)
    return joined([kept.content.in_short(), mention(kept.user_id) if kept.user_id else ""], " · ")


def list_message(known: dict[str, Kept[Variant]]) -> Message:
    cards = {one.game: Card(GAMES.title(one.game)) for one in known.values()}
    for one in known.values():
        cards[one.game].lines.append(_listed(one))
    how = _("A variant changes some of the automa's rules. Name one in /game new to play it. /variant set makes one.")
    return Message(how, list(cards.values()))


def _setting_line(one: Declared) -> str:
    line = _("{setting}. Usually: {value}.")
    if type(one.default) in (int, float):
        line = _("{setting}. Usually: {value}. It can be {range}.", range=one.range)
    return joined([code(one.about.rule), code(one.name), line.filled(setting=one.about.text, value=shown(one.usual))])


def settings_message(games: Iterable[AnyGame], about: str) -> Message:
    cards = []
    for game in games:
        lines = [line for line in map(_setting_line, game.settings.declared().values()) if fold(about) in fold(line)]
        cards += [Card(_("{game}: settings", game=game.title), [*lines])] if lines else []
    if not cards:
        return Message(_("No setting fits that."))
    how = _(
        "To change a setting, use /variant set. If it is a list of priorities, type those that should come "
        "first, with commas between them. The rest follow in their usual order."
    )
    return Message(how, cards)
