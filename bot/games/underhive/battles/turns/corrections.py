"""The GM's correction of an attack whose range or cover was stated wrongly."""

from bot.core.requests import Action
from bot.features.journal.actions import take_back, undoable
from bot.games.underhive.battles.lookup import find_battle
from bot.games.underhive.context import Context
from bot.runtime.threads import in_thread
from bot.store import patches
from bot.store.history import Entry, History
from bot.ui.matching import match
from bot.ui.text import listing
from rules.errors import Refusal
from rules.play import Event
from rules.underhive.battle.combat.action_base import TargetedAction
from rules.underhive.battle.field.layout import Cover
from rules.underhive.battle.rounds import replaying
from rules.underhive.battle.state.records import Battle
from rules.underhive.battle.turn.fighter_actions import Invoke
from rules.underhive.records import Fighter


class Corrected(Event, tag="Corrected"):
    """The GM corrected the entry `seq`, which is played again. It may be a correction itself."""

    seq: int
    number: int | None


class CorrectAttack(Action, tag="CorrectAttack"):
    """Play the battle's last entry again, with one attack as the GM says it was."""

    range: int | None = None
    cover: Cover | None = None
    ally_near: bool | None = None
    attacker: str | None = None
    shadow: bool | None = None

    async def perform(self, ctx: Context, history: History) -> None:
        ctx.require_gm()
        battle = find_battle(ctx)
        if battle.battlefield is not None:
            raise Refusal("The map settles range and cover. Use /gm undo, and then /field build or place.")
        latest = await history.latest_patch((battle.id,))
        entry, _ = await take_back(ctx, history, latest.seq if latest else None)
        attacks = replaying.attacks(entry.events)
        which = self._choose_attack(ctx, attacks)
        if self.shadow is not None and not isinstance(attacks[which], Invoke):
            raise Refusal("The Shadow in the Warp falls only on a psychic power. Leave it out.")
        said = {"range": self.range, "cover": self.cover, "ally_near": self.ally_near, "shadow": self.shadow}
        stated = {
            name: said[name] for name, was in attacks[which].stated.items() if said[name] not in (None, was)
        }
        if not stated:
            raise Refusal("Give the range, cover, ally_near or shadow that was wrong.")
        entries = await _undo_chain(ctx, history, entry)
        with ctx.within(battle.scene):
            ctx.emit(Corrected(entry.seq, entry.number))
        recorded = [entry.events for entry in entries]
        await in_thread(replaying.replay, ctx, ctx.get(Battle, battle.id), recorded, which, **stated)

    def _choose_attack(
        self, ctx: Context, attacks: dict[replaying.AttackKey, TargetedAction]
    ) -> replaying.AttackKey:
        """Return which attack to correct: the last one by the attacker meant."""
        last = {attack.fighter: which for which, attack in attacks.items()}
        attackers = list(filter(None, (ctx.find(Fighter, id) for id in last)))
        if not attackers:
            raise Refusal("The last thing in this battle was not an attack. Use /gm undo or /gm edit.")
        if self.attacker:
            return last[match(self.attacker, attackers, "attacker in the last entry").id]
        if len(attackers) > 1:
            names = listing(each.name for each in attackers)
            raise Refusal(f"The last entry has attacks by {names}. Say whose to correct, with attacker.")
        return last[attackers[0].id]


async def _undo_chain(ctx: Context, history: History, entry: Entry) -> list[Entry]:
    """Undo the chain of entries that this one corrected, and return them all, oldest first."""
    earlier = next((each.event.seq for each in entry.events if isinstance(each.event, Corrected)), None)
    if earlier is None:
        return [entry]
    corrected, patch = await undoable(history, earlier)
    patches.revert(ctx, patch)
    return [*await _undo_chain(ctx, history, corrected), entry]
