"""Following a battle through the events that one viewer may see, to know who stood where at each moment.

A rival who is hidden has no square here, so nothing that is drawn from this can give her away.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from bot.games.underhive.battles.field.art.parts import Attack, AttackKind, Fume, Trail
from rules.play import Event
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.placement.deployment import LayInWait
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Battle, Combatant
from rules.underhive.catalogue import Catalogue, Mode
from rules.underhive.records import Body, Health
from rules.underhive.wounds import Result

HEALTH: dict[Result, Health] = {Result.DOWN: "down", Result.OUT: "out"}


@dataclass
class Activity:
    """The moves, attacks and blasts to draw."""

    trails: list[Trail] = field(default_factory=list)
    attacks: list[Attack] = field(default_factory=list)
    blasts: list[Fume] = field(default_factory=list)


def fume(at: Square, mode: Mode) -> Fume:
    if mode.gas or not mode.strength:
        return Fume(at, mode.blast, "gas" if mode.gas else "smoke")
    return Fume(at, mode.blast, "plasma" if mode.lingers else "fire")


class Tracker:
    """Follows a battle through `history`, which must run up to now. `friends` are seen even when hidden."""

    def __init__(
        self,
        catalogue: Catalogue,
        battle: Battle,
        combatants: Sequence[Combatant],
        friends: Collection[int],
        history: Sequence[Event],
    ) -> None:
        self._catalogue, self._friends = catalogue, friends
        self.sides = {each.id: battle.sides.index(each.side) for each in combatants}
        self.squares = {each.id: each.at for each in combatants}
        self.hidden = {each.id: each.hidden for each in combatants}
        self.bodies = dict.fromkeys(self.sides, Body())
        self.facings: dict[int, str] = {}
        self.clouds: list[Fume] = []
        self.absent: set[int] = set()
        self.activity = Activity()
        # The attacker and the means of the latest blast, whose victims get no line of fire.
        self._blast: tuple[int, str] | None = None
        self._after_cloud = False
        for event in reversed(history):
            self._rewind(event)

    def _rewind(self, event: Event) -> None:
        match event:
            case events.Went():
                self.squares[event.fighter] = event.start
            case LayInWait() | events.Swam() | events.Fell() if event.at:
                # These don't say where from, so the first that is known of her has to serve.
                self.squares[event.fighter] = event.at
            case events.Revealed():
                self.squares[event.fighter], self.hidden[event.fighter] = event.at, True
            case events.Hid():
                self.hidden[event.fighter] = False
                if event.fighter not in self._friends:
                    self.squares[event.fighter] = None
            case events.Deployed():
                self.absent.add(event.fighter)

    def where(self, id: int | None) -> Square | None:
        """Return a fighter's square, if the viewer knew it at this moment."""
        if id is None or id not in self.sides or (self.hidden[id] and id not in self._friends):
            return None
        return self.squares[id]

    def take_activity(self) -> Activity:
        """Return what has happened since the last call."""
        activity, self.activity = self.activity, Activity()
        return activity

    def follow(self, event: Event) -> None:
        self._move(event)
        self._attack(event)
        self._condition(event)
        self._after_cloud = isinstance(event, events.CloudChanged)

    def _move(self, event: Event) -> None:
        match event:
            case events.Went(how="placed"):
                self.squares[event.fighter] = event.end
            case events.Went():
                self.squares[event.fighter] = event.start
                self._travel(event.fighter, event.end, thrown=event.how == "thrown")
            case events.Swam() | events.Fell() if event.at:
                self._travel(event.fighter, event.at, thrown=True)
            case events.Hid():
                self.hidden[event.fighter] = True
            case events.Revealed():
                self.squares[event.fighter], self.hidden[event.fighter] = event.at, False
            case events.Deployed():
                self.absent.discard(event.fighter)
            case events.Withdrew():
                self.absent.add(event.fighter)
            case events.Watching():
                self.facings[event.fighter] = event.facing
            case events.OpenedFire() | events.Automatic() | events.TurnEnded():
                self.facings.pop(event.fighter, None)

    def _travel(self, id: int, end: Square, *, thrown: bool) -> None:
        if (start := self.where(id)) and start != end:
            self.activity.trails.append(Trail(self.sides[id], start, end, thrown))
        self.squares[id] = end
        self.facings.pop(id, None)

    def _attack(self, event: Event) -> None:
        match event:
            case events.BlastLanded() | events.Scattered() if event.at:
                self._explode(event.attacker, event.means, event.at)
            case events.Struck():
                from_blast = (event.attacker, event.means) == self._blast
                attacker = None if from_blast else event.attacker
                self._strike(attacker, event.victim, self._kind(event.means), event.result)
            case events.Fought() if event.hits:
                self._strike(event.winner, event.loser, "melee", event.result)
            case events.Fought():
                self._strike(event.attacker, event.defender, "melee", Result.MISS)
            case events.CloudChanged():
                # A round ends with one event for each cloud, so the first of them starts the list anew.
                if not self._after_cloud:
                    self.clouds = []
                lingering = [mode for mode in self._modes(event.item) if mode.lingers]
                if lingering and event.how != "clears":
                    self.clouds.append(fume(event.at, lingering[0]))
            case events.RoundBegan():
                self._blast = None

    def _modes(self, means: str) -> Sequence[Mode]:
        item = self._catalogue.items.get(means)
        return item.modes if item else ()

    def _kind(self, means: str) -> AttackKind:
        if means in self._catalogue.skills:
            return "power"
        modes = self._modes(means)
        return "flame" if modes and all(mode.template for mode in modes) else "shot"

    def _explode(self, attacker: int, means: str, at: Square) -> None:
        """Note a blast, as of the weapon's first setting with one, since the event doesn't say which."""
        self._blast = attacker, means
        if start := self.where(attacker):
            self.activity.attacks.append(Attack(self.sides[attacker], start, at, self._kind(means), None))
        if mode := next((mode for mode in self._modes(means) if mode.blast), None):
            (self.clouds if mode.lingers else self.activity.blasts).append(fume(at, mode))

    def _strike(self, attacker: int | None, victim: int, kind: AttackKind, result: Result) -> None:
        if end := self.where(victim):
            start = self.where(attacker)
            side = self.sides[attacker] if attacker and start else 0
            self.activity.attacks.append(Attack(side, start, end, kind, result))
        self.facings.pop(attacker or 0, None)
        if result in HEALTH:
            self._set_health(victim, HEALTH[result])

    def _condition(self, event: Event) -> None:
        match event:
            case events.Recovered():
                self._set_health(event.fighter, HEALTH.get(event.result, "up"))
            case events.Healed(got_up=True):
                self._set_health(event.fighter, "up")
            case events.OldInjuryTested(how="down"):
                self._set_health(event.fighter, "down")
            case events.PerilsStruck(row=1):
                self._set_health(event.psyker, "out")
            case events.Soaked() if event.soaking.outcome in ("unconscious", "out"):
                self._set_health(event.fighter, "out")
            case events.Marked() if body := self.bodies.get(event.fighter):
                marks = {*body.marks, event.mark} if event.on else set(body.marks) - {event.mark}
                self.bodies[event.fighter] = replace(body, marks=tuple(marks))

    def _set_health(self, id: int, health: Health) -> None:
        self.bodies[id] = Body(health)
        self.facings.pop(id, None)
