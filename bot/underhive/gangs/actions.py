"""Running a gang."""

from bot.requests import Action, Ref, Typed
from bot.store.visit import Visit
from bot.underhive import lookup
from rules.errors import Refusal
from rules.underhive import gangs, players, trading
from rules.underhive.records import Fighter, Gang
from rules.underhive.sector.assessment import absence
from rules.underhive.sector.land import control
from rules.underhive.sector.maps import setup


class CreateGang(Action):
    name: str
    house: str | None = None
    hired: bool = False
    npc: bool = False

    def run(self, visit: Visit) -> None:
        if self.npc:
            visit.require_gm()
        house = lookup.house(visit, self.house) or visit.catalogue.usual_house
        gangs.found(visit, self.name, house, None if self.npc else visit.me, hired=self.hired)
        setup.welcome(visit)


class Hire(Action):
    role: str
    name: str | None = None
    gang: Ref | None = None

    def run(self, visit: Visit) -> None:
        gang = lookup.led_gang(visit, self.gang)
        role = lookup.entry(
            self.role, (each for each in visit.catalogue.roles.values() if each.hired_xp), "rank"
        )
        gangs.hire(visit, gang, role, gang.boss, self.name)


def _at_disposal(visit: Visit, ref: Ref) -> Fighter:
    fighter = lookup.fighter(visit, ref, lookup.my_fighters(visit))
    lookup.require_purse(visit, fighter, public=True)
    return fighter


class Dismiss(Action):
    fighter: Ref

    def run(self, visit: Visit) -> None:
        gangs.dismiss(visit, _at_disposal(visit, self.fighter))


class Invite(Typed):
    user: int
    gang: Ref | None = None

    def run(self, visit: Visit) -> None:
        players.invite(visit, lookup.led_gang(visit, self.gang, public=True), visit.enrol(self.user))


class RemovePlayer(Typed):
    """Anyone may leave. Only the boss may send another away."""

    user: int
    gang: Ref | None = None

    def run(self, visit: Visit) -> None:
        leaving = self.user == visit.caller.user
        gang = (
            lookup.own_gang(visit, self.gang) if leaving else lookup.led_gang(visit, self.gang, public=True)
        )
        players.remove_player(visit, gang, visit.enrol(self.user))


class HandOver(Typed):
    user: int
    fighter: Ref | None = None
    gang: Ref | None = None

    def run(self, visit: Visit) -> None:
        if self.fighter is None:
            gang = lookup.led_gang(visit, self.gang, public=True)
            players.hand_over_gang(visit, gang, visit.enrol(self.user))
            setup.welcome(visit)
        else:
            players.hand_over_fighter(visit, _at_disposal(visit, self.fighter), visit.enrol(self.user))


class GiveWithinGang(Action):
    """Whichever end is left out is the gang's stash."""

    giver: str | None
    taker: str | None
    item: str | None
    credits: int

    def run(self, visit: Visit) -> None:
        giver, taker = (
            lookup.fighter_or_gang(visit, each) if each else None for each in (self.giver, self.taker)
        )
        known = giver or taker
        if known is None:
            raise Refusal("Say who it is from, who it is to, or both. The other end is the gang's stash.")
        stash = visit.get(Gang, trading.gang_of(known))
        giver, taker = giver or stash, taker or stash
        lookup.require_purse(visit, giver)
        item = lookup.belonging(visit, giver, self.item, "item there") if self.item else None
        trading.pass_on(visit, giver, taker, item, self.credits)


class SellFromStash(Action):
    item: str
    gang: Ref | None = None

    def run(self, visit: Visit) -> None:
        gang = lookup.led_gang(visit, self.gang)
        trading.sell(visit, gang, lookup.belonging(visit, gang, self.item, "item in the stash"))


class ReleaseCaptive(Action):
    fighter: Ref

    def run(self, visit: Visit) -> None:
        captive = lookup.fighter(visit, self.fighter)
        if captive.captor is None:
            raise Refusal(f"{captive.name} is not a captive.")
        lookup.led_gang(visit, captive.captor, public=True)
        gangs.release(visit, captive)


class PostBail(Action):
    gang: Ref | None = None

    def run(self, visit: Visit) -> None:
        absence.post_bail(visit, lookup.led_gang(visit, self.gang))


class WelcomeGang(Action):
    guest: Ref
    welcome: bool = True
    gang: Ref | None = None

    def run(self, visit: Visit) -> None:
        host = lookup.led_gang(visit, self.gang, public=True)
        control.invite(visit, host, lookup.gang(visit, self.guest), welcome=self.welcome)
