"""This module handles the Overrule button and its selects."""

from bot.commands.play.owed import owing
from bot.commands.play.public import public_part
from bot.commands.play.showing import private_part, replace_private
from bot.commands.replies.reply import Reply
from bot.commands.replies.router import chosen_numbers, numbers, route
from bot.service.actor import Actor
from bot.service.reports import overrule as overruling
from bot.service.reports.logged_turns import Address
from bot.service.reports.overrule import AutomaChoice, ChoiceAddress
from bot.views.overrule import choice_picker, option_picker, report_offer
from engine.core.languages import speaking


def target_of(game_id: int, offered_at: int, place: list[int]) -> ChoiceAddress:
    return ChoiceAddress(game_id, offered_at, Address(*place[:3]), place[3])


@route("overrule")
async def offer_choices(reply: Reply, game_id: int, first: int, last: int) -> None:
    await show_choices(reply, await overruling.choices(reply.db, reply.actor, game_id, first, last))


async def show_choices(reply: Reply, choices: list[AutomaChoice]) -> None:
    if len(choices) > 1:
        await reply.send(choice_picker(choices), private=True)
    else:
        await reply.send(
            option_picker(*await overruling.preview(reply.db, reply.actor, choices[0].target)), private=True
        )


@route("overrule_choice")
async def pick_choice(reply: Reply, game_id: int, offered_at: int, _which_select: int) -> None:
    target = target_of(game_id, offered_at, chosen_numbers(reply, 4))
    await reply.edit(option_picker(*await overruling.preview(reply.db, reply.actor, target)))


@route("overrule_with")
async def pick_option(reply: Reply, game_id: int, offered_at: int, place: str, _which_select: int) -> None:
    await carry_out(reply, reply.actor, target_of(game_id, offered_at, numbers(place, 4)), *chosen_numbers(reply, 1))


async def carry_out(reply: Reply, actor: Actor, target: ChoiceAddress, option: int) -> None:
    """Overrule for `actor`, who either pressed or asked for the agreement that was just given."""
    outcome, choice = await overruling.overrule(reply.db, actor, target, option)
    reply.committed = True
    async with owing(reply.client, outcome) as receipt:
        if reply.from_private:
            await replace_private(reply, report_offer(choice, option))
        await reply.send(await public_part(reply.db, outcome, actor.user_id))
        receipt.delivered = True
    if not reply.from_private:
        with speaking(outcome.match.row.language):
            offer = report_offer(choice, option)
        await reply.send(offer)
    elif private := private_part(reply, outcome):
        await reply.send(private, private=True)
