"""A server's variants lie over those of the operator's library and those that ship with the games."""

from bot.service.actor import Actor
from bot.service.kept import keeping, offered
from bot.service.play.match import find, load
from bot.store import games, variants
from bot.store.database import Database, Tx
from bot.store.variants import Kept
from engine.core.errors import Illegal, Malformed
from engine.core.game import AnyGame
from engine.core.phrases import _
from engine.core.settings import Variant
from engine.core.variant_files import read_name
from engine.core.words import nearest, quote, spelt
from engine.games import GAMES, shipped_variants

OPTION = "variant"
"""Among a stored game's options, this is the name of the variant that it starts with."""


def _among(kept: list[Kept], name: str) -> Kept | None:
    return next((one for one in kept if one.variant.name == spelt(name, [it.variant.name for it in kept])), None)


async def known(tx: Tx, scope_id: int) -> list[Kept]:
    """Returns every variant that can be played here. Of two with one name, the server's own counts."""
    kept = await variants.of_scope(tx, scope_id)
    library = [Kept(one.game, one.content, None, one.author) for one in offered.VARIANTS]
    shipped = [Kept(game.id, variant, None, "") for game in GAMES.listed() for variant in shipped_variants(game)]
    for one in library + shipped:
        if not _among(kept, one.variant.name):
            kept.append(one)
    return kept


async def _named(tx: Tx, scope_id: int, typed: str) -> Kept:
    by_name = {one.variant.name: one for one in await known(tx, scope_id)}
    return by_name[keeping.find(keeping.VARIANT, typed, by_name)]


def _must_be_of(game: AnyGame, kept: Kept) -> None:
    if kept.game != game.id:
        raise Illegal(
            _(
                "{name} is a variant of {its_game}, not of {game}.",
                name=quote(kept.variant.name),
                its_game=GAMES.title(kept.game),
                game=game.title,
            )
        )


async def to_play(tx: Tx, scope_id: int, game: AnyGame, name: object) -> Variant | None:
    """Returns the copy with which a game starts."""
    if name is None:
        return None
    _must_be_of(game, kept := await _named(tx, scope_id, str(name)))
    return kept.variant


async def listing(db: Database, actor: Actor) -> list[Kept]:
    async with db.reading() as tx:
        return await known(tx, actor.scope_id)


async def show(db: Database, actor: Actor, name: str | None) -> tuple[AnyGame, Variant]:
    """Returns the variant that is named, or else the copy in this channel's game."""
    async with db.reading() as tx:
        if name is not None:
            kept = await _named(tx, actor.scope_id, name)
            return GAMES[kept.game], kept.variant
        row = await games.in_channel(tx, actor.channel_id)
        if row and row.revision and (variant := (await load(tx, await find(tx, actor))).variant):
            return GAMES[row.game], variant
    raise Illegal(_("No game here plays a variant, so name one."), advice=_("/variant list shows them."))


async def _keep(tx: Tx, actor: Actor, game: AnyGame, variant: Variant) -> Variant:
    """Store a variant, in place of any with its name."""
    own, maker = await variants.of_scope(tx, actor.scope_id), actor.user_id
    if old := _among(own, variant.name):
        keeping.must_own(actor, old.variant.name, [old.user_id])
        _must_be_of(game, old)
        variant, maker = Variant(old.variant.name, variant.settings), old.user_id or maker
    else:
        keeping.must_have_room(keeping.VARIANT, sum(one.game == game.id for one in own))
    await variants.put(tx, actor.scope_id, Kept(game.id, variant, maker))
    return variant


def _game_with(setting: str) -> AnyGame:
    """Returns the game that has this setting, or the one most like it."""
    by_setting = {name: game for game in reversed(GAMES.values()) for name in game.settings.declared()}
    if (name := spelt(setting, by_setting) or nearest(setting, by_setting, cutoff=0)) is None:
        raise Malformed(_("{typed} is no setting.", typed=quote(setting)), advice=_("/variant settings lists them."))
    return by_setting[name]


async def set_one(
    db: Database, actor: Actor, game: AnyGame | None, name: str, setting: str, typed: str | None
) -> tuple[AnyGame, Variant]:
    """Change one setting, or with no value put it back. A name that is new makes a variant."""
    async with keeping.storing(db, actor) as tx:
        old = _among(await known(tx, actor.scope_id), name := read_name(name))
        game = game or (GAMES[old.game] if old else _game_with(setting))
        one, before = game.settings.find(setting), old.variant if old else Variant(name)
        if old:
            _must_be_of(game, old)
        if typed is None and one.name not in before.settings:
            raise Malformed(_("Give {name} a value, with the option value: {range}.", name=one.name, range=one.range))
        variant = before.with_setting(game.settings, one.name, one.usual if typed is None else typed)
        return game, await _keep(tx, actor, game, variant)


async def bring(db: Database, actor: Actor, game: AnyGame, variant: Variant, name: str | None) -> Variant:
    """A file replaces a variant that differs only if that one is asked for by name."""
    async with keeping.storing(db, actor) as tx:
        old = _among(await known(tx, actor.scope_id), variant.name)
        if name is None and old and (old.game, old.variant.settings) == (game.id, variant.settings):
            return old.variant
        if name is None and old:
            raise Illegal(
                _(
                    "A variant {name} with other settings is here, so nothing changed. Import the file again with the "
                    "option name: the same name replaces that variant, and a new name keeps both.",
                    name=quote(old.variant.name),
                )
            )
        return await _keep(tx, actor, game, Variant(read_name(name or variant.name), variant.settings))


async def remove(db: Database, actor: Actor, typed: str) -> str:
    async with db.writing() as tx:
        kept = await _named(tx, actor.scope_id, typed)
        if kept.author is not None:
            raise keeping.comes_with_the_bot(kept.variant.name)
        keeping.must_own(actor, kept.variant.name, [kept.user_id])
        await variants.delete(tx, actor.scope_id, kept.variant.name)
        return kept.variant.name
