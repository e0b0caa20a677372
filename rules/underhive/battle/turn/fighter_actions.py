"""What a fighter can be told to do. Players, plans, autopilot and the clock submit these same requests."""

from dataclasses import replace
from typing import Any

from rules.errors import Refusal
from rules.references import Id, SafeText
from rules.underhive.battle.combat import aiming, casting, fighting, firing, overwatch, weapons
from rules.underhive.battle.combat.action_base import FighterAction, TargetedAction, require_freeform_for
from rules.underhive.battle.combat.weapons import Gun
from rules.underhive.battle.consequences import harm, swimming
from rules.underhive.battle.field.layout import Cover
from rules.underhive.battle.field.paths import Route
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.movement import charging, doors, moving
from rules.underhive.battle.scenarios import objectives
from rules.underhive.battle.state import events, hiding, positions
from rules.underhive.battle.state.actors import Actor, hypothetical
from rules.underhive.battle.state.orders import Goal
from rules.underhive.battle.state.records import Battle, Combatant, Gait, Situation, Stance, Watch
from rules.underhive.battle.turn import recovery
from rules.underhive.catalogue import Game
from rules.underhive.keys import LooseItemKey, LooseSkillKey
from rules.underhive.records import Fighter


class Move(FighterAction, tag="Move"):
    """Move or brace: to a `goal` on a map, or a `stance` in freeform. `range` is to foes on overwatch."""

    gait: Gait
    stance: Stance
    goal: Goal | None = None
    range: int | None = None

    @property
    def others(self) -> tuple[int, ...]:
        return (self.goal.fighter,) if self.goal and self.goal.fighter else ()

    def check(self, actor: Actor) -> None:
        self.require_able(actor)
        self._route(actor)

    def _route(self, actor: Actor) -> Route:
        on_foot = actor.mapped and self.gait != "brace" and not swimming.is_swimming(actor)
        return moving.way_for(actor, self.gait, self.goal) if on_foot and self.goal else []

    def require_able(self, actor: Actor) -> None:
        """Refuse a move that she can't make, without looking for a way."""
        require_freeform_for(actor, self.range)
        if self.gait in ("still", "charge"):
            raise Refusal("A move is a walk, a run or bracing. To charge, use /melee.")
        if actor.state.gait != "still":
            raise Refusal(f"{actor.name} has moved or braced already. Attack, or end the turn.")
        if actor.locked_in and self.gait != "brace":
            raise Refusal(f"{actor.name} is fighting hand to hand, and can't move. Use /melee.")
        if swimming.is_swimming(actor):
            swimming.require_able(actor, self.goal.square if self.goal else None)
        elif actor.mapped and self.gait != "brace" and not self.goal:
            raise Refusal("Say where to: a square like F7, toward a fighter, or the nearest cover.")

    def carry_out(self, actor: Actor) -> bool:
        if swimming.is_swimming(actor):
            swimming.swim(actor, self.goal.square if self.goal else None)
            return True
        route = self._route(actor)
        if actor.foes and (self.gait == "brace" or not fighting.break_off(actor)):
            return True
        if not actor.mapped:
            moving.change_stance(actor, self.gait, self.stance, self.range)
        elif self.gait == "brace":
            actor.change(gait="brace")
            with hiding.privately_if_hidden(actor):
                actor.game.emit(events.Moved(actor.id, "brace", stance=None))
        else:
            moving.go(actor, "run" if self.gait == "run" else "walk", route)
        goes_on = actor.has.fires_running or actor.has.dives
        ends = self.gait == "run" and not goes_on
        takes_cover = actor.state.autopilot or (self.goal is not None and self.goal.kind in ("cover", "away"))
        if ends and takes_cover and moving.unhindered(actor):
            doors.shut_out_foes(actor)
        return ends or not moving.unhindered(actor)


class Wait(FighterAction, tag="Wait"):
    def check(self, actor: Actor) -> None:
        """Refuse nothing, since anyone may end her turn."""

    def carry_out(self, actor: Actor) -> bool:
        state = actor.state
        if state.autopilot and moving.unhindered(actor):
            doors.shut_out_foes(actor)
        if state.hidden and not state.foes:
            actor.game.emit(events.TurnEnded(actor.id, "unseen"))
        elif not state.foes:
            actor.game.emit(events.TurnEnded(actor.id, "moved" if state.gait in ("walk", "run") else "still"))
        return True


