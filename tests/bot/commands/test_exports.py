import gzip
import json

import pytest

from tests.support.table import is_private


async def export(table, by=None):
    replies = await table.slash("game export", by=by)
    assert is_private(replies.last)
    return "game.jsonl.gz", table.download(replies.last)


async def test_a_game_moves_whole_to_another_server(shared):
    for label in ("Next", "Next", "Next", "Undo", "Type my turn"):
        await shared.press(label)
    file, old = await export(shared), await shared.match()
    why = (await shared.slash("game why", turn=2)).text
    for thing in (shared.ada, shared.ben, shared.channel, shared.guild):
        assert str(thing.id).encode() not in gzip.decompress(file[1])

    shared.guild = shared.env.create_guild()
    shared.channel, shared.ada = shared.guild.create_text_channel("new"), shared.guild.add_member(shared.dev.user)
    await shared.slash("game import", file=file)
    new = await shared.match()
    assert (new.scene.state, new.scene.pending) == (old.scene.state, old.scene.pending)
    assert new.row.revision == old.row.revision + 1
    assert [player.user_id for player in new.row.players] == [shared.dev.id]
    assert shared.pings() == []
    assert (await shared.slash("game why", turn=2)).text == why
    assert "You add 1 gold" in (await shared.submit(await shared.press("Answer"), "add gold to 2")).text
    for _ in range(3):
        assert "undid" in (await shared.press("Undo")).text
    assert (await shared.match()).standing.round == 2


async def test_an_export_needs_a_player_and_agreement_and_the_channel_is_told(shared):
    assert "only one of its players" in (await shared.slash("game export", by=shared.dev)).text
    assert "only one of its players" in (await shared.slash("game export", by=shared.moderator())).text
    await shared.slash("game host", user=shared.dev)
    request = await shared.slash("game export", by=shared.ben)
    assert not request.last.attachments
    assert "Still to agree" in (await shared.press("Agree", by=shared.cleo)).text
    assert not (await shared.slash("game export", by=shared.ben)).last.attachments
    assert "can ask for the export again" in (await shared.press("Agree")).text
    await export(shared, shared.ben)
    assert f"{shared.ben.mention} took an export" in shared.channel.last_message.content
    assert "It needs the agreement" in (await shared.slash("game export", by=shared.ben)).text


async def test_an_older_export_is_refused_over_a_live_game_and_is_a_new_game_after_it(drillers):
    old_button, file = drillers.latest("Next"), await export(drillers)
    await drillers.press("Next")
    before = drillers.dump()
    assert "is on here" in (await drillers.slash("game import", file=file)).text
    assert drillers.dump() == before
    await drillers.slash("game end")
    await drillers.slash("game import", file=file)
    assert "over" in (await drillers.press("Next", on=old_button)).text
    assert drillers.query("SELECT id, revision, status FROM games") == [(1, 3, "ended"), (2, 2, "live")]


async def test_an_import_never_changes_the_servers_pack(table):
    await table.slash("game new", game="drillers")
    await table.reply({"value:deck": "1 1 2 2 2 3 3 3 0"})
    file = await export(table)
    await table.slash("game end")
    await table.slash("pack set", key="deck")
    await table.slash("game import", file=file)
    assert len((await table.match()).scene.state.bot.deck) == 9
    await table.slash("game undo")
    await table.slash("game redo")
    assert table.query("SELECT * FROM pack_values") == []


def edited(old, new):
    def edit(content):
        assert old in gzip.decompress(content)
        return gzip.compress(gzip.decompress(content).replace(old, new))

    return edit


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda content: b'game = "drillers"', "not an exported game"),
        (lambda content: content[:-200], "cut short"),
        (lambda content: content + bytes(8_000_000), "over the limit of 8 MB"),
        (edited(b'"game":"drillers"', b'"game":"chess"'), "chess"),
        (edited(b'"floors":[', b'"floors":[],"was":['), "does not fit the rules"),
    ],
)
async def test_a_broken_foreign_or_oversized_import_changes_nothing(drillers, spoil, said):
    name, content = await export(drillers)
    await drillers.slash("game end")
    before = drillers.dump()
    refusal = await drillers.slash("game import", file=(name, spoil(content)))
    assert refusal.private
    assert said in refusal.text
    assert drillers.dump() == before


async def test_status_after_an_import_is_short_and_true_and_mentions_a_deadline(table, three):
    for member in (table.ada, table.cleo):
        await table.press("Mine", member)
    await table.slash("game deadline", hours=1)
    await table.wait(hours=1.1)
    table.query("UPDATE players SET active = 0 WHERE user_id != ?", table.ada.id)
    file = await export(table)
    table.channel = table.guild.create_text_channel("new")
    await table.slash("game import", file=file, seat="red")
    await table.slash("game join", seat="blue", by=table.ben)
    status = await table.slash("game status", by=table.ben)
    assert len(status.messages) <= 3
    assert "Time ran out for Blue" in status.text
    assert "omeone" not in status.text


async def test_the_host_needs_the_agreement_of_whoever_has_picked_and_it_lasts_until_the_next_pick(trio):
    await trio.press("Mine", by=trio.ben)
    request = await trio.slash("game export")
    assert (request.last.attachments, trio.ben.mention in request.text) == ([], True)
    for player in (trio.ben, trio.cleo):
        await trio.press("Agree", by=player, on=request.last)
    await trio.press("Mine", by=trio.cleo)
    request = await trio.slash("game export")
    assert (request.last.attachments, trio.cleo.mention in request.text) == ([], True)
    for player in (trio.ben, trio.cleo):
        await trio.press("Agree", by=player, on=request.last)
    await export(trio)


async def test_an_import_answers_in_private_since_a_public_reply_shows_the_file(drillers):
    file = await export(drillers)
    await drillers.slash("game end")
    reply = await drillers.slash("game import", file=file)
    assert reply.private
    assert "imported this game" in reply.text
    assert "imported this game" in drillers.channel.last_message.content


def with_a_heading(phrase):
    """Return an edit that puts a phrase in the place of the first step's first text."""

    def edit(content):
        lines = [json.loads(line) for line in gzip.decompress(content).splitlines()]
        next(line for line in lines if "step" in line)["step"]["detail"]["events"][0]["text"] = phrase
        return "\n".join(map(json.dumps, lines)).encode()

    return edit


def nested(template, depth):
    return {"template": template, "values": {"a": nested(template, depth - 1)}} if depth else "words"


@pytest.mark.parametrize(
    "phrase",
    [nested("{a}" * 30, 3), nested("{a}", 40), {"template": 5}, {"template": "{a}", "values": {"a": [1]}}],
    ids=["growing", "deep", "no template", "no value"],
)
async def test_a_phrase_that_the_bot_could_not_have_written_is_refused(drillers, phrase):
    name, content = await export(drillers)
    await drillers.slash("game end")
    assert "damaged at line" in (await drillers.slash("game import", file=(name, with_a_heading(phrase)(content)))).text


async def test_a_phrase_from_a_file_stays_text(drillers):
    name, content = await export(drillers)
    await drillers.slash("game end")
    phrase = {"template": "[a link](https://example.com) {a.__class__} {missing} @everyone", "values": {"a": "b"}}
    await drillers.slash("game import", file=(name, with_a_heading(phrase)(content)))
    shown = [(await drillers.slash(command)).last for command in ("game status", "game log")]
    raw = "".join(f"{embed.title}{embed.description}" for message in shown for embed in message.embeds)
    assert ("{a.\\_\\_class\\_\\_} {missing}" in raw, "[a link](" in raw, "@everyone" in raw) == (True, False, False)
