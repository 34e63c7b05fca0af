"""This module joins a step with its players: this is where the rules learn who decides for each seat."""

from engine.last_light.model.state import Seat
from engine.last_light.players.automa import Automa
from engine.last_light.players.human.player import Human
from engine.last_light.rules.player import Player
from engine.last_light.rules.turn import Turn


class SeatedTurn(Turn):
    def player(self, seat: Seat) -> Player:
        return Human(self, seat) if seat.human else Automa(self, seat)
