"""Posts about a gang's fighters, players and territories."""

from dataclasses import replace
from itertools import groupby

from bot.core.dispatch import case_of
from bot.core.requests import Ref
from bot.games.underhive import lookup, words
from bot.games.underhive.characters import panels
from bot.games.underhive.characters.renaming import AskForName
from bot.games.underhive.context import Context, View
from bot.games.underhive.gangs import actions
from bot.ui.messages import Button, Message, Page, Style, lines
from bot.ui.rendering import render_event, render_question, render_reply
from bot.ui.text import escape
from rules.underhive import gangs, players, succession, territory
from rules.underhive.records import Fighter


@case_of(render_event)
def show_gang_event(event: gangs.GangEvent | succession.TookOver, view: View) -> str:
    catalogue = view.ctx.catalogue
    match event:
        case gangs.GangFounded():
            house = words.of_house(catalogue, event.house)
            funds = f", with {gangs.STARTING_CREDITS:,} credits to spend on /gang hire" if event.hired else ""
            return f"{view.author} founds **{view.name(event.gang)}** {house}{funds}."
        case gangs.Joined():
            # The roll is for her starting XP, which her sheet has.
            view.dice_shown = view.live
            name, kind = view.name(event.fighter), words.called(catalogue.roles, event.role)
            role = "" if kind in name or kind == view.name(event.gang) else f" as {words.a(kind)}"
            gift = f", with {words.tally(catalogue.skills, event.skills)}" if event.skills else ""
            return f"**{name}** joins {view.name(event.gang)}{role}{gift}."
        case gangs.Dismissed():
            return f"{view.name(event.fighter)} leaves {view.name(event.gang)}."
        case gangs.Freed():
            return f"{view.name(event.captor)} lets {view.name(event.fighter)} go."
        case succession.TookOver():
            return f"**{view.name(event.fighter)}** now leads {view.name(event.gang)}."


@case_of(render_event)
def show_player_event(event: players.PlayerEvent | players.Disbanded, view: View) -> str:
    match event:
        case players.PlayerMoved():
            verb = "joins" if event.joined else "leaves"
            return f"{view.member(event.member)} {verb} {view.name(event.gang)}."
        case players.HandedOver():
            return f"{view.ping(event.member)} now runs {view.name(event.what)}."
        case players.Declined():
            return "The invitation is declined."
        case players.Disbanded():
            return f"**{view.name(event.gang)}** is disbanded."


@case_of(render_event)
def show_land_gained(event: territory.LandGained, view: View) -> Message:
    run, covered = view.run_of(territory.LandGained)
    rows = []
    for gang, group in groupby(run, lambda each: each.gang):
        kinds = [each.kind for each in group]
        what = f"{len(kinds)} territories" if len(kinds) > 1 else "a territory"
        rows.append(f"{view.name(gang)} gains {what}: **{words.tally(view.ctx.catalogue.lands, kinds)}**.")
    return Message(lines(rows), covers=covered)


@case_of(render_event)
def show_land_changed(event: territory.LandChanged, view: View) -> str:
    was, now = words.land_name(view.ctx, event.was), words.called(view.ctx.catalogue.lands, event.now)
    return f"The {was}{f' in {event.spot}' if event.spot else ''} is now: **{now}**."


@case_of(render_event)
def show_dice_risked(event: territory.DiceRisked, view: View) -> str:
    return f"The {words.land_name(view.ctx, event.land)} will be worked with {event.dice} dice."


@case_of(render_question)
def ask_pick_leader(question: succession.PickLeader, view: View) -> str:
    return f"Keep {view.name(question.fighter)} as Leader of {view.name(question.gang)}, or choose another."


@case_of(render_question)
def ask_pick_land(question: territory.PickLand, view: View) -> str:
    return f"{view.name(question.gang)} may have any territory that it likes."


@case_of(render_question)
def ask_invitation(question: players.Invitation, view: View) -> str:
    return f"You are invited to play in **{view.name(question.gang)}**."


@case_of(render_reply)
def reply_to_hire(action: actions.Hire, ctx: Context) -> Message:
    hired = ctx.get(Fighter, ctx.last(gangs.Joined).fighter)
    shop = panels.shop(ctx, hired, 0)
    rename = Button("Rename", AskForName(hired.id))
    return shop if action.name else replace(shop, controls=[*shop.controls, rename])


class ConfirmDismissal(Page, tag="ConfirmDismissal"):
    fighter: Ref

    def show(self, ctx: Context) -> Message:
        fighter = lookup.fighter(ctx, self.fighter, lookup.my_fighters(ctx))
        dismissal = actions.Dismiss(fighter.id)
        # A page's changes are thrown away, so this only finds out whether it would be refused.
        dismissal.run(ctx)
        return Message(
            f"Dismiss **{escape(fighter.name)}** for good?", [Button("Dismiss", dismissal, Style.DANGER)]
        )
