"""This module handles the options that a game can change while it runs."""

from engine.core.errors import Illegal, Malformed
from engine.core.phrases import Words, _, p_, sentences
from engine.last_light.model.state import Space
from engine.last_light.players.corrections.correction import Correction, changed

_DETAILS = {"brief": p_("detail", "brief"), "full": p_("detail", "full")}
_ROLLERS = {"bot": _("the bot"), "table": _("the players")}


def settings(fix: Correction) -> Words:
    state, said = fix.state, list[Words]()
    if fix.has("detail"):
        full = fix.one_of("detail", _DETAILS, _("level of detail")) == "full"
        before, state.detail = state.detail, "full" if full else "brief"
        said.append(changed(_("Detail"), _DETAILS[before], _DETAILS[state.detail]))
    if fix.has("dice"):
        by_bot = fix.one_of("dice", _ROLLERS, _("way to roll")) == "bot"
        rolled, state.dice, state.roller = state.dice, "bot" if by_bot else "table", "fixed"
        said.append(changed(_("Who rolls the automas' dice"), _ROLLERS[rolled], _ROLLERS[state.dice]))
    if fix.has("moves"):
        said.append(_moves(fix))
    if not said:
        raise Malformed(_("Give a setting to change."))
    return sentences(*said)


def _moves(fix: Correction) -> Words:
    state, wants_map = fix.state, fix.one_of("moves", ("eye", "exact"), _("way to move")) == "exact"
    if wants_map and state.has_map:
        raise Illegal(_("This game has a map already, so I work out every move."))
    if wants_map:
        raise Illegal(_("I need a map to work out the moves."), advice=_("/pack map makes one for this game."))
    if not state.has_map:
        raise Illegal(_("This game has no map, so you move the automas' ships already."))
    if not state.has_table:
        raise Illegal(_("A practice game has no table on which to move the ships."))
    if not state.round:
        raise Illegal(_("Finish the set-up first. Undo takes back an answer."))
    state.space = Space("table")
    return _("From here on you move the automas' ships, by the priorities that I give you.")
