"""A server's variants lie over those of the operator's library and those that ship with the games."""

from bot.service.actor import Actor
from bot.service.kept import keeping
from bot.service.kept.keeping import VARIANT
from bot.service.play.match import load
from bot.store import games, variants
from bot.store.database import Database, Tx
from bot.store.kept import Kept
from engine.core.errors import Illegal, Malformed
from engine.core.game import AnyGame
from engine.core.phrases import _
from engine.core.settings import Variant
from engine.core.variant_files import read_name
from engine.core.words import nearest, quote, spelt
from engine.games import GAMES, shipped_variants

OPTION = "variant"
"""Among a stored game's options, this is the name of the variant that it starts with."""


async def known(tx: Tx, scope_id: int) -> dict[str, Kept[Variant]]:
    shipped = (Kept(game.id, one.name, one, "shipped") for game in GAMES.listed() for one in shipped_variants(game))
    return VARIANT.known(await variants.of_scope(tx, scope_id), shipped)


async def _named(tx: Tx, scope_id: int, typed: str) -> Kept[Variant]:
    by_name = await known(tx, scope_id)
    return by_name[VARIANT.find(typed, by_name)]


def _must_be_of(game: AnyGame, kept: Kept[Variant]) -> None:
    if kept.game != game.id:
        raise Illegal(
            _(
                "{name} is a variant of {its_game}, not of {game}.",
                name=quote(kept.name),
                its_game=GAMES.title(kept.game),
                game=game.title,
            )
        )


async def to_play(tx: Tx, scope_id: int, game: AnyGame, name: object) -> Variant | None:
    """Return the copy with which a game starts."""
    if name is None:
        return None
    _must_be_of(game, kept := await _named(tx, scope_id, str(name)))
    return kept.content


async def listing(db: Database, actor: Actor) -> dict[str, Kept[Variant]]:
    async with db.reading() as tx:
        return await known(tx, actor.scope_id)


async def show(db: Database, actor: Actor, name: str | None) -> tuple[AnyGame, Variant]:
    """Return the variant that is named, or else the copy in this channel's game."""
    async with db.reading() as tx:
        if name is not None:
            kept = await _named(tx, actor.scope_id, name)
            return GAMES[kept.game], kept.content
        row = await games.in_channel(tx, actor.channel_id)
        if row and row.revision and (variant := (await load(tx, row)).variant):
            return GAMES[row.game], variant
    raise Illegal(_("No game here plays a variant, so name one."), advice=_("/variant list shows them."))


async def _keep(tx: Tx, actor: Actor, game: AnyGame, variant: Variant) -> Variant:
    """Store a variant, in place of any with its name."""
    maker = actor.user_id
    if old := VARIANT.replaced(actor, await variants.of_scope(tx, actor.scope_id), game.id, variant.name):
        _must_be_of(game, old)
        variant, maker = Variant(old.name, variant.settings), old.user_id or maker
    await variants.put(tx, actor.scope_id, game.id, variant, maker)
    return variant


def _game_with(setting: str) -> AnyGame:
    """Return the game that has this setting, or the one most like it."""
    by_setting = {name: game for game in reversed(GAMES.values()) for name in game.settings.declared()}
    if (name := spelt(setting, by_setting) or nearest(setting, by_setting, cutoff=0)) is None:
        raise Malformed(_("{typed} is no setting.", typed=quote(setting)), advice=_("/variant settings lists them."))
    return by_setting[name]


async def set_one(
    db: Database, actor: Actor, game: AnyGame | None, name: str, setting: str, typed: str | None
) -> tuple[AnyGame, Variant]:
    """Change one setting, or with no value put it back. A name that is new makes a variant."""
    async with keeping.storing(db, actor) as tx:
        old = keeping.named(name := read_name(name), (await known(tx, actor.scope_id)).values())
        game = game or (GAMES[old.game] if old else _game_with(setting))
        one, before = game.settings.find(setting), old.content if old else Variant(name)
        if old:
            _must_be_of(game, old)
        if typed is None and one.name not in before.settings:
            raise Malformed(_("Give {name} a value, with the option value: {range}.", name=one.name, range=one.range))
        variant = before.with_setting(game.settings, one.name, one.usual if typed is None else typed)
        return game, await _keep(tx, actor, game, variant)


async def bring(db: Database, actor: Actor, game: AnyGame, variant: Variant, name: str | None) -> Variant:
    """A file replaces a variant that differs only if that one is asked for by name."""
    async with keeping.storing(db, actor) as tx:
        old = keeping.named(variant.name, (await known(tx, actor.scope_id)).values())
        if name is None and old and (old.game, old.content.settings) == (game.id, variant.settings):
            return old.content
        if name is None and old:
            raise Illegal(
                _(
                    "A variant {name} with other settings is here, so nothing changed. Import the file again with the "
                    "option name: the same name replaces that variant, and a new name keeps both.",
                    name=quote(old.name),
                )
            )
        return await _keep(tx, actor, game, Variant(read_name(name or variant.name), variant.settings))


async def remove(db: Database, actor: Actor, typed: str) -> str:
    async with db.writing() as tx:
        kept = await _named(tx, actor.scope_id, typed)
        keeping.must_be_removable(actor, kept)
        await variants.delete(tx, actor.scope_id, kept.name)
        return kept.name
