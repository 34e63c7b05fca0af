"""/pack map: a board described inside Discord."""

from io import BytesIO

import pytest
from PIL import Image

from bot.games.last_light import photo
from bot.games.last_light.map_screen import ADD
from bot.service.actor import Actor
from bot.service.library import packs
from engine.games import load_pack
from engine.last_light.board.board import MAPS
from engine.last_light.board.touch_checks import touch
from engine.last_light.game import GAME
from tests.support.maps import PRACTICE_BANDS, as_played, sketch_of
from tests.support.scripted.table import ScriptedTable
from tests.support.scripted.twins import play_twins
from tests.support.stand_ins import StandIns
from tests.support.table import items_of, labels_of

REAL = GAME.packs["practice"].get(MAPS, 4)
CHECKS = "Tick the pairs that touch"


async def box(table):
    return await packs.show(table.db, Actor(0, 0, table.guild.id, 0), GAME, "box")


async def type_bands(table, bands=PRACTICE_BANDS, by=None):
    return [await table.submit(await table.press(str(ADD[ring]), by), line, by=by) for ring, line in bands]


async def save_map(table):
    await table.slash("pack map")
    await type_bands(table)
    return await table.press("Save")


def pairs(table):
    """The checks on screen, by label."""
    options = next(item for item in items_of(table.latest(CHECKS)) if item.get("placeholder") == CHECKS)["options"]
    return {one["label"]: one["label"][3:].split(" and ") for one in options[:-1]}


def picture(table, replies):
    return Image.open(BytesIO(table.download(replies.last))).convert("RGB")


def upload(image, kind="JPEG", **how):
    image.save(file := BytesIO(), kind, **how)
    return "board.jpg", file.getvalue()


async def test_the_practice_board_takes_at_most_twelve_interactions_and_plays_like_the_practice_map(table):
    steps = [await table.slash("pack map"), *await type_bands(table)]
    touching = [label for label, pair in pairs(table).items() if touch(REAL, *pair, 0)]
    assert "agrees" in (await table.choose(CHECKS, *touching or ["None of these"])).text
    assert "Saved" in (await table.press("Save")).text
    assert sum(request.path.endswith("/callback") for request in table.env.http_requests) == 11
    assert all(step.private for step in steps)

    exported = load_pack(table.download((await table.slash("pack export", game="last-light")).last))
    assert as_played(exported.get(MAPS, 4)) == as_played(REAL)
    cards = {key: value for key, value in GAME.packs["practice"].values.items() if not key.startswith("maps.")}
    assert play_twins(exported.with_values(cards), seed=1)  # It raises at the first decision that differs.


async def test_each_step_has_its_own_picture_and_no_form_is_filled_in(table):
    seen = {table.download((await table.slash("pack map")).last)}
    for ring, line in PRACTICE_BANDS:
        form = await table.press(str(ADD[ring]))
        assert [item.get("value") for item in form.form_items.values()] == [None]
        seen.add(table.download((await table.submit(form, line)).last))
    assert len(seen) == 5


async def test_an_answer_to_a_check_corrects_the_map(table):
    await table.slash("pack map")
    await type_bands(table)
    asked = pairs(table)
    flipped = [label for label, pair in asked.items() if not touch(REAL, *pair, 0)]
    assert "I have corrected" in (await table.choose(CHECKS, *flipped or ["None of these"])).text
    said = await table.submit(await table.press("Correct a pair"), None, "inner 1, 1")
    assert "Inner 1 and Planet 1" in said.text.partition("these do not touch")[2]
    await table.press("Save")
    saved = (await box(table)).get(MAPS, 4)
    assert all(touch(saved, *pair, 0) != touch(REAL, *pair, 0) for pair in [*asked.values(), ("Inner 1", "Planet 1")])


async def test_a_band_can_be_changed_after_a_restart_and_once_saved(table):
    await table.slash("pack map")
    await type_bands(table, PRACTICE_BANDS[:2])
    await table.restart()
    await type_bands(table, PRACTICE_BANDS[2:])
    await table.press("Save")
    await table.restart()
    await table.slash("pack map")
    form = await table.choose("Change a band", "Band 1, inner ring")
    line = form.form_items["Sectors, clockwise"]["value"]
    assert "not saved yet" in (await table.submit(form, line.replace("1 jade", "1 pink"))).text
    assert (await box(table)).get(MAPS, 4).planets["Planet 1"] == "jade"
    await table.press("Save")
    assert (await box(table)).get(MAPS, 4).planets["Planet 1"] == "pink"


async def test_unsaved_changes_can_be_discarded_and_are_no_part_of_the_pack(table):
    await table.slash("pack map")
    await type_bands(table, PRACTICE_BANDS[:1])
    assert "Save" not in labels_of(table.latest())
    assert await box(table) == GAME.packs["box"]
    await table.press("Discard…")
    assert "Describe your board" in (await table.press("Discard them")).text
    assert table.query("SELECT * FROM pack_values") == []


async def test_a_bad_line_is_refused_privately_and_kept(table):
    await table.slash("pack map")
    before, typed = table.dump(), "12 empty, 3 plnet 4 @everyone"
    refusal = await table.submit(await table.press("Add inner band"), typed)
    assert (refusal.private, "Did you mean planet" in refusal.text, table.dump()) == (True, True, before)
    form = await table.press("Correct it")
    assert form.form_items["Sectors, clockwise"]["value"] == typed
    assert "3 planet 4" in (await table.submit(form, "12 empty, 3 planet 4")).text


