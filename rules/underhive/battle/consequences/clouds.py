"""Gas, smoke and plasma that hang over a map."""

from dataclasses import replace

from rules.dice import Chart
from rules.underhive.battle.consequences import harm, impacts
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.layout import box
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import Actor, terrain, update
from rules.underhive.battle.state.records import Battle, Cloud, Situation
from rules.underhive.catalogue import Game, Mode

FATES = Chart[events.CloudFate]({1: "clears", 4: "stays", 5: "fades", 6: "drifts"})


def mode_of(game: Game, cloud: Cloud) -> Mode:
    return game.catalogue.items[cloud.item].modes[cloud.setting]


def spread(game: Game, cloud: Cloud) -> list[Square]:
    (x, y), radius = cloud.at, mode_of(game, cloud).blast
    reach = int(radius)
    around = box((x - reach, y - reach), (x + reach, y + reach))
    return [at for at in around if squares.apart(at, cloud.at) <= radius]


def is_harmful(mode: Mode) -> bool:
    return mode.gas or mode.strength > 0


def dangers(game: Game, battle: Battle) -> dict[Square, Cloud]:
    harmful = (cloud for cloud in battle.clouds if is_harmful(mode_of(game, cloud)))
    return {
        at: cloud
        for cloud in harmful
        for at in spread(game, cloud)
        if not terrain(game, battle).walled_off(cloud.at, terrain(game, battle).field.clamp(at))
    }


def breathe(actor: Actor, cloud: Cloud) -> None:
    """Hit her with a cloud that she has entered or begins her turn in, unless it affects her already."""
    mode = mode_of(actor.game, cloud)
    if mode.inflicts not in actor.body.marks:
        impacts.hit(harm.Attack(None, cloud.item, mode), actor, Situation(), pins=False)


def drift(game: Game, battle: Battle) -> None:
    """Roll for each cloud as a round ends."""
    left = []
    for cloud in battle.clouds:
        fate: events.CloudFate = "clears" if cloud.fading else game.dice.chart(FATES, "Cloud")
        at = cloud.at
        if fate == "drifts":
            hour, metres = game.dice.die("Direction", sides=12), game.dice.die("Drift")
            ground = terrain(game, battle)
            at = [at, *ground.straight(at, ground.field.clamp(squares.shifted(at, hour, metres)))][-1]
        if fate != "clears":
            left.append(replace(cloud, at=at, fading=fate == "fades"))
        game.emit(events.CloudChanged(cloud.item, at, fate))
    update(game, battle.id, clouds=tuple(left))
