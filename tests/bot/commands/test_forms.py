"""A press that leads to a form opens it, and a refused form reopens as it was typed."""

import pytest

from bot.service.play import moves
from bot.views.forms import has_room, question_form
from bot.views.turns import own_instructions
from engine.core.errors import Refused
from engine.core.events import Event
from engine.core.phrases import on_lines
from engine.core.questions import Choice, Number, Question, Text, as_options
from tests.support.reporting import file_report
from tests.support.solo import Solo
from tests.support.table import is_private, items_of, labels_of, text_of

BOARD = ("4 4", "0: 1 2m", "5 10 15 25", "none")
"""A board's form, after its priority list."""


def entries(opened):
    return [
        [option["label"] for option in item["options"] if option.get("default")]
        if "options" in item
        else item.get("value")
        for item in opened.form_items.values()
    ]


async def at_a_board_form(table):
    await table.slash("game new", game="drillers", seed=1)
    await table.reply({"value:deck": "1 1 2 2 2 3 3 3 0"})
    return await table.press("Next")


async def test_a_button_opens_its_form_and_the_turn_stays_on_one_message(drillers):
    opened = await drillers.press("Type my turn")
    assert "You add 1 gold" in (await drillers.submit(opened, "add gold to 2")).text
    _, panel = drillers.history()
    assert "Next" in labels_of(panel)


async def test_a_dismissed_form_leaves_its_question_on_screen(drillers):
    assert (await drillers.press("Type my turn")).modal
    _, panel = drillers.history()
    assert {"Answer", "Cancel"} <= set(labels_of(panel))
    assert "You add 1 gold" in (await drillers.submit(await drillers.press("Answer"), "add gold to 2")).text


async def test_a_form_in_a_new_turn_edits_that_turn(table):
    opened = await at_a_board_form(table)
    earlier, turn = table.history()[-2:]
    await table.submit(opened, "Ruby", *BOARD)
    assert [message.id for message in table.history()[-2:]] == [earlier.id, turn.id]
    assert text_of(table.history()[-2]) == text_of(earlier)
    assert "Fill in" not in labels_of(table.history()[-1])


async def test_a_form_repeats_the_instructions_that_it_covers_or_else_stays_shut(db):
    solo = await Solo(db, channel=1).new("drillers")
    outcome = await moves.go_on(db, solo.actor)
    unread = own_instructions(outcome, solo.actor, set())
    short, full = (Question("Which?", tuple(Text(str(n), "Words") for n in range(count))) for count in (1, 5))
    form = question_form(short, "submit", unread=unread).to_dict()
    assert "The bot reveals a card" in form["components"][0]["content"]
    assert (has_room(short, unread), has_room(full, unread), has_room(full, [])) == (True, False, True)
    assert own_instructions(outcome, solo.actor, set("\n".join(unread).splitlines())) == []


async def test_a_form_does_not_repeat_an_instruction_of_several_lines_that_was_read(db):
    solo = await Solo(db, channel=1).new("drillers")
    outcome = await moves.go_on(db, solo.actor)
    outcome.fresh.append(Event("note", on_lines("One line.", "Another line.")))
    unread = "\n".join(own_instructions(outcome, solo.actor, set()))
    assert "One line.\nAnother line." in unread
    assert own_instructions(outcome, solo.actor, set(unread.splitlines())) == []


async def test_a_form_in_a_new_turn_outlives_a_restart(table):
    opened = await at_a_board_form(table)
    earlier = table.history()[-2]
    await table.restart()
    assert "The bot reveals a card" in (await table.submit(opened, "Ruby", *BOARD)).text
    assert text_of(next(one for one in table.history() if one.id == earlier.id)) == text_of(earlier)


async def test_a_message_that_cannot_be_edited_is_followed_by_another(drillers):
    drillers.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    opened = await drillers.press("Type my turn")
    assert "Answer" in labels_of(drillers.history()[-1])
    await drillers.submit(opened, "add gold to 2")
    assert "You add 1 gold" in text_of(drillers.history()[-1])


async def test_a_private_panel_opens_its_form_too(duo):
    for member in (duo.ada, duo.ben):
        await duo.press("Construct", member)
    await duo.players.until(lambda match: [call.seats for call in match.calls] == [("red",), ("blue",)])
    await duo.press("Your move", duo.ben)
    opened = await duo.press("Type it", duo.ben)
    call = next(call for call in (await duo.match()).calls if call.asking)
    assert opened.modal
    assert is_private(duo.showing(call, duo.ben))
    assert (await duo.press("Your move", duo.ben)).modal
    assert not (await duo.press("Your move", duo.dev)).modal