async def test_a_control_for_a_map_that_has_changed_does_nothing(table):
    await table.slash("pack map")
    await type_bands(table)
    await table.slash("pack map", by=table.ben)
    await table.submit(await table.choose("Change a band", "Band 1, inner ring", by=table.ben), "12, 6", by=table.ben)
    assert "has changed since" in (await table.press("Save")).text
    assert (await box(table)).get(MAPS, 4) is None


async def test_another_s_map_is_replaced_only_with_manage_server(table):
    await table.slash("pack map", by=table.ben)
    await save_map(table)
    before = table.dump()
    assert "Manage Server" in (await type_bands(table, [("inner", "12, 6")], table.ben))[0].text
    assert labels_of((await table.slash("pack map", by=table.ben)).last) == ["Turn the rings"]
    assert table.dump() == before
    await table.slash("pack map", by=(moderator := table.moderator()))
    await type_bands(table, [("fixed", "12, 6")], moderator)
    assert "Saved" in (await table.press("Save", moderator)).text


async def test_a_full_server_is_told_so_and_keeps_its_line(table):
    await table.slash("pack map")
    async with table.db.writing() as tx:
        tx.quota = 10
    (refusal,) = await type_bands(table, PRACTICE_BANDS[:1])
    assert ("/storage" in refusal.text, PRACTICE_BANDS[0][1] in refusal.text) == (True, True)
    assert table.query("SELECT * FROM pack_values") == []


async def test_the_map_is_drawn_over_an_upright_photo_that_is_never_stored(table):
    sideways, exif = Image.new("RGB", (1200, 1200), "blue"), Image.Exif()
    sideways.paste("red", (0, 0, 600, 1200))
    exif[0x0112] = 6  # Its left side is the top.

    def halves(replies):
        top, bottom = (picture(table, replies).getpixel((560, y)) for y in (150, 850))
        return top[0] > top[2] + 80, bottom[2] > bottom[0] + 80

    before = table.dump()
    assert halves(await table.slash("pack map", photo=upload(sideways, exif=exif))) == (True, True)
    assert table.dump() == before
    assert halves((await type_bands(table, PRACTICE_BANDS[:1]))[0]) == (True, True)
    await table.slash("privacy")
    await table.press("Delete my data…")
    await table.press("Delete it for good")
    assert halves(await table.slash("pack map")) == (False, False)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (lambda: ("a.svg", b"<svg/>"), "not a JPEG"),
        (lambda: ("a.jpg", upload(Image.effect_noise((300, 300), 50))[1][:2000]), "not a JPEG"),
        (lambda: ("a.jpg", bytes(photo.MAX_BYTES + 1)), "limit of 8 MB"),
        (lambda: upload(Image.new("1", (4100, 4100)), "PNG"), "megapixels"),
        (lambda: upload(Image.new("1", (10_000, 10_000)), "PNG"), "megapixels"),
    ],
    ids=["no picture", "cut short", "bytes", "pixels", "bomb"],
)
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
async def test_a_bad_photo_is_refused_privately(table, file, cause):
    refusal = await table.slash("pack map", photo=file())
    assert (refusal.private, cause in refusal.text) == (True, True)


async def begin(table):
    await table.slash("game new", game="last-light", seed=2, automas=3)
    players = StandIns(table, 2, ScriptedTable(2, 4).answer)
    await players.until(lambda match: not match.scene.asking and match.scene.state.agenda[0].kind == "pick")


async def test_a_running_game_takes_up_a_map_typed_as_its_rings_stand(table):
    await begin(table)
    await table.slash("lastlight rotation", count=3)
    await table.slash("lastlight move", origin="home", destination="an empty sector")
    before = (await table.match()).scene.state
    assert "after 3 rotations" in (await table.slash("pack map")).text
    await type_bands(table, [(ring, sketch_of().line(n, 3)) for n, (ring, _) in enumerate(PRACTICE_BANDS)])
    await table.press("Save")
    assert "Red's small ship" in (await table.press("Use it in this game")).form_items
    await table.restart()
    await table.reply({"map:ship:red:small:0:1": "Outer 3"})
    await table.reply({"map:tokens:1": ["Inner 2"], "map:tokens:2": []})
    state = (await table.match()).scene.state
    assert as_played(state.pack.get(MAPS, 4)) == as_played(REAL)
    assert (state.has_map, state.seats[0].ships[0].sector, state.sectors["Inner 2"].token) == (
        True,
        "Outer 3",
        False,
    )
    assert "gave the game a map" in (await table.slash("game log")).text

    export = table.download((await table.slash("game export")).last)
    await table.slash(
        "game import", file=("game.json", export), channel=(other := table.guild.create_text_channel("b"))
    )
    assert (await table.match(other)).scene.state.sectors == state.sectors
    await table.slash("game undo", whole_turn=True)
    assert GAME.saves.dump((await table.match()).scene.state) == GAME.saves.dump(before)
    assert (await box(table)).get(MAPS, 4)


async def test_a_map_is_not_slipped_into_a_turn_that_is_half_shown(table):
    await begin(table)
    players = StandIns(table, 2, ScriptedTable(2, 4).answer)
    await players.until(lambda match: any(asking.shows_moves for asking in match.scene.asking))
    await save_map(table)
    before = table.dump()
    assert "open question first" in (await table.press("Use it in this game")).text
    assert table.dump() == before


async def test_only_its_players_give_a_game_a_map(table):
    await begin(table)
    await save_map(table)
    await table.slash("pack map", by=table.ben)
    before = table.dump()
    assert (await table.press("Use it in this game", table.ben)).private
    assert table.dump() == before
