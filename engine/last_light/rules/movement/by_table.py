"""Without a map the table moves an automa's ships. These are its instructions, from that seat's own settings."""

from collections.abc import Callable, Iterator

from engine.core.phrases import Phrase, Words, _, in_turn, n_, one_of, sentences
from engine.last_light.board.geometry import by_name
from engine.last_light.model import names
from engine.last_light.model.pieces import SIZES
from engine.last_light.model.settings import BIGGEST_FIRST, USUAL
from engine.last_light.model.state import Seat
from engine.last_light.rules.movement import crowding, goals
from engine.last_light.rules.movement.survey import Survey
from engine.last_light.rules.places.at_table import YES, AtTable, lose_track
from engine.last_light.rules.turn import Turn

Lines = Iterator[Words]

_FOR_EVERY_LINE = Phrase(parts=("", _("Whichever line a ship follows:")), joint="\n")
"""The empty line ends the numbered list above it."""
_PREFERENCES = {
    "own_extractor": _("a planet with its own extractor"),
    "equal_firepower": _("a sector where it can bring as many dice as the enemy"),
    "planet": _("a planet"),
    "bombard": _("an extractor that this ship can destroy"),
    "innermost": _("the one closest to the centre"),
    "best_token": _("the best face-down token"),
    "new_site": _("a planet with no ship or extractor"),
}


def _any_of(sectors: list[str]) -> Phrase:
    return one_of(map(names.sector, by_name(sectors)))


def _bombarders(survey: Survey) -> list[Words]:
    sizes = {ship.size for ship in survey.seat.ships if survey.rival_planets and survey.bombards(ship)}
    return [names.size(size) for size in SIZES if size in sizes]


# One function for each goal gives its sentences, or none where the goal does not apply.


def _defend(survey: Survey) -> Lines:
    if planets := survey.seat.planets:
        if survey.settings.defends_only_under_attack:
            yield _("A ship on {planets} stays there if an enemy ship is there too.", planets=_any_of(planets))
        else:
            yield _("A ship on {planets} stays there.", planets=_any_of(planets))
    if survey.settings.stays_in_the_centre:
        yield _("A ship in the centre stays there.")


def _attack(survey: Survey) -> Lines:
    state, seat, settings = survey.turn.state, survey.seat, survey.settings
    held = [planet for one in state.seats for planet in one.planets]
    spared = [planet for planet in held if not goals.is_worth_a_fight(survey, planet)]
    wanted = [planet for planet in held if planet not in spared]
    extractors = [planet for planet in wanted if planet in survey.rival_planets] if _bombarders(survey) else []
    if len(seat.ships) < settings.attack_fleet or not (settings.attacks_elsewhere or wanted):
        return
    if not settings.attacks_elsewhere:
        yield _("Attack an enemy ship on {planets}, if this move can get there.", planets=_any_of(wanted))
    elif spared:
        yield _("Attack an enemy ship that this move can reach, but not on {planets}.", planets=_any_of(spared))
    else:
        yield _("Attack an enemy ship that this move can reach.")
    if extractors:
        sizes, planets = one_of(_bombarders(survey)), _any_of(extractors)
        yield _("A {size} ship may also attack the extractor on {planets}.", size=sizes, planets=planets)
    yield from _odds(survey)
    applies = {"own_extractor": bool(seat.planets), "bombard": bool(extractors)}
    order = [_PREFERENCES[line] for line in settings.attack_order if applies.get(line, True)]
    yield _("Among several targets, prefer in this order: {order}.", order=in_turn(order))


def _odds(survey: Survey) -> Lines:
    seat, least, enough = survey.seat.label, survey.settings.least_firepower, survey.settings.enough_firepower
    if least == USUAL.least_firepower:
        yield _("Do not attack if all of {seat}'s ships in reach have under half the enemy's dice.", seat=seat)
    elif least:
        text = _("Do not attack if all of {seat}'s ships in reach have under {factor} times the enemy's dice.")
        yield text.filled(seat=seat, factor=least)
    if len(survey.seat.ships) > 1 and enough == USUAL.enough_firepower:
        yield _("Send no more ships once it has twice the enemy's dice there.")
    elif len(survey.seat.ships) > 1:
        yield _("Send no more ships once it has {factor} times the enemy's dice there.", factor=enough)
    if not survey.settings.firepower_is_dice:
        yield _("Count every ship as one die.")
    if not survey.settings.enemies_add_up:
        yield _("Where several enemies share a sector, count only the strongest.")


