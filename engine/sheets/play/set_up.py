"""This module sets a game up: its options, its automas, and their counters and piles."""

from engine import api
from engine.api import _
from engine.sheets.model.options import RANDOM, choices_of, default_of, labels_of, read_value
from engine.sheets.model.sheet import PLAYER, spoken
from engine.sheets.model.state import Holder
from engine.sheets.model.written import SheetOption
from engine.sheets.play import asking, counters, piles, turn_order
from engine.sheets.play.desk import Desk
from engine.sheets.values import Fault, Plain, among, show


def set_up(desk: Desk) -> None:
    state, written, names = desk.state, desk.written, desk.sheet.automas
    _choose_options(desk, state.table, per_automa=False)
    desk.place = ("automas", "count")
    count = desk.number("automas") if "automas" in written.options else len(names)
    count = desk.number(written.automas.count) if written.automas and written.automas.count else count
    if not 1 <= count <= len(names):
        raise Fault(f"There are names for 1 to {len(names)} automas, not for {count}.")
    if written.automas and written.automas.ask:
        desk.place = ("automas", "ask")
        names = asking.choose_some(desk, desk.words(written.automas.ask), names, count)
    state.automas = [Holder(f"automa{number}", name) for number, name in enumerate(names[:count], 1)]
    state.order = [PLAYER, *(automa.id for automa in state.automas)]
    for automa in state.automas:
        with desk.as_automa(automa):
            _choose_options(desk, automa, per_automa=True)
    counters.start(desk, shared=True)
    for automa in state.automas:
        with desk.as_automa(automa):
            counters.start(desk, shared=False)
    piles.build_piles(desk)
    desk.place = ("rounds", "starts")
    turn_order.start_with(desk, desk.sheet.rounds.starts)


def _choose_options(desk: Desk, holder: Holder, *, per_automa: bool) -> None:
    said = []
    for name, option in desk.written.options.items():
        if option.per_automa != per_automa:
            continue
        desk.place = ("options", name)
        if not desk.holds(option.if_):
            holder.values[name] = default_of(name, option)
            continue
        chosen = desk.state.given[name] if name in desk.state.given else _asked(desk, name, option, holder)
        if chosen == RANDOM and option.random:
            possible = choices_of(option) or range(option.min, (option.max or 0) + 1)
            chosen = read_value(name, option, desk.state.random.choice("options", possible))
        holder.values[name] = chosen
        said.append(_("{name}: {value}.", name=desk.sheet.title("options", name), value=desk.sheet.shown(chosen)))
    if said:
        desk.voice.note(api.sentences(_("For {automa}:", automa=desk.name_of(holder)) if per_automa else "", *said))


def _asked(desk: Desk, name: str, option: SheetOption, holder: Holder) -> Plain:
    default, title = default_of(name, option), desk.sheet.title("options", name)
    if option.ask == "":
        return RANDOM if option.random and option.default is None else default
    if option.ask:
        text, id = desk.words(option.ask), ""
    else:
        text = _("Choose “{option}” for {automa}.") if holder.name else _("Choose “{option}” for this game.")
        text = text.filled(option=title, automa=desk.name_of(holder))
        id = f"{spoken(name)}{f' for {holder.name}' * bool(holder.name)}?"
    if option.max is not None and not (option.random and option.max - option.min < 20):
        return asking.number(desk, text, option.min, option.max, None if option.default is None else int(default), id)
    labels = labels_of(desk.sheet, option)
    picked = asking.choose(desk, text, labels, among(show(default), list(labels)), id)
    return RANDOM if picked == RANDOM and option.random else read_value(name, option, picked)