class WorkDoor(FighterAction, tag="WorkDoor"):
    """Open or shut the door on one side of her square. Her turn goes on."""

    side: SafeText

    def check(self, actor: Actor) -> None:
        super().check(actor)
        doors.require_able(actor, self.side)

    def carry_out(self, actor: Actor) -> bool:
        doors.work(actor, self.side)
        return False


class Flee(FighterAction, tag="Flee"):
    def check(self, actor: Actor) -> None:
        super().check(actor)
        objectives.require_way_out(actor)

    def carry_out(self, actor: Actor) -> bool:
        fighting.run_from(actor)
        if actor.state.standing:
            objectives.leave_with(actor)
            harm.leave(actor, "fled")
        return True


class Hide(FighterAction, tag="Hide"):
    """Go into hiding. In freeform, `cover` is what she hides behind, if her player has not yet said."""

    cover: Cover | None = None

    def _stance(self, actor: Actor) -> Stance:
        return replace(actor.state.stance, cover=self.cover or actor.state.stance.cover)

    def check(self, actor: Actor) -> None:
        super().check(actor)
        require_freeform_for(actor, self.cover)
        hiding.require_able(hypothetical(actor, stance=self._stance(actor)))

    def carry_out(self, actor: Actor) -> bool:
        actor.change(stance=self._stance(actor))
        hiding.hide(actor)
        return True


class GoOnOverwatch(FighterAction, tag="GoOnOverwatch"):
    """Go on overwatch. To her foes, a hidden fighter who does this has only let her turn go by."""

    facing: SafeText = ""
    quarry: Id | None = None
    gun: LooseItemKey | None = None
    hide: bool = False
    range: int | None = None

    @property
    def others(self) -> tuple[int, ...]:
        return (self.quarry,) if self.quarry else ()

    def check(self, actor: Actor) -> None:
        super().check(actor)
        require_freeform_for(actor, self.range)
        overwatch.require_able(actor, Watch(self.facing, self.quarry, self.gun))
        if self.hide and not actor.state.hidden:
            if not actor.has.ambushes:
                raise Refusal(f"Without Ambush, {actor.name} can't hide and go on overwatch in one turn.")
            hiding.require_able(actor)

    def carry_out(self, actor: Actor) -> bool:
        if actor.state.hidden:
            actor.game.emit(events.TurnEnded(actor.id, "unseen"))
        elif self.hide:
            hiding.hide(actor)
        overwatch.begin(actor, Watch(self.facing, self.quarry, self.gun, self.range))
        return True


class Search(FighterAction, tag="Search"):
    """In freeform, come within `metres` of where a foe hid. It ends the turn only if she `runs` there."""

    quarry: Id
    metres: int
    runs: bool = False

    @property
    def others(self) -> tuple[int, ...]:
        return (self.quarry,)

    def check(self, actor: Actor) -> None:
        super().check(actor)
        hiding.require_searchable(actor, Actor(actor.game, self.quarry))
        if self.runs:
            if actor.foes:
                raise Refusal(f"{actor.name} is fighting hand to hand, and can't go looking. Use /melee.")
            Move(actor.id, "run", Stance()).check(actor)

    def carry_out(self, actor: Actor) -> bool:
        quarry = Actor(actor.game, self.quarry)
        if self.runs:
            moving.change_stance(actor, "run", Stance())
        if moving.unhindered(actor) and quarry.state.hidden:
            hiding.search(actor, quarry, self.metres)
        return self.runs


class Use(FighterAction, tag="Use"):
    """Work on the scenario's objective, or use a medi-pack on a `patient`."""

    patient: Id | None = None

    @property
    def others(self) -> tuple[int, ...]:
        return (self.patient,) if self.patient else ()

    def check(self, actor: Actor) -> None:
        super().check(actor)
        if self.patient:
            recovery.require_treatable(actor, Actor(actor.game, self.patient))
        else:
            objectives.require_usable(actor)

    def carry_out(self, actor: Actor) -> bool:
        if self.patient:
            recovery.treat(actor, Actor(actor.game, self.patient))
        else:
            objectives.use(actor)
        return True


