import re
from types import SimpleNamespace

import pytest

from bot.commands.replies.mentions import linked
from bot.commands.replies.router import number
from engine.core.errors import Illegal, Malformed
from tests.support.reporting import offered
from tests.support.table import labels_of, text_of


def raw(replies):
    return "\n".join(part for one in replies.messages for part in [one.content, *(e.description for e in one.embeds)])


async def test_every_command_in_help_can_be_pressed_also_after_a_restart_that_does_not_sync(table):
    ids = {command.name: command.id for command in await table.env.bot.tree.fetch_commands()}
    before = raw(await table.slash("help"))
    assert f"</game new:{ids['game']}> to choose" in before
    assert f"</rules:{ids['rules']}> finds" in before
    assert re.findall(r"(?<![<`])/\w+", before) == []
    await table.restart()
    assert raw(await table.slash("help")) == before
    assert not any(request.method == "PUT" for request in table.env.http_requests)


async def test_an_error_links_the_command_that_helps(table):
    assert re.fullmatch(r"No game here yet. Start one with </game new:\d+>.", raw(await table.slash("game next")))


async def test_a_list_that_is_out_of_date_links_the_command_that_asks_again(drillers):
    await drillers.press("Next")
    choices = await drillers.slash("game overrule")
    await drillers.press("Next")
    refused = await drillers.choose(labels_of(choices.last)[0], offered(choices)[0], on=choices.last)
    assert re.search(r"nothing changed. Send </game overrule:\d+> to choose again.", refused.messages[0].content)


def test_a_forged_number_gets_advice_that_can_be_pressed():
    with pytest.raises(Malformed) as refused:
        number("x")
    assert "/game status" in str(refused.value.advice)


async def test_a_command_whose_id_is_unknown_is_plain_text(table):
    table.query("DELETE FROM settings WHERE key LIKE 'command ids:%'")
    await table.restart()
    assert raw(await table.slash("game next")).endswith("Start one with /game new.")


@pytest.mark.parametrize("typed", ["zz” /game end “zz", "zz </game end:{id}> zz"])
async def test_a_users_text_never_becomes_a_mention(table, typed):
    refused = await table.slash("rules", rule=typed.format(id=table.env.bot.command_ids["game end"]))
    assert "/game end" in text_of(*refused.messages)
    assert not re.search(r"(?<!\\)</", raw(refused))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("`/game new` starts", "</game new:7> starts"),
        ("/game new now, or /game newer", "</game new:7> now, or /game newer"),
        ("`/game new lobby:True` and a/game new", "`/game new lobby:True` and a/game new"),
        ("`/game` is a group", "`/game` is a group"),
    ],
)
def test_only_a_whole_command_is_linked(text, expected):
    assert linked(SimpleNamespace(command_ids={"game new": 7}), text) == expected


def test_advice_ends_an_errors_message():
    assert str(Illegal("No.", advice="Try /help.")) == "No. Try /help."
