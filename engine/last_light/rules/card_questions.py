"""This module asks the table what a tech, a faction or a token says. Each is asked when it first matters, and then
kept.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from engine.core.errors import Malformed
from engine.core.phrases import Phrase, Words, _, sentences
from engine.core.questions import Answers, Field, Option, Several, Text
from engine.core.turn import Turn
from engine.core.values import ANSWER_PREFIX, Slot
from engine.last_light.cards import exact_form, review, stored, values
from engine.last_light.cards.kinds.changes import ShipChange
from engine.last_light.cards.mending import LIST_LENGTH, Screen
from engine.last_light.cards.power import CardKind, Power, Reading
from engine.last_light.model import names
from engine.last_light.model.pieces import UNKNOWN, Yield
from engine.last_light.model.state import LastLight
from engine.last_light.model.values import TECH_KIND, read_yield

DRAFT = "draft:"
"""Words that are not read in full are no pack value yet, so their answer is kept under this prefix."""
MENUS, OWN = "menus", "own"
UNTOLD = exact_form.written(Reading(powers=(Power(at_table=True),)))
"""A game holds this for a card that its human plays alone. Its words are asked once the bot must play it."""
IF_WRONG = _("If I have a card wrong, /lastlight card puts it right.")
Kept = Callable[[Reading], Answers]
"""It gives the answers by which the server keeps a finished reading."""


def _given(turn: Turn[LastLight], id: str) -> Any:
    return turn.used[id] if turn.answered(id) else None


def _finish(turn: Turn[LastLight], stem: str, step: Screen | Reading, kept: Kept) -> Reading:
    """Ask screen after screen. The answer that finishes the card also carries it to the server's pack."""
    while isinstance(step, Screen):
        screen, prefix = step, turn.unique(f"card:{stem}") + ":"

        def after(given: Answers, screen: Screen = screen, prefix: str = prefix) -> Any:
            return screen.then({field.id: given[prefix + field.id] for field in screen.fields})

        def with_result(given: Answers) -> Answers:
            return given | (kept(result) if isinstance(result := after(given), Reading) else {})

        fields = [replace(field, id=prefix + field.id) for field in screen.fields]
        step = after(turn.form(screen.text, fields, topic="card", then=with_result, title=_("What the card does")))
    return step


def _words_or_menus(typed: object) -> str:
    return MENUS if typed in ("", MENUS) else values.checked(typed)


def _first_step(name: Words, kind: CardKind, text: str) -> Screen | Reading:
    return review.typed(name, kind, "" if text == MENUS else text)


def keep(turn: Turn[LastLight], name: str, kind: CardKind, reading: Reading) -> None:
    """Make this the game's reading of the card."""
    turn.state.pack = turn.state.pack.with_values({values.spec_for(kind).key(name): exact_form.written(reading)})


def kept_answer(name: str, kind: CardKind, reading: Reading) -> Answers:
    """Return the answer by which the server keeps this reading of the card."""
    return {ANSWER_PREFIX + values.spec_for(kind).key(name): exact_form.written(reading)}


def said_back(name: str, kind: CardKind, reading: Reading) -> Phrase:
    changes = [change for power in reading.powers for change in power.changes]
    is_fitted = kind in ("mod", "ability") and any(isinstance(change, ShipChange) for change in changes)
    return sentences(
        _("This is how I play {card}:", card=name),
        reading.words(kind),
        _("That holds for the size of ship that it is on.") if is_fitted and reading.followed else "",
    )


def _kind_of(turn: Turn[LastLight], slot: Slot) -> CardKind:
    return "faction" if slot.spec is values.FACTION_EFFECT else turn.value(TECH_KIND, *slot.names)


def _text_field(slot: Slot, options: tuple[Option, ...]) -> Field:
    field = slot.field()
    if not isinstance(field, Text) or slot.spec not in (values.TECH_EFFECT, values.FACTION_EFFECT):
        return field
    hint = _("The card's words in English. Leave it empty to use menus instead.")
    label = _("The text on {card}", card=slot.names[0])
    return replace(field, label=label, parse=_words_or_menus, hint=hint, required=False, long=True, options=options)


