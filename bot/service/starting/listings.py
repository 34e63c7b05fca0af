"""This module lists what can be started here: the games, the ways to play each, and their settings."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from typing import Any

from msgspec import Struct

from bot.service.actor import Actor
from bot.service.kept.shelves import pack_names
from bot.service.library import variants
from bot.service.library.variants import OPTION as VARIANT
from bot.store.database import Tx
from engine.core.game import AnyGame
from engine.core.languages import language_name, languages
from engine.core.options import DIFFICULTY, HUMANS, GameOption, Preset, declared_options
from engine.core.packs import BOX, PRACTICE
from engine.core.phrases import Phrase, Words, _, n_
from engine.core.words import fold
from engine.games import GAMES

MAX_VALUES = 25
PACK, LOBBY, LANGUAGE = "pack", "lobby", "language"
"""These settings are the bot's own, and no game's options."""
USUAL_PRESETS = (
    Preset(_("Practice"), _("Try the automa out with no box. Its values are made up"), PRACTICE),
    Preset(
        _("I own it"), _("Play with your copy. I ask for what is printed in it as it comes up, and remember it"), BOX
    ),
)


class StartSetting(Struct, frozen=True):
    """A StartSetting is an option of /game new, as the panel offers it."""

    name: str
    title: Words
    values: Mapping[Any, Words]
    """It holds labels by value. With none, the setting is a switch, which is off unless chosen."""
    default: Any = None
    """This value holds if the option is not given."""
    about: Words = ""


SHARED_SEAT = StartSetting(LOBBY, _("Players"), {None: _("Just me"), True: _("With friends, sharing one seat")})


class Way(Struct):
    """A Way is one way to play: it starts `game` with this pack and these options, and whichever
    settings are chosen.
    """

    label: Words
    about: Words
    game: AnyGame
    pack: str
    options: dict[str, Any] = {}
    settings: list[StartSetting] = []
    """The first two are on the panel's first page."""

    @property
    def id(self) -> object:
        return self.game.id, self.pack, sorted(self.options.items())


class Listing(Struct):
    """A Listing is one row of the panel's list of games."""

    title: Words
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
    spoken = {code: _("Language: {name}", name=language_name(code)) for code in languages()}
    kept = await variants.known(tx, actor.scope_id)
    for way in (way for listing in listings.values() for way in listing.ways):
        if names := {one.name: _("Variant: {name}", name=one.name) for one in kept.values() if one.game == way.game.id}:
            way.settings = [*way.settings, StartSetting(VARIANT, _("Variant"), {None: _("The usual rules"), **names})]
        way.settings = [*way.settings, StartSetting(LANGUAGE, _("Language"), spoken, actor.language)]
    return listings


def _ways(game: AnyGame, packs: list[str]) -> list[Way]:
    presets = game.start.presets or (USUAL_PRESETS if game.specs else (Preset(_("Play"), "", BOX),))
    decided = {name for preset in presets for name in preset.options}
    settings = [one for one in _settings(game) if one.name not in decided]
    owned = {name: _("Pack: {name}", name=name) for name in packs if name != PRACTICE}
    pack = [StartSetting(PACK, _("Pack"), owned, BOX)] * (len(owned) > 1)
    return [
        Way(one.label, one.about, game, one.pack, dict(one.options), settings + pack * (one.pack == BOX))
        for one in presets
    ]


def _settings(game: AnyGame) -> Iterator[StartSetting]:
    """Level and players come first. What must be typed is left to the options of /game new."""
    options = {one.name: one for one in declared_options(game.options)}
    if DIFFICULTY in options and game.start.difficulties:
        usual = options.pop(DIFFICULTY).default
        default = next((name for name in game.start.difficulties if names_value(usual, name)), None)
        levels = {name: _("Level: {name}", name=Phrase(name)) for name in game.start.difficulties}
        yield StartSetting(DIFFICULTY, _("Level"), levels, default)
    if humans := options.pop(HUMANS, None):
        counts = range(max(1, humans.low or 1), (humans.high or game.start.max_seats) + 1)
        labels = {
            count: _("Just me") if count == 1 else n_("{count} player", "{count} players", count) for count in counts
        }
        yield StartSetting(HUMANS, _("Players"), labels, humans.default)
    elif game.shared_seat:
        yield SHARED_SEAT
    yield from filter(None, map(setting_of, options.values()))


def names_value(given: object, value: object) -> bool:
    """Return whether an option, as it was given, is this value: `2` is `2 stars`."""
    return f"{fold(str(value))} ".startswith(f"{fold(str(given))} ")


def title_of(option: str) -> Phrase:
    return Phrase(option.replace("_", " ").capitalize())


def declared_texts(game: AnyGame) -> Iterator[Phrase]:
    """Yield the words that a game declares as plain text and the panel shows, for translators."""
    yield from map(Phrase, game.start.difficulties)
    for option in declared_options(game.options):
        yield from (title_of(option.name), Phrase(option.description), *map(Phrase, option.choices))


def setting_of(option: GameOption) -> StartSetting | None:
    """Return an option as a setting, if it has few enough values to list."""
    title, about = title_of(option.name), Phrase(option.description)
    if option.type is bool and not option.default:
        return StartSetting(option.name, title, {}, False, about)
    values: dict[Any, Words] = {one: Phrase(one) for one in option.choices}
    if option.type is bool:
        values = {True: _("yes"), False: _("no")}
    elif option.low is not None and option.high is not None and option.high - option.low < MAX_VALUES:
        values = {number: str(number) for number in range(option.low, option.high + 1)}
    if not 1 < len(values) < MAX_VALUES:
        return None
    values = {None: _("automatic"), **values} if option.default is None else values
    labels = {value: _("{name}: {value}", name=title, value=word) for value, word in values.items()}
    return StartSetting(option.name, title, labels, option.default, about)
