"""What a player does to her own fighters between battles."""

from bot.requests import Action, Ref
from bot.store.visit import Visit, require_fresh
from bot.underhive import lookup
from rules import choices, names
from rules.errors import Refusal
from rules.underhive import advancement, creation, gangs, trading
from rules.underhive.battle import scuffles
from rules.underhive.records import Fighter, Gang


class CreateCharacter(Action):
    """A player with no gang gets one of her own."""

    name: str
    role: str
    gang: str | None = None

    def run(self, visit: Visit) -> None:
        role = lookup.entry(
            self.role, (each for each in visit.catalogue.roles.values() if each.playable), "class"
        )
        gang = self._gang(visit)
        if gang.id not in visit.me.teams:
            raise Refusal(f"You don't play in {gang.name}. A GM adds fighters with /gm npc.")
        creation.create(visit, gang, role, visit.me.id, self.name)

    def _gang(self, visit: Visit) -> Gang:
        if self.gang or lookup.my_gangs(visit):
            return lookup.own_gang(visit, self.gang)
        name = names.spare_name(
            f"{names.new_name(self.name)[:48]}'s gang", (each.name for each in visit.all(Gang))
        )
        return gangs.found(visit, name, visit.catalogue.usual_house, visit.me)


class FighterAction(Action):
    """`seen` is the stamp of the fighter that a panel was drawn from."""

    fighter: Ref | None
    seen: int | None = None

    def subject(self, visit: Visit, *, public: bool = False) -> Fighter:
        fighter = lookup.own_fighter(visit, self.fighter, public=public)
        require_fresh(self.seen, fighter)
        return fighter


class TakeOption(FighterAction):
    kind: str = ""
    picked: tuple[str] = ("",)

    def run(self, visit: Visit) -> None:
        fighter, (key,) = self.subject(visit), self.picked
        match self.kind:
            case "ally":
                creation.take_ally(visit, fighter, key)
            case "pistol":
                creation.issue(visit, fighter, pistol=key)
            case "package":
                creation.issue(visit, fighter, package=int(key) if key.isdecimal() else -1)
            case _:
                creation.choose_power(visit, fighter, key)


class BuyXp(FighterAction):
    credits: str = ""

    def run(self, visit: Visit) -> None:
        fighter = self.subject(visit)
        if not self.credits.strip().isdecimal():
            raise Refusal("Give a whole number of credits, such as 20.")
        creation.buy_xp(visit, fighter, int(self.credits))


class FinishCharacter(FighterAction):
    def run(self, visit: Visit) -> None:
        creation.finish(visit, self.subject(visit))


class Shopping(FighterAction):
    """`page` is that of the shop to show next, or None for the panel of a new character."""

    page: int | None = 0
    picked: tuple[str] = ("",)

    def customer(self, visit: Visit) -> Fighter:
        fighter = self.subject(visit)
        lookup.require_purse(visit, fighter)
        return fighter


class BuyItem(Shopping):
    def run(self, visit: Visit) -> None:
        fighter = self.customer(visit)
        trading.buy(visit, fighter, lookup.entry(self.picked[0], visit.catalogue.items.values(), "item"))


class SellItem(Shopping):
    def run(self, visit: Visit) -> None:
        fighter = self.customer(visit)
        trading.sell(visit, fighter, lookup.belonging(visit, fighter, self.picked[0], "item of kit"))


class Wield(FighterAction):
    weapon: str = ""

    def run(self, visit: Visit) -> None:
        fighter = self.subject(visit)
        trading.wield(visit, fighter, lookup.belonging(visit, fighter, self.weapon, "weapon"))


class RestFighter(FighterAction):
    def run(self, visit: Visit) -> None:
        scuffles.rest(visit, self.subject(visit, public=True))


class TakeAdvance(Action):
    """By default, the caller's first fighter who can take one. A button says how many she had taken."""

    fighter: Ref | None = None
    taken: int | None = None

    def run(self, visit: Visit) -> None:
        fighter = lookup.own_fighter(visit, self.fighter or _next_to_advance(visit), public=True)
        if self.taken not in (None, len(fighter.advances)):
            raise Refusal("That advance has been taken already. Use /advance for the next.")
        advancement.advance(visit, fighter)


def _next_to_advance(visit: Visit) -> int | None:
    """Whoever is held up comes last, so that she is picked only to say why nobody can advance."""
    mine = lookup.my_fighters(visit)
    due = [each for each in mine if advancement.advances_due(each, visit.catalogue)]
    if not due and len(mine) > 1:
        raise Refusal("None of your fighters has an advance to take.")
    due.sort(key=lambda each: (not advancement.can_advance(visit, each), bool(choices.pending(visit, each))))
    return due[0].id if due else None
