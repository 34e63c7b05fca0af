"""Sheets on the start panel."""

from bot.service.actor import Actor
from bot.service.library import sheets
from bot.service.starting.catalogue import LOBBY, PACK, SHARED_SEAT, Listing, Listings, Setting, Way
from bot.store.database import Tx
from engine.core.words import spelt
from engine.sheets.game import GAME
from engine.sheets.summary import Summary

EXAMPLES = "Example sheets"


async def add_sheets(tx: Tx, actor: Actor, listings: Listings) -> None:
    """A sheet for a game on the panel is one more way to play it. Any other is a listing of its own."""
    games = {name: key for key, listing in listings.items() for name in (key, str(listing.title))}
    for one in (await sheets.shelf(tx, actor.scope_id)).values():
        summary = one.summary
        if (game := spelt(summary.game, games)) and one.origin == "shipped":
            listings[games[game]].ways.insert(1, _way("I own it: cards only", summary))
        elif game:
            listings[games[game]].ways.append(_way(f"Sheet: {summary.name}", summary))
        else:
            title, label = (EXAMPLES, summary.name) if one.origin == "examples" else (summary.name, "Sheet")
            listings.setdefault(f"sheet:{title}", Listing(title, [])).ways.append(_way(label, summary))


def _way(label: str, summary: Summary) -> Way:
    """The defaults are given too, so that the game does not ask for what the panel has shown."""
    settings = [
        Setting(one.name, str(one.title), {value: f"{one.title}: {word}" for value, word in one.values}, one.default)
        for one in summary.options[:5]
        if one.name not in (LOBBY, PACK, "seed", "variant")
    ]
    defaults = {one.name: one.default for one in settings}
    return Way(label, str(summary.about), GAME, summary.name, defaults, [*settings, SHARED_SEAT])
