"""This module puts sheets on the start panel."""

from bot.service.actor import Actor
from bot.service.library import sheets
from bot.service.starting.listings import LOBBY, PACK, SHARED_SEAT, Listing, Listings, StartSetting, Way
from bot.store.database import Tx
from bot.views.packs import credited
from engine.core.phrases import Words, _
from engine.core.words import spelt
from engine.sheets.game import GAME
from engine.sheets.synopsis import StartOption, Synopsis


async def add_sheets(tx: Tx, actor: Actor, listings: Listings) -> None:
    """A sheet for a game on the panel is one more way to play it. Any other is a listing of its own."""
    games = {name: key for key, listing in listings.items() for name in (key, str(listing.title))}
    for one in (await sheets.known(tx, actor.scope_id)).values():
        synopsis = one.content
        name = credited(one.name, one.author) if one.origin == "library" and one.author else one.name
        if (game := spelt(synopsis.game, games)) and one.origin == "shipped":
            listings[games[game]].ways.insert(1, _way(_("I own it: cards only"), synopsis))
        elif game:
            listings[games[game]].ways.append(_way(_("Sheet: {name}", name=name), synopsis))
        elif one.origin == "examples":
            examples = listings.setdefault("example sheets", Listing(_("Example sheets"), []))
            examples.ways.append(_way(name, synopsis))
        else:
            listings[f"sheet:{synopsis.name}"] = Listing(name, [_way(_("Sheet"), synopsis)])


def _way(label: Words, synopsis: Synopsis) -> Way:
    """The defaults are given too, so that the game does not ask for what the panel has shown."""
    settings = [_setting(one) for one in synopsis.options[:5] if one.name not in (LOBBY, PACK, "seed", "variant")]
    defaults = {one.name: one.default for one in settings}
    return Way(label, synopsis.about, GAME, synopsis.name, defaults, [*settings, SHARED_SEAT])


def _setting(option: StartOption) -> StartSetting:
    labels = {value: _("{name}: {value}", name=option.title, value=words) for value, words in option.values}
    return StartSetting(option.name, option.title, labels, option.default)
