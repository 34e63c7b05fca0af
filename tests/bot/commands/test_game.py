"""Starting, looking at and ending any game, in every kind of channel."""

import discord
import pytest

from tests.support.stand_ins import StandIns
from tests.support.table import Replies, labels_of, text_of


async def test_a_turn_is_one_message_with_its_buttons(drillers):
    turn = await drillers.press("Next")
    assert len(turn.messages) == 1
    assert not turn.private
    assert "Practice (made-up)" in turn.text
    assert "The bot reveals a card" in turn.text
    assert {"Next", "Why?", "Board", "Undo", "Bad move"} <= set(labels_of(turn.last))


async def test_a_second_game_never_overwrites_a_live_one(drillers):
    before = drillers.dump()
    refusal = await drillers.slash("game new", game="drillers", by=drillers.ben)
    assert refusal.private
    assert "A game of Drillers is on here" in refusal.text
    assert drillers.dump() == before


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"pack": "bocks"}, "is no pack"),
        ({"difficulty": "9"}, "9"),
        ({"automas": 2}, "Drillers has no option automas"),
        ({"automas": 2, "thread": True}, "Drillers has no option automas"),
    ],
)
async def test_a_bad_option_starts_nothing(table, options, said):
    refusal = await table.slash("game new", game="drillers", **options)
    assert refusal.private
    assert said in refusal.text
    assert table.query("SELECT * FROM games") == table.channel.threads == []


async def test_commands_without_a_game_say_how_to_start_one(table):
    for name in ("next", "status", "board", "why", "log", "undo", "redo", "end", "join", "leave", "export", "remind"):
        refusal = await table.slash(f"game {name}")
        assert refusal.private
        assert "/game new" in refusal.text


async def test_looking_changes_nothing(drillers):
    await drillers.press("Next")
    before = drillers.dump()
    for name in ("game status", "game board", "game why", "game log", "game list", "game stats", "game export"):
        assert (await drillers.slash(name)).messages
    for name in ("pack show", "pack export", "rules", "help", "privacy", "game remind"):
        assert (await drillers.slash(name)).private
    for label in ("Why?", "Board"):
        assert (await drillers.press(label)).private
    assert drillers.dump() == before


async def test_only_players_and_hosts_change_a_game(drillers):
    before = drillers.dump()
    for refusal in (
        await drillers.press("Next", by=drillers.dev),
        await drillers.press("Undo", by=drillers.dev),
        await drillers.slash("game next", by=drillers.dev),
        await drillers.slash("game end", by=drillers.dev),
        await drillers.slash("game host", user=drillers.dev, by=drillers.dev),
        await drillers.slash("game replace", player=drillers.ada, by=drillers.dev),
    ):
        assert refusal.private
        assert "Only" in refusal.text
    assert drillers.dump() == before
    assert "The bot reveals" in (await drillers.press("Next", by=drillers.moderator())).text


async def test_why_works_on_old_and_undone_turns(drillers):
    turn = (await drillers.press("Next")).last
    reasons = (await drillers.press("Why?", on=turn)).text
    assert "ACT-1" in reasons
    await drillers.press("Undo")
    assert (await drillers.press("Why?", on=turn)).text == reasons
    assert (await drillers.slash("game why", turn=2)).text == reasons
    assert "runs from #1 to #3" in (await drillers.slash("game why", turn=4)).text
    assert "(undone)" in (await drillers.slash("game log")).text


async def test_an_ended_game_frees_the_channel_and_can_be_brought_back(drillers):
    await drillers.press("Next")
    state = (await drillers.match()).scene.state
    assert "Game ended" in (await drillers.slash("game end")).text
    assert "over" in (await drillers.slash("game next")).text
    await drillers.slash("game undo")
    assert (await drillers.match()).scene.state == state
    await drillers.slash("game end")
    assert not (await drillers.slash("game new", game="drillers", pack="practice")).private


async def test_a_game_opens_its_own_thread(table):
    started = await table.slash("game new", game="drillers", pack="practice", thread=True)
    (table.channel,) = table.channel.threads
    assert table.channel.mention in started.text
    assert "The bot reveals" in (await table.press("Next")).text
    assert "only from a server's text channel" in (await table.slash("game new", game="drillers", thread=True)).text


async def test_a_game_in_a_dm(table):
    ada = table.ada.user
    started = Replies(await ada.slash("game new", game="drillers", pack="practice"))
    turn = Replies(await ada.click(started.last, label="Next"))
    assert "The bot reveals" in turn.text
    assert turn.last.embeds
    assert Replies(await ada.slash("game board")).last.attachments
    assert "Waiting for you" in Replies(await ada.slash("game list")).text
    assert "no game on" in (await table.slash("game list")).text


async def test_missing_permissions_are_named_and_text_serves(table):
    denied = discord.PermissionOverwrite(embed_links=False, attach_files=False, create_public_threads=False)
    table.channel = table.guild.create_text_channel("bare", overwrites={table.guild.default_role: denied})
    assert "Create Public Threads" in (await table.slash("game new", game="drillers", thread=True)).text
    await table.slash("game new", game="drillers", pack="practice")
    turn = await table.press("Next")
    assert "Embed Links" in turn.text
    assert "The bot reveals" in turn.last.content
    board = await table.slash("game board")
    assert "Embed Links and Attach Files" in board.text
    assert not board.last.attachments
    assert "Attach Files" in (await table.slash("game export")).text
    assert "Attach Files" in (await table.slash("pack export")).text


async def test_the_end_has_a_chart_and_counts_in_the_records(shared):
    await shared.slash("game leave", by=shared.cleo)
    end = await StandIns(shared).finish()
    assert "Game over" in end.text
    assert shared.download(end.last).startswith(b"\x89PNG")
    won = int("human" in (await shared.match()).standing.winners)
    record = f"Drillers, 1 star, practice pack: won **{won} of 1**"
    assert (await shared.slash("game stats", by=shared.ben)).text.count(record) == 2
    assert (await shared.slash("game stats", user=shared.cleo)).text.count(record) == 1

    await shared.slash("game undo")
    assert record not in (await shared.slash("game stats")).text
    assert shared.download((await shared.slash("game redo")).last) == shared.download(end.last)
    assert record in (await shared.slash("game stats")).text

    file = shared.download((await shared.slash("game export", by=shared.dev)).last)
    await shared.slash("game import", file=("game.jsonl.gz", file))
    assert "Game over" in text_of(*shared.history()[-2:])
    assert (await shared.slash("game stats")).text.count(record) == 2


async def test_rules_by_id_or_words(table):
    assert "ACT-3" in (await table.slash("rules", rule="act 3")).text
    assert "FLR-1" in (await table.slash("rules", rule="JACKPOT")).text
    assert "No rule fits" in (await table.slash("rules", rule="zebra")).text
    assert "ACT-3" in [choice["value"] for choice in await table.suggest("rules", "rule", "act")]
    assert "/game new" in text_of(*(await table.slash("help")).messages)
