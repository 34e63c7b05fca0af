"""Overruling takes two presses: which choice, and what instead."""

from bot.service.reports.overrule import AutomaChoice, ChoiceAddress
from bot.views.markdown import bold, code, joined
from bot.views.message import Card, Message, button
from bot.views.report_form import dotted, menus, option, turn_name
from engine.core.decisions import in_full
from engine.core.phrases import Phrase, _, n_, sentences


def _place(target: ChoiceAddress) -> str:
    return dotted((*target.address, target.choice))


def _parts(target: ChoiceAddress) -> tuple[object, ...]:
    return target.game_id, target.offered_at, _place(target)


def _label(choice: AutomaChoice) -> Phrase:
    return _("{topic}: {choice}", topic=choice.topic, choice=choice.sieve.label(choice.sieve.chosen))


def choice_picker(choices: list[AutomaChoice]) -> Message:
    options = [option(_place(choice.target), _label(choice), turn_name(choice.turn)) for choice in choices]
    rows = menus(_("Choice"), options, "overrule_choice", *_parts(choices[0].target)[:2])
    return Message(_("Choose which of the automa's choices you want to change."), rows=rows)


def option_picker(choice: AutomaChoice, later: int) -> Message:
    lines = [bold(_label(choice)), *(joined([code(rule), text]) for rule, text in in_full(choice.sieve))]
    lost = n_("That takes back {count} later action.", "That takes back {count} later actions.", later)
    content = sentences(
        _("Choose what the automa should do instead. The game is then played again from that point."),
        lost if later else "",
        _("Undo brings it all back."),
    )
    options = [option(str(number), choice.sieve.label(one)) for number, one in choice.alternatives_by_label()]
    rows = menus(_("Instead"), options, "overrule_with", *_parts(choice.target))
    return Message(content, [Card(choice.turn.title, [*lines])], rows)


def report_offer(choice: AutomaChoice, option: int) -> Message:
    offer = button(_("Report the automa's choice"), "report_overruled", *_parts(choice.target), option, primary=True)
    return Message(_("The choice is changed. If the automa chose badly, a report helps to mend it."), rows=[[offer]])
