"""Reports and overruling where a message holds several automas' turns, secrets, and the table's answers."""

import json
import tomllib

from engine.core.packs import BOX
from engine.core.sieve import sieve, where
from engine.last_light.model.pieces import place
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


async def test_a_mapless_command_with_a_drawn_tie_and_two_battles_reproduces_in_a_new_process(table, tmp_path):
    players = await automas_alone(table, 1, BOX, moves="exact")
    await players.until(between_rounds(0))
    for planet in ("Planet 1", "Planet 2"):
        await table.slash("lastlight extractor", planet=planet, seat="red")
        for seat in ("red", "blue"):
            await table.slash("lastlight ships", sector=planet, ships="1 small", seat=seat)
    await table.slash("lastlight ships", sector="Red's home", ships="3 small, 1 medium", seat="red")
    await table.slash("lastlight discard", cards="research, mine, construct, trade, refresh", seat="red")
    await table.slash("lastlight discard", cards="command", seat="blue")
    await players.until(between_rounds(1))
    shown = {heading: latest_with(table, heading) for heading in ("Red plays Command", "Red attacks")}
    await players.until(between_rounds(2))
    await table.slash("game undo")
    await table.restart()

    files = []
    for number, (heading, (message, lines)) in enumerate(shown.items(), 1):
        await file_report(table, on=message, turn=heading)
        files.append(tmp_path / f"{number}.toml")
        files[-1].write_bytes(await download(table, "report export", number=number))
        status, output = automa_in_new_process("replay", files[-1])
        assert (status, output.splitlines()[-1]) == (0, "Today's rules play it the same.")
        assert "\n".join(f"  {line}" for line in lines) in output
        assert faults(files[-1].read_bytes()) == []

    moves, attack = (tomllib.loads(file.read_text()) for file in files)
    assert (moves["pack"], moves["state"]["space"]["source"], "maps" in moves["values"]) == (BOX, "table", False)
    assert any("settled by a draw" in line for line in moves["report"]["why"])
    assert len({line.partition(":")[0] for line in shown["Red attacks"][1] if " from " in line}) >= 2
    assert attack["answers"]
    decided = json.loads(automa_in_new_process("decide", "--json", files[0])[1])
    assert decided["after"]["seats"]["red"]["ships"] == moves["expect"]["seats"]["red"]["ships"]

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
    origin = place(move.origin)
    _, done = await overrule(
        table, f"{move.seat.capitalize()}'s {move.size} ship in {origin}", lambda places: places[places.index(origin)]
    )
    assert f"ship in {origin} stays." in done.text
    await players.until(lambda match: not match.scene.asking)
    now = await state(table)
    assert now.seat(move.seat).ships_at(move.origin)
    await players.until(lambda match: match.standing.round > now.round + 1)


async def test_a_turn_that_stands_at_a_question_can_be_reported_and_overruled(table, tmp_path):
    def shown_moves(match):
        return [
            str(event.text)
            for asking in match.scene.asking
            for event in asking.ask.events
            if event.rule.startswith("MOV") and event.kind == "do"
        ]

    players = await automas_alone(table, 1, ties="table")
    await players.until(lambda match: len(shown_moves(match)) == 1, limit=200)
    (move,) = shown_moves(await table.match())
    assert "is saved" in (await file_report(table, turn="(unfinished)")).text
    (file := tmp_path / "report.toml").write_bytes(await download(table, "report export", number=1))
    assert automa("replay", file)[0] == 0
    assert "It stops" in automa("decide", file)[1]

    _, done = await overrule(table, move.partition(" ")[0] + "'s small ship", lambda places: places[-1])
    assert "overruled the rules" in done.text
    await table.press("Undo")
    assert shown_moves(await table.match()) == [move]