def _desperate(survey: Survey) -> Lines:
    seat, wanted = survey.seat, survey.settings.sites_wanted
    if not survey.needs_a_planet or len(AtTable(survey.turn).sites(seat).known) >= wanted:
        return
    yield n_(
        "{seat} needs a planet to build on. Until it is alone on a planet without an extractor, head for the nearest.",
        "{seat} needs planets to build on. Until it is alone on {count} without an extractor, head for the nearest.",
        wanted,
        seat=seat.label,
    )
    if sizes := _bombarders(survey):
        yield _("For a {size} ship, a planet with an enemy extractor counts too.", size=one_of(sizes))


def _colour(survey: Survey) -> Lines:
    planets = survey.planets_and_centre(survey.of_its_colour(list(survey.sectors))) if survey.colour else []
    guarded = [name for name in planets if name in survey.rival_planets and survey.settings.colour_needs_bombarder]
    free, sizes = [name for name in planets if name not in guarded], _bombarders(survey)
    if free:
        text = _("Head for the nearest {colour} planet, which its achievement asks for: {planets}.")
        yield text.filled(colour=survey.colour, planets=_any_of(free))
    if guarded and sizes:
        text = _("A {size} ship may head for a {colour} planet with an enemy extractor: {planets}.")
        yield text.filled(size=one_of(sizes), colour=survey.colour, planets=_any_of(guarded))
    if free and len(survey.seat.ships) > 1:
        yield _("Skip a planet where another of its ships is already, unless an enemy is there too.")
    if free and survey.settings.lone_ship_stays:
        yield _("A ship that is alone on one stays.")


def _centre(survey: Survey) -> Lines:
    if not survey.settings.centre_beats_planets:
        yield _("Head for the centre or a planet of the inner ring, whichever is nearer.")
    else:
        yield _("Head for the centre.")
    if crowding.can_close_the_centre(survey):
        yield _("If too many of its ships are closer to that (see below), head for the innermost planet.")
        if survey.seat.planets and not survey.settings.own_planets_draw_ships:
            yield _("Planets with its own extractor do not count.")


def _unexplored(survey: Survey) -> Lines:
    yield _("Head for the planet with the best face-down token.")


def _token(survey: Survey) -> Lines:
    yield _("Head for the nearest face-down token in deep space.")


_GOALS: dict[str, Callable[[Survey], Lines]] = {
    "defend": _defend,
    "attack": _attack,
    "desperate": _desperate,
    "colour": _colour,
    "centre": _centre,
    "unexplored": _unexplored,
    "token": _token,
}


def _hold(survey: Survey) -> Lines:
    if not survey.needs_a_planet:
        return
    if survey.settings.hold_limits_attacks:
        yield _("A ship that holds the only planet on which {seat} could build stays there.", seat=survey.seat.label)
    else:
        text = _("A ship that holds the only planet on which {seat} could build leaves it only to attack.")
        yield text.filled(seat=survey.seat.label)


def _route(survey: Survey) -> Lines:
    order = in_turn(_PREFERENCES[line] for line in survey.settings.route_order)
    yield _("Take a shortest route. If it could stop in several sectors, prefer in this order: {order}.", order=order)
    if survey.settings.stops_for_tokens:
        yield _("A fast ship may stop early on a face-down token.")
    if survey.settings.stops_short_of_enemies and survey.settings.least_firepower:
        yield _("Never stop with enemies that are too strong to attack.")


def _fleet(turn: Turn, seat: Seat) -> Lines:
    for size in reversed(SIZES):
        if count := sum(ship.size == size for ship in seat.ships):
            speed = n_("{count} sector", "{count} sectors", turn.speed(seat, size))
            dice = n_("{count} die", "{count} dice", turn.dice(seat, size))
            yield n_(
                "Its {size} ship moves {speed} and has {dice}.",
                "Its {count} {size} ships move {speed} and have {dice} each.",
                count,
                size=names.size(size),
                speed=speed,
                dice=dice,
            )


def _enemy_dice(turn: Turn, seat: Seat) -> Lines:
    """Enemies whose ships are alike share a sentence."""
    enemies = [enemy for enemy in turn.state.enemies(seat) if enemy.ships]
    sizes = [size for size in SIZES if any(ship.size == size for enemy in enemies for ship in enemy.ships)]
    alike: dict[Phrase, list[Words]] = {}
    for enemy in enemies:
        each = (_("{size} {dice}", size=names.size(size), dice=turn.dice(enemy, size)) for size in sizes)
        alike.setdefault(in_turn(each), []).append(enemy.label)
    for dice, seats in alike.items():
        yield _("Dice for each ship of {seats}: {dice}.", seats=one_of(seats), dice=dice)