def learn(turn: Turn[LastLight], text: Words, slots: Sequence[Slot], *, is_own: bool = False) -> None:
    """Ask in one form for those of these values that the pack lacks. Cards among them are read as they come."""
    missing = {ANSWER_PREFIX + slot.key: slot for slot in slots if slot.key not in turn.state.pack.values}
    effects = (values.TECH_EFFECT, values.FACTION_EFFECT)
    cards = {id: (slot.names[0], _kind_of(turn, slot)) for id, slot in missing.items() if slot.spec in effects}

    def read_at_once(given: Answers) -> Answers:
        steps = {id: _first_step(*cards[id], reply) for id, reply in given.items() if id in cards and reply != OWN}
        read = {id: exact_form.written(step) for id, step in steps.items() if isinstance(step, Reading)}
        return {DRAFT + id if id in cards and id not in read else id: read.get(id, one) for id, one in given.items()}

    unasked = [slot for id, slot in missing.items() if _given(turn, id) is None and _given(turn, DRAFT + id) is None]
    asked = unasked[0].question if len(unasked) == 1 and not is_own else text
    options = (Option(OWN, _("It does none of these")),) * is_own
    fields = [_text_field(slot, options) for slot in unasked]
    turn.form(asked, fields, topic="value", then=read_at_once, title=_("From your box"))
    for id, (name, kind) in cards.items():
        if _given(turn, DRAFT + id) == OWN:
            found = UNTOLD
        elif (found := _given(turn, id)) is None:
            first = _first_step(name, kind, _given(turn, DRAFT + id))
            found = exact_form.written(_finish(turn, name, first, partial(kept_answer, name, kind)))
        turn.state.pack = turn.state.pack.with_values({missing[id].key: values.checked(found)})
    turn.learn(text, slots)


def _decided(turn: Turn[LastLight], name: str, kind: CardKind, text: str) -> Screen | Reading:
    """Return what the table has made of a text from a file or an earlier release, or the screen that asks it."""
    proposed = stored.proposal(text, kind)
    if text == UNTOLD:
        return review.Review(name, kind, proposed).retype()
    decision = turn.state.pack.get(values.REMINDER_READING, name)
    if decision == values.FOLLOW and proposed.followed:
        return proposed
    if decision == values.KEEP:
        return review.Review(name, kind, proposed).leave_to_the_table()
    if not proposed.followed:
        return review.unfinished(name, kind, proposed)
    remark = _("I can play {card} myself. Press Play it so if I have read it rightly.", card=name)
    return review.opened(name, kind, proposed, remark)


def meet(turn: Turn[LastLight], text: Words, cards: Mapping[str, CardKind], *, is_own: bool = False) -> None:
    """Ask in one form what these new cards say, and say back each that is settled."""
    learn(turn, text, [values.spec_for(kind)(name) for name, kind in cards.items()], is_own=is_own)
    said = [
        said_back(name, kind, stored.reading_of(words, kind))
        for name, kind in cards.items()
        if stored.is_ready(words := turn.value(values.spec_for(kind), name), kind)
    ]
    for one in said:
        turn.note(sentences(one, IF_WRONG) if one is said[-1] else one)


def reading(turn: Turn[LastLight], name: str, kind: CardKind) -> Reading:
    """Return how a tech or a faction is played. The table is asked for whatever is still open."""
    state, spec = turn.state, values.spec_for(kind)
    if state.pack.get(spec, name) is None:
        meet(turn, spec(name).question, {name: kind})
    text = turn.value(spec, name)
    found = stored.reading_of(text, kind)
    is_a_position = not (state.agenda or state.rotations)
    if stored.is_ready(text, kind) or is_a_position or (found.followed and not state.has_table):
        return found
    found = _finish(turn, name, _decided(turn, name, kind, text), partial(kept_answer, name, kind))
    keep(turn, name, kind, found)
    return found


def read_own(turn: Turn[LastLight], name: str, kind: CardKind) -> None:
    """A human with a box plays their own card, so it is read only if it bears on what the automas do."""
    if turn.state.pack.get(values.spec_for(kind), name) is None:
        text = _(
            "Does {card} change your ships' health, speed or number of dice, let them fire on extractors, or act when "
            "you are attacked? If so, type what it says, word for word. If not, play it yourself: I need not know it.",
            card=name,
        )
        meet(turn, text, {name: kind}, is_own=True)
    if turn.value(values.spec_for(kind), name) != UNTOLD:
        reading(turn, name, kind)


