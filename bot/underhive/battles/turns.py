"""What a fighter does with her turn. A button carries the step of the battle that it was drawn at."""

from dataclasses import replace
from typing import Any

from bot.requests import Action, Ref
from bot.store.visit import Visit
from bot.ui.matching import match, match_all
from bot.underhive import lookup
from bot.underhive.battles.lookup import acting, on_field
from rules.errors import Refusal
from rules.underhive.battle import casting, deeds, scuffles, weapons
from rules.underhive.battle.records import Combatant, Cover, Gait, Stance
from rules.underhive.records import Fighter


class TakeTurn(Action):
    fighter: Ref | None = None
    step: int | None = None

    def deed(self, visit: Visit, fighter: Fighter) -> deeds.Deed:
        raise NotImplementedError

    def run(self, visit: Visit) -> None:
        fighter = acting(visit, self.fighter, self.step)
        deed = self.deed(visit, fighter)
        if fighter.battle is not None:
            deeds.submit(visit, deed)
        elif isinstance(deed, deeds.Aimed):
            scuffles.rehearse(visit, deed)
        else:
            raise Refusal(f"{fighter.name} is not in a battle. Start one with /battle start.")


class MoveFighter(TakeTurn):
    """A select gives the gait and the cover together. Bracing keeps her where she was."""

    gait: Gait = "walk"
    cover: Cover | None = None
    ally_near: bool | None = None
    leader_near: bool | None = None
    high: bool | None = None
    picked: tuple[str, ...] = ()

    def deed(self, visit: Visit, fighter: Fighter) -> deeds.Deed:
        gait, cover = (
            MOVES.get(self.picked[0], (self.gait, self.cover)) if self.picked else (self.gait, self.cover)
        )
        now = visit.find(Combatant, fighter.id)
        stance = now.stance if now and gait == "brace" else Stance()
        said: dict[str, Any] = {
            "cover": cover,
            "ally_near": self.ally_near,
            "leader_near": self.leader_near,
            "high": self.high,
        }
        return deeds.Move(
            fighter.id, gait, replace(stance, **{k: v for k, v in said.items() if v is not None})
        )


MOVES: dict[str, tuple[Gait, Cover | None]] = {
    "Walk to partial cover": ("walk", "partial"),
    "Walk to heavy cover": ("walk", "heavy"),
    "Walk into the open": ("walk", "none"),
    "Run to partial cover": ("run", "partial"),
    "Run to heavy cover": ("run", "heavy"),
    "Run into the open": ("run", "none"),
    "Brace": ("brace", None),
}


class PassTurn(TakeTurn):
    def deed(self, visit: Visit, fighter: Fighter) -> deeds.Deed:
        return deeds.Wait(fighter.id)


class FleeField(TakeTurn):
    def deed(self, visit: Visit, fighter: Fighter) -> deeds.Deed:
        return deeds.Flee(fighter.id)


class Attack(TakeTurn):
    """A select gives the target in `picked`."""

    using: str | None = None
    range: int | None = None
    target: str | None = None
    cover: Cover | None = None
    ally_near: bool | None = None
    area: str = ""
    edge: str = ""
    picked: tuple[int, ...] = ()

    def aimed(self, visit: Visit, fighter: Fighter) -> deeds.Aimed:
        field = on_field(visit, fighter.battle)
        ref = self.picked[0] if self.picked else self.target
        target = fighter if ref is None else lookup.fighter(visit, ref, field)
        area, edge = (
            tuple(each.id for each in match_all(typed, field, "fighter here"))
            for typed in (self.area, self.edge)
        )
        return deeds.Aimed(fighter.id, target.id, self.range, self.cover, self.ally_near, area, edge)


class Shoot(Attack):
    sustained: bool = True

    def deed(self, visit: Visit, fighter: Fighter) -> deeds.Deed:
        gun = self._gun(visit, fighter) if self.using else None
        return deeds.Fire(**vars(self.aimed(visit, fighter)), gun=gun, sustained=self.sustained)

    def _gun(self, visit: Visit, fighter: Fighter) -> str:
        """A weapon's plain name means its first setting."""
        guns = weapons.guns(fighter, visit.catalogue)
        typed = str(self.using)
        if keyed := [gun for gun in guns if typed in (gun.key, gun.item.key)]:
            return keyed[0].key
        if "(" in typed:
            return match(typed, guns, "weapon to fire").key
        item = match(typed, dict.fromkeys(gun.item for gun in guns), "weapon to fire")
        return next(gun.key for gun in guns if gun.item == item)


class Strike(Attack):
    higher: bool | None = None
    charging: bool = True

    def deed(self, visit: Visit, fighter: Fighter) -> deeds.Deed:
        return deeds.Fight(**vars(self.aimed(visit, fighter)), higher=self.higher, charging=self.charging)


class UsePower(Attack):
    leader_near: bool | None = None

    def deed(self, visit: Visit, fighter: Fighter) -> deeds.Deed:
        known = casting.powers(fighter, visit.catalogue)
        if not known:
            raise Refusal(f"{fighter.name} has no psychic power to use.")
        power = lookup.entry(self.using, known, "power") if self.using else known[0]
        return deeds.Invoke(**vars(self.aimed(visit, fighter)), power=power.key, leader_near=self.leader_near)
