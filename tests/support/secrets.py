"""For each game, a function that changes everything hidden in a state and nothing else."""


def _drillers(state):
    state.bot.deck.reverse()
    for floor in state.floors:
        floor.corridors.reverse()


def _last_light(state):
    state.tech_deck.reverse()
    for seat in state.seats:
        if seat.achievement and not seat.shown:
            seat.achievement = "ultraviolet"
        if not seat.human:
            seat.deck.reverse()
            continue
        if seat.pick:
            seat.pick = next((card for card in seat.deck if card != seat.pick), seat.pick)
        for held in (seat.hand, seat.drawn):
            for index in range(min(len(held), len(state.tech_deck))):
                held[index], state.tech_deck[index] = state.tech_deck[index], held[index]


WITH_OTHER_SECRETS = {"drillers": _drillers, "last-light": _last_light}
