"""Reports and overruling where a message holds several automas' turns, secrets, and the table's answers."""

import json
import tomllib

from engine.core.game import Ask
from engine.core.packs import BOX
from engine.core.random import Random
from engine.core.sieve import sieve, where
from engine.last_light.game import GAME
from engine.last_light.model import names
from engine.last_light.rules.movement import fleet
from tests.support.positions import faults
from tests.support.reporting import automa, automa_in_new_process, download, file_report, fill, offered, turns_offered
from tests.support.scripted.table import ScriptedTable
from tests.support.stand_ins import StandIns
from tests.support.table import ICON, items_of, text_of


def latest_with(table, heading):
    """The latest message that shows a turn, and its instructions there."""
    for message in reversed(table.history()):
        for embed in message.embeds:
            if embed.title == heading:
                return message, ICON.sub("", embed.description.replace("\\", "")).splitlines()
    raise AssertionError(f"No message shows {heading}")


def between_rounds(number):
    return lambda match: (match.standing.round, match.scene.asking) == (number, [])


async def automas_alone(table, seed, pack="practice", **options):
    await table.slash("game new", game="last-light", pack=pack, humans=0, seed=seed, **options)
    return StandIns(table, answer=ScriptedTable(seed).answer if pack == BOX else None)


async def overrule(table, subject, pick, **options):
    """Overrule the latest choice whose label begins so, with the alternative that `pick` takes from the list."""
    choice = next(
        label for label in offered(await table.slash("game overrule", **options)) if label.startswith(subject)
    )
    picker = await table.choose("Choice", choice)
    wanted = pick(offered(picker))
    select = next(one for one in items_of(picker.last) if wanted in [option["label"] for option in one["options"]])
    return wanted, await table.choose(select["placeholder"], wanted)


async def state(table):
    return (await table.match()).scene.state


async def test_a_command_that_the_table_answered_for_reproduces_in_a_new_process(table, tmp_path):
    players = await automas_alone(table, 1, BOX)
    await players.until(between_rounds(0))
    await table.slash("lastlight discard", cards="research, mine, construct, trade, refresh", seat="red")
    await players.until(between_rounds(1))
    message, _ = latest_with(table, "Red plays Command")
    await players.until(between_rounds(2))
    await table.slash("game undo")
    await table.restart()

    await file_report(table, on=message, turn="Red plays Command")
    (file := tmp_path / "report.toml").write_bytes(await download(table, "report export", number=1))
    status, output = automa_in_new_process("replay", file)
    assert (status, output.splitlines()[-1]) == (0, "Today's rules play it the same.")
    assert "Red plays Command" in output
    assert faults(file.read_bytes()) == []
    tables = tomllib.loads(file.read_text())
    assert (tables["pack"], "maps" in tables["values"], "fleet:red" in tables["answers"]) == (BOX, False, True)
    assert "MOV-4" in json.dumps(json.loads(automa("decide", "--json", file)[1]))

    (game := tmp_path / "game.gz").write_bytes(await download(table, "game export"))
    assert automa("replay", game)[0] == 0


async def test_the_reporter_says_which_of_a_messages_turns_is_meant(table):
    await (await automas_alone(table, 1)).until(lambda match: match.standing.round == 1)
    opened = await table.press("Bad move")
    headings = [embed.title for embed in table.latest().embeds if embed.title and " plays " in embed.title]
    assert len(headings) == 4
    assert {f"#2 {heading}" for heading in [*headings, "Round 1"]} <= set(turns_offered(opened))
    receipt = await fill(opened, table.ada, turn=headings[1])
    assert [heading for heading in headings if heading in receipt.text] == [headings[1]]


async def test_a_secret_line_of_a_sieve_is_shown_only_after_the_final_score(table, monkeypatch):
    hidden = where("A hidden wish", bool, secret=True)
    monkeypatch.setattr(fleet, "sieve", lambda of, lines, *more: sieve(of, [hidden, *lines], *more))
    triage = table.guild.create_text_channel("triage")
    await table.moderator().slash(table.channel, "report triage", channel=triage)
    await (await automas_alone(table, 1)).until(lambda match: match.scene.state.moves)
    receipt = await file_report(table, turn="plays Command")

    async def shown():
        return (await table.slash("report show", by=table.dev, number=1)).text

    assert "is still a secret" in await shown()
    await table.slash("game end")
    assert "hidden wish" not in receipt.text + text_of(*table.history(channel=triage)) + await shown()
    table.query("UPDATE games SET status = 'finished'")
    assert "hidden wish" in await shown()


async def test_the_table_overrules_which_cards_the_automas_play(table):
    await (await automas_alone(table, 1)).until(lambda match: match.standing.round == 1)
    first, _ = await overrule(table, "Red's card", min)
    second, done = await overrule(table, "Blue's card", max)
    assert f"Red plays {first}" in done.text
    assert f"Blue plays {second}" in done.text
    assert (await state(table)).round == 1
    await table.press("Undo")
    await table.press("Undo")
    assert table.query("SELECT revision FROM entries WHERE undone") == [(3,), (4,)]


async def test_the_table_overrules_where_a_ship_goes_and_plays_on(table):
    players = await automas_alone(table, 1)
    await players.until(lambda match: match.scene.state.moves and not match.scene.asking)
    move = (await state(table)).moves[-1]
    origin = str(names.sector(move.origin))
    _, done = await overrule(
        table, f"{move.seat.capitalize()}'s {move.size} ship in {origin}", lambda places: places[places.index(origin)]
    )
    assert f"ship in {origin} stays." in done.text
    await players.until(lambda match: not match.scene.asking)
    now = await state(table)
    assert now.seat(move.seat).ships_at(move.origin)
    await players.until(lambda match: match.standing.round > now.round + 1)


def has_a_tie_after_a_move(seed):
    """Whether the first question of this game comes in its first rounds, with a ship's move already shown."""
    state = GAME.new(GAME.packs["practice"], seed, {"humans": 0, "ties": "table"})
    while state.round < 6:
        result = GAME.step(state, GAME.follow_up(state) or GAME.stand_in.act(state, Random(seed)))
        if isinstance(result, Ask):
            return any(event.rule.startswith("MOV") and event.kind == "do" for event in result.events)
        state = result.state
    return False


async def test_a_turn_that_stands_at_a_question_can_be_reported_and_overruled(table, tmp_path):
    def shown_moves(match):
        return [
            str(event.text)
            for asking in match.scene.asking
            for event in asking.ask.events
            if event.rule.startswith("MOV") and event.kind == "do"
        ]

    players = await automas_alone(table, next(filter(has_a_tie_after_a_move, range(50))), ties="table")
    await players.until(shown_moves, limit=200)
    moves = shown_moves(await table.match())
    assert "is saved" in (await file_report(table, turn="(unfinished)")).text
    (file := tmp_path / "report.toml").write_bytes(await download(table, "report export", number=1))
    assert automa("replay", file)[0] == 0
    assert "It stops" in automa("decide", file)[1]

    _, done = await overrule(table, moves[0].partition(" ")[0] + "'s ", lambda places: places[-1])
    assert "overruled the rules" in done.text
    await table.press("Undo")
    assert shown_moves(await table.match()) == moves
