"""Joining a Necromunda story: choose a class, and the character is in the party's gang."""

from bot.core.requests import Action
from bot.features.joining import Joining
from bot.games.underhive.characters.actions import CreateCharacter
from bot.games.underhive.context import Context
from bot.ui.messages import SelectOption
from rules.audience import Member
from rules.errors import Refusal
from rules.underhive import gangs, party
from rules.underhive.catalogue import Role
from rules.underhive.records import Party


def _has_room(ctx: Context, role: Role) -> bool:
    try:
        if gang := party.shared_gang(ctx):
            gangs.require_room(ctx, gang, role)
    except Refusal:
        return False
    return True


class GangJoining(Joining):
    option_name = "class"

    def begin(self, ctx: Context) -> None:
        ctx.put(Party(ctx.new_id()))

    def options(self, ctx: Context) -> list[SelectOption]:
        roles = (each for each in ctx.catalogue.roles.values() if each.playable and _has_room(ctx, each))
        return [SelectOption(each.key, each.name, each.text) for each in roles]

    def creation(self, name: str, option: str, ctx: Context) -> Action:
        return CreateCharacter(name, option)

    def hand_over(self, ctx: Context, heir: Member | None) -> None:
        party.leave(ctx, ctx.me, heir)
