import pytest
from gem_rush import GAME

from bot import create_bot
from engine.api.contract import Contract, Setting


class TestContract(Contract):
    setting = Setting.usual(GAME)


@pytest.fixture
async def simcord_bot(tmp_path):
    yield (bot := create_bot(tmp_path / "games.db"))
    await bot.database.close()


async def test_a_whole_game_is_played_through_discord(simcord_env):
    guild = simcord_env.create_guild()
    channel, ada = guild.create_text_channel("games"), guild.add_member(simcord_env.create_user("Ada"))
    await ada.slash(channel, "game new", game="gem-rush", gems=2)
    board = await ada.slash(channel, "game board")
    assert "5 gems" in board.response.embeds[0].description
    for _ in range(4):
        message = next(
            one for one in reversed(channel.history(viewer=ada)) if one.components and not one.flags.ephemeral
        )
        await ada.click(message, label=message.components[0].children[0].label)
    titles = [embed.title or "" for embed in channel.history(viewer=ada)[-1].embeds]
    assert "The Magpie picks" in titles
    assert any(title.startswith("Game over") for title in titles)
