"""What only a GM can do to fighters and gangs. All of it is posted, without any secret value."""

from typing import Any

from bot.core.requests import Action, Ref, SlashOnlyAction
from bot.features.unseen import actions as unseen
from bot.games.underhive import lookup
from bot.games.underhive.context import Context
from bot.games.underhive.rulings import facts, masking
from bot.ui.matching import match_all
from rules import names
from rules.errors import Refusal, Unchanged
from rules.play import Event
from rules.tagged import adapter
from rules.underhive import advancement, gangs
from rules.underhive.battle.rounds import flow
from rules.underhive.battle.state.records import Battle
from rules.underhive.records import Fighter, Settings, settings
from rules.underhive.trading import gang_of

STRANGERS = "Strangers"


class Ruled(Event, tag="Ruled"):
    """The GM set a fact. The words are the reason. A new name is left out, since the subject now has it.

    A secret value is left out too, and follows in `RuledInSecret`. Entries from 0.1.0 still hold it here.
    """

    subject: int
    fact: str
    value: str


class RuledInSecret(Event, tag="RuledInSecret"):
    subject: int
    fact: str
    value: str


class Awarded(Event, tag="Awarded"):
    pass


class SettingsChanged(Event, tag="SettingsChanged"):
    changes: dict[str, str | int]


class Peeked(Event, tag="Peeked"):
    gang: int


class EditFact(SlashOnlyAction, tag="EditFact"):
    subject: str
    fact: str
    value: str
    reason: str = ""

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        if npc := unseen.named(ctx, self.subject):
            unseen.edit(ctx, npc, self)
            return
        subject = lookup.fighter_or_gang(ctx, self.subject)
        fact = lookup.entry(self.fact, facts.facts_of(subject), "fact")
        chosen = lookup.entry(self.value, fact.options(ctx, subject), "value") if fact.options else None
        battle = ctx.find(Battle, subject.battle) if isinstance(subject, Fighter) else None
        with ctx.within(battle.scene if battle else None):
            value = chosen.name if chosen else self.value.strip()
            readers = masking.readers(ctx, subject, fact.name)
            secret = readers is not None or masking.is_secret(ctx, subject, fact.name, value)
            ruling = Ruled(subject.id, fact.name, "" if secret or fact is facts.NAME else value)
            ctx.emit(ruling, words=names.tidy(self.reason))
            if secret:
                # Whether there is anything to undo would tell a rival's GM whether her guess was right.
                ctx.add_to_history_of(gang_of(subject))
                with ctx.privately(*((gang_of(subject),) if readers is None else readers), ctx.me.id):
                    ctx.emit(RuledInSecret(subject.id, fact.name, value))
            fact.change(ctx, subject, chosen.key if chosen else self.value)
            # To refuse a GM who plays would quietly confirm a guess at what she can't read.
            if not ctx.changes() and lookup.knows_all_about(ctx, subject):
                raise Unchanged
            if battle:
                flow.play_until_prompt(ctx, battle.id)


class AwardXp(SlashOnlyAction, tag="AwardXp"):
    fighters: str
    amount: int
    reason: str = ""

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        fighters = match_all(self.fighters, lookup.living(ctx), "fighter")
        if not fighters or not self.amount:
            raise Refusal("Name at least one fighter, and an amount other than 0.")
        ctx.emit(Awarded(), words=names.tidy(self.reason))
        for fighter in fighters:
            advancement.gain_xp(ctx, fighter, max(self.amount, -fighter.xp))


class PromoteFighter(Action, tag="PromoteFighter"):
    fighter: Ref
    role: str

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        ranks = (ctx.catalogue.roles[key] for key in ("heavy", "leader"))
        advancement.promote(
            ctx, lookup.fighter(ctx, self.fighter), lookup.entry(self.role, ranks, "rank").key
        )


class AddNpcs(SlashOnlyAction, tag="AddNpcs"):
    role: str
    name: str | None = None
    gang: Ref | None = None
    count: int = 1

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        role = lookup.entry(self.role, ctx.catalogue.roles.values(), "class or creature")
        gang = lookup.gang(ctx, self.gang) if self.gang else gangs.npc_gang(ctx, STRANGERS)
        stem = names.new_name(self.name) if self.name else ""
        for _ in range(self.count):
            gangs.require_room(ctx, gang, role)
            gangs.recruit(ctx, gang, role, gang.boss, name=self.name if self.count == 1 else None, stem=stem)


class ChangeSettings(SlashOnlyAction, tag="ChangeSettings"):
    """Change the settings or, with nothing given, show them to anyone."""

    injuries: str | None = None
    initiative: str | None = None
    orders: str | None = None
    turn_days: int | None = None
    pace: str | None = None
    turns: int | None = None

    def run(self, ctx: Context) -> None:
        changes: dict[str, Any] = {name: value for name, value in vars(self).items() if value is not None}
        if changes:
            ctx.require_gm()
            now = settings(ctx)
            ctx.put(adapter(Settings).validate_python(vars(now) | changes | {"id": now.id or ctx.new_id()}))
            ctx.emit(SettingsChanged(changes))


class Peek(Action, tag="Peek"):
    """Show a gang's secrets. For a GM who also plays, this is announced."""

    gang: Ref

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        gang = lookup.gang(ctx, self.gang)
        if not lookup.is_insider(ctx, gang.id):
            ctx.emit(Peeked(gang.id))
