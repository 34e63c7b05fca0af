"""Every autocomplete in the tree accepts its own labels."""

import pytest
from discord import AppCommandOptionType, app_commands
from simcord.interactions import base_payload

from tests.support.reporting import file_report
from tests.support.stand_ins import StandIns


def filler(parameter):
    """Something that a required option takes."""
    if parameter.choices:
        return parameter.choices[0].value
    return "x" if parameter.type is AppCommandOptionType.string else max(1, parameter.min_value or 1)


@pytest.mark.parametrize("game", ["last-light", "drillers"])
async def test_every_label_reaches_its_command_as_its_value(table, monkeypatch, game):
    await table.slash("game new", game=game, pack="practice", seed=1)
    await StandIns(table).until(lambda match: match.standing.round > 1)
    await file_report(table, "A report, so that there is one to suggest.")
    received, tried = {}, set()

    async def receive(interaction, **options):
        received.update(options)
        await interaction.extras["reply"].tell("Received.")

    for command in table.env.bot.tree.walk_commands():
        if not isinstance(command, app_commands.Command):
            continue
        monkeypatch.setattr(command, "_callback", receive)
        for one in (one for one in command.parameters if one.autocomplete and one.type is AppCommandOptionType.string):
            offered = await table.suggest(command.qualified_name, one.display_name)
            unlike = [choice for choice in offered if choice["name"] != choice["value"]]
            for choice in unlike[:1] + unlike[1:][-1:]:
                given = {other.display_name: filler(other) for other in command.parameters if other.required}
                await table.slash(command.qualified_name, **given | {one.display_name: choice["name"]})
                assert received[one.name] == choice["value"], (command.qualified_name, one.name, choice)
                tried.add(f"{command.qualified_name} {one.name}")
    assert {"rules rule", "pack set key", "report list rule"} <= tried
    assert game == "drillers" or any(name.endswith(" sector") for name in tried)


async def test_a_label_gives_the_same_reply_as_its_value(table):
    choice, *_ = await table.suggest("rules", "rule", "MOV")
    by_label, by_value = [(await table.slash("rules", rule=choice[key])).text for key in ("name", "value")]
    assert choice["value"] in by_label
    assert by_label == by_value


async def test_a_label_in_one_option_decides_what_another_suggests(table):
    await table.slash("game new", game="last-light", pack="practice", seed=1)
    await StandIns(table).until(lambda match: match.standing.round > 1)
    origin, *_ = await table.suggest("lastlight move", "origin")
    ships = [await table.suggest("lastlight move", "ships", origin=origin[key]) for key in ("name", "value")]
    assert len(ships[0]) > 1
    assert ships[0] == ships[1]


async def test_every_value_of_a_setting_is_taken_by_its_label(table):
    for setting in ("crowd", "goal_order", "crowding_limits_attacks"):
        offered = await table.suggest("variant set", "value", setting=setting)
        (usual,) = (choice["name"] for choice in offered if choice["name"] != choice["value"])
        assert "Saved" in (await table.slash("variant set", name="Mine", setting=setting, value=usual)).text


async def test_a_number_is_taken_by_its_label_even_when_that_is_out_of_date(drillers):
    floor, *_ = await drillers.suggest("drillers take", "floor")
    options = [{"name": "mineral", "type": 3, "value": "silver"}, {"name": "floor", "type": 4, "value": floor["name"]}]
    data = {"id": "1", "name": "drillers", "type": 1, "options": [{"name": "take", "type": 1, "options": options}]}
    where = {"channel_id": drillers.channel.id, "guild_id": drillers.guild.id, "user_id": drillers.ada.id}
    for _ in range(2):  # simcord's own members send only numbers here.
        drillers.env.backend.emit(
            "INTERACTION_CREATE", base_payload(drillers.env.backend, type=2, data=data, **where)[1]
        )
        await drillers.env.settle()
    assert (await drillers.match()).scene.state.human.minerals == ["silver", "silver"]
