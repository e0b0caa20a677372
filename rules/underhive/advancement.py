"""Experience, and the advances that it earns."""

from dataclasses import replace

from rules import choices
from rules.errors import Refusal
from rules.play import Event
from rules.references import Id, SafeText
from rules.underhive import covers, gangs
from rules.underhive.availability import busy, require_free
from rules.underhive.catalogue import Catalogue, Category, Game, chart
from rules.underhive.effects import STAT_NAMES, Stats
from rules.underhive.profiles import trained
from rules.underhive.records import Fighter, Gang

THRESHOLDS = (6, 11, 16, 31, 41, 51, 61, 81, 101, 121, 141, 161, 181, 201, 241, 281, 321, 361, 401)
TITLES = {401: "Legend", 201: "Gang Hero", 81: "Gang Champion"}
GANGER_FROM = 21
PROMOTION_FROM = 61

SKILL = "skill"


class XpGained(Event, tag="XpGained"):
    fighter: int
    amount: int
    advances_due: int


class Promoted(Event, tag="Promoted"):
    fighter: int
    role: str


class Advanced(Event, tag="Advanced"):
    """A fighter advanced. `gain` is a characteristic or a skill, or empty if nothing was left to learn."""

    fighter: int
    gain: str
    advances_due: int


AdvanceEvent = XpGained | Promoted | Advanced


def title(fighter: Fighter) -> str | None:
    return next((name for xp, name in TITLES.items() if fighter.xp >= xp), None)


def next_threshold(fighter: Fighter) -> int | None:
    return next((xp for xp in THRESHOLDS if xp > max(fighter.xp, fighter.starting_xp)), None)


def advances_due(fighter: Fighter, catalogue: Catalogue) -> int:
    """Return how many advances she has yet to take. A class's starting XP earns none."""
    earned = sum(fighter.starting_xp < xp <= fighter.xp for xp in THRESHOLDS)
    return max(0, earned + catalogue.roles[fighter.origin].free_advances - len(fighter.advances))


def advances_as_seen(fighter: Fighter, catalogue: Catalogue) -> int:
    """Return how many advances others think that she has yet to take."""
    return advances_due(covers.under_cover(fighter, catalogue), catalogue)


def gain_xp(game: Game, fighter: Fighter, amount: int) -> None:
    fighter = game.put(replace(fighter, xp=max(0, fighter.xp + amount)))
    game.emit(XpGained(fighter.id, amount, advances_as_seen(fighter, game.catalogue)))
    if game.catalogue.roles[fighter.role].rank == "juve" and fighter.xp >= GANGER_FROM:
        _become(game, fighter, "ganger")


def pay_on_return(game: Game, fighter: Fighter) -> None:
    """A fighter who is back from the warp gains the XP of the fight that she was lost in."""
    if fighter.status == "lost" or not (fighter.xp_waiting or fighter.survival_waiting):
        return
    survived = game.dice.die("Survived") if fighter.survival_waiting else 0
    gain_xp(game, replace(fighter, xp_waiting=0, survival_waiting=False), fighter.xp_waiting + survived)


def can_advance(game: Game, fighter: Fighter) -> bool:
    return advances_due(fighter, game.catalogue) > 0 and not busy(game, fighter)


def can_roll_advance(game: Game, fighter: Fighter) -> bool:
    """Return whether she can advance, and has no question open."""
    return can_advance(game, fighter) and not choices.pending(game, fighter)


def promote(game: Game, fighter: Fighter, role: str) -> None:
    ready = game.catalogue.roles[fighter.role].rank == "ganger" and fighter.xp >= PROMOTION_FROM
    if not ready or game.catalogue.roles[role].rank not in ("heavy", "leader"):
        raise Refusal(
            f"Only a Ganger with {PROMOTION_FROM} XP can be promoted, to Heavy or Gang Leader. "
            "/gm edit can change any class."
        )
    gangs.require_room(game, game.get(Gang, fighter.gang), game.catalogue.roles[role], more=0)
    _become(game, fighter, role)


def _become(game: Game, fighter: Fighter, role: str) -> None:
    game.put(replace(fighter, role=role))
    game.emit(Promoted(fighter.id, role))


