"""Running a gang."""

from bot.core.requests import Action, Ref, SlashOnlyAction
from bot.games.underhive import lookup
from bot.games.underhive.characters.actions import finish_if_new
from bot.games.underhive.context import Context
from rules.errors import Refusal
from rules.underhive import gangs, party, players, trading
from rules.underhive.records import Fighter, Gang
from rules.underhive.sector.assessment import absence
from rules.underhive.sector.land import control
from rules.underhive.sector.maps import setup


class CreateGang(Action, tag="CreateGang"):
    name: str
    house: str | None = None
    hired: bool = False
    npc: bool = False

    def run(self, ctx: Context) -> None:
        if self.npc:
            ctx.require_gm()
        house = lookup.house(ctx, self.house) or ctx.catalogue.usual_house
        gangs.found(ctx, self.name, house, None if self.npc else ctx.me, hired=self.hired)
        setup.welcome(ctx)


class Hire(Action, tag="Hire"):
    role: str
    name: str | None = None
    gang: Ref | None = None

    def run(self, ctx: Context) -> None:
        gang = lookup.led_gang(ctx, self.gang)
        role = lookup.entry(
            self.role, (each for each in ctx.catalogue.roles.values() if each.hired_xp), "rank"
        )
        gangs.hire(ctx, gang, role, gang.boss, self.name)


def _managed_fighter(ctx: Context, ref: Ref) -> Fighter:
    fighter = lookup.fighter(ctx, ref, lookup.my_fighters(ctx))
    lookup.require_purse(ctx, fighter, public=True)
    return fighter


class Dismiss(Action, tag="Dismiss"):
    fighter: Ref

    def run(self, ctx: Context) -> None:
        gangs.dismiss(ctx, _managed_fighter(ctx, self.fighter))


class Invite(SlashOnlyAction, tag="Invite"):
    user: int
    gang: Ref | None = None

    def run(self, ctx: Context) -> None:
        players.invite(ctx, lookup.led_gang(ctx, self.gang, public=True), ctx.enrol(self.user))


class RemovePlayer(SlashOnlyAction, tag="RemovePlayer"):
    """Remove a player from a gang. Anyone may leave, but only the boss may remove another."""

    user: int
    gang: Ref | None = None

    def run(self, ctx: Context) -> None:
        leaving = self.user == ctx.caller.user
        gang = lookup.own_gang(ctx, self.gang) if leaving else lookup.led_gang(ctx, self.gang, public=True)
        players.remove_player(ctx, gang, ctx.enrol(self.user))


class HandOver(SlashOnlyAction, tag="HandOver"):
    user: int
    fighter: Ref | None = None
    gang: Ref | None = None

    def run(self, ctx: Context) -> None:
        if self.fighter is None:
            gang = lookup.led_gang(ctx, self.gang, public=True)
            players.hand_over_gang(ctx, gang, ctx.enrol(self.user))
            setup.welcome(ctx)
        else:
            players.hand_over_fighter(ctx, _managed_fighter(ctx, self.fighter), ctx.enrol(self.user))


class Disband(Action, tag="Disband"):
    gang: Ref | None = None

    def run(self, ctx: Context) -> None:
        party.disband(ctx, lookup.led_gang(ctx, self.gang, public=True))


class GiveWithinGang(Action, tag="GiveWithinGang"):
    """Move an item or credits. A giver or taker who is left out means the gang's stash."""

    giver: str | None
    taker: str | None
    item: str | None
    credits: int

    def run(self, ctx: Context) -> None:
        giver, taker = (
            lookup.fighter_or_gang(ctx, each) if each else None for each in (self.giver, self.taker)
        )
        known = giver or taker
        if known is None:
            raise Refusal("Say who it is from, who it is to, or both. The other end is the gang's stash.")
        stash = ctx.get(Gang, trading.gang_of(known))
        giver, taker = giver or stash, taker or stash
        lookup.require_purse(ctx, giver)
        item = lookup.belonging(ctx, giver, self.item, "item there") if self.item else None
        giver, taker = (finish_if_new(ctx, it) if isinstance(it, Fighter) else it for it in (giver, taker))
        trading.pass_on(ctx, giver, taker, item, self.credits)


class SellFromStash(Action, tag="SellFromStash"):
    item: str
    gang: Ref | None = None

    def run(self, ctx: Context) -> None:
        gang = lookup.led_gang(ctx, self.gang)
        trading.sell(ctx, gang, lookup.belonging(ctx, gang, self.item, "item in the stash"))


class ReleaseCaptive(Action, tag="ReleaseCaptive"):
    fighter: Ref

    def run(self, ctx: Context) -> None:
        captive = lookup.fighter(ctx, self.fighter)
        if captive.captor is None:
            raise Refusal(f"{captive.name} is not a captive.")
        lookup.led_gang(ctx, captive.captor, public=True)
        gangs.release(ctx, captive)


class PostBail(Action, tag="PostBail"):
    gang: Ref | None = None

    def run(self, ctx: Context) -> None:
        absence.post_bail(ctx, lookup.led_gang(ctx, self.gang))


class WelcomeGang(Action, tag="WelcomeGang"):
    guest: Ref
    welcome: bool = True
    gang: Ref | None = None

    def run(self, ctx: Context) -> None:
        host = lookup.led_gang(ctx, self.gang, public=True)
        control.invite(ctx, host, lookup.gang(ctx, self.guest), welcome=self.welcome)
