"""How a gang's comings and goings read."""

from bot.requests import Ref
from bot.store.visit import Visit
from bot.ui.messages import Button, Message, Page, Style
from bot.ui.telling import Voice, pose, reply, tell
from bot.ui.text import escape
from bot.underhive import lookup, words
from bot.underhive.characters import panels
from bot.underhive.gangs import actions
from rules.underhive import gangs, players, succession, territory
from rules.underhive.records import Fighter


@tell.register
def _(event: gangs.GangEvent, voice: Voice) -> str:
    catalogue = voice.visit.catalogue
    match event:
        case gangs.GangFounded():
            house = words.of_house(catalogue, event.house)
            funds = f", with {gangs.STARTING_CREDITS:,} credits to spend on /gang hire" * event.hired
            return f"{voice.author} founds **{voice.name(event.gang)}** {house}{funds}."
        case gangs.Joined():
            role = words.a(words.called(catalogue.roles, event.role))
            gift = f", with {words.tally(catalogue.skills, event.skills)}" * bool(event.skills)
            return f"**{voice.name(event.fighter)}** joins {voice.name(event.gang)} as {role}{gift}."
        case gangs.Dismissed():
            return f"{voice.name(event.fighter)} leaves {voice.name(event.gang)}."
        case gangs.Freed():
            return f"{voice.name(event.captor)} lets {voice.name(event.fighter)} go."


@tell.register
def _(event: players.PlayerEvent, voice: Voice) -> str:
    match event:
        case players.PlayerMoved():
            verb = "joins" if event.joined else "leaves"
            return f"{voice.member(event.member)} {verb} {voice.name(event.gang)}."
        case players.HandedOver():
            return f"{voice.call(event.member)} now runs {voice.name(event.what)}."
        case players.Declined():
            return "The invitation is declined."


@tell.register
def _(event: territory.LandGained, voice: Voice) -> str:
    land = words.called(voice.visit.catalogue.lands, event.kind)
    return f"{voice.name(event.gang)} gains a territory: **{land}**."


@tell.register
def _(event: territory.LandChanged, voice: Voice) -> str:
    was, now = (words.called(voice.visit.catalogue.lands, key) for key in (event.was, event.now))
    return f"The {was}{f' in {event.spot}' * bool(event.spot)} is now: **{now}**."


@tell.register
def _(event: territory.DiceRisked, voice: Voice) -> str:
    return (
        f"The {words.called(voice.visit.catalogue.lands, event.land)} will be worked with {event.dice} dice."
    )


@tell.register
def _(event: succession.TookOver, voice: Voice) -> str:
    return f"**{voice.name(event.fighter)}** now leads {voice.name(event.gang)}."


@pose.register
def _(question: succession.PickLeader, voice: Voice) -> str:
    return f"Keep {voice.name(question.fighter)} as Leader of {voice.name(question.gang)}, or choose another."


@pose.register
def _(question: territory.PickLand, voice: Voice) -> str:
    return f"{voice.name(question.gang)} may have any territory that it likes."


@pose.register
def _(question: players.Invitation, voice: Voice) -> str:
    return f"You are invited to play in **{voice.name(question.gang)}**."


@reply.register
def _(action: actions.Hire, visit: Visit) -> Message:
    return panels.shop(visit, visit.get(Fighter, visit.last(gangs.Joined).fighter), 0)


class ConfirmDismissal(Page):
    fighter: Ref

    def show(self, visit: Visit) -> Message:
        fighter = lookup.fighter(visit, self.fighter, lookup.my_fighters(visit))
        dismissal = actions.Dismiss(fighter.id)
        # A page's changes are thrown away, so this only finds out whether it would be refused.
        dismissal.run(visit)
        return Message(
            f"Dismiss **{escape(fighter.name)}** for good?", [Button("Dismiss", dismissal, Style.DANGER)]
        )
