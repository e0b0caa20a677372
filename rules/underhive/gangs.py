"""Founding a gang, and who joins and leaves it."""

from dataclasses import replace

from rules import choices, names
from rules.audience import Member
from rules.errors import Refusal
from rules.play import DAY, Event
from rules.underhive import territory
from rules.underhive.amounts import amount
from rules.underhive.availability import require_free
from rules.underhive.catalogue import Game, Role
from rules.underhive.records import Fighter, ForTheBoss, Gang, Status, roster, without

STARTING_CREDITS = 1000
STARTING_TERRITORIES = 5
MOST_GANGS = 100
MOST_FIGHTERS = 200


class GangFounded(Event):
    gang: int
    house: str
    hired: bool


class Joined(Event):
    fighter: int
    gang: int
    role: str
    skills: tuple[str, ...] = ()


class Dismissed(Event):
    fighter: int
    gang: int


class PlayerMoved(Event):
    gang: int
    member: int
    joined: bool


class HandedOver(Event):
    """`what` is a gang or a fighter."""

    what: int
    member: int


class Declined(Event):
    pass


class Freed(Event):
    fighter: int
    captor: int


GangEvent = GangFounded | Joined | Dismissed | PlayerMoved | HandedOver | Declined | Freed


def found(game: Game, name: str, house: str, boss: Member | None, *, hired: bool = False) -> Gang:
    if len(game.all(Gang)) >= MOST_GANGS:
        raise Refusal(f"A campaign can have up to {MOST_GANGS} gangs.")
    name = names.new_name(name, (gang.name for gang in game.all(Gang)))
    gang = Gang(game.new_id(), name, house, boss.id if boss else None, hired, STARTING_CREDITS * hired)
    game.put(gang)
    if boss:
        _join(game, boss, gang.id)
    game.tell(GangFounded(gang.id, house, hired))
    for _ in range(STARTING_TERRITORIES * hired):
        territory.discover(game, gang)
    return gang


def npc_gang(game: Game, name: str) -> Gang:
    """Find the GM's gang of this name, or make it."""
    for gang in game.all(Gang):
        if gang.boss is None and gang.name.startswith(name):
            return gang
    return new_npc_gang(game, name)


def new_npc_gang(game: Game, name: str) -> Gang:
    name = names.spare_name(name, (gang.name for gang in game.all(Gang)))
    return game.put(Gang(game.new_id(), name, game.catalogue.usual_house, None))


def fighter_names(game: Game) -> list[str]:
    return [fighter.name for fighter in game.all(Fighter) if fighter.on_roster]


def recruit(
    game: Game,
    gang: Gang,
    role: Role,
    player: int | None,
    *,
    name: str | None = None,
    stem: str = "",
    xp: int | None = None,
) -> Fighter:
    """Add a fighter, and say so."""
    fighter = enlist(game, gang, role, player, name=name, stem=stem, xp=xp)
    game.tell(Joined(fighter.id, gang.id, role.key, fighter.skills[len(role.skills) :]))
    return fighter


def enlist(
    game: Game,
    gang: Gang,
    role: Role,
    player: int | None,
    *,
    name: str | None = None,
    stem: str = "",
    xp: int | None = None,
) -> Fighter:
    """Add a fighter as her class starts. With no name, she is called after `stem` or her class."""
    taken = fighter_names(game)
    name = names.spare_name(stem or role.name, taken) if name is None else names.new_name(name, taken)
    rolled: tuple[str, ...] = ()
    if role.rolls_on:
        category = game.catalogue.categories[role.rolls_on]
        rolled = (category.skills[game.dice.die(category.name) - 1],)
    xp = role.xp if xp is None else xp
    kit = (*role.kit, *role.pistols[:1], *(role.packages[0].kit if role.packages else ()))
    fighter = Fighter(game.new_id(), name, gang.id, player, role.key, role.key)
    return game.put(replace(fighter, kit=kit, skills=role.skills + rolled, xp=xp, starting_xp=xp))


def require_room(game: Game, gang: Gang, role: Role, *, more: int = 1) -> None:
    """A gang has one Leader at most, and a hired gang has its limits on Heavies and Juves too."""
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
    require_room(game, gang, role)
    if gang.credits < role.cost:
        raise Refusal(f"A {role.name} costs {role.cost} credits, and {gang.name} has {gang.credits}.")
    game.put(replace(gang, credits=gang.credits - role.cost))
    fighter = recruit(game, gang, role, player, name=name, xp=amount(game.dice, role.hired_xp, "XP"))
    return game.put(replace(fighter, untried=True))


