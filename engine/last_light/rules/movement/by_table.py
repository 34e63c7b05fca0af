"""Without a map the table moves an automa's ships. These are its instructions, from that seat's own settings.

A sentence is left out wherever what is known of the board shows that it cannot apply.
"""

from collections.abc import Callable, Collection, Iterator

from engine.core.phrases import Phrase, Words, _, in_turn, n_, one_of, sentences
from engine.last_light.model import names, values
from engine.last_light.model.names import by_name
from engine.last_light.model.pieces import CENTRE, ELSEWHERE, SIZES
from engine.last_light.model.settings import BIGGEST_FIRST, USUAL
from engine.last_light.model.state import Seat
from engine.last_light.rules.movement import crowding, goals
from engine.last_light.rules.movement.survey import Survey
from engine.last_light.rules.places.at_table import NO, YES, AtTable, lose_track, unplaced
from engine.last_light.rules.turn import Turn

Lines = Iterator[Words]

_PREFERENCES = {
    "own_extractor": _("a planet with {seat}'s extractor"),
    "equal_firepower": _("where {seat} can match the enemy's dice"),
    "planet": _("a planet"),
    "bombard": _("an extractor that the ship can attack"),
    "innermost": _("the one closest to the centre"),
    "new_site": _("an empty planet"),
}
_BEST_TOKEN = {
    "inward": _("the face-down token closest to the centre"),
    "outward": _("the face-down token furthest from the centre"),
    "equal": _("a face-down token"),
}


def _any_of(sectors: list[str]) -> Phrase:
    return one_of(map(names.sector, by_name(sectors)))


def _bombarders(survey: Survey) -> list[Words]:
    sizes = {ship.size for ship in survey.seat.ships if survey.rival_planets and survey.bombards(ship)}
    return [names.size(size) for size in SIZES if size in sizes]


def _may_be_on(seat: Seat, sectors: Collection[str]) -> bool:
    return bool(sectors) and (bool(unplaced(seat)) or any(ship.sector in sectors for ship in seat.ships))


def _best_token(survey: Survey) -> Phrase:
    return _BEST_TOKEN[survey.turn.value(values.TOKEN_RANKING)]


def _preferred(survey: Survey, order: list[str]) -> Phrase:
    seat = survey.seat.label
    return in_turn(_best_token(survey) if id == "best_token" else _PREFERENCES[id].filled(seat=seat) for id in order)


def _may_face_more_than(survey: Survey, factor: float) -> bool:
    """Return whether the enemies in some sector could have more than so many times the dice of its weakest ship."""
    loose = {ELSEWHERE, *(ship.sector for enemy in survey.turn.state.enemies(survey.seat) for ship in unplaced(enemy))}
    stacks = {sector: survey.enemy_firepower(sector) for sector in survey.enemies}
    anywhere = sum(stacks.pop(sector, 0) for sector in loose)
    weakest = min((survey.dice([ship], "") for ship in survey.seat.ships), default=0)
    return anywhere + max(stacks.values(), default=0) > factor * weakest


def _may_be_outgunned(survey: Survey) -> bool:
    return bool(least := survey.settings.least_firepower) and _may_face_more_than(survey, 1 / least)


def _may_meet_enemies(survey: Survey) -> bool:
    return AtTable(survey.turn).target(survey.seat).known != [NO]


# One function for each goal gives its sentences, or none where the goal does not apply.


def _defend(survey: Survey) -> Lines:
    seat = survey.seat
    if _may_be_on(seat, seat.planets):
        if not survey.settings.defends_only_under_attack:
            yield _("Stay on {planets}.", planets=_any_of(seat.planets))
        elif _may_meet_enemies(survey):
            yield _("Stay on {planets} if an enemy ship is there too.", planets=_any_of(seat.planets))
    if survey.settings.stays_in_the_centre and _may_be_on(seat, [CENTRE]):
        yield _("A ship in the centre stays there.")


