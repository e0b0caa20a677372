"""How Arkbound reads."""

from collections.abc import Sequence

from bot.core.dispatch import case_of
from bot.features.recap.news import News, NewsView, Weight, news_of
from bot.games.arkbound.actions import Attack, CreateCharacter, TakeCover, Treat
from bot.party import access
from bot.party.panel import panel_again
from bot.party.party_game import PartyGame
from bot.party.sheet_views import section
from bot.store.context import CampaignContext
from bot.store.posts import Card
from bot.ui import odds
from bot.ui.messages import Button, Message, Page, lines
from bot.ui.rendering import RenderContext, render_event, render_reply
from bot.ui.text import ending, escape, small
from rules.arkbound import gunfight, shots
from rules.arkbound.characters import STATS, Character
from rules.arkbound.equipment import Kit
from rules.arkbound.gunfight import Attacked, Rolled, Treated
from rules.arkbound.shots import TARGET, Result, succeeds
from rules.characteristic_tests import Outcome
from rules.party import sheets

_VERBS = {Result.WOUNDED: "wounds", Result.INCAPACITATED: "incapacitates", Result.KILLED: "kills"}
_NEWS = {
    Result.WOUNDED: ("wounds {}", Weight.HARM),
    Result.INCAPACITATED: ("incapacitates {}, who is dying", Weight.FATE),
    Result.KILLED: ("kills {}", Weight.FATE),
}


def _die(bonus: int) -> str:
    return f"D6{bonus:+}" if bonus else "D6"


def _item(kit: Kit) -> str:
    return kit.name if kit.bonus is None else f"{kit.name} ({_die(kit.bonus)})"


class Arkbound(PartyGame[Character]):
    kind = Character
    extras = "Complications"
    pace = gunfight.UnderFire()

    def creation(self, ctx: CampaignContext, name: str, option: str) -> CreateCharacter:
        return CreateCharacter(name, {}, ("Slug Pistol", "Light Armour"), npc=False)

    def numbers(self, ctx: CampaignContext, character: Character) -> dict[str, int]:
        return {stat.title(): character.score(stat) for stat in STATS}

    def roll_test(
        self, ctx: CampaignContext, character: Character, stat: str, modifier: int, near: Sequence[Character]
    ) -> Outcome:
        score = self.numbers(ctx, character)[stat] + modifier
        return Outcome(succeeds(ctx.dice, score, stat), sum(ctx.dice.rolls[-1].faces) + score - TARGET)

    def card(self, ctx: CampaignContext, sheet: Character) -> list[str]:
        return [
            " · ".join(f"{stat.title()} **{getattr(sheet, stat)}**" for stat in STATS),
            section("Kit", map(_item, sheet.carried)),
            section("Now", [self.brief(sheet)]),
        ]

    def brief(self, sheet: Character) -> str:
        covered = sheet.cover != "none" and not sheet.incapacity
        return sheet.health + (f", in {sheet.cover} cover" if covered else "")

    def weapons(self, ctx: CampaignContext, sheet: Character) -> list[str]:
        return list(map(_item, sheet.weapons))

    def attack(self, sheet: Character, weapon: int, step: int) -> Attack:
        return Attack(sheet.id, weapon, step)

    def other_moves(self, ctx: CampaignContext, sheet: Character, step: int) -> list[Button]:
        return [Button("Take cover", TakeCover(sheet.id, "flammable", step))] if sheet.cover == "none" else []


@case_of(render_reply)
def reply_to_take_cover(action: TakeCover, ctx: CampaignContext) -> Message | None:
    return panel_again(ctx, action.sheet, action.step)


class ShowOdds(Page, tag="ArkOdds"):
    attack: Attack

    def show(self, ctx: CampaignContext) -> Message:
        attacker, target, weapon = self.attack.parties(ctx)
        access.require_readable(ctx, target)
        shot = gunfight.aim(attacker, target, weapon, self.attack.complications, self.attack.cover)
        title = f"**{escape(attacker.name)}** at **{escape(target.name)}** with {_item(weapon)}"
        return Message(lines(title, odds.table(shots.odds_of(shot))))


@case_of(render_event)
def show_rolled(event: Rolled, view: RenderContext) -> str:
    result = "succeeds" if event.passed else "fails"
    return f"{view.name(event.sheet)} **{result}** with {event.stat.title()}{ending(view.words)}"


@case_of(render_event)
def show_attacked(event: Attacked, view: RenderContext) -> str | Message:
    attacker, target, shot = view.name(event.attacker), view.name(event.target), event.shot
    if event.outcome.covered:
        return f"{attacker}'s {event.weapon} is on target, but **cover** saves {target}."
    if event.outcome.result is Result.MISS:
        return f"{attacker} **misses** {target} with the {event.weapon}."
    dice = _die(shot.damage_bonus) + (f", armour -{shot.armour}" if shot.armour else "")
    secret = sheets.is_secret(view.ctx, event.target)
    against = f" against Toughness {shot.toughness:g}" if not secret else ""
    text = lines(
        f"{attacker} **{_VERBS[event.outcome.result]}** {target} with the {event.weapon}.",
        small(f"{event.outcome.damage} damage ({dice}){against}"),
    )
    if event.outcome.result is not Result.INCAPACITATED:
        return Message(text, card=Card(weight=1))
    dying = f"{target} is dying."
    aid = Button("First aid", Treat(None, event.target))
    return Message(lines(text, dying), [aid], card=Card(news=(dying,), weight=2))


@case_of(render_event)
def show_treated(event: Treated, view: RenderContext) -> str:
    medic, patient = view.name(event.medic), view.name(event.patient)
    if event.passed:
        return f"{medic} **patches up** {patient}, who is now only wounded."
    return f"{medic} **fails** to help {patient}, who is still dying."


@case_of(news_of)
def news_of_attacked(event: Attacked, view: NewsView) -> list[News]:
    did, weight = _NEWS.get(event.outcome.result, ("attacks {}, and does no harm", Weight.MINOR))
    return [News(f"{view.name(event.attacker)} {did.format(view.name(event.target))}.", weight, view.named)]


@case_of(news_of)
def news_of_treated(event: Treated, view: NewsView) -> list[News]:
    return view.as_logged(Weight.FATE if event.passed else Weight.ORDINARY)