def dismiss(game: Game, fighter: Fighter) -> None:
    """A hireling leaves her weapons behind. A character, who brought her own, takes them."""
    if fighter.status not in ("captive", "lost"):
        require_free(game, fighter)
    gang = game.get(Gang, fighter.gang)
    if fighter.status == "active" and not fighter.character:
        extras = without(fighter.kit, *game.catalogue.roles[fighter.origin].kit)
        left = tuple(key for key in extras if not game.catalogue.items[key].fitted)
        game.put(replace(gang, stash=gang.stash + left))
        fighter = replace(fighter, kit=without(fighter.kit, *left))
    leave_roster(game, fighter, "dismissed")
    game.tell(Dismissed(fighter.id, gang.id))


def leave_roster(game: Game, fighter: Fighter, status: Status) -> None:
    for choice in choices.pending(game, fighter):
        choices.withdraw(game, choice)
    game.put(replace(fighter, status=status, captor=None, bail=0))


def captives_of(game: Game, captor: int) -> list[Fighter]:
    return [each for each in game.all(Fighter) if each.captor == captor]


def release(game: Game, captive: Fighter) -> None:
    assert captive.captor is not None
    game.put(replace(captive, status="active", captor=None, at=""))
    game.tell(Freed(captive.id, captive.captor))


class Invitation(choices.Question):
    gang: int
    member: int

    def settle(self, play: Game, answer: str) -> None:
        member = play.get(Member, self.member)
        if answer == "no":
            play.tell(Declined())
            return
        _join(play, member, self.gang)
        play.tell(PlayerMoved(self.gang, member.id, joined=True))


def invite(game: Game, gang: Gang, member: Member) -> None:
    if gang.id in member.teams:
        raise Refusal(f"That player is in {gang.name} already.")
    if gang.boss is None:
        raise Refusal(f"{gang.name} is the GM's. Hand it over to make it a player's.")
    question = Invitation(gang.id, member.id)
    if any(choice.question == question for choice in choices.pending(game, gang)):
        raise Refusal("That player has an invitation already, and has yet to answer it.")
    options = [choices.Option("yes", "Join"), choices.Option("no", "No thanks")]
    choices.ask(game, gang, question, options, owner=member.id, default="no", wait=7 * DAY)


def remove_player(game: Game, gang: Gang, member: Member) -> None:
    """Her fighters stay in the gang, and pass to its boss."""
    if gang.id not in member.teams:
        raise Refusal(f"That player is not in {gang.name}.")
    if gang.boss == member.id:
        raise Refusal("A gang needs its boss. Hand it over first, with /gang handover.")
    _leave(game, member, gang.id)
    _pass_fighters(game, gang, member.id, gang.boss, characters=True)
    game.tell(PlayerMoved(gang.id, member.id, joined=False))


def hand_over_gang(game: Game, gang: Gang, member: Member) -> None:
    """The old boss keeps her own characters, and stays in the gang only if she has any."""
    if gang.boss == member.id:
        raise Refusal(f"That player is the boss of {gang.name} already.")
    game.put(replace(gang, boss=member.id))
    _join(game, member, gang.id)
    _pass_fighters(game, gang, gang.boss, member.id, characters=False)
    for choice in list(game.all(choices.Choice)):
        if isinstance(choice.question, ForTheBoss) and choice.question.gang == gang.id:
            game.put(replace(choice, owner=member.id))
    old = game.find(Member, gang.boss)
    if old and all(fighter.player != old.id for fighter in roster(game, gang.id)):
        _leave(game, old, gang.id)
    game.tell(HandedOver(gang.id, member.id))


def hand_over_fighter(game: Game, fighter: Fighter, member: Member) -> None:
    if fighter.gang not in member.teams:
        raise Refusal("That player is not in the gang. Send an invitation first, with /gang invite.")
    _give_control(game, fighter, member.id)
    game.tell(HandedOver(fighter.id, member.id))


def _join(game: Game, member: Member, gang: int) -> None:
    game.put(replace(member, teams=tuple(dict.fromkeys((*member.teams, gang)))))


def _leave(game: Game, member: Member, gang: int) -> None:
    game.put(replace(member, teams=tuple(team for team in member.teams if team != gang)))


def _pass_fighters(game: Game, gang: Gang, old: int | None, new: int | None, *, characters: bool) -> None:
    for fighter in roster(game, gang.id):
        if fighter.player == old and (characters or not (fighter.character or fighter.patron)):
            _give_control(game, fighter, new)


def _give_control(game: Game, fighter: Fighter, player: int | None) -> None:
    game.put(replace(fighter, player=player))
    for choice in choices.pending(game, fighter):
        if choice.owner is not None and choice.owner == fighter.player:
            game.put(replace(choice, owner=player))
