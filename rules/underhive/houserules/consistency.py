"""What has to hold between the fields and entries of a catalogue, for every rule to be able to finish."""

from collections.abc import Iterator
from itertools import permutations
from typing import get_args

from rules.dice import D66
from rules.underhive.amounts import parse
from rules.underhive.catalogue import WEAPONS, Card, Catalogue, Item, Mode, Rank, Role, standard
from rules.underhive.creation import POWER_GROUPS, powers_on_offer
from rules.underhive.houserules.shapes import SECTIONS, by_roll
from rules.underhive.houserules.values import word
from rules.underhive.injuries import DEAD, MULTIPLE, RECOVERY

# Discord's limit on a select, through which categories and territories are chosen.
MOST_OPTIONS = 25

# The setup panel has five rows, and weapons and buttons take two.
MOST_SETUP_CHOICES = 3
MOST_OFFSPRING = 12
LEAST_INJURY_ROLLS = 6

# Each fault is where it is, and what is wrong.
Faults = Iterator[tuple[str, str]]


def faults(catalogue: Catalogue) -> Iterator[str]:
    for check in (_names, _attack_keys, _items, _skills, _roles, _houses, _lands, _events, _tables):
        yield from (f"{path}: {why}" for path, why in check(catalogue))


def _changed(catalogue: Catalogue, section: str) -> list[str]:
    usual = getattr(standard(), section)
    return [key for key, entry in getattr(catalogue, section).items() if entry != usual.get(key)]


def _names(catalogue: Catalogue) -> Faults:
    for section in SECTIONS:
        entries, usual = getattr(catalogue, section), getattr(standard(), section)
        spelt = {key: word(entry.name) for key, entry in entries.items()}
        for key in _changed(catalogue, section):
            if key in usual and entries[key].name == usual[key].name:
                continue
            path = f"{section}.{key}.name"
            spellings = {key, spelt[key]}
            if twins := [other for other in entries if other != key and spellings & {other, spelt[other]}]:
                twin = f"{section}.{twins[0]}"
                yield path, f"Players couldn't tell this from {twin}. Change that one, or rename this."
            if any(mark in entries[key].name for mark in ",;"):
                yield path, "Commas and semicolons go between names in a list, so a name can't have one."


def _attack_keys(catalogue: Catalogue) -> Faults:
    """Yield keys that items, skills and conditions share. An attack is identified by that key."""
    for section, other in permutations(("items", "skills", "marks"), 2):
        added = getattr(catalogue, section).keys() - getattr(standard(), section).keys()
        for key in sorted(added & getattr(catalogue, other).keys()):
            yield f"{section}.{key}", f"The {other} have that key already. Choose another."


def _items(catalogue: Catalogue) -> Faults:
    for key in _changed(catalogue, "items"):
        item, path = catalogue.items[key], f"items.{key}"
        if bool(item.modes) != (item.kind in WEAPONS):
            why = f"Only a weapon has modes. Set kind to one of: {', '.join(WEAPONS)}."
            yield f"{path}.modes", why if item.modes else "A weapon needs at least one mode."
        if key == "knife" and (item.kind != "melee" or item.hands != 1):
            yield f"{path}.kind", "Everyone falls back on the knife, so it stays a one-handed melee weapon."
        if len({mode.name for mode in item.modes}) < len(item.modes):
            yield f"{path}.modes", "Give each mode a name of its own."
        for at, mode in enumerate(item.modes, start=1):
            yield from _weapon_mode(item, mode, f"{path}.modes[{at}]")


def _weapon_mode(item: Item, mode: Mode, path: str) -> Faults:
    if item.kind == "melee":
        if not (mode.wielded or mode.strength):
            yield f"{path}.strength", "Give a Strength, or set wielded = true to use the fighter's own."
        if mode.template or mode.blast:
            yield path, "A melee weapon has no blast or template."
    elif not (mode.long or mode.thrown):
        why = "Give a range, or set thrown = true. A list of modes replaces the old one whole."
        yield f"{path}.long", why
    elif mode.short > mode.long:
        yield f"{path}.short", "Short range can't be more than long range."
    if mode.explodes and mode.strength < 2:
        yield f"{path}.explodes", "A weapon explodes at 1 less than its Strength, so it needs at least 2."
    yield from _mode(mode, path)


