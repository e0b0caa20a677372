"""HeroHammer, as the shared sheet and fight commands see it."""

from bot.herohammer.play.actions import HeroLoad, HeroStrike, HeroUsePhase
from bot.herohammer.sheets import views
from bot.party.panel import panel_again
from bot.party.tables import Table
from bot.store.visit import Visit
from bot.ui.messages import Button, Message
from bot.ui.telling import reply
from rules.herohammer import attacks
from rules.herohammer.heroes import Hero
from rules.herohammer.phases import BySpeed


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
        return [f"{each.name} ({each.damage})" for each in attacks.ready_weapons(sheet)]

    def attack(self, sheet: Hero, weapon: int, step: int) -> HeroStrike:
        """The place is counted among all her weapons, where loading and firing don't move it."""
        return HeroStrike(sheet.id, sheet.weapons.index(attacks.ready_weapons(sheet)[weapon]), step)

    def other_moves(self, visit: Visit, sheet: Hero, step: int) -> list[Button]:
        moves = []
        if any(each.wants_loading for each in sheet.arms):
            moves.append(Button("Reload", HeroLoad(sheet.id, step=step)))
        if sheet.stun_lost or sheet.end_lost:
            moves.append(Button("Recover", HeroUsePhase(sheet.id, "recover", step)))
        return [*moves, Button("Hold", HeroUsePhase(sheet.id, "hold", step))]


@reply.register
def _(action: HeroLoad, visit: Visit) -> Message | None:
    return panel_again(visit, action.sheet, action.step)
