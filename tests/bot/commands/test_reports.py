"""Filing, reading, resolving and exporting reports."""

import io
import tomllib
from fnmatch import fnmatch
from importlib.resources import files

import discord
import pytest
from PIL import Image

from bot.service.reports import filing, photos
from tests.support.reporting import download, file_report, fill, picture, turns_offered
from tests.support.solo import Solo
from tests.support.table import Replies, items_of, labels_of, text_of

HOSTILE = (
    "@everyone <@{user}> **bold** [link](https://example.com)\n# ../../etc/passwd\n[expect]\n'); DROP TABLE reports;"
)


@pytest.fixture
async def played(drillers):
    """The bot has taken a turn."""
    await drillers.press("Next")
    return drillers


def stored(table, columns="text"):
    return table.query(f"SELECT {columns} FROM reports ORDER BY id")


async def test_a_press_and_a_form_file_the_turn_and_leave_the_game_alone(played):
    before = await played.match()
    receipt = await file_report(played, "Take the gold first.", kind="unclear rule", by=played.dev)
    assert receipt.private
    turn = ("The bot reveals a card", "corridor", "`ACT-2`")
    for part in ("Report 1: Unclear rule", "> Take the gold first.", *turn):
        assert part in receipt.text
    after = await played.match()
    assert (after.row.revision, after.scene.state) == (before.row.revision, before.scene.state)


async def test_an_open_form_survives_a_restart(played):
    opened = await played.press("Bad move")
    await played.restart()
    assert "Report 1 is saved" in (await fill(opened, played.ada)).text


async def test_report_new_offers_recent_turns_and_marks_the_undone(played):
    await played.press("Next")
    await played.press("Undo")
    opened = await played.slash("report new")
    assert [label[:2] + label[-8:] for label in turns_offered(opened)[:1]] == ["#3(undone)"]
    await fill(opened, played.ada, turn="#2")
    await fill(await played.slash("report new", turn=3), played.ada)
    assert stored(played, "revision") == [(2,), (3,)]
    assert "runs from #1 to #4" in (await played.slash("report new", turn=9)).text
    assert "Nothing was played in #4" in (await played.slash("report new", turn=4)).text


async def test_a_fault_at_an_open_question_can_be_reported(table):
    assert "No game here" in (await table.slash("report new")).text
    await table.slash("game new", game="drillers")
    receipt = await fill(await table.slash("report new"), table.ada, "I cannot answer this.", kind="bot fault")
    assert "Report 1: Fault in the bot" in receipt.text
    position = tomllib.loads((await download(table, "report export", number=1)).decode())
    assert (position["pack"], position["command"]["name"]) == ("box", "setup")


async def test_more_turns_than_a_form_holds_are_picked_first(played, monkeypatch):
    monkeypatch.setattr("bot.commands.reports.filing.MAX_OPTIONS", 1)
    await played.press("Next")
    await played.slash("game join", by=played.ben)
    await played.press("Next", by=played.ben)
    await played.press("Next", by=played.ben)
    status = await played.slash("game status")
    picker = await played.press("Bad move", on=status.last)
    label = items_of(picker.last)[0]["options"][1]["label"]
    await fill(await played.choose("Turn", label), played.ada)
    assert stored(played, "revision") == [(int(label.split()[0][1:]),)]


@pytest.mark.parametrize(("kind", "ending"), [("PNG", "png"), ("JPEG", "jpg"), ("WEBP", "webp")])
async def test_a_photo_is_kept_under_our_own_name(played, kind, ending):
    await file_report(played, photo=("../../table.exe", picture(kind)))
    await played.restart()
    (photo,) = (await played.slash("report show", number=1)).last.attachments
    shown = Image.open(io.BytesIO(await photo.read()))
    assert fnmatch(photo.filename, f"drillers-report-1-*.{ending}")
    assert (shown.format, shown.size) == (kind, (40, 30))
    assert shown.getpixel((20, 15)) == pytest.approx((0, 128, 128), abs=5)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"<svg/>", "not a JPEG, PNG"), (b"", "not a JPEG, PNG"), (picture() + bytes(photos.MAX_BYTES), "limit of 8 MB")],
    ids=["no picture", "empty", "too large"],
)
async def test_a_bad_photo_files_nothing_and_hands_the_text_back(played, content, cause):
    refusal = await file_report(played, "My careful account.", photo=("table.png", content))
    assert refusal.private
    assert cause in refusal.text
    assert "My careful account." in refusal.text
    assert stored(played) == []


async def test_a_server_holds_only_so_many_photos_of_open_reports(played, monkeypatch):
    monkeypatch.setattr(filing, "MAX_OPEN_PHOTOS", 10)
    await file_report(played, photo=("a.png", picture()))
    assert "without its photo" in (await file_report(played, photo=("b.png", picture()))).text
    await played.slash("report resolve", by=played.moderator(), number=1, outcome="fixed")
    assert "Report 2 is saved" in (await file_report(played, photo=("b.png", picture()))).text


