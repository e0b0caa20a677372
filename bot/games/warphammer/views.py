"""How Warphammer 99,000 reads."""

from collections.abc import Sequence

from bot.core.dispatch import case_of
from bot.games.warphammer.actions import Attack, CreateCharacter, Tend, UseTrick
from bot.party import access
from bot.party.party_game import PartyGame
from bot.party.sheet_views import section
from bot.store.context import CampaignContext
from bot.store.posts import Card
from bot.ui import odds
from bot.ui.messages import Button, Message, Page, lines
from bot.ui.rendering import RenderContext, render_event, render_question
from bot.ui.text import ending, escape
from rules.characteristic_tests import Outcome
from rules.party import sheets
from rules.warphammer import characters, damage, fighting
from rules.warphammer.characters import ABILITIES, GodChoice, Unit
from rules.warphammer.damage import Result, saves
from rules.warphammer.fighting import Saved, SpecialAttack, Struck
from rules.warphammer.gear import SCALES
from rules.warphammer.recovery import Drained, HourPassed, Rested, Tended


def _of(now: int, full: int) -> str:
    return str(now) if now == full else f"{now}/{full}"


class Warphammer(PartyGame[Unit]):
    kind = Unit
    extras = "an Enhanced or Impaired attack"

    def creation(self, ctx: CampaignContext, name: str, option: str) -> CreateCharacter:
        return CreateCharacter(name, None, npc=False)

    def numbers(self, ctx: CampaignContext, character: Unit) -> dict[str, int]:
        return dict(zip(ABILITIES, character.scores, strict=False), HP=character.hp)

    def tests(self, ctx: CampaignContext, character: Unit) -> tuple[str, ...]:
        return ABILITIES if character.is_character else ()

    def roll_test(
        self, ctx: CampaignContext, character: Unit, stat: str, modifier: int, near: Sequence[Unit]
    ) -> Outcome:
        score = self.numbers(ctx, character)[stat] + modifier
        return Outcome(saves(ctx.dice, score, stat), score - ctx.dice.rolls[-1].faces[0])

    def card(self, ctx: CampaignContext, sheet: Unit) -> list[str]:
        numbers = [*zip(ABILITIES, sheet.scores, sheet.full, strict=False), ("HP", sheet.hp, sheet.full_hp)]
        scores = [f"{name} **{_of(now, full)}**" for name, now, full in numbers]
        serves = f"Serves {sheet.god}" if sheet.god else ""
        return [
            " · ".join(filter(None, [*scores, serves, SCALES[sheet.scale], "Demon" if sheet.demon else ""])),
            section("Gear", map(str, sheet.gear)),
            section("Rides", filter(None, [ctx.named(sheet.rides or 0)])),
            section("Specials", (each.name for each in sheet.tricks)),
            section("Now", filter(None, [sheet.incapacity, "flayed" if sheet.flayed else ""])),
        ]

    def brief(self, sheet: Unit) -> str:
        war = f", WAR {_of(sheet.scores[0], sheet.full[0])}" if sheet.scores else ""
        return sheet.incapacity or f"HP {_of(sheet.hp, sheet.full_hp)}{war}"

    def glance(self, sheet: Unit) -> str:
        harm = "wounded" if sheet.scores != sheet.full else "hurt" if sheet.hp < sheet.full_hp else "unhurt"
        return sheet.incapacity or ", ".join(filter(None, [harm, SCALES[sheet.scale]]))

    def weapons(self, ctx: CampaignContext, sheet: Unit) -> list[str]:
        return list(map(str, characters.weapons(ctx, sheet)))

    def attack(self, sheet: Unit, weapon: int, step: int) -> Attack:
        return Attack(sheet.id, weapon, step)

    def hits_many(self, ctx: CampaignContext, sheet: Unit, weapon: int) -> bool:
        return characters.weapons(ctx, sheet)[weapon].hits_many

    def other_moves(self, ctx: CampaignContext, sheet: Unit, step: int) -> list[Button]:
        return [Button(each.name, UseTrick(sheet.id, at, step)) for at, each in enumerate(sheet.tricks)]


