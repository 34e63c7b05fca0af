import pytest

DECK, OTHER = "1 1 2 2 2 3 3 3 0", "1 1 1 1 2 2 2 2 0"


def stored(table):
    return dict(table.query("SELECT pack || ':' || key, value FROM pack_values"))


async def deck_of(table):
    return sorted((await table.match()).scene.state.bot.deck)


@pytest.fixture
async def box(table):
    """Ada has begun a box game, and entered the bot's deck."""
    await table.slash("game new", game="drillers", seed=1)
    await table.reply({"value:deck": DECK})
    return table


async def test_show_tells_entered_sourced_and_missing_apart(box):
    cards = {
        embed.title.split(" (")[0]: embed.description
        for message in (await box.slash("pack show")).messages
        for embed in message.embeds
        if embed.title
    }
    assert "deck" in cards["Entered here"]
    assert "**minerals.silver** 2 (reported by an owner)" in cards["Already known"]
    assert "boards.1.priorities" in cards["Missing: I ask when a game needs them"]
    assert "minerals" not in (await box.slash("pack show", key="DECK")).text
    assert "deck" in [choice["value"] for choice in await box.suggest("pack set", "key", "fuel cost")]


async def test_the_second_game_asks_for_nothing_already_given(box):
    box.channel = box.guild.create_text_channel("second")
    await box.slash("game new", game="drillers", by=box.ben)
    assert await deck_of(box) == [0, 1, 1, 2, 2, 2, 3, 3, 3]


async def test_a_correction_reaches_the_server_and_the_game_and_is_undoable(box):
    before = stored(box), await deck_of(box)
    assert not (await box.slash("pack set", key="Deck", value=OTHER)).private
    assert await deck_of(box) == [0, 1, 1, 1, 1, 2, 2, 2, 2]
    assert stored(box) != before[0]
    assert "corrected the pack value deck" in (await box.slash("game log")).text
    await box.slash("game undo")
    assert (stored(box), await deck_of(box)) == before


async def test_replacing_someone_elses_value_needs_manage_server(box):
    before, elsewhere = stored(box), box.guild.create_text_channel("elsewhere")
    assert "Manage Server" in (await box.slash("pack set", key="deck", value=OTHER, by=box.dev)).text
    await box.slash("game join", by=box.ben)
    assert "Only this game changed" in (await box.slash("pack set", key="deck", value=OTHER, by=box.ben)).text
    await box.slash("game undo", by=box.ben)
    assert stored(box) == before

    await box.slash("pack set", key="deck", value=OTHER, game="drillers", by=box.moderator(), channel=elsewhere)
    assert stored(box) != before
    assert await deck_of(box) == [0, 1, 1, 2, 2, 2, 3, 3, 3]


async def test_undoing_a_correction_does_not_make_the_value_ones_own(box):
    await box.slash("game join", by=box.ben)
    await box.slash("pack set", key="deck", value=OTHER)
    await box.slash("game undo", by=box.ben)
    await box.press("Agree")
    assert box.query("SELECT user_id FROM pack_values") == [(box.ada.id,)]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"key": "dekc", "value": DECK}, "Did you mean deck?"),
        ({"key": "deck", "value": "many"}, "many"),
        ({"key": "deck", "value": DECK, "pack": "practice"}, "pack is fixed"),
    ],
)
async def test_a_bad_correction_changes_nothing(box, options, said):
    before = box.dump()
    assert said in (await box.slash("pack set", **options)).text
    assert box.dump() == before


async def test_an_export_saved_on_windows_spares_another_server_the_questions(box):
    content = box.download((await box.slash("pack export")).last)
    box.guild = box.env.create_guild()
    box.channel, box.ada = box.guild.create_text_channel("new"), box.guild.add_member(box.dev.user)
    file = ("pack.toml", b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"))
    assert "Imported 1 new value" in (await box.slash("pack import", file=file, name="Café")).text
    assert [choice["value"] for choice in await box.suggest("game new", "pack", "cafe")] == ["Café"]
    await box.slash("game new", game="drillers", pack="CAFE")
    assert len(await deck_of(box)) == 9


async def test_an_import_is_refused_whole(box):
    practice = box.download((await box.slash("pack export", pack="practice")).last)
    before = box.dump()
    for content, said in (
        (practice, "made-up practice values"),
        (f'game = "drillers"\ndeck = "{OTHER}"\noverflow_limit = 9'.encode(), "Manage Server"),
        (b'game = "drillers"\noverflow_limit = 9\ndekc = [1]', "line 3, dekc: Unknown key. Did you mean deck?"),
        (b'game = "chess"', "chess"),
        (b"#" * 1_000_001, "over the limit of 1 MB"),
        (b"\x89PNG\r\n", "is a picture"),
    ):
        refusal = await box.slash("pack import", file=("pack.toml", content), by=box.ben)
        assert refusal.private
        assert said in refusal.text
    assert box.dump() == before