def _raided(survey: Survey) -> tuple[list[str], list[str], list[str]]:
    """Return the planets with an extractor on which it would fight, those that it spares, and those it may bombard."""
    held = [planet for one in survey.turn.state.seats for planet in one.planets]
    wanted = [planet for planet in held if goals.is_worth_a_fight(survey, planet)]
    extractors = [planet for planet in wanted if planet in survey.rival_planets] if _bombarders(survey) else []
    return wanted, [planet for planet in held if planet not in wanted], extractors


def _may_attack(survey: Survey) -> bool:
    has_a_place = survey.settings.attacks_elsewhere or bool(_raided(survey)[0])
    return has_a_place and len(survey.seat.ships) >= survey.settings.attack_fleet and _may_meet_enemies(survey)


def _attack(survey: Survey) -> Lines:
    if not _may_attack(survey):
        return
    wanted, spared, extractors = _raided(survey)
    if not survey.settings.attacks_elsewhere:
        yield _("Attack an enemy ship on {planets}, if it is within reach.", planets=_any_of(wanted))
    elif spared:
        yield _("Attack an enemy ship within reach, but not on {planets}.", planets=_any_of(spared))
    else:
        yield _("Attack an enemy ship within reach.")
    yield from _enough(survey)
    if extractors:
        text = _("A {size} ship may also attack the extractor on {planets}.")
        if survey.settings.one_bombarder_is_enough and sum(map(survey.bombards, survey.seat.ships)) > 1:
            text = _("A {size} ship may also attack the extractor on {planets}; one is enough if it is unguarded.")
        yield text.filled(size=one_of(_bombarders(survey)), planets=_any_of(extractors))


def _enough(survey: Survey) -> Lines:
    seat, enough = survey.seat, survey.settings.enough_firepower
    if len(seat.ships) > 1 and enough == USUAL.enough_firepower:
        yield _("Send ships until {seat} has twice the enemy's dice there.", seat=seat.label)
    elif len(seat.ships) > 1:
        yield _("Send ships until {seat} has {factor} times the enemy's dice there.", seat=seat.label, factor=enough)


def _desperate(survey: Survey) -> Lines:
    seat, wanted = survey.seat, survey.settings.sites_wanted
    if not survey.needs_a_planet or len(AtTable(survey.turn).sites(seat).known) >= wanted:
        return
    yield n_(
        "Head for the nearest planet without an extractor, unless {seat} is alone on such a planet already.",
        "Head for the nearest planet without an extractor, unless {seat} is alone on {count} such planets already.",
        wanted,
        seat=seat.label,
    )
    if sizes := _bombarders(survey):
        yield _("For a {size} ship, a planet with an enemy extractor counts too.", size=one_of(sizes))


def _colour(survey: Survey) -> Lines:
    seat, planets, sizes = survey.seat, survey.of_its_colour, _bombarders(survey)
    guarded = [name for name in planets if name in survey.rival_planets and survey.settings.colour_needs_bombarder]
    if free := [name for name in planets if name not in guarded]:
        text = n_("Head for {planets}.", "Head for the nearest of these planets: {planets}.", len(free))
        yield text.filled(planets=_any_of(free))
        if guarded and sizes:
            yield _(
                "A {size} ship heads for {planets} instead, if that is nearer.",
                size=one_of(sizes),
                planets=_any_of(guarded),
            )
    elif guarded and sizes:
        yield n_(
            "A {size} ship heads for {planets}.",
            "A {size} ship heads for the nearest of these planets: {planets}.",
            len(guarded),
            size=one_of(sizes),
            planets=_any_of(guarded),
        )
    else:
        return
    if len(seat.ships) > 1:
        yield _("Skip a planet that has another {seat} ship and no enemy.", seat=seat.label)
    if _may_be_on(seat, planets):
        stays, leaves = _("A ship that is alone there stays."), _("Skip a planet on which the ship is alone already.")
        yield stays if survey.settings.lone_ship_stays else leaves


