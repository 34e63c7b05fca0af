"""This module holds every number, order and reading in the bot's rules that a variant may change. The defaults are the
usual rules.

ACT-2's priority list is printed on the bot's board, so it is a pack value.
"""

from typing import Annotated

from engine import api
from engine.api import About, Ranking, _


# fmt: off
class Settings(api.Settings, frozen=True):
    cell_is_read_once: Annotated[bool, About("ACT-1",
        _("The cell that gave its drills also says whether it moves, even if drilling fills that column"))] = True
    priorities_restart: Annotated[bool, About("ACT-2",
        _("After each action it starts from the top of its list, and not from the priority it just used"))] = True
    finds_count_at_once: Annotated[bool, About("ACT-2", _("It can drill what a tile has just opened or added"))] = True
    barrier_moves_mech: Annotated[bool, About("ACT-2", _("Breaking a barrier takes its mech to that floor"))] = False
    spare_drills_take_silver: Annotated[bool, About("ACT-2",
        _("A drill that its list cannot use takes a silver"))] = False
    free_pickups: Annotated[int, About("ACT-4", _("Minerals that it takes for free after drilling"), 0, 4)] = 1
    empty_mine_gives_silver: Annotated[bool, About("ACT-4",
        _("An empty mine gives it a silver from the supply"))] = False
    floor_order: Annotated[Ranking, About("ACT-5",
        _("Which floor it moves to: the one with the most of the first mineral listed. The rest break ties"))] = (
        "ruby", "emerald", "sapphire", "gold", "silver", "deepest")
    jackpot_draws_mech: Annotated[bool, About("FLR-1", _("The Jackpot emerald counts when it chooses a floor"))] = False
    pairs_may_mix: Annotated[bool, About("TRK-1", _("A silver and a gold can share a slot"))] = True
    buffer_stays: Annotated[bool, About("TRK-2", _("The buffer keeps its mineral when others overflow"))] = True
    overflow_shortens_track: Annotated[bool, About("TRK-2", _("Overflow counts towards completing its track"))] = True
    overflow_counts_singly: Annotated[bool, About("TRK-2",
        _("Silver and gold count singly there, not in pairs"))] = True
    reset_minerals: Annotated[int, About("RST-1", _("Minerals that it takes in a reset turn"), 1, 4)] = 2
    discards_in_turn: Annotated[bool, About("RST-2",
        _("Each mineral from a reset discards shop cards in turn, so two can clear the two "
          "lowest or highest prices"))] = True
    refills_once: Annotated[bool, About("RST-2", _("The shop is refilled after all discards, not after each"))] = True
    milestones_at_once: Annotated[bool, About("MIL-1", _("It takes a milestone before its next drill"))] = True
    second_gets_ruby: Annotated[bool, About("MIL-1", _("It takes a milestone's ruby even if you came first"))] = False
    second_trigger_counts: Annotated[bool, About("END-1",
        _("A second trigger gives the other side another turn"))] = False
    last_card_earns_token: Annotated[bool, About("END-1", _("Its last card earns the completed track's token"))] = False
    human_answers_own_turn: Annotated[bool, About("END-1",
        _("If your turn completes its track, you take a last turn after its next"))] = True
# fmt: on


USUAL = Settings()
