"""HeroHammer, as the shared sheet and fight commands see it."""

from bot.herohammer.play.actions import HeroDefend, HeroLoad, HeroStrike, HeroUsePhase
from bot.herohammer.sheets import views
from bot.party.panel import panel_again
from bot.party.tables import Table
from bot.store.visit import Visit
from bot.ui.messages import Button, Message
from bot.ui.telling import reply
from rules.herohammer import attacks
from rules.herohammer.attacks import Manoeuvre
from rules.herohammer.heroes import Hero
from rules.herohammer.pace import BySpeed
from rules.herohammer.weapons import Weapon


def _ways_to_attack(hero: Hero) -> list[tuple[Weapon, Manoeuvre]]:
    ready = attacks.ready_weapons(hero)
    ways: list[tuple[Weapon, Manoeuvre]] = [(each, "Strike") for each in ready]
    return ways + [(each, "Haymaker") for each in ready if not each.reach]


class HeroTable(Table[Hero]):
    system, command, pace = "herohammer", "hero", BySpeed()
    extras = "range, a called shot or a modifier"

    def card(self, visit: Visit, sheet: Hero) -> list[str]:
        return views.card(visit, sheet)

    def brief(self, sheet: Hero) -> str:
        return views.condition(sheet)

    def glance(self, sheet: Hero) -> str:
        return views.condition(sheet, numbers=False)

    def moment(self, round: int, segment: int) -> str:
        return f"Turn {round}, Segment {segment}"

    def weapons(self, visit: Visit, sheet: Hero) -> list[str]:
        return [
            f"{weapon.name} ({weapon.damage})"
            if manoeuvre == "Strike"
            else f"Haymaker: {weapon.name} ({weapon.damage.with_classes(attacks.HAYMAKER_CLASSES)}, -5 DCV)"
            for weapon, manoeuvre in _ways_to_attack(sheet)
        ]

    def attack(self, sheet: Hero, weapon: int, step: int) -> HeroStrike:
        """The place is counted among all her weapons, where loading and firing don't move it."""
        chosen, manoeuvre = _ways_to_attack(sheet)[weapon]
        return HeroStrike(sheet.id, sheet.weapons.index(chosen), step, manoeuvre=manoeuvre)

    def other_moves(self, visit: Visit, sheet: Hero, step: int) -> list[Button]:
        moves = [
            Button("Block", HeroDefend(sheet.id, "block", step)),
            Button("Dodge", HeroDefend(sheet.id, "dodge", step)),
        ]
        if any(each.wants_loading for each in sheet.arms):
            moves.append(Button("Reload", HeroLoad(sheet.id, step=step)))
        if sheet.stun_lost or sheet.end_lost:
            moves.append(Button("Recover", HeroUsePhase(sheet.id, "recover", step)))
        return [*moves, Button("Hold", HeroUsePhase(sheet.id, "hold", step))]


@reply.register
def _(action: HeroLoad, visit: Visit) -> Message | None:
    return panel_again(visit, action.sheet, action.step)