async def test_blank_text_is_refused(played):
    assert "Say what should have happened" in (await file_report(played, " \n ")).text
    assert stored(played) == []


async def test_what_a_reporter_types_stays_text(played):
    triage, text = played.guild.create_text_channel("triage"), HOSTILE.format(user=played.ben.id)
    moderator = played.moderator()
    await moderator.slash(played.channel, "report triage", channel=triage)
    receipt = await file_report(played, text)
    shown = [receipt.last, played.history(channel=triage)[-1]]
    shown += [(await played.slash("report show", number=1)).last, (await played.slash("report list")).last]
    shown.append((await played.slash("report resolve", by=moderator, number=1, outcome="fixed", note=text)).last)
    for message in shown:
        raw = "\n".join([message.content, *(embed.description or "" for embed in message.embeds)])
        assert "\\*\\*bold\\*\\*" in raw
        for live in ("@everyone", f"<@{played.ben.id}>", "[link](", "https://example", "\n# ", "> # "):
            assert live not in raw
    assert played.pings() == [played.ada.id]
    assert stored(played) == [(text,)]

    (file,) = (await played.slash("report export", number=1)).last.attachments
    content = (await file.read()).decode()
    assert file.filename == "drillers-report-1.toml"
    assert tomllib.loads(content)["about"] == text.replace(f"<@{played.ben.id}>", "(id removed)")
    assert "state" in tomllib.loads(content.partition("\n[expect")[0])
    for known in (played.ada, played.ben, played.channel, played.guild):
        assert str(known.id) not in content


async def test_filing_is_rate_limited_by_person_and_over_a_restart(played):
    forms = [await played.press("Bad move") for _ in range(6)]
    for form in forms[:5]:
        await fill(form, played.ada)
    late = await fill(forms[5], played.ada, "One more thing.")
    assert "5 reports in 10 minutes" in late.text
    assert "One more thing." in late.text
    await played.restart()
    assert "Try again in 10 minutes" in (await played.press("Bad move")).text
    await file_report(played, by=played.ben)
    await played.env.advance_time(601)
    await file_report(played)
    assert len(stored(played)) == 7


async def test_the_list_filters_and_counts_by_rule(played, monkeypatch):
    await file_report(played, "first", rule=["ACT-2"])
    await file_report(played, "second", rule=["ACT-2"], by=played.ben)
    await file_report(played, "third", rule=["ACT-4"])
    await played.slash("report resolve", by=played.moderator(), number=2, outcome="as designed")

    async def listed(**filters):
        text = (await played.slash("report list", **filters)).text
        return [word for word in ("first", "second", "third") if f"> {word}" in text]

    everything = (await played.slash("report list")).text
    assert everything.index("2 × `ACT-2`") < everything.index("1 × `ACT-4`")
    assert await listed(game="drillers", page=7) == ["first", "second", "third"]
    assert await listed(rule=" act2 ") == ["first", "second"]
    assert await listed(rule="Act 2", status="open") == ["first"]
    assert await listed(mine=True) == ["first", "third"]
    assert await listed(status="fixed") == []
    assert "Did you mean ACT-" in (await played.slash("report list", rule="AKT-2")).text
    assert [choice["value"] for choice in await played.suggest("report list", "rule", "act")] == ["ACT-2", "ACT-4"]
    assert [choice["value"] for choice in await played.suggest("report show", "number", "3")] == [3]


async def test_resolving_needs_a_manager_and_tells_the_reporter(played):
    await file_report(played, by=played.ben)
    await file_report(played)
    assert "needs Manage Server" in (await played.slash("report resolve", number=1, outcome="fixed")).text
    elsewhere, moderator = played.guild.create_text_channel("staff"), played.moderator()

    async def resolve(**options):
        return (await played.slash("report resolve", by=moderator, channel=elsewhere, number=1, **options)).text

    assert "not the report itself" in await resolve(outcome="duplicate", duplicate_of=1)
    assert "no report 9" in await resolve(outcome="duplicate", duplicate_of=9)
    await resolve(outcome="duplicate", duplicate_of=2, note="Thanks!")
    assert played.pings() == [played.ben.id]
    assert "**Duplicate**: See report 2. Thanks!" in text_of(played.history()[-1])
    assert "**Duplicate**" in (await played.slash("report show", by=played.ben, number=1)).text
    assert "already marked" in await resolve(outcome="duplicate")
    await resolve(outcome="open")
    assert stored(played, "status, json_extract(note, '$')") == [("open", ""), ("open", "")]