class ShowOdds(Page, tag="WarpOdds"):
    attack: Attack

    def show(self, ctx: CampaignContext) -> Message:
        attacker, (target, *_), weapon = self.attack.parties(ctx)
        access.require_readable(ctx, target)
        fighting.require_harmable(weapon, [target])
        title = f"**{escape(attacker.name)}** at **{escape(target.name)}** with {escape(str(weapon))}"
        blow = fighting.blow(weapon, target, self.attack.edge)
        return Message(lines(title, odds.table(damage.odds_of(blow))))


@case_of(render_event)
def show_struck(event: Struck, view: RenderContext) -> str | Message:
    target, outcome = view.name(event.target), event.outcome
    weapon = f" with {view.words}" if view.words else ""
    blow = f"{view.name(event.attacker)} hits {target}{weapon}" if event.attacker else f"{target} is hit"
    secret = sheets.is_secret(view.ctx, event.target)
    war = f", with {outcome.war} WAR left" if not secret else ""
    result = {
        Result.UNHARMED: "Armour stops all of it.",
        Result.HURT: "" if secret else f"{target} has {outcome.hp} HP left.",
        Result.WOUNDED: f"{target} is wounded{war}, but takes no Critical Damage.",
        Result.CRITICAL: f"**Critical Damage.** {target} is out of action{war}.",
        Result.DEAD: f"**{target} is {'wrecked' if event.vehicle else 'dead'}.**",
    }[outcome.result]
    sheet, buttons = view.ctx.find(Unit, event.target), []
    if outcome.result is Result.CRITICAL and sheet and sheet.fate == "critical":
        result += " Untended, that kills in an hour."
        buttons.append(Button("Tend", Tend(event.target)))
    felled = outcome.result in (Result.CRITICAL, Result.DEAD)
    card = Card(news=(result,) if felled else (), weight=1)
    return Message(lines(f"{blow} for **{outcome.damage}** damage.", result), buttons, card=card)


@case_of(render_event)
def show_special_attack(event: SpecialAttack, view: RenderContext) -> str:
    target = view.name(event.target)
    return {
        "too big": f"{target} is too big to be damaged by that.",
        "screamed": f"The scream goes on until {target}'s head bursts. **{target} is dead.**",
        "flayed": f"The ray takes {target}'s skin. It grows back in a Long Rest.",
        "banished": f"**{target} is banished.**",
        "not banished": f"{target} refuses to be banished.",
    }[event.what]


@case_of(render_event)
def show_saved(event: Saved, view: RenderContext) -> str:
    said = f"{view.name(event.sheet)} **{'passes' if event.passed else 'fails'}** a {event.ability} Save"
    return said + ending(view.words)


@case_of(render_event)
def show_drained(event: Drained, view: RenderContext) -> str:
    name = view.name(event.sheet)
    ends = {"dead": "is dead", "spawn": "twists into a spawn", "demon": "bursts into a demon"}
    end = "" if event.left else f"**{name} {ends.get(event.fate, 'is paralysed')}.**"
    left = f", and has {event.left}" if not sheets.is_secret(view.ctx, event.sheet) else ""
    return lines(f"{name} loses {event.lost} {event.ability}{left}.", end)


@case_of(render_event)
def show_tended(event: Tended, view: RenderContext) -> str:
    helper = view.name(event.helper) if event.helper else "Somebody"
    return f"{helper} tends {view.name(event.patient)}, who will live, and be up again after a rest."


@case_of(render_event)
def show_hour_passed(event: HourPassed, view: RenderContext) -> str:
    return f"An hour passes. **Dead of Critical Damage:** {view.names(event.died)}."


@case_of(render_event)
def show_rested(event: Rested, view: RenderContext) -> str:
    if event.long:
        return f"A week's **Long Rest** restores HP and Ability Scores to {view.names(event.sheets)}."
    return f"A **Short Rest** restores HP to {view.names(event.sheets)}."


@case_of(render_question)
def ask_god_choice(question: GodChoice, view: RenderContext) -> str:
    return f"Which God does {view.name(question.sheet)} serve?"
