"""What a fighter can be told to do. Players, the GM and the clock all submit these same requests."""

from dataclasses import replace

from rules import choices
from rules.errors import Refusal
from rules.play import Event
from rules.tagged import Tagged
from rules.underhive.battle import casting, events, fighting, firing, flow, ground, harm
from rules.underhive.battle.actors import Actor
from rules.underhive.battle.records import Battle, Combatant, Cover, Gait, Situation, Stance
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter


class Deed(Tagged):
    fighter: int

    @property
    def others(self) -> tuple[int, ...]:
        """Everyone else that it names."""
        return ()

    def carry_out(self, actor: Actor) -> bool:
        """Do it, and say whether her turn is over."""
        raise NotImplementedError


class Declared(Event):
    """An attack as it was asked for, so that the GM can correct it."""

    deed: Deed


class Move(Deed):
    gait: Gait
    stance: Stance

    def carry_out(self, actor: Actor) -> bool:
        if actor.state.gait != "still":
            raise Refusal(f"{actor.name} has moved or braced already. Attack, or end the turn.")
        if actor.foes and (self.gait == "brace" or not fighting.break_off(actor)):
            return True
        actor.change(gait=self.gait, stance=self.stance)
        actor.game.tell(events.Moved(actor.id, self.gait, self.stance))
        return self.gait == "run" and not actor.has.fires_running


class Wait(Deed):
    def carry_out(self, actor: Actor) -> bool:
        if not actor.foes:
            actor.game.tell(events.TurnEnded(actor.id))
        return True


class Flee(Deed):
    def carry_out(self, actor: Actor) -> bool:
        fighting.run_from(actor)
        if actor.state.standing:
            harm.leave(actor, "fled")
        return True


class Aimed(Deed):
    """An attack on a target. What is left as None is as the target's player last had it."""

    target: int
    range: int | None = None
    cover: Cover | None = None
    ally_near: bool | None = None
    area: tuple[int, ...] = ()
    edge: tuple[int, ...] = ()

    @property
    def others(self) -> tuple[int, ...]:
        return self.target, *self.area, *self.edge

    def _in_play(self, game: Game) -> tuple[Actor, Situation, list[Actor], list[Actor]]:
        target = Actor(game, self.target)
        situation = ground.situation(target, range=self.range, cover=self.cover, ally_near=self.ally_near)
        return target, situation, [Actor(game, id) for id in self.area], [Actor(game, id) for id in self.edge]


class Fire(Aimed):
    gun: str | None = None
    sustained: bool = True

    def carry_out(self, actor: Actor) -> bool:
        target, situation, area, edge = self._in_play(actor.game)
        gun = firing.choose_gun(actor, self.gun)
        firing.require_clear_shot(actor, target, gun, situation)
        firing.fire(actor, gun, target, situation, others=area, edge=edge, sustained=self.sustained)
        return True


class Invoke(Aimed):
    power: str = ""
    leader_near: bool | None = None

    def carry_out(self, actor: Actor) -> bool:
        if self.leader_near is not None:
            actor.change(stance=replace(actor.state.stance, leader_near=self.leader_near))
        casting.cast(actor, actor.game.catalogue.skills[self.power], *self._in_play(actor.game))
        return True


class Fight(Aimed):
    """`higher` is True when the attacker has the higher ground, and False when her foe has."""

    higher: bool | None = None
    charging: bool = True

    def carry_out(self, actor: Actor) -> bool:
        target = Actor(actor.game, self.target)
        if self.higher is not None:
            for each, high in ((actor, self.higher), (target, not self.higher)):
                each.change(stance=replace(each.state.stance, high=high))
        fighting.attack(actor, target, metres=self.range, charging=self.charging or not actor.battle.scuffle)
        return True


def submit(game: Game, deed: Deed) -> None:
    """Play a deed in its fighter's battle, and then everything that follows by itself."""
    actor = Actor(game, deed.fighter)
    battle = actor.battle
    require_turn(game, battle, actor)
    for id in deed.others:
        require_present(game, battle, id)
    with game.within(battle.scene):
        if actor.state.began != battle.round:
            flow.begin_turn(actor)
        if actor.state.acted != battle.round:
            if isinstance(deed, Aimed):
                game.tell(Declared(deed))
            if deed.carry_out(actor):
                flow.end_turn(actor, fought=isinstance(deed, Fight))
        flow.carry_on(game, battle.id)


def require_turn(game: Game, battle: Battle, actor: Actor) -> None:
    if choices.pending(game, battle):
        raise Refusal("The battle is waiting to hear who was caught. Answer that first.")
    require_present(game, battle, actor.id)
    if actor.id not in battle.up:
        waiting = ", ".join(game.get(Fighter, id).name for id in battle.up[:5])
        raise Refusal(f"It isn't {actor.name}'s turn. The battle is waiting for {waiting}.")


def require_present(game: Game, battle: Battle, id: int) -> None:
    combatant, name = game.find(Combatant, id), game.get(Fighter, id).name
    if combatant is None or combatant.battle != battle.id:
        raise Refusal(f"{name} isn't in this battle.")
    if not combatant.present:
        raise Refusal(f"{name} is {'gone from the field' if combatant.gone else 'Out'}. Choose someone else.")
