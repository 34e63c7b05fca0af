"""This module defines what a pack says of cards: the text of each tech, faction and token."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from engine.core.errors import Malformed
from engine.core.files import reading
from engine.core.phrases import Phrase, Words, _, on_lines
from engine.core.values import EACH_TIME, Spec
from engine.core.words import match, means_nothing, split
from engine.last_light.cards import exact_form, stored
from engine.last_light.cards.power import CardKind
from engine.last_light.model.pieces import Yield
from engine.last_light.model.values import PLANET_RINGS, TECH_KIND, read_yield

MAX_SEEN_TOKENS = 50
KEEP, FOLLOW = "keep", "follow"


def checked(typed: object) -> str:
    """Return a card's text on one line, or its exact form. Words that the bot cannot follow are no fault."""
    if not isinstance(typed, str | list):
        raise Malformed(_("Give the card's own words, such as “When you Mine, gain 1 grey.”"))
    if isinstance(typed, str) and exact_form.is_exact(typed):
        return exact_form.written(exact_form.read(typed))
    text = "; ".join(" ".join(clause.split()) for clause in split(typed, ";\n"))
    if len(text) > exact_form.MAX_TEXT:
        raise Malformed(_("A card's text has at most {most} characters.", most=exact_form.MAX_TEXT))
    return "none" if means_nothing(text) else text


def _as_written(value: str) -> Words:
    """Return a card in brief: its own words, or how it is played if it was built from menus."""
    if not exact_form.is_exact(value):
        return value
    found = exact_form.read(value)
    return found.text or found.words()


def _tech_said(values: Mapping[str, Any], names: tuple[str, ...]) -> Words:
    return stored.said_back(values[TECH_EFFECT.key(*names)], values.get(TECH_KIND.key(*names), "civilization"))


def _faction_said(values: Mapping[str, Any], names: tuple[str, ...]) -> Words:
    return stored.said_back(values[FACTION_EFFECT.key(*names)], "faction")


def _tokens_as_written(tokens: list[str]) -> Words:
    return on_lines(*map(_as_written, tokens)) or _("none")


def _seen_said(values: Mapping[str, Any], names: tuple[str, ...]) -> Words:
    return on_lines(*(stored.said_back(token, "token") for token in values[TOKEN_EFFECTS.key()])) or _("none")


def with_tokens(seen: list[str], new: list[str], may_replace: bool = True) -> list[str]:
    """Return the tokens of both lists, one for each wording."""
    by_words: dict[str, str] = {}
    for token in [*seen, *new]:
        words = stored.reading_of(token, "token").text.casefold() or token
        by_words[words] = token if may_replace else by_words.get(words, token)
    return list(by_words.values())[-MAX_SEEN_TOKENS:]


def _effect(pattern: str, said: Any) -> Spec[str]:
    return Spec(
        pattern,
        Annotated[str, reading(checked)],
        _("What {card} does"),
        _("Type what the card {card} says, word for word."),
        _("Such as: When you Mine, gain 1 grey."),
        words=_as_written,
        words_in_pack=said,
        amend=lambda kept, answered, is_own: answered if is_own else kept,
        stars=("card",),
    )


def _list(typed: Any) -> Any:
    return split(typed, ";") if isinstance(typed, str) else typed


def _tokens(pattern: str, label: Phrase, least: int, most: int, **more: Any) -> Spec[list[str]]:
    kind = Annotated[list[Annotated[str, reading(checked)]], Field(min_length=least, max_length=most), reading(_list)]
    return Spec(pattern, kind, label, optional=True, words=_tokens_as_written, **more)


TECH_EFFECT = _effect("techs.*.effect", _tech_said)
FACTION_EFFECT = _effect("factions.*.effect", _faction_said)
TOKEN_EFFECTS = _tokens(
    "tokens.effects",
    _("The tokens seen so far"),
    0,
    MAX_SEEN_TOKENS,
    amend=with_tokens,
    words_in_pack=_seen_said,
)
SPACE_TOKENS = _tokens(
    "tokens.space.*", _("Practice tokens for deep space ({ring})"), 1, 60, names=(PLANET_RINGS,), stars=("ring",)
)
PLANET_EFFECTS = _tokens(
    "tokens.flip.*",
    _("What practice planets give as they flip ({ring})"),
    1,
    60,
    names=(PLANET_RINGS,),
    stars=("ring",),
)
REMINDER_READING: Spec[str] = Spec(
    "reminders.*.reading",
    Annotated[str, reading(lambda typed: match(str(typed), (KEEP, FOLLOW), _("choice here")))],
    _("Whether I may play {card} as I read it"),
    optional=True,
    stars=("card",),
)
"""With `follow`, a card in its own words is played without being offered first. With `keep`, the table plays it."""
REMINDER_SKIP: Spec[str] = Spec(
    "reminders.*.skip",
    Annotated[str, reading(lambda typed: match(str(typed), ("pass", "play", EACH_TIME), _("choice here")))],
    _("Whether {card} makes an action worth playing"),
    options={"pass": _("No, pass it over"), "play": _("Yes, play it")},
    closed=True,
    flexible=True,
    optional=True,
    stars=("card",),
)

REMINDER_ADDS: Spec[list[Yield]] = Spec(
    "reminders.*.adds",
    Annotated[list[str], reading(read_yield)],
    _("What {card} adds to its action"),
    hint=_("such as: 1 grey, or none"),
    options={"none": _("No resources or light")},
    flexible=True,
    optional=True,
    stars=("card",),
)
"""An automa's skip rules count this for a power that the table carries out."""

SPECS: tuple[Spec[Any], ...] = (
    TECH_EFFECT,
    FACTION_EFFECT,
    TOKEN_EFFECTS,
    SPACE_TOKENS,
    PLANET_EFFECTS,
    REMINDER_READING,
    REMINDER_SKIP,
    REMINDER_ADDS,
)


def spec_for(kind: CardKind) -> Spec[str]:
    return FACTION_EFFECT if kind == "faction" else TECH_EFFECT
