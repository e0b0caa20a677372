"""The Perils of the Warp."""

from collections.abc import Sequence

from rules.underhive.amounts import amount
from rules.underhive.battle.consequences import areas, harm, impacts, psychology
from rules.underhive.battle.placement import entering
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import Actor, everyone
from rules.underhive.battle.state.records import Situation
from rules.underhive.catalogue import Game, Mode, chart

WAVE = harm.Attack(None, "", Mode(strength=6, damage="D3", save_mod=-6, ignores_cover=True), psychic=True)


def strike(psyker: Actor) -> None:
    game, state = psyker.game, psyker.state
    row = game.dice.die("Perils")
    metres = 100 * game.dice.die("Shriek") if row == 4 else 0
    game.emit(events.PerilsStruck(psyker.id, row, metres))
    match row:
        case 1:
            psyker.change(victor=None)
            harm.fall(psyker, out=True)
            areas.ask_who(psyker, InWave(state.battle, psyker.id, state.foes, ()), metres=5)
        case 2:
            harm.mark(psyker, "frenzied")
        case 3:
            harm.mark(psyker, "hallucinating")
        case 4:
            for hearer in everyone(game, state.battle):
                psychology.faces_terror(hearer)
        case 5:
            daemon = game.dice.chart(chart(game.catalogue.daemons), "Daemon")
            for _ in range(amount(game.dice, daemon.count, "How many")):
                entering.summon(game, psyker.battle, daemon.role, psyker.id)
        case 6:
            areas.ask_who(psyker, InVortex(state.battle, psyker.id, state.foes, ()), metres=3)


class InWave(areas.Caught, tag="InWave"):
    """Asks who is within 5 m of a psyker's Perils, and so is hit. She is Out already, and is not."""

    def catch(self, game: Game, inside: Sequence[Actor], edge: Sequence[Actor]) -> None:
        for victim in dict.fromkeys([*inside, *edge]):
            if victim.state.present:
                impacts.hit(WAVE, victim, Situation(), pins=False)


class InVortex(areas.Caught, tag="InVortex"):
    """Asks who is within 3 m of a vortex. They and the psyker must roll under Initiative or be lost."""

    def catch(self, game: Game, inside: Sequence[Actor], edge: Sequence[Actor]) -> None:
        for victim in dict.fromkeys([Actor(game, self.actor), *inside, *edge]):
            if not victim.state.present:
                continue
            if harm.rolls_under_initiative(victim, "Vortex"):
                game.emit(events.Tested(victim.id, "resist", passed=True))
            else:
                harm.leave(victim, "lost")
