"""This is the one import that a game's author needs.

`engine.api.contract` holds the tests that every game must pass.
"""

from msgspec import Struct
from pydantic import Field

from engine.core.checked import Checked
from engine.core.errors import Ambiguous, Illegal, Malformed, Refused
from engine.core.events import Event, Revealed
from engine.core.files import Model, Place, Problems, key_of, read_toml, reading, validate
from engine.core.game import Ask, Done, Edition, Game
from engine.core.languages import languages, translations
from engine.core.options import SWITCHES, Preset, Start
from engine.core.orders import CardOrder, Move, Orders
from engine.core.pack_files import shipped_packs
from engine.core.packs import BOX, PRACTICE, Pack
from engine.core.phrases import Phrase, Words, _, all_of, in_languages, in_turn, n_, on_lines, one_of, p_, sentences
from engine.core.printed import PrintedValues
from engine.core.prompts import Menu, Offer, Prompt, Rule, SeatStanding, Standing, read_rules, rules_of_game
from engine.core.questions import Answers, Choice, Number, Option, Question, Several, Text, as_options
from engine.core.random import Random
from engine.core.saves import Saves
from engine.core.settings import About, Ranking, Settings, in_order
from engine.core.sieve import Criterion, Sieve, least, most, where
from engine.core.stand_in import StandIn, random_answers
from engine.core.state import HAND_BACK, NEXT, PICK, TAKE_OVER, Command, State, Ties
from engine.core.toml_lines import Lines
from engine.core.turn import Turn
from engine.core.values import ANSWER_PREFIX, Slot, Spec, read_name, show
from engine.core.words import (
    MAX_BAG,
    amended_bag,
    counted,
    figures,
    fold,
    in_english,
    listed,
    match,
    means_nothing,
    nearest,
    plural,
    quote,
    read_bag,
    read_number,
    signed_parts,
    spelt,
    split,
    suggest,
)

__all__ = [
    "ANSWER_PREFIX", "BOX", "HAND_BACK", "MAX_BAG", "NEXT", "PICK", "PRACTICE", "SWITCHES", "TAKE_OVER", "About",
    "Ambiguous", "Answers", "Ask", "CardOrder", "Checked", "Choice", "Command", "Criterion", "Done", "Edition", "Event",
    "Field", "Game", "Illegal", "Lines", "Malformed", "Menu", "Model", "Move", "Number", "Offer", "Option", "Orders",
    "Pack", "Phrase", "Place", "Preset", "PrintedValues", "Problems", "Prompt", "Question", "Random", "Ranking",
    "Refused", "Revealed", "Rule", "Saves", "SeatStanding", "Settings", "Several", "Sieve", "Slot", "Spec", "StandIn",
    "Standing", "Start", "State", "Struct", "Text", "Ties", "Turn", "Words", "_", "all_of", "amended_bag", "as_options",
    "counted", "figures", "fold", "in_english", "in_languages", "in_order", "in_turn", "key_of", "languages", "least",
    "listed", "match", "means_nothing", "most", "n_", "nearest", "on_lines", "one_of", "p_", "plural", "quote",
    "random_answers", "read_bag", "read_name", "read_number", "read_rules", "read_toml", "reading", "rules_of_game",
    "sentences", "shipped_packs", "show", "signed_parts", "spelt", "split", "suggest", "translations", "validate",
    "where",
]  # fmt: skip
