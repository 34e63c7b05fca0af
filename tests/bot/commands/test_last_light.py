"""Playing Last Light through Discord."""

from bot.store import log
from engine.core.events import blocks, visible
from engine.core.questions import Several
from engine.core.telling import instructions
from engine.core.values import show
from engine.last_light.game import GAME
from engine.last_light.model.pieces import SEAT_COLOURS
from tests.support.scripted.table import ScriptedTable
from tests.support.stand_ins import StandIns
from tests.support.table import ICON, labels_of, text_of


def picking(match):
    return not match.scene.asking and match.scene.state.agenda[0].kind == "pick"


def asks_about_places(match):
    return bool(match.scene.asking) and match.calls[0].what.topic == "places"


async def state_of(table):
    return (await table.match()).scene.state


async def start(table, pack, seed=2, automas=3, **options):
    """A game at its first pick, and those who play it."""
    await table.slash("game new", game="last-light", pack=pack, seed=seed, automas=automas, **options)
    players = StandIns(table, seed, ScriptedTable(seed, automas + 1).answer if pack == "box" else None)
    await players.until(picking)
    return players


async def test_a_whole_practice_game(table):
    players = await start(table, "practice")
    await players.until(lambda match: match.standing.round == 5)
    await table.restart()
    last = await players.finish()
    standing = (await table.match()).standing
    assert max(seat.score for seat in standing.seats) >= 20
    assert "Game over" in last.text
    assert {question.topic for _, question in players.asked} <= {"choice"}
    assert "wins" in (await table.slash("game board")).text


async def test_a_whole_mapless_box_game_from_an_empty_pack(table):
    players = await start(table, "box", automas=2, difficulty="hard")
    await players.until(asks_about_places)
    await table.restart()
    assert "Game over" in (await players.finish()).text
    state = await state_of(table)
    assert max(seat.light for seat in state.seats) >= 20
    assert "made up" not in state.pack.sources.values()
    assert {"places", "techs", "token", "dice", "value"} <= {question.topic for _, question in players.asked}
    values = [field.id for _, question in players.asked if question.topic == "value" for field in question.fields]
    assert len(values) == len(set(values))


async def test_a_box_is_set_up_in_at_most_five_forms(table):
    players = await start(table, "box")
    assert len(players.asked) <= 5
    assert "Mine" in labels_of(table.latest())
    assert (await table.slash("game board")).last.attachments


async def start_with_a_power(table):
    """Red's faction has a power to exhaust, so every round stops for it."""
    await start(table, "practice", seed=17)
    assert (await state_of(table)).seats[0].faction == "Vesper League"


async def test_a_round_of_mine_takes_at_most_two_presses(table):
    await start_with_a_power(table)
    await table.press("Mine")
    assert "Red mines 1 grey" in (await table.press("Not this round")).text
    match = await table.match()
    assert (picking(match), match.standing.round) == (True, 1)
    assert all(f"{name} plays" in text_of(*table.history()) for name in ("Blue", "White", "Yellow"))


async def test_a_practice_pick_and_a_move_come_with_the_board(table):
    await start_with_a_power(table)
    assert table.latest().attachments
    await table.press("Command")
    await table.press("Go on")
    assert table.download(table.latest("Move to")).startswith(b"\x89PNG")
    assert len((await table.slash("game status")).messages[0].attachments) == 1


async def test_a_wrong_answer_is_taken_back_without_losing_the_turn(table):
    players = await start(table, "box")
    await players.until(asks_about_places)
    before = await table.match()
    question = before.calls[0].what
    await table.reply(players.answer(before.scene.state, question))
    await table.press("Undo")
    after = await table.match()
    assert after.calls[0].what == question
    assert after.scene.pending[0].answers == before.scene.pending[0].answers
    await players.until(picking)
    assert (await table.match()).standing.round >= before.standing.round


async def test_a_tie_says_what_was_tried_and_how_it_was_settled(table):
    await table.slash("game new", game="last-light", pack="practice", humans=0, automas=4, seed=2, detail="full")
    while "a tie between" not in (played := await table.press("Next")).text:
        assert not (await table.match()).standing.over
    said = next(line for line in played.text.splitlines() if "a tie between" in line)
    assert "a random draw gave" in said
    assert "a random draw gave" in (await table.press("Why?")).text
    why = (await table.press("Every step")).text
    assert said in why
    tried = why.partition(said)[0].rpartition("The options are")[2].splitlines()[1:-1]
    assert tried
    assert all("does not narrow the choice." in line for line in tried)


async def test_a_tie_may_be_left_to_the_table(table):
    await table.slash("game new", game="last-light", pack="practice", humans=0, automas=4, seed=2, ties="table")
    while not (await table.match()).scene.asking:
        asked = await table.press("Next")
    question = (await table.match()).calls[0].what
    assert "leave a tie" in asked.text
    settled = question.fields[0].options[-1]
    await table.reply({question.id: settled.id})
    assert "and the players chose" in (await table.press("Why?")).text
    assert f"the players chose {settled.label}".casefold() in (await table.press("Every step")).text.casefold()


