"""What a fighter does with her turn. A button carries the step of the battle that it was drawn at."""

from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any

from bot.core.requests import MANY_RECORDS, Action, Ref, UnknownRequest
from bot.games.underhive import knowledge, lookup
from bot.games.underhive.battles.lookup import acting_fighter, gun_key, on_field
from bot.games.underhive.battles.plans.phrases import PlanParser
from bot.games.underhive.context import Context
from bot.ui.matching import match_all
from rules.errors import Refusal
from rules.names import fold
from rules.underhive.battle import out_of_battle_attacks
from rules.underhive.battle.combat import casting
from rules.underhive.battle.combat.action_base import FighterAction, TargetedAction
from rules.underhive.battle.field.layout import Cover
from rules.underhive.battle.rounds import flow
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.orders import Goal
from rules.underhive.battle.state.records import Battle, Brink, Combatant, Gait, Stance
from rules.underhive.battle.turn import fighter_actions, legal_actions
from rules.underhive.records import Fighter


class TakeTurn(Action, tag="TakeTurn"):
    heavy = True

    fighter: Ref | None = None
    step: int | None = None

    def fighter_action(self, ctx: Context, fighter: Fighter) -> FighterAction:
        raise UnknownRequest

    def run(self, ctx: Context) -> None:
        fighter = acting_fighter(ctx, self.fighter, self.step)
        action = self.fighter_action(ctx, knowledge.as_known(ctx, fighter))
        if not knowledge.knows(ctx, fighter):
            _require_legal_for_cover(knowledge.campaign_as_known(ctx, [fighter]), action)
        if fighter.battle is not None:
            flow.submit(ctx, action)
            if (combatant := ctx.find(Combatant, fighter.id)) and combatant.hidden:
                # A public reply shows its command, which would tell a pass from overwatch.
                ctx.forbid_public_reply()
        elif isinstance(action, TargetedAction):
            out_of_battle_attacks.roll_attack(ctx, action)
        else:
            raise Refusal(f"{fighter.name} is not in a battle. Start one with /battle start.")


def _require_legal_for_cover(copy: Context, action: FighterAction) -> None:
    """Refuse what her cover couldn't do, in the words that would be used of the cover."""
    if copy.get(Fighter, action.fighter).battle is not None:
        legal_actions.require_turn(actor := Actor(copy, action.fighter))
        legal_actions.require_legal(actor, action)
    elif isinstance(action, TargetedAction):
        out_of_battle_attacks.roll_attack(copy, action)


class MoveFighter(TakeTurn, tag="MoveFighter"):
    """Move a fighter. A select gives the gait and the cover together. Bracing keeps her where she was.

    On a map, a select gives the gait and then what `to` would say, with "#" before a fighter's id.
    """

    gait: Gait = "walk"
    cover: Cover | None = None
    ally_near: bool | None = None
    leader_near: bool | None = None
    high: bool | None = None
    picked: tuple[str, ...] = ()
    to: str = ""
    brink: Brink | None = None
    from_river: int | None = None
    range: int | None = None

    def fighter_action(self, ctx: Context, fighter: Fighter) -> FighterAction:
        picked = self.picked[0] if self.picked else ""
        if picked in SIMPLE_ACTIONS:
            return SIMPLE_ACTIONS[picked](fighter.id)
        verb, _, other = picked.partition(" #")
        if verb in DONE_TO_OTHERS and other.isdecimal():
            return DONE_TO_OTHERS[verb](fighter.id, ctx.get(Fighter, int(other)).id)
        battle = ctx.find(Battle, fighter.battle)
        if battle and battle.battlefield is not None:
            return self._on_map(ctx, battle, fighter)
        if self.to:
            raise Refusal("This battle has no map. Say what cover the move ends in, instead of where.")
        by_a_river = self.brink not in (None, "none", "ledge") or self.from_river is not None
        if battle and by_a_river and not battle.river:
            raise Refusal("This battle has no river. The only brink here is a ledge.")
        return self._freeform(ctx, fighter)

    def _on_map(self, ctx: Context, battle: Battle, fighter: Fighter) -> FighterAction:
        if self._stated_stance() or self.range is not None:
            raise Refusal(
                'The map settles cover, height and who is near. Say where to, as in "F7" or "cover".'
            )
        first, _, rest = (self.picked[0] if self.picked else fold(self.to)).partition(" ")
        gaits: dict[str, Gait] = {"walk": "walk", "run": "run", "brace": "brace"}
        gait, to = (gaits[first], rest) if first in gaits else (self.gait, self.to)
        if self.picked and to[:1] == "#" and to[1:].isdigit():
            return fighter_actions.Move(fighter.id, gait, Stance(), Goal("toward", fighter=int(to[1:])))
        goal = PlanParser(ctx, battle).goal(to) if to else None
        return fighter_actions.Move(fighter.id, gait, Stance(), goal)

    def _freeform(self, ctx: Context, fighter: Fighter) -> FighterAction:
        gait, stated = self.gait, self._stated_stance()
        if self.picked and self.picked[0] in MOVES:
            gait, cover = MOVES[self.picked[0]]
            if cover:
                stated["cover"] = cover
        now = ctx.find(Combatant, fighter.id)
        stance = now.stance if now and gait == "brace" else Stance()
        return fighter_actions.Move(fighter.id, gait, replace(stance, **stated), range=self.range)

    def _stated_stance(self) -> dict[str, Any]:
        of_stance = {each.name for each in fields(Stance)}
        return {name: value for name, value in vars(self).items() if name in of_stance and value is not None}


