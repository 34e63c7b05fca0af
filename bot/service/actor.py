"""This module says who is acting, and where."""

from msgspec import Struct

from bot.store.games import GameRow
from engine.core.errors import Illegal
from engine.core.languages import ENGLISH
from engine.core.phrases import Words, _, sentences


class HostOnly(Illegal):
    def __init__(self, row: GameRow, refusal: Words) -> None:
        super().__init__(sentences(refusal, _("Anyone who can manage this channel counts as a host.")))
        self.row = row


class Actor(Struct, frozen=True):
    user_id: int
    channel_id: int
    guild_id: int | None
    now: float
    manages_channel: bool = False
    manages_server: bool = False
    language: str = ENGLISH
    """They read this language."""

    @property
    def scope_id(self) -> int:
        return self.guild_id or self.user_id

    def hosts(self, row: GameRow) -> bool:
        return self.user_id == row.host_id or self.manages_channel

    def must_host(self, row: GameRow, refusal: Words) -> None:
        if not self.hosts(row):
            raise HostOnly(row, refusal)

    def takes_part(self, row: GameRow) -> bool:
        return bool(row.player(self.user_id)) or self.hosts(row) or self.user_id == row.keeper_id

    def must_take_part(self, row: GameRow) -> None:
        if not self.takes_part(row):
            raise Illegal(
                _("Only this game's players and its host may change it."), advice=_("Take a seat with /game join.")
            )