def _whole_fleet(survey: Survey) -> Phrase:
    seat, order = survey.seat, survey.settings.moving_order
    if len(seat.ships) == 1:
        return _("Move {seat}'s ship on the table, by the first of these lines that it can follow.", seat=seat.label)
    each = _("Move {seat}'s ships on the table, each by the first of these lines that it can follow.", seat=seat.label)
    if order == BIGGEST_FIRST:
        return sentences(each, _("Move the ships with an earlier line first, and among those the biggest."))
    first = _("Move the ships with an earlier line first, and those in this order: {order}.")
    return sentences(each, first.filled(order=in_turn(map(names.size, order))))


def tell_priorities(turn: Turn, seat: Seat, how: Words = "") -> None:
    """Give the table the lines of MOV-2 to MOV-12 that apply to this Command."""
    survey, fleet, dice = Survey(turn, seat), list(_fleet(turn, seat)), list(_enemy_dice(turn, seat))
    lines = []
    for goal in goals.in_turn(survey):
        lines.append((goal.rule, sentences(*_GOALS[goal.id](survey))))
        if goal is goals.CENTRE and not crowding.can_close_the_centre(survey):
            break  # Every ship can head for the centre, so no later goal is ever reached.
    turn.note(how or sentences(_whole_fleet(survey), *fleet), "MOV-2")
    for rule, line in lines:
        if line:
            turn.do(line, rule)
    turn.note(_FOR_EVERY_LINE)
    for rule, limit in ((crowding.RULE, crowding.for_the_table), ("MOV-11", _hold), ("MOV-12", _route)):
        if line := sentences(*limit(survey)):
            turn.note(line, rule)
    if dice:
        turn.note(sentences(*dice), "MOV-4")


# Cards and tokens that move one ship


def step_one(turn: Turn, seat: Seat) -> bool:
    how = _("Take the first of these lines that one of its ships can follow, and move the biggest such ship.")
    tell_priorities(turn, seat, how)
    lose_track(turn.state, seat)
    return True


def might_warp(turn: Turn, seat: Seat) -> bool:
    table = AtTable(turn)
    return bool(seat.ships) and not table.yes_or_no(f"warp:{seat.id}", table.whole_board(seat), "", "").known


def _warp_order(survey: Survey) -> Phrase:
    seat = survey.seat
    lines: dict[str, Words] = {"innermost": _PREFERENCES["innermost"]}
    lines["beside_enemies"] = _("one next to an enemy ship or extractor")
    if seat.planets:
        lines["own_extractor"] = _("{planets} if an enemy ship is there", planets=_any_of(seat.planets))
    if seat.shown:
        lines["colour"] = _("a planet of the colour {colour}", colour=seat.achievement)
    return in_turn(lines[line] for line in survey.settings.warp_order if line in lines)


def warp(turn: Turn, seat: Seat, card: Words) -> bool:
    """The table carries out RES-7, and says whether a ship jumped. Its no holds until the board changes."""
    survey, table = Survey(turn, seat), AtTable(turn)
    settings = survey.settings
    lines = [
        _("{seat} uses {card}: put its biggest ship on any planet, however far.", seat=seat.label, card=card),
        _("Prefer in this order: {order}.", order=_warp_order(survey)),
    ]
    if settings.warp_spares_posts:
        lines.append(_("Pass over a ship in the centre, and one that defends its own extractor."))
    if settings.warp_avoids_defeat:
        lines.append(_("Avoid a planet where the enemy is too strong to attack."))
    if settings.warp_waits:
        lines.append(_("Leave the ship where it is if that is the best planet already."))
    text, label = sentences(*lines, _("Did a ship move?")), _("Did a ship move?")
    if not seat.ships or table.answer(table.yes_or_no(f"warp:{seat.id}", table.whole_board(seat), text, label)) != [
        YES
    ]:
        return False
    turn.note(_("A ship of {seat} jumps to a planet, with {card}.", seat=seat.label, card=card), "RES-7")
    lose_track(turn.state, seat)
    return True


def wormhole(turn: Turn, seat: Seat) -> bool:
    """The table carries out EXP-2."""
    text = _("If {seat} has ships at its home, move the biggest of them to the token's sector.", seat=seat.label)
    turn.do(text, "EXP-2", ruling=True)
    lose_track(turn.state, seat)
    return True
