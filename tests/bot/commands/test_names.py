"""Embeds name people and channels in words."""

import discord

from tests.support.reporting import file_report


async def test_no_embed_holds_a_mention_or_small_print(trio):
    await trio.restart()
    for command in ("game status", "game log", "game list", "game stats"):
        embeds = [embed for message in (await trio.slash(command)).messages for embed in message.embeds]
        text = "\n".join(embed.description for embed in embeds)
        assert "Ben" in text or "Ada" in text or "#games" in text
        assert not [raw for raw in ("<@", "<#", "-#") if raw in text]
    assert "Blue (Ben)" in (await trio.slash("game status")).text


async def test_a_name_stays_text_and_is_not_stored(table):
    loud = table.guild.add_member(table.env.create_user("loud"), nick="**[x](https://a.b)** @everyone")
    (embed,) = (await table.slash("game new", by=loud, game="drillers", lobby=True)).last.embeds
    assert r"\*\*\[x\]" in embed.description
    assert "@everyone" not in embed.description
    assert "everyone" not in "".join(table.dump())


async def test_someone_whom_discord_cannot_name_is_someone(shared):
    await shared.press("Next", shared.ben)
    await shared.restart()
    shared.env.inject_error("GET", "/guilds/*", status=403, code=50001, times=None)
    assert "Someone chose Next" in (await shared.slash("game log")).text


async def test_a_private_channel_is_named_only_to_those_who_can_see_it(table):
    sees, blind = (discord.PermissionOverwrite(view_channel=allowed) for allowed in (True, False))
    games = table.channel
    table.channel = table.guild.create_text_channel(
        "plans", overwrites={table.guild.default_role: blind, table.ada: sees}
    )
    await table.slash("game new", game="drillers", pack="practice")
    await table.slash("game host", user=table.ben)
    assert "#plans" in (await table.slash("game list", channel=games)).text
    seen_by_ben = (await table.slash("game list", by=table.ben, channel=games)).text
    assert "a private channel" in seen_by_ben
    assert "plans" not in seen_by_ben


async def test_what_is_posted_apart_from_a_reply_has_names_too(drillers):
    triage = drillers.guild.create_text_channel("triage")
    await drillers.moderator().slash(drillers.channel, "report triage", channel=triage)
    await drillers.press("Next")
    await file_report(drillers, "A report for the triage channel.")
    assert all(name in triage.last_message.embeds[0].description for name in ("Ada", "[#games]"))
    await drillers.slash("game new", game="drillers", lobby=True, thread=True)
    assert "The host, Ada," in drillers.channel.threads[0].last_message.embeds[0].description
