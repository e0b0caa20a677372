"""Working out a fighter's advances and rulings from the characteristics on a sheet."""

from dataclasses import replace

from rules.underhive.advancement import GANGER_FROM, SKILL, advances_due
from rules.underhive.catalogue import WEAPONS, Catalogue
from rules.underhive.profiles import ruling_for
from rules.underhive.records import Fighter


def equipped(fighter: Fighter, kit: list[str] | None, skills: list[str], catalogue: Catalogue) -> Fighter:
    """Add the kit and skills, with her class's knife, claws and skills, and its kit if none is listed."""
    start = catalogue.roles[fighter.origin]
    if kit is None:
        kit = list(start.kit)
    else:
        fixed = [key for key in start.kit if key == "knife" or catalogue.items[key].natural]
        kit = kit + [key for key in fixed if key not in kit]
    # Whichever column came first, the first weapon that is listed is the one in her hand.
    kit = sorted(kit, key=lambda key: catalogue.items[key].kind not in WEAPONS)
    chose_powers = any(catalogue.skills[key].power for key in skills)
    inborn = [key for key in start.skills if not (chose_powers and catalogue.skills[key].power)]
    return replace(fighter, kit=tuple(kit), skills=tuple(dict.fromkeys(skills + inborn)))


def nearest_role(stats: dict[str, int], kit: list[str], others: list[Fighter], catalogue: Catalogue) -> str:
    """Return the hireable class that can use her weapons and is closest to her characteristics."""
    weapons = [catalogue.items[key].kind for key in kit if catalogue.items[key].kind in WEAPONS]

    def distance(key: str) -> tuple[int, int]:
        role = catalogue.roles[key]
        gap = sum(abs(value - role.profile.of(stat)) for stat, value in stats.items())
        return sum(kind not in role.uses for kind in weapons), gap

    has_leader = any(each.role == "leader" for each in others)
    return min(["ganger", "juve", "heavy"] + ([] if has_leader else ["leader"]), key=distance)


def fitted(fighter: Fighter, wanted: dict[str, int], due: int, catalogue: Catalogue) -> Fighter:
    """Explain her characteristics by earned advances, and then by rulings. `due` advances stay untaken."""
    origin = catalogue.roles[fighter.origin]
    fighter = replace(fighter, starting_xp=min(origin.xp, fighter.xp))
    if catalogue.roles[fighter.role].rank == "juve" and fighter.xp >= GANGER_FROM:
        fighter = replace(fighter, role="ganger")
    taken = max(0, advances_due(fighter, catalogue) - due)
    # Each skill that she didn't start with has used up an advance.
    learnt = len(set(fighter.skills) - set(origin.skills)) - (1 if origin.rolls_on else 0)
    room = taken - max(0, learnt)
    gains: list[str] = []
    rulings: dict[str, int] = {}
    for stat, value in wanted.items():
        step = ruling_for(fighter, stat, value, catalogue) or 0
        below_maximum = origin.maxima.of(stat) - origin.profile.of(stat)
        earned = max(0, min(step, below_maximum, room - len(gains)))
        gains += [stat] * earned
        if step != earned:
            rulings[stat] = step - earned
    return replace(fighter, advances=(*gains, *[SKILL] * (taken - len(gains))), rulings=rulings)
