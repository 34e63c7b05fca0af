"""These messages show a pack, what an import did to it, and the packs that the library offers."""

from collections.abc import Collection, Mapping, Sequence

from bot.service.library.look_up import Finds
from bot.service.library.pack_import import Imported
from bot.store.kept import Kept
from bot.views.markdown import bold, joined
from bot.views.message import Card, Message, button, clip
from engine.core.game import AnyGame
from engine.core.packs import BOX, Pack
from engine.core.phrases import Phrase, Words, _, n_, on_lines
from engine.core.values import Slot, show, slot_of
from engine.core.words import fold
from engine.games import GAMES

MAX_LINES = 60
MAX_IN_FULL = 6
"""So few values are said at length, such as a card with how it is played."""
MAX_FOUND = 20
MAX_NAMED = 7
"""An import lists its values if it has no more than so many."""
MAX_OFFERED = 12
TRUST = {
    "official": _("(from the publisher)"),
    "reported": _("(reported by an owner)"),
    "inferred": _("(worked out from other values)"),
}


def _title(pack: Pack) -> Phrase:
    game = GAMES[pack.game].title
    if pack.practice:
        return _("{game} · practice pack (made-up values)", game=game)
    return _("{game} · {name} pack", game=game, name=pack.name)


def credited(name: Words, author: str) -> Phrase:
    """Return the name of something that comes with the bot, and whose work it is."""
    if author:
        return _("{name}, by {author}", name=name, author=author)
    return _("{name}, which comes with the bot", name=name)


def _section(title: Phrase, lines: Sequence[Words]) -> list[Card]:
    more = _("… and {number} more. Narrow the list with the option key.", number=len(lines) - MAX_LINES)
    shown = list(lines) if len(lines) <= MAX_LINES else [*lines[:MAX_LINES], more]
    return [Card(joined([title, f"({len(lines)})"]), shown)] if lines else []


def pack_message(pack: Pack, library: Kept[Pack] | None, entered: Collection[str], key: str = "") -> Message:
    game = GAMES[pack.game]
    own, known, made_up = _("Entered here"), _("Already known"), _("Made up")
    lent = _("From {pack}", pack=credited(library.name, library.author)) if library else known
    groups: dict[Phrase, list[str]] = {own: [], lent: [], known: [], made_up: []}
    wanted = {name: value for name, value in pack.values.items() if fold(key) in fold(name)}
    for name, value in wanted.items():
        source = pack.sources.get(name, "entered")
        group = own if name in entered else lent if library and name in library.content.values else known
        if (slot := Slot.at(game.specs, name)) and len(wanted) <= MAX_IN_FULL:
            said = clip(slot.said(pack.values), 3000 // len(wanted))
        else:
            said = clip(slot.spec.say(value) if slot else show(value), 400 if key else 100)
        groups[made_up if source == "made up" else group].append(joined([bold(name), said, TRUST.get(source, "")]))
    missing = [
        joined([bold(name), label]) for name, label in game.printed.missing(game.specs, pack) if fold(key) in fold(name)
    ]
    cards = [card for title, lines in groups.items() for card in _section(title, lines)]
    cards += _section(_("Missing: I ask when a game needs them"), missing)
    if not cards:
        return Message(_("No value has that in its key."))
    cards[0].header = _title(pack)
    intro = _("A pack holds the values that are printed in a game's box. To correct one, use /pack set.")
    return Message(intro, cards)


def found_values(found: Finds) -> list[Card]:
    """Return what a search found in a pack."""
    if found.pack is None:
        return []
    lines: list[Words] = [joined([bold(slot.label), clip(said, 300)], " · ") for slot, said in found.values[:MAX_FOUND]]
    if len(found.values) > MAX_FOUND:
        lines.append(_("… and {number} more. Add a word to narrow it.", number=len(found.values) - MAX_FOUND))
    return [Card(lines=lines, header=_title(found.pack))]


def import_report(done: Imported) -> Phrase:
    into, game = done.into, GAMES[done.into.pack.game]

    def listed(keys: list[str]) -> list[Phrase]:
        return [_("• {value}", value=slot_of(game.specs, key).label) for key in keys if len(keys) <= MAX_NAMED]

    added = n_(
        "Imported {count} new value into the {pack} pack.",
        "Imported {count} new values into the {pack} pack.",
        len(done.added),
        pack=into.name,
    )
    lines = [added, *listed(done.added)]
    if done.replaced:
        replaced = n_("The file replaced {count} value.", "The file replaced {count} values.", len(done.replaced))
        lines += [replaced, *listed(done.replaced)]
    if into.new and into.entered:
        lines.append(_("For the rest, it starts with what this server has entered for its box."))
    if into.name == BOX:
        return on_lines(*lines, _("New games of {game} here use it.", game=game.title))
    how = _("A game uses it only if asked: /game new game:{game} pack:{pack}", game=game.id, pack=into.name)
    return on_lines(*lines, how)


def offer_message(game: AnyGame, library: Mapping[str, Kept[Pack]], ticket: int) -> Message:
    """The library's packs come by the marks that their buttons carry."""
    shown = dict(list(library.items())[:MAX_OFFERED])
    intro = _(
        "Choose a pack to skip my questions about your box. Each holds what another owner has copied from theirs. "
        "Your later games use it too, and /pack set corrects anything that differs."
    )
    lines = [
        n_("• {pack}: {count} value", "• {pack}: {count} values", len(one.content.values)).filled(
            pack=credited(one.name, one.author)
        )
        for one in shown.values()
    ]
    buttons = [
        button(_("Use {pack}", pack=one.name), "library", ticket, mark, primary=True) for mark, one in shown.items()
    ]
    rows = [buttons[first : first + 3] for first in range(0, len(buttons), 3)]
    card = Card(_("Use another owner's values?"), [intro, *lines], header=game.title)
    return Message(cards=[card], rows=[*rows, [button(_("No, ask me about my box"), "library", ticket, "none")]])