def _centre(survey: Survey) -> Lines:
    if survey.settings.centre_beats_planets:
        yield _("Head for the centre.")
    else:
        yield _("Head for the centre or a planet of the inner ring, whichever is nearer.")


def _inner_planet(survey: Survey) -> Lines:
    """MOV-7 goes on here once the centre is crowded. That leaves MOV-8 only its ties to decide."""
    if survey.seat.planets and not survey.settings.own_planets_draw_ships:
        yield _(
            "Head for the planet closest to the centre, other than {planets}.", planets=_any_of(survey.seat.planets)
        )
    else:
        yield _("Head for the planet closest to the centre.")
    if survey.settings.later_goals_narrow and goals.UNEXPLORED in goals.after(survey, goals.CENTRE):
        yield _("Of several, prefer one with a face-down token, then the nearest.")
    else:
        yield _("Of several, take the nearest.")


def _unexplored(survey: Survey) -> Lines:
    if goals.CENTRE in goals.after(survey, goals.UNEXPLORED):
        yield _("Head for the nearest planet that has {token}.", token=_best_token(survey))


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


def _goal_lines(survey: Survey) -> Iterator[tuple[str, Phrase]]:
    for goal in goals.in_turn(survey):
        yield goal.rule, sentences(*_GOALS[goal.id](survey))
        if goal is goals.CENTRE:
            if not crowding.can_close_the_centre(survey):
                return  # Every ship can head for the centre, so no later goal is ever reached.
            yield goal.rule, sentences(*_inner_planet(survey))


# These limits hold for every line, so they are told before the list.


def _too_strong(survey: Survey) -> Lines:
    settings = survey.settings
    if not (_may_meet_enemies(survey) and _may_be_outgunned(survey)):
        return
    if settings.least_firepower == USUAL.least_firepower:
        text = _("Keep out of a sector where the enemy has more than twice the dice that {seat} can bring there.")
    else:
        text = _("Keep out of a sector where {seat} cannot bring {factor} times the enemy's dice.")
    yield text.filled(seat=survey.seat.label, factor=settings.least_firepower)
    if not settings.stops_short_of_enemies:
        yield _("A ship on its way to another place may still stop in such a sector.")


def _crowding(survey: Survey) -> Lines:
    anywhere = survey.needs_a_planet or crowding.can_close_the_centre(survey)
    anywhere = anywhere or goals.CENTRE in goals.after(survey, goals.UNEXPLORED)
    return crowding.for_the_table(survey, survey.places if anywhere else survey.of_its_colour)


def _hold(survey: Survey) -> Lines:
    if not (survey.needs_a_planet and AtTable(survey.turn).possible_sites(survey.seat)):
        return
    if survey.settings.hold_limits_attacks:
        yield _("A ship that holds the only planet on which {seat} could build stays there.", seat=survey.seat.label)
    else:
        text = _("A ship that holds the only planet on which {seat} could build leaves it only to attack.")
        yield text.filled(seat=survey.seat.label)


# These sentences are needed only to break a tie or to compare dice, so they are told after the list.


def _targets(survey: Survey) -> Lines:
    if _may_attack(survey):
        applies = {
            "own_extractor": bool(survey.seat.planets),
            "bombard": bool(_raided(survey)[2]),
            "equal_firepower": _may_face_more_than(survey, 1),
        }
        order = _preferred(survey, [id for id in survey.settings.attack_order if applies.get(id, True)])
        yield _("Of several targets, prefer in this order: {order}.", order=order)


def _route(survey: Survey) -> Lines:
    order = _preferred(survey, list(survey.settings.route_order))
    yield _("Take a shortest route. Of several stops, prefer in this order: {order}.", order=order)
    if survey.settings.stops_for_tokens:
        yield _("A fast ship may stop early on a face-down token.")


