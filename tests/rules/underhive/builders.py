"""Set up a game in a few lines, with every die in view.

game = new_game()
vex, grub = fighter(game, "Vex", kit=["lasgun"]), foe(game, "Grub", toughness=4)
face_off(game, vex, grub)
play(game, Fire(vex.id, grub.id), 5, 5, 3)  # hit, wound, injury
assert body(game, grub).health == "down"
"""

from contextlib import contextmanager
from dataclasses import replace

from rules import choices, deadlines
from rules.audience import Member
from rules.dice import RandomDice, ScriptedDice
from rules.play import Play
from rules.state import State
from rules.underhive.battle.placement import entering
from rules.underhive.battle.rounds import flow
from rules.underhive.battle.state.records import Battle, Combatant
from rules.underhive.catalogue import standard
from rules.underhive.effects import Stats
from rules.underhive.profiles import profile, rating
from rules.underhive.records import Fighter, Gang, Settings


def new_game(*, seed=None, **settings):
    """With no seed, any die thrown outside `rolling` fails the test."""
    game = Play(State(), standard(), 0, ScriptedDice() if seed is None else RandomDice(seed))
    game.after_answer = flow.resume
    if settings:
        game.put(Settings(game.new_id(), **settings))
    return game


@contextmanager
def rolling(game, *faces):
    """The block must throw exactly these dice."""
    outside = game.dice, game.hidden_dice
    game.dice = game.hidden_dice = script = ScriptedDice(*faces)
    try:
        yield
    finally:
        game.dice, game.hidden_dice = outside
    assert not script.left, f"Never thrown: {list(script.left)}"


def member(game, **facts):
    id = game.new_id()
    return game.put(Member(id, user=1000 + id, **facts))


def gang(game, name="Wildcats", house="esher", **facts):
    """Find the gang of this name, or make it, with a player as its boss."""
    if found := next((each for each in game.all(Gang) if each.name == name), None):
        return found
    id = game.new_id()
    return game.put(Gang(id, name, house, member(game, teams=(id,)).id, **facts))


def fighter(game, name="Vex", role="ganger", *, of=None, kit=(), skills=(), **facts):
    """`kit` and `skills` add to her class's. The rest are characteristics (`bs=4`) or fields (`xp=30`)."""
    of, start = of or gang(game), game.catalogue.roles[role]
    rulings = {stat: facts.pop(stat) - start.profile.of(stat) for stat in Stats._fields if stat in facts}
    xp = {"xp": start.xp, "starting_xp": start.xp}
    made = Fighter(game.new_id(), name, of.id, of.boss, role, role, rulings=rulings, **xp)
    return game.put(replace(made, kit=(*kit, *start.kit), skills=(*start.skills, *skills), **facts))


def foe(game, name="Grub", role="ganger", **facts):
    """A fighter of the rival gang."""
    return fighter(game, name, role, of=gang(game, "Sump Dogs", "goliath"), **facts)


def battle(game, *fighters, turn=None, **facts):
    """Start a freeform battle in exactly this order, with no dice. With a `turn` it is a campaign battle."""
    sides = tuple(dict.fromkeys(each.gang for each in fighters))
    ratings = {side: rating(game, game.get(Gang, side)) for side in sides}
    order = tuple(each.id for each in fighters)
    made = game.put(Battle(game.new_id(), "Skirmish", sides, turn, order, **{"ratings": ratings, **facts}))
    with game.within(made.scene, new=True):
        for each in fighters:
            entering.enter(game, made, now(game, each), each.gang)
        flow.play_until_prompt(game, made.id)
    return now(game, made)


def face_off(game, first, *others, **facts):
    """Start a battle with an onlooker on each side, so that nothing follows from the deed of `first`."""
    return battle(game, first, fighter(game, "Onlooker"), *others, foe(game, "Lookout"), **facts)


def submit(game, deed):
    """Play a deed with the game's own dice."""
    flow.submit(game, deed)


def play(game, deed, *faces):
    with rolling(game, *faces):
        submit(game, deed)


def answer(game, key, *faces):
    """Answer the oldest open choice."""
    with rolling(game, *faces):
        choices.answer(game, asked(game)[0], key)


def lapse(game, *faces):
    """Let the earliest deadline pass."""
    with rolling(game, *faces):
        deadlines.fire_deadline(game, min(game.all(deadlines.Deadline), key=lambda each: each.at))


def options(game):
    """Return the possible answers to the oldest open choice."""
    return [option.key for option in asked(game)[0].options]


def asked(game):
    return list(game.all(choices.Choice))


def now(game, record):
    """Return a record as it now stands."""
    return game.get(type(record), record.id)


def change(game, record, **facts):
    return game.put(replace(now(game, record), **facts))


def combatant(game, who):
    return game.get(Combatant, who.id)


def body(game, who):
    """Return her health, wounds and marks, in a battle or out of one."""
    return (game.find(Combatant, who.id) or now(game, who)).body


def up(game):
    """Return the names of those whom the latest battle is waiting for."""
    return [game.named(id) for id in list(game.all(Battle))[-1].up]


def stats(game, who):
    return profile(now(game, who), game.catalogue).stats


def told(game, kind):
    """Return the events of one kind so far."""
    return [each.event for each in game.events if isinstance(each.event, kind)]
