"""Small scenes in which a skill, a power or an item can show what it does.

Each takes `has`, which gives a fighter the thing under test, and returns something that it changes.
"""

from rules.errors import Refusal
from rules.underhive.battle.consequences import falling
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.rounds import aftermath
from rules.underhive.battle.setup import starting
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Body
from rules.underhive.battle.turn.fighter_actions import Fight, Fire, GoOnOverwatch, Hide, Invoke, Use, Wait
from rules.underhive.records import Injury, Settings, Territory
from rules.underhive.sector.consolidation import income
from tests.rules.underhive.battle.maps import arena, at, battle_of, do, loaded, need, put, rolls, run, walk
from tests.rules.underhive.builders import body, combatant, fighter, foe, now, told


def pair(game, mine, theirs, square="F6", signs=(), **facts):
    """Vex acts first, and then the battle waits for a friend of hers, so that nothing more follows."""
    vex, grub = fighter(game, **mine), foe(game, **theirs)
    arena(game, {vex: "F1", fighter(game, "Waiting"): "T1", grub: square}, signs, **facts)
    return vex, grub


def allowed(game, deed, **faces):
    try:
        do(game, deed, 2, **faces)
    except Refusal:
        return False
    return True


def result(game):
    return next(it.event.result for it in reversed(game.events) if hasattr(it.event, "result"))


def faces(label):
    return lambda game: sum(len(roll.faces) for roll in rolls(game, label))


def needs(label):
    return lambda game: need(game, label)


def shooter(see, *kit, square="F6", signs=(), role="ganger", gun=None, first=None, attacks=1, **dice):
    def scene(game, has):
        vex, grub = pair(game, has(role=role, kit=kit, attacks=attacks), {}, square, signs)
        if first:
            do(game, first(vex, "G1"))
        return allowed(game, Fire(vex.id, grub.id, gun=gun), **dice) and see(game)

    return scene


def shot_at(see, gun="autogun", role="ganger", square="F5", **dice):
    def scene(game, has):
        vex, grub = pair(game, {"kit": [gun]}, has(role=role), square)
        do(game, Fire(vex.id, grub.id), 2, **{"Hit": 5, "Wound": 5} | dice)
        return see(game)

    return scene


def charger(see, *kit, foe_has=(), **dice):
    def scene(game, has):
        vex, grub = pair(game, has(kit=kit), dict(foe_has))
        do(game, Fight(vex.id, grub.id), 2, **dice)
        return see(game)

    return scene


def charged(see, **dice):
    def scene(game, has):
        vex, grub = pair(game, {}, has())
        do(game, Fight(vex.id, grub.id), 2, **dice)
        return see(game)

    return scene


def mover(gait, to, signs=(), **dice):
    def scene(game, has):
        vex, _ = pair(game, has(), {}, "A28", signs)
        allowed(game, gait(vex, to), **dice)
        return at(game, vex)

    return scene


def faller(see, level="2"):
    def scene(game, has):
        vex, _ = pair(game, has(), {}, "A28", {"F1": level})
        with loaded(game, 2, Footing=6):
            falling.risk_fall(Actor(game, vex.id))
        return see(game)

    return scene


def stat(name):
    return lambda game, has: getattr(Actor(game, pair(game, has(), {})[0].id).stats, name)


def mends(kind, see):
    def scene(game, has):
        vex, _ = pair(game, has(injuries=(Injury(kind, "right"),)), {})
        return see(Actor(game, vex.id))

    return scene


def notice(square, *, hider=False):
    def scene(game, has):
        vex, grub = pair(game, {} if hider else has(), has() if hider else {}, square)
        put(game, grub, hidden=True)
        do(game, walk(vex, "F2"))
        return not combatant(game, grub).hidden

    return scene


def breaks_off(game, has):
    vex, grub = pair(game, has(), {}, "F2")
    put(game, vex, foes=(grub.id,))
    put(game, grub, foes=(vex.id,))
    return allowed(game, walk(vex, "C1")) and at(game, vex)


def outnumbered(game, has):
    vex, grub, skiv = fighter(game, **has()), foe(game), foe(game, "Skiv")
    arena(game, {vex: "F1", fighter(game, "Waiting"): "T1", grub: "F2", skiv: "G2"})
    put(game, vex, foes=(grub.id, skiv.id))
    do(game, Fight(vex.id, grub.id), 2)
    return told(game, events.Fought)[0].scores[0]


def follows_up(game, has):
    vex, grub, skiv = fighter(game, **has()), foe(game), foe(game, "Skiv")
    arena(game, {vex: "F1", fighter(game, "Waiting"): "T1", grub: "F2", skiv: "J1"})
    do(game, Fight(vex.id, grub.id), 5)
    return combatant(game, vex).foes == (skiv.id,)


