"""The Turn of twelve Segments, and what a character does with a Phase when she does not roll."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from rules.errors import Refusal
from rules.herohammer.characteristics import SEGMENTS
from rules.herohammer.heroes import Awe, Carried, Hero
from rules.party import frays, sheets, turns
from rules.party.sheets import Game, Sheet
from rules.play import Event

# Someone who is Knocked Out recovers in her Phases down to the first, and between Turns to the second.
LIGHTLY_OUT, DEEPLY_OUT = -10, -20


class HeroRecovered(Event):
    """Each of `heroes` is an id, and the STUN, END and BODY that she has now."""

    when: Literal["phase", "turn", "rest"]
    heroes: tuple[tuple[int, int, int, int], ...]
    woke: tuple[int, ...] = ()
    died: tuple[int, ...] = ()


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
        hero = sheets.change(
            game, game.get(Hero, sheet), concentrating=False, holding=False, half_spent=False, glared=False
        )
        if hero.out:
            _recover(game, [hero], "phase")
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
        _recover(game, [hero for id in members if not (hero := game.get(Hero, id)).dead], "turn")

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
    if hero.half_spent or hero.awe is Awe.HESITANT:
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
        _recover(game, [hero], "phase")


def _recover(game: Game, heroes: Sequence[Hero], when: Literal["phase", "turn"]) -> None:
    """Between Turns the dying also lose one BODY."""
    after = []
    for hero in heroes:
        gain = 0 if hero.out and hero.stun < DEEPLY_OUT else hero["REC"]
        new = replace(hero, stun_lost=max(0, hero.stun_lost - gain), end_lost=max(0, hero.end_lost - gain))
        bled = hero.dying and when == "turn"
        after.append(replace(new, out=new.out and new.stun <= 0, body_lost=new.body_lost + bled))
    _tell_recovery(game, when, [(old, new) for old, new in zip(heroes, after, strict=True) if old != new])


def rest(game: Game, hero: Hero, months: int = 0) -> None:
    """A rest gives back STUN, END, shots and burst guns. BODY comes back at REC a month."""
    frays.require_peace(hero)
    if hero.dead or hero.dying:
        raise Refusal(
            f"{hero.name} is {'dead' if hero.dead else 'dying, and needs first aid before a rest'}."
        )
    arms = tuple(replace(each, loaded=each.weapon.shots, burst=False) for each in hero.arms)
    body_lost = max(0, hero.body_lost - months * hero["REC"])
    new = replace(hero, stun_lost=0, end_lost=0, body_lost=body_lost, out=False, arms=arms)
    if new == hero:
        raise Refusal(f"{hero.name} is rested already. BODY takes months to come back.")
    _tell_recovery(game, "rest", [(hero, new)])


def _tell_recovery(
    game: Game, when: Literal["phase", "turn", "rest"], changes: Sequence[tuple[Hero, Hero]]
) -> None:
    if changes:
        now = tuple((new.id, new.stun, new.end, new.body) for _, new in changes)
        woke = tuple(new.id for old, new in changes if old.out and not new.trouble)
        died = tuple(new.id for _, new in changes if new.dead)
        for _, new in changes:
            game.put(new)
        game.tell(HeroRecovered(when, now, woke, died))
