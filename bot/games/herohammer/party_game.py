"""HeroHammer, as the shared sheet and fight commands see it."""

from collections.abc import Sequence

from bot.core.dispatch import case_of
from bot.games.herohammer.play.actions import Defend, LoadWeapon, MakeAttack, UsePhase
from bot.games.herohammer.sheets import views
from bot.games.herohammer.sheets.actions import CreateHero
from bot.party.panel import panel_again
from bot.party.party_game import PartyGame
from bot.store.context import CampaignContext
from bot.ui.messages import Button, Message
from bot.ui.rendering import render_reply
from rules.characteristic_tests import Outcome
from rules.herohammer import attacks
from rules.herohammer.attacks import Manoeuvre
from rules.herohammer.characteristics import CHARACTERISTICS, ROLLED
from rules.herohammer.heroes import PERCEPTION, Hero
from rules.herohammer.rolls import passes
from rules.herohammer.skills import COMMON
from rules.herohammer.turn_order import BySpeed
from rules.herohammer.weapons import Weapon


def _ways_to_attack(hero: Hero) -> list[tuple[Weapon, Manoeuvre]]:
    ready = attacks.ready_weapons(hero)
    ways: list[tuple[Weapon, Manoeuvre]] = [(each, "Strike") for each in ready]
    return ways + [(each, "Haymaker") for each in ready if not each.reach]


class HeroHammer(PartyGame[Hero]):
    kind = Hero
    extras = "range, a called shot or a modifier"
    pace = BySpeed()

    def creation(self, ctx: CampaignContext, name: str, option: str) -> CreateHero:
        return CreateHero(name, "", dwarf=False, npc=False, replaces=None)

    def numbers(self, ctx: CampaignContext, character: Hero) -> dict[str, int]:
        skills = {each.name: character.roll_for(each.name) for each in character.skills}
        left = {"STUN": character.stun, "BODY": character.body, "END": character.end}
        return skills | {name: character[name] for name in CHARACTERISTICS} | left

    def tests(self, ctx: CampaignContext, character: Hero) -> list[str]:
        return list(dict.fromkeys([*ROLLED, PERCEPTION, *(each.name for each in character.skills), *COMMON]))

    def roll_test(
        self, ctx: CampaignContext, character: Hero, stat: str, modifier: int, near: Sequence[Hero]
    ) -> Outcome:
        target = character.roll_for(stat) + modifier
        total = sum(ctx.dice.throw(3, 6, "Skill", f"{target} or less"))
        return Outcome(passes(total, target), target - total)

    def card(self, ctx: CampaignContext, sheet: Hero) -> list[str]:
        return views.card(ctx, sheet)

    def brief(self, sheet: Hero) -> str:
        return views.condition(sheet)

    def glance(self, sheet: Hero) -> str:
        return views.condition(sheet, numbers=False)

    def moment(self, round: int, segment: int) -> str:
        return f"Turn {round}, Segment {segment}"

    def weapons(self, ctx: CampaignContext, sheet: Hero) -> list[str]:
        return [
            f"{weapon.name} ({weapon.damage})"
            if manoeuvre == "Strike"
            else f"Haymaker: {weapon.name} ({weapon.damage.with_haymaker()}, -5 DCV)"
            for weapon, manoeuvre in _ways_to_attack(sheet)
        ]

    def attack(self, sheet: Hero, weapon: int, step: int) -> MakeAttack:
        """Return an attack, with an index into all her weapons, which loading and firing don't change."""
        chosen, manoeuvre = _ways_to_attack(sheet)[weapon]
        return MakeAttack(sheet.id, sheet.weapons.index(chosen), step, manoeuvre=manoeuvre)

    def other_moves(self, ctx: CampaignContext, sheet: Hero, step: int) -> list[Button]:
        moves = [
            Button("Block", Defend(sheet.id, "block", step)),
            Button("Dodge", Defend(sheet.id, "dodge", step)),
        ]
        if any(each.wants_loading for each in sheet.arms):
            moves.append(Button("Reload", LoadWeapon(sheet.id, step=step)))
        if sheet.stun_lost or sheet.end_lost:
            moves.append(Button("Recover", UsePhase(sheet.id, "recover", step)))
        return [*moves, Button("Hold", UsePhase(sheet.id, "hold", step))]


@case_of(render_reply)
def reply_to_load_weapon(action: LoadWeapon, ctx: CampaignContext) -> Message | None:
    return panel_again(ctx, action.sheet, action.step)