def _mode(mode: Mode, path: str) -> Faults:
    if mode.template and (mode.blast or not mode.long):
        yield f"{path}.template", "A template needs its length in long, and can't be a blast too."
    if mode.lingers and not 0 < mode.blast <= 3:
        yield f"{path}.lingers", "A cloud needs a blast of up to 3 m, to give its size."
    if 0 < mode.blast < 0.5:
        yield f"{path}.blast", "A blast is at least 0.5 m."


def _skills(catalogue: Catalogue) -> Faults:
    for key in _changed(catalogue, "skills"):
        if power := catalogue.skills[key].power:
            if power.on != "self" and not power.mode.long:
                yield f"skills.{key}.power.mode.long", "A power that is used on another needs a range."
            if power.on == "self" and power.mode.template:
                yield f"skills.{key}.power.mode.template", "A template has to be aimed at another."
            yield from _mode(power.mode, f"skills.{key}.power.mode")
    for key in _changed(catalogue, "categories"):
        if len(set(skills := catalogue.categories[key].skills)) < len(skills):
            yield f"categories.{key}.skills", "The six skills have to differ."
    if len(catalogue.categories) > MOST_OPTIONS:
        yield "categories", f"A campaign can have up to {MOST_OPTIONS}, the standard ones included."


def _roles(catalogue: Catalogue) -> Faults:
    for key, role in catalogue.roles.items():
        path = f"roles.{key}"
        if key in get_args(Rank) and role.rank != key:
            yield f"{path}.rank", "Promotions lead to this class, so its rank can't change."
        for stat in ("toughness", "wounds", "initiative"):
            if not role.profile.of(stat):
                yield f"{path}.profile.{stat}", "This has to be at least 1."
        if bool(role.pistols) != bool(role.packages):
            yield f"{path}.packages", "Give both pistols and packages, or neither."
        if any(catalogue.items[each].kind != "pistol" for each in role.pistols):
            yield f"{path}.pistols", "Each of these has to be a pistol."
        if _offspring(catalogue, key) > MOST_OFFSPRING:
            why = f"A creature can give rise to {MOST_OFFSPRING} others in all, and never to its own kind."
            yield f"{path}.splits_into", why
        yield from _repeats(role, path)
        if role.playable:
            yield from _setup(catalogue, role, path)


def _repeats(role: Role, path: str) -> Faults:
    lists = {name: getattr(role, name) for name in ("skills", "categories", "free_categories", "pistols")}
    for name, keys in (lists | {"allies": [ally.role for ally in role.allies]}).items():
        if len(set(keys)) < len(keys):
            yield f"{path}.{name}", "This names the same thing twice."


def _offspring(catalogue: Catalogue, key: str) -> int:
    """Count a creature's offspring up to the limit, since one may split into itself for ever."""
    born = list(catalogue.roles[key].splits_into)
    for child in born:
        if len(born) <= MOST_OFFSPRING:
            born += catalogue.roles[child].splits_into
    return len(born)


def _setup(catalogue: Catalogue, role: Role, path: str) -> Faults:
    offered = {group: powers_on_offer(role, catalogue, group) for group in POWER_GROUPS}
    for slot, (group, powers) in enumerate(offered.items()):
        if len(set(powers)) < len(powers) or len(powers) > MOST_OPTIONS:
            why = f"A class can have up to four {group} categories, with no power in two."
            yield f"{path}.categories", why
        elif powers and not set(role.skills[slot : slot + 1]) & set(powers):
            why = f"Skill {slot + 1} has to be one of its {group} powers, for the player to swap."
            yield f"{path}.skills", why
    if sum(map(bool, (role.allies, role.pistols, role.packages, *offered.values()))) > MOST_SETUP_CHOICES:
        yield path, "A class can offer only three of: allies, pistols, packages, powers and minor powers."


def _houses(catalogue: Catalogue) -> Faults:
    for key in _changed(catalogue, "houses"):
        for rank in get_args(Rank):
            listed = catalogue.houses[key].categories.get(rank)
            if not listed or len(set(listed)) < len(listed):
                yield f"houses.{key}.categories.{rank}", "List this rank's categories, each once."


