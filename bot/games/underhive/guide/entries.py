"""The catalogue's entries as pages of the rulebook. A house rule can name and describe any of them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from bot.features.guides import Topic
from bot.games.underhive import words
from bot.ui.messages import lines
from bot.ui.text import applicable, count, escape, small
from rules.underhive.catalogue import (
    WEAPONS,
    Catalogue,
    Category,
    House,
    Item,
    Land,
    Mode,
    Role,
    Skill,
    Trait,
    standard,
)
from rules.underhive.effects import STAT_NAMES
from rules.underhive.shooting import ALWAYS_FAILS
from rules.underhive.wounds import NO_SAVE

SKILL_KINDS = {"ordinary": "Skill", "psychic": "Power", "minor": "Power", "mutation": "Mutation"}
TRAITS = {
    "gas": "gas",
    "flash": "flash",
    "high_impact": "High Impact",
    "toxic": "toxic",
    "ignites": "sets alight",
    "stuns": "stuns",
    "ignores_cover": "ignores cover",
    "recharges": "recharges for a turn",
    "explodes": "may explode",
    "move_or_fire": "move or fire",
    "knocks_back": "knocks back",
    "lingers": "leaves a cloud",
}

# The kind of topic, and its text.
Described = tuple[str, str]


def topics(catalogue: Catalogue) -> Iterator[Topic]:
    sections: dict[str, Callable[[Catalogue, Any], Described]] = {
        "items": _item,
        "skills": _skill,
        "categories": _category,
        "roles": _role,
        "houses": _house,
        "lands": _land,
        "marks": lambda _, mark: ("Condition", _trait(mark)),
        "injuries": lambda _, wound: ("Injury", _trait(wound)),
    }
    for section, describe in sections.items():
        for key, entry in getattr(catalogue, section).items():
            house_rule = entry != getattr(standard(), section).get(key)
            kind, text = describe(catalogue, entry)
            ours = small("Our design.") if kind in ("Power", "Mutation") and not house_rule else ""
            yield Topic(entry.name[:1].upper() + entry.name[1:], kind, lines(text, ours), house_rule)


def _row(title: str, entries: Mapping[str, Any], keys: Iterable[str]) -> str:
    listed = words.tally(entries, keys)
    return listed and f"**{title}** {listed}"


def _trait(trait: Trait) -> str:
    """Return an entry's text or, if it has none, its bonuses and effects."""
    bonuses = (
        f"{bonus:+} {name}" for name, bonus in zip(STAT_NAMES.values(), trait.bonus, strict=True) if bonus
    )
    effects = (
        name.replace("_", " ") + (f" {value}" if value is not True else "")
        for name, value in trait.effects.given.items()
    )
    return escape(trait.text) or ", ".join([*bonuses, *effects])


def _mode(catalogue: Catalogue, mode: Mode) -> str:
    """Return a weapon's profile in full words."""

    def band(metres: int, to_hit: int) -> str:
        return f"{metres} m" + (f" at {to_hit:+} to hit" if to_hit else "")

    near = [band(mode.short, mode.to_hit[0])] if 0 < mode.short < mode.long else []
    reach = [*near, band(mode.long, mode.to_hit[1])]
    own = "the user's" + (f" {mode.strength:+}" if mode.strength else "")
    tests = " and ".join(STAT_NAMES[each] for each in mode.resist)
    inflicts = words.called(catalogue.marks, mode.inflicts) + (f" unless {tests} passes" if tests else "")
    figures = {
        f"**Strength** {own if mode.wielded else mode.strength}": mode.strength or mode.wielded,
        f"**Damage** {escape(mode.damage)}": mode.strength or mode.wielded,
        f"**Save** {mode.save_mod:+}": mode.save_mod,
        f"**Ammo** {f'{mode.ammo}+' if mode.ammo < ALWAYS_FAILS else 'always fails'}": mode.ammo,
    }
    traits = {
        "thrown": mode.thrown,
        f"sustained fire {mode.sustained}": mode.sustained,
        f"blast {mode.blast:g} m": mode.blast,
        "template": mode.template,
        **{said: getattr(mode, flag) for flag, said in TRAITS.items()},
        inflicts: mode.inflicts,
        f"needs {words.called(catalogue.items, mode.needs)}": mode.needs,
    }
    special = ", ".join(applicable(traits))
    return lines(
        mode.name and f"__{escape(mode.name.capitalize())}__",
        f"**Range** {', then '.join(reach)}" if mode.long else "",
        " · ".join(applicable(figures)),
        special and f"**Special** {special}",
    )


def _item(catalogue: Catalogue, item: Item) -> Described:
    price = words.list_price(item) if item.gun_percent else f"{words.list_price(item)} credits"
    if item.rare:
        price += ", rare"
    facts = [
        item.kind.title(),
        "natural" if item.natural else price,
        f"save {item.save}+" if item.save < NO_SAVE else "",
    ]
    modes = (_mode(catalogue, each) for each in item.modes)
    text = lines(" · ".join(filter(None, facts)), modes, _trait(item))
    return "Weapon" if item.kind in WEAPONS else "Gear", text


def _skill(catalogue: Catalogue, skill: Skill) -> Described:
    homes = [each for each in catalogue.categories.values() if skill.key in each.skills]
    text = lines(
        _trait(skill),
        _mode(catalogue, skill.power.mode) if skill.power else None,
        (f"**{escape(each.name)}**, on a {each.skills.index(skill.key) + 1}" for each in homes),
        _row("Only for", catalogue.roles, skill.only),
    )
    if homes:
        return SKILL_KINDS[homes[0].group], text
    return "Power" if skill.power else "Skill", text


def _category(catalogue: Catalogue, category: Category) -> Described:
    skills = enumerate((catalogue.skills[key] for key in category.skills), 1)
    return "Table", lines(
        "Roll D6.", (f"**{face} {escape(each.name)}** {_trait(each)}" for face, each in skills)
    )


def _role(catalogue: Catalogue, role: Role) -> Described:
    text = lines(
        words.profile_table(role.profile),
        _trait(role),
        role.hired_xp and f"**Hired for** {count(role.cost, 'credit')}, with {escape(role.hired_xp)} XP",
        f"**As a character** {count(role.credits, 'credit')}, {role.xp} XP" if role.playable else "",
        _row("Kit", catalogue.items, role.kit),
        _row("Skills", catalogue.skills, role.skills),
        _row("Learns", catalogue.categories, role.categories),
        _row("May start with", catalogue.items, role.may_buy),
    )
    return "Class" if role.playable or role.hired_xp else "Creature", text


def _house(catalogue: Catalogue, house: House) -> Described:
    rows = (_row(rank.title(), catalogue.categories, keys) for rank, keys in house.categories.items())
    traits = ["Forages." if house.forages else "", "Ignores treacherous conditions." if house.hardy else ""]
    return "House", lines("The skills that each rank learns:", rows, traits)


def _land(catalogue: Catalogue, land: Land) -> Described:
    return "Territory", lines(f"**Income** {escape(land.income)}", escape(land.text))