def hurls(game, has):
    vex, grub = pair(game, has(), {}, "F2", {"A5:K8": "~"})
    do(game, Fight(vex.id, grub.id), 2, Hurl=4)
    return at(game, grub)


def bottles(game, has):
    vex, boss, grub = fighter(game), foe(game, "Boss", **has(role="leader")), foe(game)
    arena(game, {vex: "F1", boss: "F9", grub: "K9"}, turn=1)
    put(game, grub, body=Body("out"))
    do(game, Wait(vex.id), 2, Bottle=(6, 6))
    return battle_of(game).over


def ambushes(game, has):
    vex, _ = pair(game, has(kit=["lasgun"]), {}, "F20", {"F2": "o"})
    return allowed(game, GoOnOverwatch(vex.id, hide=True)) and combatant(game, vex).hidden


def dives(game, has):
    vex, _ = pair(game, has(), {}, "F20", {"M2": "o"})
    do(game, run(vex, "M1"))
    return allowed(game, Hide(vex.id))


def watched(game, has):
    vex, grub = fighter(game, kit=["autogun"]), foe(game, **has())
    arena(game, {vex: "F1", grub: "F9"})
    do(game, GoOnOverwatch(vex.id))
    do(game, walk(grub, "F8"), 4)
    return result(game)


def treats(game, has):
    vex, skiv = fighter(game, **has()), fighter(game, "Skiv")
    arena(game, {vex: "F1", foe(game): "F20", skiv: "F2"})
    put(game, skiv, body=Body("down", 1))
    allowed(game, Use(vex.id, skiv.id), Recovery=4)
    return body(game, skiv).health


def gets_up(game, has):
    vex, grub = fighter(game), foe(game, **has())
    arena(game, {vex: "F1", grub: "F9"})
    put(game, grub, body=Body("down", 1))
    do(game, Wait(vex.id), Recovery=3)
    return body(game, grub).health


def after_battle(see, *, of_casualty=True, **dice):
    def scene(game, has):
        vex, skiv = (
            fighter(game, **has() if of_casualty else {}),
            fighter(game, "Skiv", **{} if of_casualty else has()),
        )
        arena(game, {(grub := foe(game)): "F9", vex: "F1", skiv: "K1"}, turn=1)
        put(game, vex, body=Body("out"), victor=grub.id)
        game.put(Settings(game.new_id(), injuries="classic"))
        with loaded(game, 4, **dice):
            aftermath.finish(game, battle_of(game), None)
        return see(game, now(game, vex))

    return scene


def begun(game, mine, theirs, scenario, **dice):
    vex, sleeper, grub = fighter(game, **mine), foe(game, "Sleeper"), foe(game, **theirs)
    with loaded(game, 1, **{"Initiative": (6, 1, 2)} | dice):
        starting.start(game, [vex, sleeper, grub], setup=Setup(scenario, "slag_market"))
    return vex, grub


def deployed(game, has):
    vex, _ = begun(game, has(), {}, "gang_fight")
    return combatant(game, vex).hidden, combatant(game, vex).at[1] > 8


def draws(game, has):
    begun(game, has(), {}, "shoot_out")
    return told(game, events.Deployed)[0].initiative


def raid(deed, *, defender=False, screamers=False):
    def scene(game, has):
        theirs = has() if defender else {"kit": ["screamers"] * screamers}
        vex, grub = begun(game, {"kit": ["stub_gun"]} if defender else has(kit=["stub_gun"]), theirs, "raid")
        put(game, vex, at=parse("A3"))
        put(game, grub, at=parse("A16"))
        do(game, deed(vex, grub), 2, Screamers=6)
        return told(game, events.AlarmRaised)[-1].how

    return scene


def brood(game, has):
    vex, grub = fighter(game, kit=["autogun"]), foe(game, **has(role="half_genestealer"))
    arena(game, {vex: "F1", grub: "F9", foe(game, "Kin", "half_genestealer"): "T20"})
    do(game, Fire(vex.id, grub.id), 3)
    return bool(rolls(game, "Pinning"))


def shadows(game, has):
    witch, grub = pair(game, {"role": "psyker"}, has(), "F8")
    do(game, Invoke(witch.id, grub.id, power="firebolt"), 5)
    return faces("Power")(game)


def through_smoke(game, has):
    grub, vex = foe(game, kit=["smoke"]), fighter(game, **has(kit=["autogun"]))
    arena(game, {grub: "F9", vex: "F1"})
    do(game, Fire(grub.id, grub.id, square=parse("F5")), Hit=4)
    return allowed(game, Fire(vex.id, grub.id)) and rolls(game, "Hit")[-1].why[:2]


def works(game, has):
    vex = fighter(game, **has())
    with loaded(game, 6, Water_Still=1):
        return income.work(game, vex, Territory(game.new_id(), vex.gang, "water_still"))