def _lands(catalogue: Catalogue) -> Faults:
    rolled = [land for land in catalogue.lands.values() if land.to]
    for key in _changed(catalogue, "lands"):
        land, path = catalogue.lands[key], f"lands.{key}"
        if land.to and land.to not in D66:
            yield f"{path}.to", "Give the last D66 result that finds it, such as 14, or 0 for a landmark."
        if twin := next((each for each in rolled if each.to == land.to and each.key != key), None):
            yield f"{path}.to", f"lands.{twin.key} ends at {land.to} too. Move one, or set its own to 0."
        if land.most_dice and not 0 < parse(land.income).dice <= land.most_dice:
            yield f"{path}.most_dice", "The income has to be dice, and no more of them than this."
        if land.spoils_on and not land.spoils_to:
            yield f"{path}.spoils_to", "Name the territory that it turns into."
    for flag, role in (("recruits", "the home settlement"), ("pick_any", "Green Hivers")):
        if not any(getattr(land, flag) for land in catalogue.lands.values()):
            yield "lands", f"One territory has to keep {flag} = true, to stand for {role} on a map."
    if all(land.to != D66[-1] for land in rolled):
        yield "lands", "One territory has to have to = 66, so that every roll finds something."
    if not 0 < sum(not land.pick_any for land in rolled) <= MOST_OPTIONS:
        yield "lands", f"From 1 to {MOST_OPTIONS} can be on the table. Set to = 0 for the others."


def _events(catalogue: Catalogue) -> Faults:
    for key in _changed(catalogue, "events"):
        yield from ((f"events.{key}.{name}", why) for name, why in _event(catalogue, catalogue.events[key]))


def _event(catalogue: Catalogue, card: Card) -> Faults:
    closes = card.hex_becomes in ("hazard", "spreading_hazard")
    needs_a_hex = card.goal == "hold" or card.force or card.uncovers or card.hex_becomes or card.moves
    if needs_a_hex and not card.site:
        yield "site", "This event happens in a hex, so say where that is."
    if card.falls_on == "everyone" and (card.goal == "beat" or card.site in ("their_land", "beside_them")):
        yield "falls_on", "This event needs one gang to fall on: the leader or an underdog."
    if card.goal == "rout" and not card.force:
        yield "force", "Name the force that is to be routed."
    if closes and (card.goal == "hold" or card.force or card.moves):
        yield "hex_becomes", "Nobody can enter a hazard, so it can't move, or hold a prize or a force."
    if card.hex_becomes == "theirs" and card.site != "beside_them":
        yield "hex_becomes", 'A gang can be given only a hex with site = "beside_them".'
    if card.uncovers and (card.site == "their_land" or catalogue.lands[card.uncovers].pick_any):
        yield "uncovers", "An event uncovers one kind of territory, in a hex that nobody owns."
    if bool(card.victims) != bool(card.ailment or card.bail):
        yield "victims", "Give a number of victims together with an ailment or bail, or none of them."


def _tables(catalogue: Catalogue) -> Faults:
    for row in catalogue.rare_trade:
        if len(row.items) not in (1, 6):
            yield f"rare_trade, roll {row.to}, items", "List one item, or six for a D6 to pick from."
        for key in dict.fromkeys(row.items):
            if not catalogue.items[key].rare:
                yield f"items.{key}.rare", f"This is on rare_trade at {row.to}, so it needs its extra price."
    for advance in catalogue.advances:
        if len(advance.stats) == 1 or (advance.stats and advance.any_skill):
            yield f"advances, roll {advance.to}, stats", "List two characteristics, or none for a skill."
    results = [row["result"] for row in by_roll(catalogue.serious_injuries).values()]
    if MULTIPLE in results and sum(r not in (DEAD, RECOVERY, MULTIPLE) for r in results) < LEAST_INJURY_ROLLS:
        why = f"Multiple Injuries needs {LEAST_INJURY_ROLLS} rolls that aren't dead, recovery or multiple."
        yield "serious_injuries", why
