async def test_rules_start_with_this_channels_game(drillers):
    index = (await drillers.slash("rules")).text
    assert "ACT-2" in index
    assert "MOV-4" not in index
    assert "Drillers" in (await drillers.suggest("rules", "rule"))[0]["name"]
    assert "Last Light" not in (await drillers.slash("rules", rule="card")).text
    assert "MOV-4" in (await drillers.slash("rules", rule="mov4")).text
    assert "MOV-4" in (await drillers.slash("rules", game="last-light")).text


async def test_rulings_and_printed_values_are_searched(table):
    assert "without TORSO" in (await table.slash("rules", rule="torso")).text
    corridor = (await table.slash("rules", rule="corridor")).text
    assert "ACT-2" in corridor
    assert "Corridor of floor 3: drills** · 2" in corridor


async def test_a_card_is_found_in_plain_words_and_marked_if_made_up(table):
    card = (await table.slash("rules", rule=" mirror  HULL")).text
    assert "+2 health" in card
    assert "made-up values" in card
    assert [one["value"] for one in await table.suggest("rules", "rule", "mirror hu")] == ["Mirror Hull"]
    assert "Mirror Hull" in (await table.slash("rules", rule="Miror Hull")).text


async def test_a_servers_own_card_comes_before_the_practice_packs(table):
    await table.slash("pack set", game="last-light", key="techs.Mirror Hull.effect", value="speed 1")
    card = (await table.slash("rules", rule="Mirror Hull")).text
    assert "+1 speed" in card
    assert "made-up" not in card


async def test_a_pack_is_shown_in_plain_words(table):
    shown = (await table.slash("pack show", game="last-light", pack="practice", key="Hangar Bay")).text
    assert "for each ability symbol" in shown
    assert "symbol: free small" not in shown
