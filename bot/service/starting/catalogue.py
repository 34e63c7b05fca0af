"""What can be started here: the games, the ways to play each, and their settings."""

from collections.abc import Awaitable, Callable, Iterator
from typing import Any

from msgspec import Struct

from bot.service.actor import Actor
from bot.service.kept.shelves import pack_names
from bot.service.library import variants
from bot.service.library.variants import OPTION as VARIANT
from bot.store.database import Tx
from engine.core.game import AnyGame
from engine.core.options import DIFFICULTY, HUMANS, GameOption, Preset, declared_options
from engine.core.packs import BOX, PRACTICE
from engine.core.words import fold, plural
from engine.games import GAMES

MAX_VALUES = 25
PACK, LOBBY = "pack", "lobby"
"""Settings that are the bot's own, and no game's options."""
USUAL_PRESETS = (
    Preset("Practice", "To try the automa out. Its values are made up", PRACTICE),
    Preset("I own it", "With your copy. I ask for printed values once, and remember them", BOX),
)


class Setting(Struct, frozen=True):
    """An option of /game new, as the panel offers it. A variant's settings are another thing."""

    name: str
    title: str
    values: dict[Any, str]
    """Labels by value. With none it is a switch, which is off unless chosen."""
    default: Any = None
    """The value that holds if the option is not given."""
    about: str = ""


SHARED_SEAT = Setting(LOBBY, "Players", {None: "Just me", True: "With friends, sharing one seat"})


class Way(Struct):
    """One way to play: it starts `game` with this pack and these options, and whichever settings are chosen."""

    label: str
    about: str
    game: AnyGame
    pack: str
    options: dict[str, Any] = {}
    settings: list[Setting] = []
    """The first two are on the panel's first page."""


class Listing(Struct):
    """One row of the panel's list of games."""

    title: str
    ways: list[Way]
    """The first is a newcomer's."""


Listings = dict[str, Listing]
SOURCES: list[Callable[[Tx, Actor, Listings], Awaitable[None]]] = []
"""Each may add listings, ways and settings of this server's own to those of the registered games."""


async def listings_for(tx: Tx, actor: Actor) -> Listings:
    listings = {
        game.id: Listing(game.title, _ways(game, await pack_names(tx, actor.scope_id, game.id)))
        for game in GAMES.listed()
    }
    for add in SOURCES:
        await add(tx, actor, listings)
    kept = await variants.known(tx, actor.scope_id)
    for way in (way for listing in listings.values() for way in listing.ways):
        if names := {one.variant.name: f"Variant: {one.variant.name}" for one in kept if one.game == way.game.id}:
            way.settings = [*way.settings, Setting(VARIANT, "Variant", {None: "The usual rules", **names})]
    return listings


def _ways(game: AnyGame, packs: list[str]) -> list[Way]:
    presets = game.presets or (USUAL_PRESETS if game.specs else (Preset("Play", "", BOX),))
    decided = {name for preset in presets for name in preset.options}
    settings = [one for one in _settings(game) if one.name not in decided]
    owned = {name: f"Pack: {name}" for name in packs if name != PRACTICE}
    pack = [Setting(PACK, "Pack", owned, BOX)] * (len(owned) > 1)
    return [
        Way(str(one.label), str(one.about), game, one.pack, dict(one.options), settings + pack * (one.pack == BOX))
        for one in presets
    ]


def _settings(game: AnyGame) -> Iterator[Setting]:
    """Level and players come first. What must be typed is left to the options of /game new."""
    options = {one.name: one for one in declared_options(game.options)}
    if DIFFICULTY in options and game.difficulties:
        usual = options.pop(DIFFICULTY).default
        default = next((name for name in game.difficulties if names_value(usual, name)), None)
        yield Setting(DIFFICULTY, "Level", {name: f"Level: {name}" for name in game.difficulties}, default)
    if humans := options.pop(HUMANS, None):
        counts = range(max(1, humans.low or 1), (humans.high or game.max_seats) + 1)
        labels = {count: "Just me" if count == 1 else plural(count, "player") for count in counts}
        yield Setting(HUMANS, "Players", labels, humans.default)
    elif game.shared_seat:
        yield SHARED_SEAT
    yield from filter(None, map(setting_of, options.values()))


def names_value(given: object, value: object) -> bool:
    """Whether an option, as it was given, is this value: `2` is `2 stars`."""
    return f"{fold(str(value))} ".startswith(f"{fold(str(given))} ")


def setting_of(option: GameOption) -> Setting | None:
    """An option as a setting, if it has few enough values to list."""
    title = option.name.replace("_", " ").capitalize()
    if option.type is bool and not option.default:
        return Setting(option.name, title, {}, False, option.description)
    values: dict[Any, str] = {one: one for one in option.choices}
    if option.type is bool:
        values = {True: "yes", False: "no"}
    elif option.low is not None and option.high is not None and option.high - option.low < MAX_VALUES:
        values = {number: str(number) for number in range(option.low, option.high + 1)}
    if not 1 < len(values) < MAX_VALUES:
        return None
    values = {None: "automatic", **values} if option.default is None else values
    labels = {value: f"{title}: {word}" for value, word in values.items()}
    return Setting(option.name, title, labels, option.default, option.description)