async def test_the_triage_channel_gets_new_reports_with_buttons(played):
    triage, moderator = played.guild.create_text_channel("triage"), played.moderator()
    assert "Manage Server" in Replies(await played.ada.slash(played.channel, "report triage", channel=triage)).text
    await moderator.slash(played.channel, "report triage", channel=triage)
    await file_report(played, photo=("table.png", picture()))
    posted = played.history(channel=triage)[-1]
    assert (labels_of(posted), len(posted.attachments)) == (["Fixed", "As designed", "Duplicate"], 1)
    assert "`ACT-2`" in text_of(posted)
    await played.restart()
    assert (await played.press("Fixed", on=posted)).private
    await played.press("As designed", by=moderator, on=posted)
    assert stored(played, "status") == [("as designed",)]

    await played.slash("report triage", by=moderator, off=True)
    count = len(played.history(channel=triage))
    await file_report(played)
    assert len(played.history(channel=triage)) == count


async def test_reports_stay_within_their_server(played):
    await file_report(played)
    other = played.env.create_guild()
    channel, stranger = other.create_text_channel("games"), other.add_member(played.env.create_user("Eve"))
    for command, options in [("show", {}), ("export", {}), ("resolve", {"outcome": "fixed"})]:
        reply = await played.slash(f"report {command}", by=stranger, channel=channel, number=1, **options)
        assert "no report 1 here" in reply.text
    assert "No report here" in (await played.slash("report list", by=stranger, channel=channel)).text
    assert await stranger.autocomplete(channel, "report show", "number", "") == []


async def test_exporting_from_a_live_game_follows_the_rule_of_game_export(shared):
    await shared.press("Next")
    await file_report(shared, by=shared.dev)
    assert "only one of its players" in (await shared.slash("report export", by=shared.dev, number=1)).text
    elsewhere = shared.guild.create_text_channel("staff")
    assert "in that game's channel" in (await shared.slash("report export", channel=elsewhere, number=1)).text
    assert "would like to take an export" in (await shared.slash("report export", by=shared.ben, number=1)).text
    await shared.press("Agree")
    told, file = (await shared.slash("report export", by=shared.ben, number=1)).messages
    assert (told.flags.ephemeral, file.flags.ephemeral, len(file.attachments)) == (False, True, 1)
    assert "holds its game's secrets" in told.content


async def test_after_the_final_score_old_turns_are_reported_and_anyone_exports(played):
    first_turn = played.latest("Bad move")
    while "Give my total" not in labels_of(played.latest()):
        await played.press("Next")
    await played.submit(await played.press("Give my total") and await played.press("Answer"), "40")
    assert (await played.match()).row.status == "finished"
    await played.slash("game new", game="drillers", pack="practice")
    await file_report(played, on=first_turn)
    assert stored(played, "game_id, revision") == [(1, 2)]
    assert (await played.slash("report export", by=played.dev, number=1)).last.attachments


async def test_deleting_ones_data_takes_ones_reports_and_leaves_others(played):
    await file_report(played, "mine", photo=("table.png", picture()))
    await file_report(played, "theirs", by=played.ben)
    await played.slash("privacy")
    await played.press("Delete my data…")
    await played.press("Delete it for good")
    assert stored(played, "text, game_id") == [("theirs", None)]
    assert played.query("SELECT report_id, photo FROM report_evidence") == [(2, None)]
    assert b"theirs" in await download(played, "report export", by=played.ben, number=2)


async def test_triage_falls_back_to_text_where_the_bot_may_not_embed(played):
    denied = discord.PermissionOverwrite(embed_links=False, attach_files=False)
    triage = played.guild.create_text_channel("triage", overwrites={played.guild.default_role: denied})
    await played.moderator().slash(played.channel, "report triage", channel=triage)
    await file_report(played, "Too timid.", photo=("table.png", picture()))
    posted = played.history(channel=triage)[1]
    assert ("Too timid." in posted.content, "Text only" in posted.content, posted.embeds) == (True, True, [])


async def test_a_removed_sheets_reports_are_still_listed(table):
    source = (files("engine.sheets") / "examples/lamplighter.toml").read_bytes()
    await table.slash("sheet add", file=("mine.toml", source.replace(b"The Lamplighter", b"The Night Watch")))
    solo = Solo(table.db, table.channel.id, user=table.ada.id, guild=table.guild.id)
    await (await solo.new("sheet", "The Night Watch")).play(3)
    await fill(await table.slash("report new"), table.ada, "Too dark.")
    await table.slash("sheet remove", name="The Night Watch")
    assert "Too dark." in (await table.slash("report list", sheet="the night watch")).text
    assert [one["value"] for one in await table.suggest("report list", "sheet", "night")] == ["The Night Watch"]
    assert "Night Watch" in (await table.slash("report list", sheet="The Nihgt Watch")).text