def categories(game: Game, fighter: Fighter) -> tuple[str, ...]:
    """Return her skill categories: her house's for her rank, and any of her class's own."""
    role, origin = game.catalogue.roles[fighter.role], game.catalogue.roles[fighter.origin]
    house = game.catalogue.houses[game.get(Gang, fighter.gang).house]
    taught = house.categories[role.rank] if role.rank else role.categories
    return taught if origin.rank else tuple(dict.fromkeys((*taught, *origin.categories)))


def advance(game: Game, fighter: Fighter) -> None:
    """Roll one advance. It stops at a choice when there is one to make."""
    require_free(game, fighter)
    if waiting := choices.pending(game, fighter, PickCategory, PickStat):
        waiting[0].repeat(game)
        return
    if not advances_due(fighter, game.catalogue):
        goal = next_threshold(fighter)
        raise Refusal(f"{fighter.name} has no advance to take" + (f" until {goal} XP." if goal else "."))
    with game.among(covers.cover_audience(fighter)):
        _roll_advance(game, fighter)


def _roll_advance(game: Game, fighter: Fighter) -> None:
    row = game.dice.chart(chart(game.catalogue.advances, count=2), "Advance")
    stats, skills = _stat_options(game, fighter), _skill_options(game, fighter, any_skill=row.any_skill)
    if not row.stats:
        _offer(game, fighter, skills or stats)
        return
    low, high = row.stats
    stat = high if game.dice.die("Which", why=f"1-3 {STAT_NAMES[low]}, 4-6 {STAT_NAMES[high]}") > 3 else low
    if any(option.key == stat for option in stats):
        _take(game, fighter, stat)
    else:
        _offer(game, fighter, stats or skills, full=stat)


def _stat_options(game: Game, fighter: Fighter) -> list[choices.Option]:
    now, maxima = trained(fighter, game.catalogue), game.catalogue.roles[fighter.origin].maxima
    return [choices.Option(stat, name) for stat, name in STAT_NAMES.items() if now.of(stat) < maxima.of(stat)]


def _skill_options(game: Game, fighter: Fighter, *, any_skill: bool) -> list[choices.Option]:
    origin, known = game.catalogue.roles[fighter.origin], game.catalogue.categories
    keys = categories(game, fighter)
    if len(fighter.advances) < origin.free_advances:
        keys = origin.free_categories
    elif any_skill:
        keys = (*keys, *(key for key, each in known.items() if each.group == "ordinary" and key not in keys))
    return [choices.Option(key, known[key].name) for key in keys if _learnable(game, fighter, known[key])]


def _learnable(game: Game, fighter: Fighter, category: Category) -> list[str]:
    rank, skills = game.catalogue.roles[fighter.role].rank, game.catalogue.skills
    return [
        key for key in category.skills if key not in fighter.skills and rank in (skills[key].only or (rank,))
    ]


def _offer(game: Game, fighter: Fighter, options: list[choices.Option], full: str = "") -> None:
    if not options:
        _take(game, fighter, "")
        return
    question = PickStat(fighter.id, full) if options[0].key in Stats._fields else PickCategory(fighter.id)
    choices.ask(game, fighter, question, options, owner=fighter.player, unseen=bool(fighter.cover))


class PickStat(choices.Question, tag="PickStat"):
    """Asks for another characteristic to raise, since `full`, the one rolled, is at its maximum."""

    in_batches = True

    fighter: Id
    full: SafeText

    def settle(self, play: Game, answer: str) -> None:
        _take(play, play.get(Fighter, self.fighter), answer)


class PickCategory(choices.Question, tag="PickCategory"):
    in_batches = True

    fighter: Id

    def settle(self, play: Game, answer: str) -> None:
        """Roll a skill, again if she has it already or it is barred to her class."""
        fighter, category = play.get(Fighter, self.fighter), play.catalogue.categories[answer]
        learnable = _learnable(play, fighter, category)
        skill = ""
        with play.among(covers.cover_audience(fighter)):
            while learnable and skill not in learnable:
                skill = play.pick(category.skills, category.name)
            _take(play, fighter, skill)


def _take(game: Game, fighter: Fighter, gain: str) -> None:
    advance = gain if gain in Stats._fields else SKILL
    skills = (*fighter.skills, gain) if gain and advance == SKILL else fighter.skills
    fighter = game.put(replace(fighter, advances=(*fighter.advances, advance), skills=skills))
    with game.among(covers.cover_audience(fighter)):
        game.emit(Advanced(fighter.id, gain, advances_due(fighter, game.catalogue)))