class Fire(TargetedAction, tag="Fire"):
    """Fire a gun. A shot at a `square` names the shooter as its target."""

    gun: LooseItemKey | None = None
    sustained: bool = True
    square: Square | None = None

    def _aim(self, actor: Actor) -> tuple[Gun, Situation]:
        target, situation = self.aimed_at(actor)
        if self.square:
            gun = aiming.choose_gun(actor, self.gun, area=True)
            return gun, aiming.at_square(actor, gun, self.square)
        aiming.require_seen(actor, target, situation)
        gun = aiming.choose_gun(actor, self.gun, situation.range)
        aiming.require_clear_shot(actor, target, gun, situation)
        _require_no_charge_due(actor, target, self.range, weapons.ranges(actor, gun)[0])
        if gun.mode.sustained:
            for id in self.area:
                aiming.require_in_burst(actor, gun, target, Actor(actor.game, id))
        else:
            require_freeform_for(actor, self.area or None)
        return gun, situation

    def check(self, actor: Actor) -> None:
        super().check(actor)
        self._aim(actor)

    def carry_out(self, actor: Actor) -> bool:
        gun, situation = self._aim(actor)
        area, edge = self._nearby(actor, gun.mode)
        firing.fire(
            actor,
            gun,
            Actor(actor.game, self.target),
            situation,
            others=area,
            edge=edge,
            sustained=self.sustained,
            square=self.square,
        )
        return True


class Invoke(TargetedAction, tag="Invoke"):
    power: LooseSkillKey = ""
    leader_near: bool | None = None
    # In freeform, whether a bystander casts the Shadow in the Warp on her.
    shadow: bool | None = None

    @property
    def stated(self) -> dict[str, Any]:
        return super().stated | {"shadow": self.shadow}

    def check(self, actor: Actor) -> None:
        super().check(actor)
        require_freeform_for(actor, self.leader_near, self.shadow, self.area or None)
        target, situation = self.aimed_at(actor)
        power = casting.require_able(actor, actor.game.catalogue.skills[self.power], target, situation)
        _require_no_charge_due(actor, target, self.range, power.mode.long)
        if self.shadow and not positions.may_be_shadowed(actor):
            raise Refusal("Nobody else on this field casts the Shadow in the Warp. Leave it out.")

    def carry_out(self, actor: Actor) -> bool:
        if self.leader_near is not None:
            actor.change(stance=replace(actor.state.stance, leader_near=self.leader_near))
        if self.shadow is not None:
            actor.change(stance=replace(actor.state.stance, shadowed=self.shadow))
        skill = actor.game.catalogue.skills[self.power]
        assert skill.power is not None
        casting.cast(actor, skill, *self.aimed_at(actor), *self._nearby(actor, skill.power.mode))
        return True


class Fight(TargetedAction, tag="Fight"):
    """Fight hand to hand. `higher` is True if the attacker has the higher ground, and False if her foe."""

    higher: bool | None = None
    charging: bool = True

    def check(self, actor: Actor) -> None:
        super().check(actor)
        require_freeform_for(actor, self.higher)
        charging.require_able(actor, Actor(actor.game, self.target), self.range)

    def carry_out(self, actor: Actor) -> bool:
        target, charges = Actor(actor.game, self.target), self.charging or not actor.battle.lone_attack
        charging.attack(actor, target, metres=self.range, charging=charges, higher=self.higher)
        return True


def _require_no_charge_due(actor: Actor, target: Actor, metres: int | None, usual: float) -> None:
    """Refuse, in freeform, an attack by a Frenzied fighter on a foe whom she must charge instead."""
    if actor.mapped or not actor.has.frenzied or actor.foes:
        return
    if actor.is_enemy(target) and target.state.standing and (metres or 0) <= actor.reach:
        further = ", or give the range if she is further" if metres is None and usual > actor.reach else ""
        raise Refusal(
            f"{actor.name} is Frenzied, and must charge a foe within {actor.reach} m. Use /melee{further}."
        )


def require_named(actor: Actor, action: FighterAction) -> None:
    for id in action.others:
        require_present(actor.game, actor.battle, id)


def require_present(game: Game, battle: Battle, id: int) -> None:
    combatant, name = game.find(Combatant, id), game.get(Fighter, id).name
    if combatant is None or combatant.battle != battle.id:
        raise Refusal(f"{name} isn't in this battle.")
    if not combatant.present:
        raise Refusal(f"{name} is {'gone from the field' if combatant.gone else 'Out'}. Choose someone else.")
