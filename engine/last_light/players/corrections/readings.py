"""This correction changes how the bot plays a tech or a faction."""

from engine.core.phrases import Words, _
from engine.last_light.cards.power import CardKind
from engine.last_light.cards.values import FACTION_EFFECT, TECH_EFFECT
from engine.last_light.model.values import TECH_KIND
from engine.last_light.players.corrections.correction import Correction
from engine.last_light.rules import card_questions


def card(fix: Correction) -> Words:
    techs, factions = fix.state.pack.names(TECH_EFFECT), fix.state.pack.names(FACTION_EFFECT)
    name = fix.one_of("card", [*techs, *factions], _("card whose words I know"))
    kind: CardKind = fix.turn.value(TECH_KIND, name) if name in techs else "faction"
    said = card_questions.said_back(name, kind, card_questions.mend(fix.turn, name, kind))
    fix.turn.forget_kits()
    return said
