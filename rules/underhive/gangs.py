"""Founding a gang, and the fighters who join and leave it."""

from dataclasses import replace

from rules import choices, names
from rules.audience import Member
from rules.errors import Refusal
from rules.play import Event
from rules.underhive import naming, players, territory, trading
from rules.underhive.amounts import amount
from rules.underhive.availability import require_free
from rules.underhive.catalogue import Game, Role
from rules.underhive.records import Fighter, Gang, Status, gangs_in_play, roster, without
from rules.underhive.sector import trade_window

STARTING_CREDITS = 1000
STARTING_TERRITORIES = 5
MOST_GANGS = 100
MOST_FIGHTERS = 200


class GangFounded(Event, tag="GangFounded"):
    gang: int
    house: str
    hired: bool


class Joined(Event, tag="Joined"):
    fighter: int
    gang: int
    role: str
    skills: tuple[str, ...] = ()


class Dismissed(Event, tag="Dismissed"):
    fighter: int
    gang: int


class Freed(Event, tag="Freed"):
    fighter: int
    captor: int


GangEvent = GangFounded | Joined | Dismissed | Freed


def found(game: Game, name: str, house: str, boss: Member | None, *, hired: bool = False) -> Gang:
    if len(gangs_in_play(game)) >= MOST_GANGS:
        raise Refusal(f"A campaign can have up to {MOST_GANGS} gangs.")
    name = names.new_name(name, (gang.name for gang in gangs_in_play(game)))
    credits = STARTING_CREDITS if hired else 0
    gang = game.put(Gang(game.new_id(), name, house, boss.id if boss else None, hired, credits))
    if boss:
        players.join(game, boss, gang.id)
    game.emit(GangFounded(gang.id, house, hired))
    if hired:
        roll_starting_territories(game, gang)
    return gang


def roll_starting_territories(game: Game, gang: Gang) -> None:
    for _ in range(STARTING_TERRITORIES):
        territory.discover(game, gang)


def npc_gang(game: Game, name: str) -> Gang:
    """Find the GM's gang of this name, or make it."""
    for gang in gangs_in_play(game):
        if gang.boss is None and gang.name.startswith(name):
            return gang
    return new_npc_gang(game, name)


def new_npc_gang(game: Game, name: str) -> Gang:
    name = names.spare_name(name, (gang.name for gang in gangs_in_play(game)))
    return game.put(Gang(game.new_id(), name, game.catalogue.usual_house, None))


def fighter_names(game: Game) -> list[str]:
    return [fighter.name for fighter in game.all(Fighter) if fighter.on_roster]


def is_person(role: Role) -> bool:
    return bool(role.rank or role.playable or role.hired_xp)


def recruit(
    game: Game, gang: Gang, role: Role, player: int | None, *, name: str | None = None, stem: str = ""
) -> Fighter:
    """Add a fighter, and emit the event."""
    fighter = enlist(game, gang, role, player, name=name, stem=stem)
    game.emit(Joined(fighter.id, gang.id, role.key, fighter.skills[len(role.skills) :]))
    return fighter


def enlist(
    game: Game, gang: Gang, role: Role, player: int | None, *, name: str | None = None, stem: str = ""
) -> Fighter:
    """Add a fighter as her class starts. With no name or `stem`, only a creature is called after its kind."""
    taken = fighter_names(game)
    if name is not None:
        name = names.new_name(name, taken)
    elif is_person(role) and not stem:
        name = next(naming.spare_names(game, gang.house))
    else:
        name = names.spare_name(stem or role.name, taken)
    skills = role.skills
    if category := game.catalogue.categories.get(role.rolls_on):
        skills += (game.pick(category.skills, category.name),)
    kit = (*role.kit, *role.pistols[:1], *(role.packages[0].kit if role.packages else ()))
    fighter = Fighter(game.new_id(), name, gang.id, player, role.key, role.key, hidden=player is None)
    return game.put(replace(fighter, kit=kit, skills=skills, xp=role.xp, starting_xp=role.xp))


def require_room(game: Game, gang: Gang, role: Role, *, more: int = 1) -> None:
    """Refuse a second Leader, and too many fighters or, in a hired gang, Heavies or Juves."""
    fighters = roster(game, gang.id)
    if len(fighters) + more > MOST_FIGHTERS:
        raise Refusal(f"A gang can have up to {MOST_FIGHTERS} fighters.")
    roles = (game.catalogue.roles[fighter.role] for fighter in fighters)
    alike = sum(each.rank == role.rank if role.rank else each.key == role.key for each in roles)
    if role.most and alike >= role.most and (gang.hired or role.rank == "leader") and gang.boss:
        raise Refusal(f"{gang.name} can't have another {role.name}: the most is {role.most}.")
    if gang.hired and role.rank == "juve" and 2 * (alike + 1) > len(fighters) + 1:
        raise Refusal("At most half of a gang can be Juves. Hire someone else first.")


def hire(game: Game, gang: Gang, role: Role, player: int | None, name: str | None) -> Fighter:
    trade_window.require_open(game, gang.id)
    require_room(game, gang, role)
    trading.require_credits(gang, role.cost, names.capital_a(role.name))
    game.put(replace(gang, credits=gang.credits - role.cost))
    xp = amount(game.dice, role.hired_xp, "XP")
    fighter = recruit(game, gang, role, player, name=name)
    return game.put(replace(fighter, xp=xp, starting_xp=xp, untried=True))


def dismiss(game: Game, fighter: Fighter) -> None:
    """Dismiss a fighter. A hireling leaves her bought kit in the stash, and a character keeps hers."""
    if fighter.status not in ("captive", "lost"):
        require_free(game, fighter)
    gang = game.get(Gang, fighter.gang)
    if fighter.status == "active" and not fighter.character:
        extras = without(fighter.kit, *game.catalogue.roles[fighter.origin].kit, *fighter.made_for)
        left = tuple(key for key in extras if not game.catalogue.items[key].fitted)
        if left:
            trading.require_together(game, fighter, gang)
            trading.require_room(gang, len(left))
        game.put(replace(gang, stash=gang.stash + left))
        fighter = replace(fighter, kit=without(fighter.kit, *left))
    leave_roster(game, fighter, "dismissed")
    game.emit(Dismissed(fighter.id, gang.id))


def leave_roster(game: Game, fighter: Fighter, status: Status) -> None:
    choices.withdraw_all(game, fighter)
    game.put(replace(fighter, status=status, captor=None, bail=0))


def captives_of(game: Game, captor: int) -> list[Fighter]:
    return [each for each in game.all(Fighter) if each.captor == captor]


def release(game: Game, captive: Fighter) -> None:
    assert captive.captor is not None
    game.put(replace(captive, status="active", captor=None, at=""))
    game.emit(Freed(captive.id, captive.captor))
