"""How everyone in a battle stands, as far as the reader may know."""

from collections.abc import Iterator
from dataclasses import replace

from bot.games.underhive import words
from bot.games.underhive.battles.field.fighters import tags
from bot.games.underhive.battles.lookup import is_visible
from bot.games.underhive.context import Context
from bot.games.underhive.words import name_of
from bot.ui.messages import lines
from bot.ui.text import applicable, count, escape, small
from rules.underhive.battle.field import squares
from rules.underhive.battle.scenarios import SCENARIOS, objectives
from rules.underhive.battle.state.records import Battle, Combatant, Objective
from rules.underhive.records import Fighter

BRINKS = {
    "ledge": "at a ledge",
    "bank": "on the bank",
    "overhang": "over the water",
    "bridge": "on the bridge",
    "railings": "at the bridge's railings",
}


def notes(ctx: Context, combatant: Combatant) -> list[str]:
    """Return short notes on a fighter's state. For a hidden foe, only wounds and conditions."""
    if not combatant.present:
        return [combatant.gone or "Out"]
    condition, stance = words.condition(ctx.catalogue, combatant.body), combatant.stance
    if not is_visible(ctx, combatant):
        return ["hidden", *condition]
    foes = ", ".join(name_of(ctx, id) for id in combatant.foes)
    swimming, watch = combatant.swum is not None, combatant.watch
    parts = {
        "hidden": combatant.hidden,
        f"overwatch at {watch.range} m" if watch and watch.range is not None else "overwatch": watch,
        "in the Shadow": stance.shadowed,
        f"{stance.cover} cover": stance.cover != "none" and not swimming,
        "high up": stance.high and not swimming,
        BRINKS.get(stance.brink, ""): stance.brink != "none" and not swimming,
        "in the water": swimming,
        f"fighting {foes}": foes,
        f"no ammo for {words.tally(ctx.catalogue.items, combatant.jammed)}": combatant.jammed,
    }
    square = [squares.name(combatant.at)] if combatant.at else []
    return square + condition + applicable(parts)


def _wounds(ctx: Context, combatant: Combatant) -> list[str]:
    if not combatant.present:
        return notes(ctx, combatant)
    return words.condition(ctx.catalogue, replace(combatant.body, marks=()))


def _objective(ctx: Context, objective: Objective) -> str:
    name = objectives.NAMES[objective.kind].capitalize()
    if objective.taken_by:
        fate = "freed" if objective.kind == "captive" else "taken"
        return f"{name}: {fate} by {name_of(ctx, objective.taken_by)}"
    facts = [
        name_of(ctx, objective.holder),
        squares.name(objective.at) if objective.at else "",
        count(objective.wounds, "wound") if objective.wounds else "",
    ]
    return f"{name}: {', '.join(filter(None, facts)) or 'lying loose'}"


def _roster(ctx: Context, battle: Battle, detailed: bool) -> Iterator[str]:
    """List each side in turn. A fighter has her place in the order, and on a map her token's label."""
    labels = tags(ctx, ctx.under(Combatant, battle.id)) if battle.battlefield else {}
    order = [(place, ctx.get(Combatant, id)) for place, id in enumerate(battle.order, start=1)]
    describe = notes if detailed else _wounds
    for side in dict.fromkeys(each.side for _, each in order):
        yield small(name_of(ctx, side))
        for place, each in order:
            if each.side == side:
                name = escape(ctx.get(Fighter, each.id).name)
                if detailed and each.id in battle.up:
                    name = f"▶ **{name}**"
                elif not each.present:
                    name = f"~~{name}~~"
                label = f"{place} {labels.get(each.id, '')}".strip()
                yield f"`{label}` " + " · ".join([name, *describe(ctx, each)])


def status(ctx: Context, battle: Battle, *, detailed: bool) -> str:
    """Word a battle's status. Unless `detailed`, leave out what changes every turn, to save edits."""
    heading = f"## {escape(battle.name)}"
    if battle.over:
        result = f"{name_of(ctx, battle.winner)} won" if battle.winner else "A draw"
        return lines(heading, f"{result}, in round {battle.round}.")
    scenario = SCENARIOS[battle.scenario]
    return lines(
        heading,
        f"**Round {battle.round}**" + (f" of {scenario.rounds}" if scenario.rounds else ""),
        small(f"{scenario.name}. {scenario.text}") if battle.scenario != "gang_fight" else "",
        small(f"A {words.river_words(battle.river)}.") if battle.river else None,
        " · ".join(_objective(ctx, each) for each in battle.objectives),
        _roster(ctx, battle, detailed),
    )