async def test_a_refused_form_reopens_as_typed_and_then_edits_the_question(table):
    refused = await table.submit(await at_a_board_form(table), "rubby, silver", *BOARD)
    assert refused.private
    assert entries(await table.press("Fill in")) == ["rubby, silver", *BOARD]
    again = await table.press("Correct it")
    assert entries(again) == ["rubby, silver", *BOARD]
    count = len(table.history())
    await table.submit(again, "ruby, silver", *BOARD)
    assert len(table.history()) == count - 1
    assert not any("Fill in" in labels_of(message) for message in table.history())


async def test_a_refused_form_keeps_its_lists_too(drillers):
    while "Add it up for me" not in labels_of(drillers.latest()):
        await drillers.press("Next")
    typed = ["200", "many", "11", "2", ["Floor 3, refresh tile unspent"]]
    assert (await drillers.submit(await drillers.press("Add it up for me"), *typed)).private
    assert entries(await drillers.press("Correct it")) == typed


async def test_one_players_entries_are_not_shown_to_another(shared):
    await shared.submit(await shared.press("Type my turn"), "a private muddle")
    assert entries(await shared.press("Answer", shared.ben)) == [None]


async def test_a_refused_report_reopens_as_typed(drillers):
    await drillers.press("Next")
    await file_report(drillers, "My careful account.", photo=("table.png", b"no picture"))
    assert "My careful account." in entries(await drillers.press("Bad move"))
    again = await drillers.press("Correct it")
    assert "is saved" in (await drillers.submit(again, "Bad move", "My careful account.")).text
    assert "My careful account." not in entries(await drillers.press("Bad move"))


async def test_a_list_shares_no_value_with_the_one_that_it_replaces(drillers):
    before = items_of(drillers.latest())[0]
    await drillers.choose(before["placeholder"], before["options"][0]["label"])
    after = items_of(drillers.latest())[0]
    assert not {option["value"] for option in before["options"]} & {option["value"] for option in after["options"]}


async def test_the_usual_seats_take_one_press_which_opens_the_next_form(table):
    await table.slash("game new", game="last-light", automas=2, moves="eye")
    opened = await table.press("Yes, all as shown")
    assert "Planets on the inner ring" in opened.form_items
    seats = (await table.match()).scene.asking[0].pending.answers
    assert (seats["seats"], seats["humans"]) == (["red", "blue", "white"], ["red"])


@pytest.mark.parametrize(
    ("text", "title", "rest"),
    [
        (
            "Put an id token by each planet. Which planets are in play?",
            "Which planets are in play?",
            "Put an id token by each planet.",
        ),
        (
            "What was dealt to Blue, White and Yellow? Give them in order.",
            "What was dealt to Blue, White and Yellow?",
            "Give them in order.",
        ),
        (
            "Without techs, how many dice does each ship roll?",
            "One",
            "Without techs, how many dice does each ship roll?",
        ),
    ],
)
def test_a_form_takes_its_title_from_a_long_questions_short_sentence(text, title, rest):
    form = question_form(Question(text, (Text("one", "One"),)), "submit")
    assert (form.title, form.children[0].content) == (title, rest)


@pytest.mark.parametrize("reopened_by", ["Correct it", "Answer"])
async def test_a_refusal_goes_when_its_form_is_submitted_again(drillers, reopened_by):
    await drillers.submit(await drillers.press("Type my turn"), "nonsense")
    await drillers.submit(await drillers.press(reopened_by), "more nonsense")
    assert sum("Correct it" in labels_of(message) for message in drillers.history()) == 1
    await drillers.submit(await drillers.press(reopened_by), "add gold to 2")
    assert not any(map(is_private, drillers.history()))
    assert "You add 1 gold" in text_of(drillers.history()[-1])


async def test_a_form_never_has_the_id_of_an_earlier_one(drillers):
    opened = [await drillers.press(label) for label in ("Type my turn", "Answer", "Answer")]
    assert len({one.modal["custom_id"] for one in opened}) == 3


def test_a_form_names_all_its_errors():
    colour = Choice("colour", "Colour", as_options(["red", "blue"]))
    question = Question("What?", (Number("light", "Light", 0, 9), Number("fine", "Fine", 0, 9), colour))
    with pytest.raises(Refused) as refusal:
        question.read({"light": "many", "fine": "3", "colour": "green"})
    assert [line.split()[0] for line in str(refusal.value).splitlines()] == ["Light", "Colour:"]


@pytest.mark.parametrize("fields", [1, 5])
@pytest.mark.parametrize(("title", "expected"), [("", "Light"), ("Your scores", "Your scores")])
def test_a_title_is_never_a_sentence_cut_off(fields, title, expected):
    numbers = tuple(Number(str(place), "Light", 0, 99) for place in range(fields))
    question = Question("Look at the track, and tell me where each of the markers stands.", numbers, title=title)
    shown = question_form(question, "submit").title
    assert shown.startswith(expected)
    assert "Look" not in shown
