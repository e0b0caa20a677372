"""The Turn of twelve Segments, and what a character does with a Phase when she does not roll."""

from collections.abc import Sequence
from dataclasses import replace

from rules.errors import Refusal
from rules.herohammer.characteristics import SEGMENTS
from rules.herohammer.heroes import Awe, Carried, Hero
from rules.herohammer.recovery import LIGHTLY_OUT, recover
from rules.party import frays, sheets, turns
from rules.party.sheets import Game, Sheet
from rules.play import Event


class HeroLoading(Event):
    """The told words are the weapon. `left` is the Phases still to go, after `halves` half Phases in all."""

    hero: int
    left: int
    halves: int | None = None


def segments(speed: int) -> list[int]:
    if speed == 1:
        return [7]
    return [
        each for each in range(1, SEGMENTS + 1) if each * speed // SEGMENTS > (each - 1) * speed // SEGMENTS
    ]


class BySpeed(frays.Pace):
    def places(self, sheet: Sheet, round: int) -> Sequence[tuple[int, int]]:
        """A fight opens in Segment 12, where everyone acts."""
        assert isinstance(sheet, Hero)
        if sheet.dead or (sheet.out and sheet.stun < LIGHTLY_OUT):
            return ()
        return [(each, -sheet["DEX"]) for each in ([SEGMENTS] if round == 1 else segments(sheet["SPD"]))]

    def begin(self, game: Game, sheet: int) -> bool:
        hero = game.get(Hero, sheet)
        hero = sheets.change(game, hero, concentrating=False, holding=False, half_spent=False, glared=False)
        if hero.out:
            recover(game, [hero], "phase")
        elif hero.awe >= Awe.AWED:
            game.tell(sheets.SheetAmended(sheet, f"is {hero.awe.name.lower()}, and loses a Phase"))
        elif arm := next((each for each in hero.arms if each.loading), None):
            load(game, hero, arm, arm.loading - 1)
        else:
            return True
        return False

    def end(self, game: Game, sheet: int) -> None:
        sheets.change(
            game, game.get(Hero, sheet), stunned=False, awe=Awe.UNMOVED, half_spent=False, glared=False
        )

    def close_round(self, game: Game, members: Sequence[int]) -> None:
        recover(game, [hero for id in members if not (hero := game.get(Hero, id)).dead], "turn")

    def release(self, game: Game, sheet: int) -> None:
        self.end(game, sheet)
        hero = game.get(Hero, sheet)
        arms = tuple(replace(each, loaded=each.loaded + bool(each.loading), loading=0) for each in hero.arms)
        sheets.change(game, hero, concentrating=False, holding=False, arms=arms)


def use(game: Game, hero: Hero, *, in_order: bool = True) -> None:
    """Use up the Phase that she is in, or the one that she held."""
    if hero.holding:
        sheets.change(game, hero, holding=False, half_spent=False, glared=False)
    elif in_order:
        turns.end_turn(game, hero.id)
    else:
        BySpeed().end(game, hero.id)


def load(game: Game, hero: Hero, arm: Carried, left: int, halves: int | None = None) -> None:
    arms = hero.with_arm(replace(arm, loading=left, loaded=arm.loaded + (not left)))
    sheets.change(game, hero, arms=arms, concentrating=bool(hero.fray))
    game.tell(HeroLoading(hero.id, left, halves), words=arm.name)


def require_full_phase(hero: Hero) -> None:
    if hero.has_half_a_phase:
        raise Refusal(f"That takes a Full Phase, and {hero.name} has only half of this one.")


def hold(game: Game, hero: Hero, step: int | None = None) -> None:
    if not hero.fray:
        raise Refusal(f"{hero.name} is not in a fight, so there is no Phase to hold.")
    with turns.acting(game, hero, step):
        sheets.amend(game, hero, "holds an action", holding=True)


def take_recovery(game: Game, hero: Hero, step: int | None = None) -> None:
    with turns.acting(game, hero, step):
        require_full_phase(hero)
        if not hero.stun_lost and not hero.end_lost:
            raise Refusal(f"{hero.name} has lost no STUN or END.")
        recover(game, [hero], "phase")