MOVES: dict[str, tuple[Gait, Cover | None]] = {
    "Walk to partial cover": ("walk", "partial"),
    "Walk to heavy cover": ("walk", "heavy"),
    "Walk into the open": ("walk", "none"),
    "Run to partial cover": ("run", "partial"),
    "Run to heavy cover": ("run", "heavy"),
    "Run into the open": ("run", "none"),
    "Brace": ("brace", None),
}
SIMPLE_ACTIONS: dict[str, Callable[[int], FighterAction]] = {
    "Hide": fighter_actions.Hide,
    "Overwatch": fighter_actions.GoOnOverwatch,
    "Use the objective": fighter_actions.Use,
    "Get away": fighter_actions.Flee,
}
# In a select, each of these comes before "#" and the id of the fighter that it is done to.
DONE_TO_OTHERS: dict[str, Callable[[int, int], FighterAction]] = {
    "Treat": fighter_actions.Use,
    "Search for": lambda id, quarry: fighter_actions.Search(id, quarry, 0, runs=True),
}


class HideFighter(TakeTurn, tag="HideFighter"):
    cover: Cover | None = None

    def fighter_action(self, ctx: Context, fighter: Fighter) -> FighterAction:
        return fighter_actions.Hide(fighter.id, self.cover)


class GoOnOverwatch(TakeTurn, tag="WatchFrom"):
    facing: str = ""
    quarry: str | None = None
    using: str | None = None
    hide: bool = False
    range: int | None = None

    def fighter_action(self, ctx: Context, fighter: Fighter) -> FighterAction:
        quarry = _other(ctx, fighter, self.quarry) if self.quarry else None
        gun = gun_key(ctx, fighter, self.using) if self.using else None
        return fighter_actions.GoOnOverwatch(fighter.id, self.facing, quarry, gun, self.hide, self.range)


class Search(TakeTurn, tag="LookFor"):
    quarry: str = ""
    metres: int = 0

    def fighter_action(self, ctx: Context, fighter: Fighter) -> FighterAction:
        return fighter_actions.Search(fighter.id, _other(ctx, fighter, self.quarry), self.metres)


class UseObjectiveOrMedipack(TakeTurn, tag="UseThing"):
    patient: str | None = None

    def fighter_action(self, ctx: Context, fighter: Fighter) -> FighterAction:
        return fighter_actions.Use(fighter.id, _other(ctx, fighter, self.patient) if self.patient else None)


def _other(ctx: Context, fighter: Fighter, typed: str) -> int:
    return lookup.fighter(ctx, typed, on_field(ctx, fighter.battle)).id


class PassTurn(TakeTurn, tag="PassTurn"):
    def fighter_action(self, ctx: Context, fighter: Fighter) -> FighterAction:
        return fighter_actions.Wait(fighter.id)


class Flee(TakeTurn, tag="FleeField"):
    def fighter_action(self, ctx: Context, fighter: Fighter) -> FighterAction:
        return fighter_actions.Flee(fighter.id)


class Attack(TakeTurn, tag="Attack"):
    """A turn aimed at a target, which is in `picked` when it comes from a select."""

    using: str | None = None
    range: int | None = None
    target: str | None = None
    cover: Cover | None = None
    ally_near: bool | None = None
    area: str = ""
    edge: str = ""
    picked: tuple[int, ...] = ()

    def is_slow(self, ctx: Context) -> bool:
        """Whether the campaign is large, or turns that need no player may follow the attack."""
        return len(ctx) > MANY_RECORDS or any(each.plan or each.autopilot for each in ctx.all(Combatant))

    def aimed(self, ctx: Context, fighter: Fighter) -> TargetedAction:
        field = on_field(ctx, fighter.battle)
        ref = self.picked[0] if self.picked else self.target
        target = fighter if ref is None else lookup.fighter(ctx, ref, field)
        area, edge = (
            tuple(each.id for each in match_all(typed, field, "fighter here"))
            for typed in (self.area, self.edge)
        )
        return TargetedAction(fighter.id, target.id, self.range, self.cover, self.ally_near, area, edge)


class Shoot(Attack, tag="Shoot"):
    sustained: bool = True

    def fighter_action(self, ctx: Context, fighter: Fighter) -> FighterAction:
        gun = gun_key(ctx, fighter, self.using) if self.using else None
        battle = ctx.find(Battle, fighter.battle)
        if battle and battle.battlefield and (square := PlanParser(ctx, battle).square(self.target or "")):
            return fighter_actions.Fire(fighter.id, fighter.id, gun=gun, square=square)
        return fighter_actions.Fire(**vars(self.aimed(ctx, fighter)), gun=gun, sustained=self.sustained)


class Melee(Attack, tag="Strike"):
    higher: bool | None = None
    charging: bool = True

    def fighter_action(self, ctx: Context, fighter: Fighter) -> FighterAction:
        aim = vars(self.aimed(ctx, fighter))
        return fighter_actions.Fight(**aim, higher=self.higher, charging=self.charging)


class UsePower(Attack, tag="UsePower"):
    leader_near: bool | None = None
    shadow: bool | None = None

    def fighter_action(self, ctx: Context, fighter: Fighter) -> FighterAction:
        known = casting.powers(fighter, ctx.catalogue)
        if not known:
            raise Refusal(f"{fighter.name} has no psychic power to use.")
        power = lookup.entry(self.using, known, "power") if self.using else known[0]
        return fighter_actions.Invoke(
            **vars(self.aimed(ctx, fighter)),
            power=power.key,
            leader_near=self.leader_near,
            shadow=self.shadow,
        )
