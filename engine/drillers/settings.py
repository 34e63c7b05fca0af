"""Every number, order and reading in the bot's rules that a variant may change. The defaults are the usual rules.

ACT-2's priority list is printed on the bot's board, so it is a pack value.
"""

from typing import Annotated

from engine.core import settings
from engine.core.settings import About, Order


# fmt: off
class Settings(settings.Settings, frozen=True):
    priorities_restart: Annotated[bool, About(
        "ACT-2", "After each action it starts from the top of its list, and not from the priority it just used")] = True
    free_pickups: Annotated[int, About("ACT-4", "Minerals that it takes for free after drilling", 0, 4)] = 1
    empty_mine_gives_silver: Annotated[bool, About("ACT-4", "An empty mine gives it a silver from the supply")] = False
    floor_order: Annotated[Order, About("ACT-5", "Which floor it moves to: the most of each mineral")] = (
        "ruby", "emerald", "sapphire", "gold", "silver", "deepest")
    jackpot_draws_mech: Annotated[bool, About("FLR-1", "The Jackpot emerald counts when it chooses a floor")] = False
    reset_minerals: Annotated[int, About("RST-1", "Minerals that it takes in a reset turn", 1, 4)] = 2
    discards_in_turn: Annotated[bool, About(
        "RST-2", "Each mineral clears a price of its own, and two do not share the lowest or the highest")] = True
# fmt: on


USUAL = Settings()
