"""This module handles the start panel's controls and Play again, and starts a game in a channel or a new thread."""

from contextlib import suppress

import discord
from msgspec.structs import replace

from bot.commands.play.forms import show_press
from bot.commands.play.game import show_status
from bot.commands.play.owed import post_turn
from bot.commands.play.showing import replace_private, show
from bot.commands.replies.errors import UNDELIVERED
from bot.commands.replies.post import open_thread, post
from bot.commands.replies.reply import Reply
from bot.commands.replies.router import chosen_values, route
from bot.commands.starting.library_offer import offer_library
from bot.service.starting import lobby, setups
from bot.service.starting.listings import LANGUAGE
from bot.service.starting.lobby import Plan
from bot.service.starting.setups import Panel, Setup
from bot.store.games import GameRow
from bot.views.lobby import lobby_message
from bot.views.markdown import channel as channel_link
from bot.views.message import Message
from bot.views.start import SWITCHES, start_panel
from engine.core.errors import Illegal
from engine.core.phrases import _, sentences
from engine.games import GAMES


def _message(reply: Reply, panel: Panel, setup: Setup, page: int = 0) -> Message:
    threads = reply.interaction.client.has_threads and isinstance(reply.interaction.channel, discord.TextChannel)
    return start_panel(panel, setup, page, threads=threads)


@route("setup")
async def open_panel(reply: Reply) -> None:
    await show_panel(reply)


async def show_panel(reply: Reply, language: str | None = None) -> None:
    panel = await setups.panel_for(reply.db, reply.actor)
    setup = panel.read(panel.usual().code() + setups.mark(LANGUAGE, language or reply.actor.language))
    await reply.send(_message(reply, panel, setup), private=True)


@route("setup_page")
async def turn_page(reply: Reply, code: str, page: int) -> None:
    panel = await setups.panel_for(reply.db, reply.actor)
    await reply.edit(_message(reply, panel, panel.read(code), page))


@route("setup_set")
async def change(reply: Reply, code: str, page: int, which: str) -> None:
    panel = await setups.panel_for(reply.db, reply.actor)
    if which == SWITCHES:
        setup = panel.read(code)
        off = [one.name for one in setup.way.settings if not one.values]
        code = replace(setup, chosen={name: value for name, value in setup.chosen.items() if name not in off}).code()
    marks = "".join(chosen_values(reply))
    await reply.edit(_message(reply, panel, panel.read(marks if which == "game" else code + marks), page))


@route("setup_start")
async def start(reply: Reply, code: str, in_thread: int) -> None:
    panel = await setups.panel_for(reply.db, reply.actor)
    setup = panel.read(code)
    if setup.code() != code:
        changed = _("Something that you chose is no longer on offer. Check this, and press Start again.")
        await reply.edit(replace(_message(reply, panel, setup), content=changed))
    else:
        await (begin_in_thread if in_thread else begin)(reply, setup.plan())


@route("again")
async def play_again(reply: Reply, game_id: int) -> None:
    await begin(reply, await setups.rematch(reply.db, reply.actor, game_id))


@route("continue")
async def go_on(reply: Reply) -> None:
    await show_status(reply)


async def begin(reply: Reply, plan: Plan) -> None:
    if await offer_library(reply, plan, begin):
        return
    begun = await lobby.new(reply.db, reply.actor, plan)
    if isinstance(begun, GameRow):
        reply.committed = True
        if reply.from_private:
            await replace_private(reply, Message(_("Your lobby is open.")))
        await reply.send(lobby_message(begun))
    else:
        await (show_press if reply.pressed else show)(reply, begun)


async def begin_in_thread(reply: Reply, plan: Plan) -> None:
    channel, host = reply.interaction.channel, reply.interaction.user
    if not reply.interaction.client.has_threads:
        raise Illegal(_("This page has no threads. Leave that option out to play here."))
    if not isinstance(channel, discord.TextChannel):
        raise Illegal(
            _("A thread can be opened only from a server's text channel. Leave that option out to play here.")
        )
    await lobby.check(reply.db, reply.actor, plan)
    if await offer_library(reply, plan, begin_in_thread):
        return
    title = GAMES.title(plan.game.id, plan.pack)
    thread = await open_thread(reply, channel, f"{title}: {host.display_name}")
    begun = await lobby.new(reply.db, replace(reply.actor, channel_id=thread.id), plan)
    reply.committed = True
    if reply.from_private:
        await replace_private(reply, Message(_("Your thread is open.")))
    if isinstance(begun, GameRow):
        posted = await post(reply.client, thread.id, lobby_message(begun))
    else:
        posted = await post_turn(reply.client, begun, host.id)
    opened = _("{game} is on in {thread}.", game=title, thread=channel_link(thread.id))
    unposted = "" if posted else _("I could not post there, so send /game status in the thread to begin.")
    await reply.send(Message(sentences(opened, unposted), language=plan.language or reply.actor.language))
    with suppress(*UNDELIVERED):  # That only puts it in their list of channels: the link above leads there too.
        await thread.add_user(host)
