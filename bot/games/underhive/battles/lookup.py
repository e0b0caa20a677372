"""Which battle a request is about, and whose turn it means."""

from collections.abc import Iterable

from bot.core.requests import Ref
from bot.games.underhive import lookup
from bot.games.underhive.context import Context
from bot.ui.matching import match
from rules.errors import Refusal, require_fresh
from rules.underhive.battle.combat import weapons
from rules.underhive.battle.state import hiding
from rules.underhive.battle.state.records import Battle, Combatant
from rules.underhive.records import Fighter


def battle_here(ctx: Context) -> Battle | None:
    """Return this thread's battle or, anywhere else, the only one that the caller is in."""
    kind, _, id = ctx.lane.partition(":")
    if kind == "battle":
        return ctx.get(Battle, int(id))
    mine = {each.battle for each in lookup.my_fighters(ctx)} - {None}
    return ctx.get(Battle, mine.pop()) if len(mine) == 1 else None


def find_battle(ctx: Context, id: int | None = None) -> Battle:
    battle = ctx.get(Battle, id) if id else battle_here(ctx)
    live = [battle] if battle else [each for each in ctx.all(Battle) if not each.over]
    if len(live) != 1:
        raise Refusal("Use that in the battle's own thread." if live else "No battle is being fought.")
    return live[0]


def live_battle(ctx: Context, id: int | None = None, step: int | None = None) -> Battle:
    battle = find_battle(ctx, id)
    if battle.over:
        raise Refusal("That battle is over, so nothing changed.")
    require_fresh(step, battle.step, "from an earlier turn")
    return battle


def _unengaged(fighters: Iterable[Fighter]) -> list[Fighter]:
    return [each for each in fighters if each.battle is None and each.status == "active"]


def on_field(ctx: Context, battle: int | None) -> list[Fighter]:
    """Return the fighters present in a battle or, for None, the active ones who are in no battle."""
    if battle is None:
        return list(ctx.derived(Fighter, _unengaged))
    return [ctx.get(Fighter, each.id) for each in ctx.under(Combatant, battle) if each.present]


def is_visible(ctx: Context, combatant: Combatant) -> bool:
    return not combatant.hidden or ctx.sees(hiding.insiders(ctx, combatant))


def own_fighters_in(ctx: Context, battle: Battle) -> list[Fighter]:
    """Return the caller's fighters who are still on the field, in the order of play."""
    present = (ctx.get(Fighter, id) for id in battle.order if ctx.get(Combatant, id).present)
    return [each for each in present if lookup.plays(ctx, each)]


def gun_key(ctx: Context, fighter: Fighter, typed: str) -> str:
    """Return the key of the gun that was typed. A weapon's plain name means its first mode."""
    guns = weapons.guns(fighter, ctx.catalogue)
    if keyed := [gun for gun in guns if typed in (gun.key, gun.item.key)]:
        return keyed[0].key
    if "(" in typed:
        return match(typed, guns, "weapon to fire").key
    item = match(typed, dict.fromkeys(gun.item for gun in guns), "weapon to fire")
    return next(gun.key for gun in guns if gun.item == item)


def own_fighters_up(ctx: Context, battle: Battle) -> list[Fighter]:
    return [each for id in battle.up if lookup.plays(ctx, each := ctx.get(Fighter, id))]


def acting_fighter(ctx: Context, ref: Ref | None, step: int | None = None) -> Fighter:
    """Return the fighter named, or else the caller's whose turn it is, preferring one who has moved."""
    if step is None and ctx.lane.startswith("battle:"):
        live_battle(ctx)
    if ref is None and (battle := battle_here(ctx)):
        if not (up := own_fighters_up(ctx, battle)):
            waiting = ", ".join(ctx.get(Fighter, id).name for id in battle.up[:5])
            raise Refusal(f"It isn't your turn. The battle is waiting for {waiting}.")
        ref = min(up, key=lambda each: ctx.get(Combatant, each.id).gait == "still").id
    fighter = lookup.own_fighter(ctx, ref, public=True)
    combatant = ctx.find(Combatant, fighter.id)
    if combatant and not is_visible(ctx, combatant) and not lookup.plays(ctx, fighter):
        raise Refusal(
            f"{fighter.name} is hidden from a GM who plays. To move play on, use /battle autopilot."
        )
    if step is not None:
        if fighter.battle is None:
            raise Refusal("That battle is over, so nothing changed.")
        live_battle(ctx, fighter.battle, step)
    return fighter
