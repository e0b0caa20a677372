"""What a player does to her own fighters between battles."""

from bot.core.requests import Action, Ref
from bot.games.underhive import knowledge, lookup
from bot.games.underhive.context import Context
from bot.store.context import checksum_of
from rules import choices, names
from rules.errors import Refusal, require_fresh
from rules.underhive import advancement, covers, creation, gangs, party, trading
from rules.underhive.battle import out_of_battle_attacks
from rules.underhive.records import Fighter, Gang, Party, gangs_in_play


class CreateCharacter(Action, tag="CreateCharacter"):
    """Create a character. If her player has no gang, she joins the story's, or else gets her own."""

    name: str
    role: str
    gang: str | None = None

    def run(self, ctx: Context) -> None:
        # Discord shows a command's options above a public reply, which would reveal a secret class.
        # Every class gets a private reply, so that a private one gives nothing away.
        ctx.forbid_public_reply()
        role = lookup.entry(
            self.role, (each for each in ctx.catalogue.roles.values() if each.playable), "class"
        )
        gang = self._gang(ctx)
        if gang.id not in ctx.me.teams:
            raise Refusal(f"You don't play in {gang.name}. A GM adds fighters with /gm npc.")
        creation.create(ctx, gang, role, ctx.me.id, self.name)

    def _gang(self, ctx: Context) -> Gang:
        named = lookup.gang(ctx, self.gang) if self.gang else None
        wants_party = named == party.shared_gang(ctx) if named else not lookup.my_gangs(ctx)
        if wants_party and ctx.all(Party):
            return party.enter(ctx, ctx.me)
        if self.gang or lookup.my_gangs(ctx):
            return lookup.own_gang(ctx, self.gang)
        name = names.spare_name(
            f"{names.new_name(self.name)[:48]}'s gang", (each.name for each in gangs_in_play(ctx))
        )
        return gangs.found(ctx, name, ctx.catalogue.usual_house, ctx.me)


class OwnFighterAction(Action, tag="FighterAction"):
    """An action on one of the caller's fighters. `seen` is her checksum when the panel was drawn."""

    fighter: Ref | None
    seen: int | None = None

    def subject(self, ctx: Context, *, public: bool = False) -> Fighter:
        fighter = lookup.own_fighter(ctx, self.fighter, public=public)
        require_fresh(self.seen, checksum_of(fighter), remedy="Open the panel again.")
        return fighter


class TakeOption(OwnFighterAction, tag="TakeOption"):
    kind: str = ""
    picked: tuple[str] = ("",)

    def run(self, ctx: Context) -> None:
        fighter, (key,) = self.subject(ctx), self.picked
        match self.kind:
            case "ally":
                creation.take_ally(ctx, fighter, key)
            case "pistol":
                creation.issue(ctx, fighter, pistol=key)
            case "package":
                creation.issue(ctx, fighter, package=int(key) if key.isdecimal() else -1)
            case _:
                creation.choose_power(ctx, fighter, key)


class BuyXp(OwnFighterAction, tag="BuyXp"):
    credits: str = ""

    def run(self, ctx: Context) -> None:
        fighter = self.subject(ctx)
        if not self.credits.strip().isdecimal():
            raise Refusal("Give a whole number of credits, such as 20.")
        creation.buy_xp(ctx, fighter, int(self.credits))


class FinishCharacter(OwnFighterAction, tag="FinishCharacter"):
    def run(self, ctx: Context) -> None:
        creation.finish(ctx, self.subject(ctx))


class Shopping(OwnFighterAction, tag="Shopping"):
    """An action in the shop. `page` is the one to show next, or None for the panel of a new character."""

    page: int | None = 0
    picked: tuple[str] = ("",)

    def customer(self, ctx: Context) -> Fighter:
        fighter = self.subject(ctx)
        lookup.require_purse(ctx, fighter)
        return fighter


class BuyItem(Shopping, tag="BuyItem"):
    def run(self, ctx: Context) -> None:
        fighter = self.customer(ctx)
        trading.buy(ctx, fighter, lookup.entry(self.picked[0], ctx.catalogue.items.values(), "item"))


class SellItem(Shopping, tag="SellItem"):
    def run(self, ctx: Context) -> None:
        fighter = self.customer(ctx)
        trading.sell(ctx, fighter, lookup.belonging(ctx, fighter, self.picked[0], "item of kit"))


class Wield(OwnFighterAction, tag="Wield"):
    weapon: str = ""

    def run(self, ctx: Context) -> None:
        fighter = self.subject(ctx)
        trading.wield(ctx, fighter, lookup.belonging(ctx, fighter, self.weapon, "weapon"))


class RestFighter(OwnFighterAction, tag="RestFighter"):
    def run(self, ctx: Context) -> None:
        out_of_battle_attacks.rest(ctx, self.subject(ctx, public=True))


class RevealFighter(Action, tag="RevealFighter"):
    """Drop a cover, or open an NPC's statistics."""

    fighter: int

    def run(self, ctx: Context) -> None:
        fighter = lookup.own_fighter(ctx, self.fighter, public=True)
        covers.reveal(ctx, knowledge.as_known(ctx, fighter))


class TakeAdvance(Action, tag="TakeAdvance"):
    """Roll an advance. `taken` is how many the fighter had when the button was drawn."""

    fighter: Ref | None = None
    taken: int | None = None

    def run(self, ctx: Context) -> None:
        fighter = lookup.own_fighter(ctx, self.fighter or _next_to_advance(ctx), public=True)
        lookup.require_open_sheet(ctx, fighter)
        require_fresh(self.taken, len(fighter.advances), "for an earlier advance", "Use /advance.")
        advancement.advance(ctx, fighter)


def _next_to_advance(ctx: Context) -> int | None:
    """Return the caller's next fighter with an advance due, preferring one who can take it now."""
    mine = lookup.my_fighters(ctx)
    due = [each for each in mine if advancement.advances_due(each, ctx.catalogue)]
    if not due and len(mine) > 1:
        raise Refusal("None of your fighters has an advance to take.")
    due.sort(key=lambda each: (not advancement.can_advance(ctx, each), bool(choices.pending(ctx, each))))
    return due[0].id if due else None


def finish_if_new(ctx: Context, fighter: Fighter) -> Fighter:
    """Close the starting options of the caller's new character, as a first battle does."""
    if fighter.unfinished and lookup.plays(ctx, fighter):
        creation.finish(ctx, fighter)
    return ctx.get(Fighter, fighter.id)
