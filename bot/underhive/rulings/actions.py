"""What only a GM can do to fighters and gangs. All of it is posted, without any secret value."""

from typing import Any

from bot.requests import Action, Ref, Typed
from bot.store.visit import Visit
from bot.ui.matching import match_all
from bot.underhive import lookup
from bot.underhive.rulings import facts
from rules import names
from rules.errors import Refusal, Unchanged
from rules.play import Event
from rules.tagged import adapter
from rules.underhive import advancement, gangs
from rules.underhive.battle.records import Battle
from rules.underhive.battle.rounds import flow
from rules.underhive.records import Fighter, Settings, settings
from rules.underhive.trading import gang_of

STRANGERS = "Strangers"


class Ruled(Event):
    """The told words are the reason. A new name is left out, since the subject now has it.

    A secret value is left out too, and follows in `RuledInSecret`. Entries from 0.1.0 still hold it here.
    """

    subject: int
    fact: str
    value: str


class RuledInSecret(Event):
    subject: int
    fact: str
    value: str


class Awarded(Event):
    pass


class SettingsChanged(Event):
    changes: dict[str, str | int]


class Peeked(Event):
    gang: int


class EditFact(Typed):
    subject: str
    fact: str
    value: str
    reason: str = ""

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        subject = lookup.fighter_or_gang(visit, self.subject)
        fact = lookup.entry(self.fact, facts.facts_of(subject), "fact")
        chosen = lookup.entry(self.value, fact.options(visit, subject), "value") if fact.options else None
        battle = visit.find(Battle, subject.battle) if isinstance(subject, Fighter) else None
        with visit.within(battle.scene if battle else None):
            value = chosen.name if chosen else self.value.strip()
            secret = facts.is_secret(visit, subject, fact.name, value)
            ruling = Ruled(subject.id, fact.name, "" if secret or fact is facts.NAME else value)
            visit.tell(ruling, words=names.tidy(self.reason))
            if secret:
                # Whether there is anything to undo would tell a rival's GM whether her guess was right.
                visit.scopes.add(gang_of(subject))
                with visit.privately(gang_of(subject), visit.me.id):
                    visit.tell(RuledInSecret(subject.id, fact.name, value))
            fact.change(visit, subject, chosen.key if chosen else self.value)
            # To refuse a rival's GM would quietly confirm a guess at what the gang holds.
            if not visit.changes() and lookup.is_insider(visit, gang_of(subject)):
                raise Unchanged
            if battle:
                flow.carry_on(visit, battle.id)


class AwardXp(Typed):
    fighters: str
    amount: int
    reason: str = ""

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        fighters = match_all(self.fighters, lookup.living(visit), "fighter")
        if not fighters or not self.amount:
            raise Refusal("Name at least one fighter, and an amount other than 0.")
        visit.tell(Awarded(), words=names.tidy(self.reason))
        for fighter in fighters:
            advancement.gain_xp(visit, fighter, max(self.amount, -fighter.xp))


class PromoteFighter(Action):
    fighter: Ref
    role: str

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        ranks = (visit.catalogue.roles[key] for key in ("heavy", "leader"))
        advancement.promote(
            visit, lookup.fighter(visit, self.fighter), lookup.entry(self.role, ranks, "rank").key
        )


class AddNpcs(Typed):
    role: str
    name: str | None = None
    gang: Ref | None = None
    count: int = 1

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        role = lookup.entry(self.role, visit.catalogue.roles.values(), "class or creature")
        gang = lookup.gang(visit, self.gang) if self.gang else gangs.npc_gang(visit, STRANGERS)
        stem = names.new_name(self.name) if self.name else ""
        for _ in range(self.count):
            gangs.require_room(visit, gang, role)
            gangs.recruit(
                visit, gang, role, gang.boss, name=self.name if self.count == 1 else None, stem=stem
            )


class ChangeSettings(Typed):
    """With nothing to change, anyone may read them."""

    injuries: str | None = None
    initiative: str | None = None
    orders: str | None = None
    turn_days: int | None = None

    def run(self, visit: Visit) -> None:
        changes: dict[str, Any] = {name: value for name, value in vars(self).items() if value is not None}
        if changes:
            visit.require_gm()
            now = settings(visit)
            visit.put(
                adapter(Settings).validate_python(vars(now) | changes | {"id": now.id or visit.new_id()})
            )
            visit.tell(SettingsChanged(changes))


class Peek(Action):
    """A GM who also plays may look at a rival's secrets, but never quietly."""

    gang: Ref

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        gang = lookup.gang(visit, self.gang)
        if not lookup.is_insider(visit, gang.id):
            visit.tell(Peeked(gang.id))