def _dice(survey: Survey) -> Lines:
    """Seats whose ships are alike share a sentence. It is needed only where a line compares dice."""
    turn, seat = survey.turn, survey.seat
    if not _may_meet_enemies(survey) or not (len(seat.ships) > 1 or _may_face_more_than(survey, 1)):
        return
    if not survey.settings.enemies_add_up:
        yield _("Where several enemies share a sector, count only the strongest.")
    if not survey.settings.firepower_is_dice:
        yield _("Count every ship as one die.")
        return
    fleets = [one for one in (seat, *turn.state.enemies(seat)) if one.ships]
    sizes = [size for size in SIZES if any(ship.size == size for one in fleets for ship in one.ships)]
    alike: dict[Phrase, list[Words]] = {}
    for one in fleets:
        each = (_("{size} {dice}", size=names.size(size), dice=turn.dice(one, size)) for size in sizes)
        alike.setdefault(in_turn(each), []).append(one.label)
    for dice, seats in alike.items():
        text = _("Dice for each ship of {seats}: {dice}.") if len(alike) > 1 else _("Dice for each ship: {dice}.")
        yield text.filled(seats=one_of(seats), dice=dice)


_LIMITS = (("MOV-4", _too_strong), (crowding.RULE, _crowding), ("MOV-11", _hold))
_DETAILS = (("MOV-12", _route), ("MOV-4", _targets), ("MOV-4", _dice))


def _whole_fleet(survey: Survey) -> Lines:
    seat, order = survey.seat, survey.settings.moving_order
    speeds = {size: survey.turn.speed(seat, size) for size in SIZES if any(ship.size == size for ship in seat.ships)}
    if len(set(speeds.values())) == 1:
        text = n_(
            "Move {seat}'s ship {speed}, by the first line that fits.",
            "Move each {seat} ship {speed}, by the first line that fits.",
            len(seat.ships),
        )
        yield text.filled(seat=seat.label, speed=n_("{count} sector", "up to {count} sectors", max(speeds.values())))
    else:
        yield _("Move each {seat} ship by the first line that fits.", seat=seat.label)
        for size, speed in speeds.items():
            text = n_("A {size} ship moves {count} sector.", "A {size} ship moves up to {count} sectors.", speed)
            yield text.filled(size=names.size(size))
    if len(speeds) > 1 and order != BIGGEST_FIRST:
        first = _("Ships with an earlier line move first, and those in this order: {order}.")
        yield first.filled(order=in_turn(map(names.size, order)))
    elif len(speeds) > 1:
        yield _("Ships with an earlier line move first, then bigger ones.")
    elif len(seat.ships) > 1:
        yield _("Ships with an earlier line move first.")


def tell_priorities(turn: Turn, seat: Seat, how: Words = "") -> None:
    """Give the table the lines of MOV-2 to MOV-12 that apply to this Command, and leave the ships to it."""
    survey = Survey(turn, seat)
    before = [("MOV-2", how or sentences(*_whole_fleet(survey)))]
    before += [(rule, line) for rule, limit in _LIMITS if (line := sentences(*limit(survey)))]
    lines = [(rule, line) for rule, line in _goal_lines(survey) if line]
    after = [(rule, line) for rule, detail in _DETAILS if (line := sentences(*detail(survey)))]
    lose_track(turn.state, seat)  # A place that the table gives once it has read the lines must stay known.
    for rule, words in before:
        turn.note(words, rule)
    for rule, line in lines:
        turn.do(line, rule)
    for rule, line in after:
        turn.note(Phrase(parts=("", line), joint="\n"), rule)  # The empty line sets it apart from the list.


# Cards and tokens that move one ship


def step_one(turn: Turn, seat: Seat) -> bool:
    how = _("Take the first of these lines that one of its ships can follow, and move the biggest such ship.")
    tell_priorities(turn, seat, how)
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