async def public_output(table, channel):
    """All that a spectator can get out of a game."""
    dev, seen = table.dev, []
    for command in ("game status", "game board", "game why", "game log"):
        replies = await table.slash(command, by=dev, channel=channel)
        seen += [replies.text, *[await file.read() for one in replies.messages for file in one.attachments]]
    for command, option in [("tech", "tech"), ("achievement", "colour"), ("move", "origin"), ("exhausted", "card")]:
        seen.append(await dev.autocomplete(channel, f"lastlight {command}", option, "", seat="red"))
    return seen


async def test_games_that_differ_only_in_secrets_look_the_same(table, monkeypatch):
    channels = [table.channel, table.guild.create_text_channel("other")]
    for table.channel, colour, card in zip(channels, ("Jade", "Rust"), ("Command", "Trade"), strict=True):
        await table.slash("game new", game="last-light", pack="practice", humans=2, seed=2)
        await table.press("Join", table.ben)
        if "Start" in labels_of(table.latest()):
            await table.press("Start")
        await StandIns(table).until(lambda match: match.scene.state.agenda[0].kind == "achievement")
        for by in (table.ada, table.ben):
            await table.press(colour, by)
        for by in (table.ada, table.ben):
            await table.press("Mine", by)
        await StandIns(table).until(picking)
        await table.press(card)
    first, second = [await public_output(table, channel) for channel in channels]
    assert first == second
    assert all(first)

    def with_other_secrets(*arguments, load=GAME.saves.load):
        state = load(*arguments)
        state.random.seed += 1
        GAME.change_secrets(state)
        return state

    monkeypatch.setattr(GAME.saves, "load", with_other_secrets)
    await table.restart()
    assert (await state_of(table)).seats[0].achievement == "not rust"
    assert await public_output(table, table.channel) == second


def longest(stem, length=40):
    return f"{stem}_*~".ljust(length, "w")


def crowded_table(state, question):
    """Eight seats and forty planets, every name as long as it may be."""
    fields = question.fields
    if question.topic == "planets":
        planets = [f"{f'id{chr(97 + n // 9)}{chr(97 + n % 9)}':w<33} {'jade':w<40}" for n in range(40)]
        return {field.id: ", ".join(planets[ring::3]) for ring, field in enumerate(fields)}
    if question.topic == "cards":
        return {field.id: ", ".join(letter * 20 + longest(field.id, 20) for letter in "abcdefg") for field in fields}
    if question.topic == "value":
        known = {f"value:{key}": show(value) for key, value in GAME.packs["practice"].values.items()}
        made_up = {"effect": "command: " + "a long reminder, " * 17, "kind": "mod", "cost": "12 orange"}
        return {field.id: known.get(field.id) or made_up[field.id.rpartition(".")[2]] for field in fields}
    if question.topic == "card":
        return {question.id: ["command"] if question.id.endswith(":when") else "table"}
    if question.topic == "fleet":
        return {question.id: "fight"}
    if question.topic == "fight":
        return {
            one.id: [ship.id for ship in one.options] if isinstance(one, Several) else one.default for one in fields
        }
    return {field.id: str(min(field.high, 2)) for field in fields} if question.topic == "dice" else None


async def test_eight_seats_with_the_longest_names_fight_a_battle_and_nothing_is_cut(table):
    await table.slash("game new", game="last-light", automas=7, dice="bot", seed=2)
    players = StandIns(table, 1, crowded_table)
    await players.until(picking)
    planet = next(name for name, sector in (await state_of(table)).sectors.items() if sector.planet)
    await table.slash("lastlight planet", planet=planet, yields="12 orange")
    await table.slash("lastlight extractor", planet=planet)
    await players.until(picking)
    for seat in list(SEAT_COLOURS)[:8]:
        await table.slash("lastlight ships", seat=seat, sector="home", ships="none")
        await table.slash("lastlight ships", seat=seat, sector=planet, ships="5 small 3 medium 2 large")
        if seat != "red":
            await table.slash("lastlight discard", seat=seat, cards="research mine construct trade refresh")
    assert len(await table.suggest("lastlight move", "destination")) == 25
    await table.press("Mine")
    await players.until(picking)

    row = (await table.match()).row
    async with table.db.reading() as tx:
        events = visible(event for step in await log.steps(tx, row.id, 1, row.revision) for event in step.detail.events)
    lines = [line for block in blocks(events) for line in instructions(block)]
    assert sum("destroys" in line for line in lines) > 20
    rest = [one for one in table.history() if [file.filename for file in one.attachments] == ["left-out.txt"]]
    shown = text_of(*table.history()) + "".join(ICON.sub("", table.download(one).decode()) for one in rest)
    assert [line for line in lines if line[:500] not in shown] == []
    assert "CMB-2" in (await table.press("Why?")).text
