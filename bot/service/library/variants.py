"""A server's variants. Anyone may make one; changing or removing it is for its maker and the managers."""

from bot.service import quota
from bot.service.actor import Actor
from bot.service.play.match import find, load
from bot.store import games, variants
from bot.store.database import Database, Tx
from bot.store.variants import Kept
from engine.core.errors import Illegal, Malformed
from engine.core.game import AnyGame
from engine.core.settings import Variant
from engine.core.variant_files import read_name
from engine.core.words import nearest, quote, spelt, suggest
from engine.games import GAMES

OPTION = "variant"
"""Among a stored game's options, the name of the variant that it starts with."""
MAX_VARIANTS = 20


def _among(kept: list[Kept], name: str) -> Kept | None:
    by_name = {one.variant.name: one for one in kept}
    return by_name.get(spelt(name, by_name) or "")


async def _named(tx: Tx, scope_id: int, name: str) -> Kept:
    kept = await variants.of_scope(tx, scope_id)
    if found := _among(kept, name):
        return found
    hint = f" {suggest(name, [one.variant.name for one in kept])}" * bool(kept)
    raise Malformed(f"There is no variant {quote(name)} here.{hint}", advice="/variant set makes one.")


async def to_play(tx: Tx, scope_id: int, game: AnyGame, name: object) -> Variant | None:
    """The copy with which a game starts."""
    if name is None:
        return None
    kept = await _named(tx, scope_id, str(name))
    if kept.game != game.id:
        raise Illegal(f"{quote(kept.variant.name)} is a variant of {GAMES.title(kept.game)}, not of {game.title}.")
    return kept.variant


async def listing(db: Database, actor: Actor) -> list[Kept]:
    async with db.reading() as tx:
        return await variants.of_scope(tx, actor.scope_id)


async def show(db: Database, actor: Actor, name: str | None) -> tuple[AnyGame, Variant]:
    """One of the server's, or with no name the copy in this channel's game."""
    async with db.reading() as tx:
        if name is not None:
            kept = await _named(tx, actor.scope_id, name)
            return GAMES[kept.game], kept.variant
        row = await games.in_channel(tx, actor.channel_id)
        if row and row.revision and (variant := (await load(tx, await find(tx, actor))).variant):
            return GAMES[row.game], variant
    raise Illegal("No game here plays a variant, so name one.", advice="/variant list shows them.")


def _must_be_theirs(actor: Actor, kept: Kept) -> None:
    if kept.user_id != actor.user_id and not actor.manages_server:
        raise Illegal(
            "Someone else made that variant. Changing or removing it needs the Manage Server permission.",
            advice="/variant export and then /variant import with another name make a copy of your own.",
        )


async def _keep(tx: Tx, actor: Actor, game: AnyGame, variant: Variant) -> Variant:
    """Store a variant, in place of any with its name."""
    kept, maker = await variants.of_scope(tx, actor.scope_id), actor.user_id
    if old := _among(kept, variant.name):
        _must_be_theirs(actor, old)
        if old.game != game.id:
            raise Illegal(f"{quote(old.variant.name)} is a variant of {GAMES.title(old.game)}. Choose another name.")
        variant, maker = Variant(old.variant.name, variant.settings), old.user_id or maker
    elif sum(one.game == game.id for one in kept) >= MAX_VARIANTS:
        raise Illegal(
            f"A server keeps at most {MAX_VARIANTS} variants of a game.", advice="/variant remove makes room."
        )
    await variants.put(tx, actor.scope_id, Kept(game.id, variant, maker))
    await quota.must_fit(tx, actor.scope_id)
    return variant


def _game_with(setting: str) -> AnyGame:
    """The game that has this setting, or the one most like it."""
    by_setting = {name: game for game in reversed(GAMES.values()) for name in game.settings.declared()}
    if (name := spelt(setting, by_setting) or nearest(setting, by_setting, cutoff=0)) is None:
        raise Malformed(f"{quote(setting)} is no setting.", advice="/variant settings lists them.")
    return by_setting[name]


async def set_one(
    db: Database, actor: Actor, game: AnyGame | None, name: str, setting: str, typed: str | None
) -> tuple[AnyGame, Variant]:
    """Change one setting, or with no value put it back. A name that is new makes a variant."""
    async with db.writing() as tx:
        old = _among(await variants.of_scope(tx, actor.scope_id), name := read_name(name))
        game = game or (GAMES[old.game] if old else _game_with(setting))
        usual = game.settings.find(setting).usual
        variant = old.variant if old else Variant(name)
        variant = variant.with_setting(game.settings, setting, usual if typed is None else typed)
        return game, await _keep(tx, actor, game, variant)


async def bring(db: Database, actor: Actor, game: AnyGame, variant: Variant, name: str | None) -> Variant:
    """A file replaces a variant that differs only if that one is asked for by name."""
    async with db.writing() as tx:
        old = _among(await variants.of_scope(tx, actor.scope_id), variant.name)
        if name is None and old and (old.game, old.variant.settings) == (game.id, variant.settings):
            return old.variant
        if name is None and old:
            raise Illegal(
                f"A variant {quote(old.variant.name)} with other settings is here, so nothing changed. Import the file "
                "with the option name: the same name replaces that one, and another keeps both."
            )
        return await _keep(tx, actor, game, Variant(read_name(name or variant.name), variant.settings))


async def remove(db: Database, actor: Actor, name: str) -> str:
    async with db.writing() as tx:
        kept = await _named(tx, actor.scope_id, name)
        _must_be_theirs(actor, kept)
        await variants.delete(tx, actor.scope_id, kept.variant.name)
        return kept.variant.name
