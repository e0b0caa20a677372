"""The Turn of twelve Segments: who acts when, and what starts and ends with a Phase."""

from collections.abc import Sequence
from dataclasses import replace

from rules.herohammer import attacks, phases
from rules.herohammer.characteristics import SEGMENTS
from rules.herohammer.heroes import Awe, Hero
from rules.herohammer.recovery import LIGHTLY_OUT, recover
from rules.party import encounters, sheets, turns
from rules.party.sheets import Game, Sheet

# Ranks in a Segment run from minus the highest DEX, so this is after everyone.
END_OF_SEGMENT = 1


class BySpeed(encounters.TurnOrder, tag="BySpeed"):
    def places(self, sheet: Sheet, round: int) -> Sequence[tuple[int, int]]:
        """A fight opens in Segment 12, where everyone acts. A Haymaker lands at the end of its Segment."""
        assert isinstance(sheet, Hero)
        if sheet.dead or (sheet.out and sheet.stun < LIGHTLY_OUT):
            return ()
        segments = [SEGMENTS] if round == 1 else phases.segments(sheet["SPD"])
        ranks = dict.fromkeys(segments, -max(sheet["DEX"], sheet.riposte_dex))
        if sheet.haymaker and sheet.haymaker.round == round:
            ranks[sheet.haymaker.segment] = END_OF_SEGMENT
        return list(ranks.items())

    def begin(self, game: Game, sheet: int) -> bool:
        hero = game.get(Hero, sheet)
        if hero.haymaker:
            # A Phase that comes while she is still winding up is lost. Any awe waits for the one after.
            if hero.haymaker.segment == turns.require_encounter(game, hero).segment:
                attacks.land_haymaker(game, hero, hero.haymaker)
            return False
        if hero.aborted:
            sheets.amend(game, hero, "has given up this Phase to defend", aborted=False)
            self.end(game, sheet)
            return False
        hero = sheets.change(
            game, hero, concentrating=False, holding=False, half_spent=False, glared=False, defending=None
        )
        if hero.out:
            recover(game, [hero], "phase")
        elif hero.stunned:
            game.emit(sheets.SheetAmended(sheet, "spends this Phase recovering from being Stunned"))
        elif hero.awe >= Awe.AWED:
            game.emit(sheets.SheetAmended(sheet, f"is {hero.awe.name.lower()}, and loses a Phase"))
        elif arm := next((each for each in hero.arms if each.loading), None):
            phases.load(game, hero, arm, arm.loading - 1)
        else:
            return True
        self.end(game, sheet)
        return False

    def end(self, game: Game, sheet: int) -> None:
        phases.end(game, sheet)

    def close_round(self, game: Game, members: Sequence[int]) -> None:
        recover(game, [hero for id in members if not (hero := game.get(Hero, id)).dead], "turn")

    def release(self, game: Game, sheet: int) -> None:
        phases.end(game, sheet)
        hero = game.get(Hero, sheet).interrupted()
        arms = tuple(
            replace(each, loaded=each.loaded + 1, loading=0) if each.loading else each for each in hero.arms
        )
        game.put(replace(hero, concentrating=False, arms=arms))
