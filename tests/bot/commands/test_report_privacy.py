"""Who may read a report, and what its photo gives away."""

import io

import discord
import pytest
from PIL import ExifTags, Image, PngImagePlugin

from bot.service.reports.photos import read_photo
from tests.support.reporting import file_report, picture
from tests.support.table import text_of

HIDDEN, SEEN = discord.PermissionOverwrite(view_channel=False), discord.PermissionOverwrite(view_channel=True)


def from_a_phone(kind):
    """A picture that lies on its side, and says where it was taken."""
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "Whereabouts"
    exif[ExifTags.Base.GPSInfo] = {ExifTags.GPS.GPSAreaInformation: b"Whereabouts"}
    text.add_text("Location", "Whereabouts")
    extras = {"exif": exif, "pnginfo": text, "comment": b"Whereabouts", "xmp": b"Whereabouts"}
    Image.new("RGB", (40, 30), "teal").save(content := io.BytesIO(), kind, **extras)
    return content.getvalue() + b"Whereabouts"


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_photo_keeps_its_pixels_upright_and_nothing_else(kind):
    kept = read_photo(from_a_phone(kind)).content
    assert b"Whereabouts" not in kept
    assert Image.open(io.BytesIO(kept)).size == ((40, 30) if kind == "GIF" else (30, 40))


async def test_no_metadata_is_stored_or_shown_even_of_an_earlier_releases_photo(drillers):
    await drillers.press("Next")
    await file_report(drillers, photo=("table.jpg", from_a_phone("JPEG")))
    assert b"Whereabouts" not in drillers.query("SELECT photo FROM report_evidence")[0][0]
    drillers.query("UPDATE report_evidence SET photo = ?, as_uploaded = 1", from_a_phone("JPEG"))
    assert b"Whereabouts" not in drillers.download((await drillers.slash("report show", number=1)).last)


def private_channel(table, name, *members):
    bot = table.env.bot.get_guild(table.guild.id).me
    overwrites = {table.guild.default_role: HIDDEN, **dict.fromkeys((*members, bot), SEEN)}
    return table.guild.create_text_channel(name, overwrites=overwrites)


async def report_in(table, channel):
    public, table.channel = table.channel, channel
    await table.slash("game new", game="drillers", pack="practice", seed=1)
    await table.press("Next")
    await file_report(table, "Between us.", photo=("table.png", picture()))
    table.channel = public


async def test_a_report_from_a_private_channel_is_for_its_members_and_the_managers(table):
    manager = table.moderator()
    await report_in(table, private_channel(table, "friends", table.ada, table.ben))
    for reader, may in [(table.ada, True), (table.ben, True), (manager, True), (table.cleo, False)]:
        assert ("Between us." in (await table.slash("report show", by=reader, number=1)).text) == may
        assert ("Between us." in (await table.slash("report list", by=reader)).text) == may
        assert bool(await table.suggest("report show", "number", "", by=reader)) == may
        assert bool(await table.suggest("report list", "rule", "", by=reader)) == may
    assert "no report 1 here" in (await table.slash("report export", by=table.cleo, number=1)).text


@pytest.mark.parametrize(("triagers", "shown"), [(None, False), (["ada", "cleo"], False), (["ada"], True)])
async def test_the_triage_channel_shows_it_only_to_those_who_could_see_it(table, triagers, shown):
    manager, members = table.moderator(), [getattr(table, name) for name in triagers or ()]
    members += [manager]
    triage = private_channel(table, "triage", *members) if triagers else table.guild.create_text_channel("triage")
    await manager.slash(table.channel, "report triage", channel=triage)
    await report_in(table, private_channel(table, "friends", table.ada, table.ben, manager))
    posted = table.history(channel=triage)[-1]
    assert "Report 1" in text_of(posted)
    assert ("Between us." in text_of(posted), bool(posted.attachments)) == (shown, shown)


async def test_a_report_from_a_public_thread_is_for_everybody_even_once_it_is_archived(table):
    await table.slash("game new", game="drillers", pack="practice", thread=True)
    (thread,), public = table.channel.threads, table.channel
    table.channel = thread
    await table.press("Next")
    await file_report(table, "For all to see.")
    table.channel = public
    table.archive(thread)
    await table.restart()
    assert "For all to see." in (await table.slash("report show", by=table.cleo, number=1)).text