def mend(turn: Turn[LastLight], name: str, kind: CardKind) -> Reading:
    """Let the table put a card right, for this game and for the server."""
    spec = values.spec_for(kind)
    remark = _("Choose the part of {card} that is wrong.", card=name)
    first = review.opened(name, kind, stored.reading_of(turn.value(spec, name), kind), remark)
    found = _finish(turn, name, first, partial(kept_answer, name, kind))
    keep(turn, name, kind, found)
    return found


def seen_lists(seen: Sequence[str]) -> list[tuple[Option, ...]]:
    options = []
    for number, text in enumerate(sorted(seen, key=lambda text: stored.reading_of(text, "token").text.casefold())):
        found = stored.reading_of(text, "token")
        title = _("Tokens seen before ({list})", list=number // LIST_LENGTH + 1)
        group = title if len(seen) > LIST_LENGTH else _("Tokens seen before")
        options.append(Option(text, found.text or found.words("token"), group=group))
    return [tuple(options[start : start + LIST_LENGTH]) for start in range(0, len(options), LIST_LENGTH)]


def _token_fields(flip: str, seen: Sequence[str], *, with_yield: bool) -> list[Field]:
    """A deep space token is one list or one line. A planet's is a form, since it also shows a yield."""
    lists, hint = seen_lists(seen), _("Such as: Gain 2 grey.")
    effect = Text(f"token:{flip}", _("What the token says"), _words_or_menus, hint, long=True, say=_token_said)
    if not with_yield:
        others = (Option("none", _("It does nothing")), Option(MENUS, _("Build it from menus")))
        return [replace(effect, options=(*(option for one in lists for option in one), *others))]
    hint = _("Its words in English, or “none”. With no text and no token chosen, I open menus.")
    return [
        Text(f"yield:{flip}", _("What the planet yields"), read_yield, _("Such as: 1 grey, 1 light")),
        *(Several(f"seen:{flip}:{number}", one[0].group, one, most=1) for number, one in enumerate(lists)),
        replace(effect, hint=hint, required=False, label=_("Or a new token's effect") if lists else _("Its effect")),
    ]


def _token_said(text: str) -> Words:
    return _("menus") if text == MENUS else stored.reading_of(text, "token").text or _("none")


def token_at(
    turn: Turn[LastLight], sector: str, *, with_yield: bool, chosen: str = ""
) -> tuple[Reading, list[Yield] | None]:
    """Ask what a flipped token shows, unless it is `chosen` already. The pack keeps it, to offer it in a list."""
    seen = turn.state.pack.get(values.TOKEN_EFFECTS) or []
    flip = turn.unique(f"token:{sector}").removeprefix("token:")
    fields = _token_fields(flip, seen, with_yield=with_yield)

    def first_step(given: Mapping[str, Any]) -> Screen | Reading:
        ticked = [text for id, reply in given.items() if id.startswith("seen:") for text in reply]
        typed = given.get(f"token:{flip}", MENUS)
        if len(ticked) + (typed != MENUS) > 1:
            raise Malformed(_("Either choose one token from the list or type a new one, but not both."))
        return _first_step(_("the token"), "token", ticked[0] if ticked else typed)

    def kept(found: Reading) -> Answers:
        is_new = found.powers and found not in (stored.reading_of(text, "token") for text in seen)
        tokens = values.with_tokens(seen, [exact_form.written(found)])
        return {ANSWER_PREFIX + values.TOKEN_EFFECTS.key(): tokens} if is_new else {}

    def with_result(given: Answers) -> Answers:
        return given | (kept(step) if isinstance(step := first_step(given), Reading) else {})

    text: Words = _("What does the token say?")
    if sector != UNKNOWN:
        text = sentences(_("Turn over the token at {place}.", place=names.sector(sector)), text)
    about = {"sector": sector, "planet": with_yield}
    given: Answers = {f"token:{flip}": chosen}
    if not chosen:
        given = turn.form(text, fields, topic="token", about=about, then=with_result, title=_("The token"))
    found = _finish(turn, f"token:{flip}", first_step(given), kept)
    if new := kept(found):
        turn.state.pack = turn.state.pack.with_values({id.removeprefix(ANSWER_PREFIX): new[id] for id in new})
        said = found.words("token")
        turn.note(sentences(_("This is how I play that token:"), said, _("If that is wrong, press Undo.")))
    return found, given.get(f"yield:{flip}")
