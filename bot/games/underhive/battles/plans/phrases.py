"""Reading a plan as a player writes it, and writing one back in words that read the same."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Literal

from bot.games.underhive import knowledge, lookup
from bot.games.underhive.battles.lookup import gun_key, on_field
from bot.games.underhive.context import Context
from bot.ui.matching import match
from rules.errors import Refusal
from rules.names import fold
from rules.underhive.battle.combat import casting, weapons
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.state.orders import MOST_ROUNDS, MOST_STEPS, Goal, Pick, Plan, Step
from rules.underhive.battle.state.records import Battle
from rules.underhive.records import Fighter

EXAMPLE = "shoot Grub, else the nearest foe, else take cover"

_ELSE = re.compile(r",?\s*\b(?:or else|else|otherwise|or)\b,?")
_MOVE = re.compile(r"(?P<verb>walk|move|go|run|crawl|advance|retreat|take cover$)\b(?P<where>.*)")
_MOVE_AFTERWARDS = re.compile(r" (and|then) (walk|move|go|run|crawl|advance|retreat|take cover)\b")
_USUAL_GOALS = {"advance": "nearest", "retreat": "away", "take cover": "cover"}
_VERBS = (
    "shoot|fire|throw|charge|fight|cast|use|treat|hide|overwatch|wait|hold|stay|pass|flee|autopilot|search"
)
_ACT = re.compile(rf"(?:^|(?:,|,? and|,? then)? )({_VERBS})\b")
# A fighter who stands still is braced already.
_BRACE = re.compile(r"^brace(,|,? and|,? then)? ")
_RANGE = re.compile(r"(?:^| )(?:at|from) (\d{1,4}) ?m(?:etres|eters)?\b")
_ROUNDS = re.compile(r",? for (\d{1,4}|one|two|three|four|five) (?:round|turn)s?$")
_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_RANGED = ("shoot", "fire", "throw", "charge", "cast", "use", "overwatch")
_NEAREST = re.compile(r"(the )?(nearest|closest)( foe| enemy)?")
_BEST = re.compile(r"(the )?(best|easiest)( foe| target| odds| shot)?|anyone|")
_PLACES: dict[Literal["cover", "objective", "home"], re.Pattern[str]] = {
    "cover": re.compile(r"(the )?(nearest |best )?cover"),
    "objective": re.compile(r"(the )?(objective|loot|still|gate|plant|captive)"),
    "home": re.compile(r"home|(our|my|the) edge"),
}
# A name with any of these in it would be cut in two.
_AWKWARD = re.compile(rf"[,;:]|\b(else|otherwise|or|if|and|then|with|on|at|for|{_VERBS})\b")


@contextmanager
def naming(fighter: Fighter) -> Iterator[None]:
    """Make any refusal in a block say whose plan it is about."""
    try:
        yield
    except Refusal as refusal:
        refusal.args = (f"{fighter.name}'s plan: {refusal}",)
        raise


class PlanParser:
    """Reads phrases about one battle. A plan that doesn't say how long it holds is for `rounds`."""

    def __init__(self, ctx: Context, battle: Battle, rounds: int = 1) -> None:
        self._ctx, self._battle, self._rounds = ctx, battle, rounds

    @cached_property
    def _field(self) -> list[Fighter]:
        return on_field(self._ctx, self._battle.id)

    def plans(self, text: str, fighters: list[Fighter]) -> dict[Fighter, Plan | None]:
        """Parse a plan from each line, for the fighters before its colon or else the rest of `fighters`."""
        given: dict[Fighter, Plan | None] = {}
        lines = [
            part for line in text.splitlines() for part in self._mask_names(line).split(";") if part.strip()
        ]
        for line in sorted(lines, key=lambda line: ":" in line):
            who, colon, orders = line.rpartition(":")
            if not orders.strip():
                continue
            named = fighters
            if colon and who.strip() != "all":
                named = [self._fighter(name) for name in re.split(",| and ", who)]
            for each in named:
                with naming(each):
                    given[each] = self._plan(orders.strip(" ."), knowledge.as_known(self._ctx, each))
        return given

    def _mask_names(self, text: str) -> str:
        """Put numbers in place of the names that could be mistaken for parts of a plan."""
        text = fold(text)
        for each in sorted(self._field, key=lambda each: -len(each.name)):
            if _AWKWARD.search(name := fold(each.name)) and not _AWKWARD.fullmatch(name):
                text = text.replace(name, f"\0{each.id}")
        return text

    def _fighter(self, text: str) -> Fighter:
        text = text.strip()
        if re.fullmatch("\0\\d+", text):
            return self._ctx.get(Fighter, int(text[1:]))
        return match(text, self._field, "fighter on this field")

    def _plan(self, text: str, fighter: Fighter) -> Plan | None:
        if text in ("none", "clear", "nothing"):
            return None
        rounds = self._rounds
        if length := _ROUNDS.search(text):
            text, rounds = text[: length.start()], _NUMBERS.get(length[1]) or int(length[1])
        if not 1 <= rounds <= MOST_ROUNDS:
            raise Refusal(f"A plan holds for 1 to {MOST_ROUNDS} rounds.")
        steps: list[Step] = []
        for clause in filter(None, (each.strip() for each in _ELSE.split(text))):
            steps.append(self._step(clause, fighter, steps[-1] if steps else None))
        if not 0 < len(steps) <= MOST_STEPS:
            raise Refusal(f'A plan has from 1 to {MOST_STEPS} parts, as in "{EXAMPLE}".')
        return Plan(tuple(steps), rounds=rounds)

    def _step(self, text: str, fighter: Fighter, before: Step | None) -> Step:
        if " if " in f" {text} ":
            raise Refusal(f'A plan needs no "if". The first part that can be played is, as in "{EXAMPLE}".')
        text = _BRACE.sub("", text)
        act = _ACT.search(text)
        if act and _MOVE_AFTERWARDS.search(text, act.end()):
            raise Refusal(
                'A fighter moves before she acts. Write the move first, as in "take cover and shoot".'
            )
        moving = text[: act.start()] if act else text
        move = _MOVE.fullmatch(moving)
        if moving and not move:
            if not act and before and before.act in ("shoot", "charge", "power"):
                return replace(before, target=self._target(text), square=None)
            raise Refusal(f'"{moving[:60]}" is not an order that I know. Write a plan like "{EXAMPLE}".')
        step = self._act(act[1], text[act.end() :].strip(), fighter) if act else Step()
        if move and step.act != "charge":
            where = move["where"].strip() or _USUAL_GOALS.get(move["verb"], "")
            step = replace(step, goal=self.goal(where), run=move["verb"] == "run")
        return step

    def goal(self, text: str) -> Goal:
        """Read "F7", "toward Grub", "away from Grub", "nearest cover", "the loot" or "home"."""
        text = re.sub(r"^(to|towards?|into|for|on|at) ", "", text if "\0" in text else fold(text))
        if not text:
            raise Refusal("Say where to: a square like F7, toward a fighter, or the nearest cover.")
        if square := self.square(text):
            return Goal("square", square)
        for kind, phrase in _PLACES.items():
            if phrase.fullmatch(text):
                return Goal(kind)
        away = re.fullmatch(r"(?:away|back|from)(?: from)?(.*)", text)
        who = away[1].strip() if away else text
        fighter = None if not who or _NEAREST.fullmatch(who) else self._fighter(who).id
        return Goal("away" if away else "toward", fighter=fighter)

    def _target(self, text: str) -> int | Pick:
        if _NEAREST.fullmatch(text):
            return "nearest"
        return "best" if _BEST.fullmatch(text) else self._fighter(text).id

    def square(self, text: str) -> Square | None:
        """Return the square that the text names, unless a fighter has that name."""
        square = squares.read(text)
        return square if square and all(fold(each.name) != fold(text) for each in self._field) else None

    def _act(self, verb: str, rest: str, fighter: Fighter) -> Step:
        if verb in _RANGED and (far := _RANGE.search(rest)):
            step = self._act(verb, rest.replace(far[0], "", 1).strip(), fighter)
            return replace(step, range=int(far[1]))
        match verb:
            case "shoot" | "fire" | "throw":
                return self._shot(rest, fighter)
            case "charge" | "fight":
                return Step("charge", target=self._target(rest))
            case "use" if rest in ("", "it") or _PLACES["objective"].fullmatch(rest):
                return Step("use")
            case "cast" | "use":
                name, _, target = rest.partition(" on ")
                powers = casting.powers(fighter, self._ctx.catalogue)
                power = lookup.entry(name, powers, f"power of {fighter.name}'s")
                return Step("power", target=self._target(target), means=power.key)
            case "search":
                return Step("search", target=self._target(rest.removeprefix("for ")))
            case "treat":
                return Step("use", target=self._fighter(rest).id)
            case "overwatch":
                way, _, quarry = f" {rest}".partition(" for ")
                return Step("overwatch", facing=facing(way), target=self._target(quarry))
        if rest not in ("", "still", "position", "put", "hidden"):
            raise Refusal(f'"{verb}" takes nothing after it. Write a plan like "{EXAMPLE}".')
        return {"hide": Step("hide"), "flee": Step("flee"), "autopilot": Step("auto")}.get(verb, Step())

    def _shot(self, text: str, fighter: Fighter) -> Step:
        """Read "Grub", "Grub with the lasgun" or "frag at F7"."""
        weapon, _, target = f" {text}".rpartition(" at ")
        if not weapon.strip():
            target, _, weapon = f" {target}".partition(" with ")
        weapon, target = re.sub("^(the|a|her|his) ", "", weapon.strip()), target.strip()
        step = Step("shoot", means=gun_key(self._ctx, fighter, weapon) if weapon else None)
        if square := self.square(target):
            return replace(step, square=square)
        return replace(step, target=self._target(target))


def facing(text: str) -> str:
    """Read a point of the compass, however it is spelt."""
    wanted = re.sub(r"\b(to|the|facing)\b|[ -]", "", fold(text))
    for point in ("", *squares.COMPASS):
        if wanted in (point.replace("-", ""), "".join(part[:1] for part in point.split("-"))):
            return point
    raise Refusal(f'"{text.strip()[:40]}" is not a direction. Use north, north-east, east and so on.')


def describe(ctx: Context, fighter: Fighter, plan: Plan) -> str:
    """Return a plan in plain text."""
    steps = ", else ".join(describe_step(ctx, fighter, step) for step in plan.steps)
    return f"{steps}, for {plan.rounds} rounds" if plan.rounds > 1 else steps


def describe_step(ctx: Context, fighter: Fighter, step: Step) -> str:
    return " and ".join(filter(None, [_moving(ctx, step), _acting(ctx, fighter, step)]))


def _moving(ctx: Context, step: Step) -> str:
    goal = step.goal
    if goal is None:
        return ""
    other = ctx.named(goal.fighter) if goal.fighter else "the nearest foe"
    where = {
        "toward": f"toward {other}",
        "away": f"away from {other}",
        "home": "home",
        "objective": "to the objective",
    }
    place = f"to {squares.name(goal.square)}" if goal.square else where.get(goal.kind, "to cover")
    return f"{step.gait} {place}"


def _acting(ctx: Context, fighter: Fighter, step: Step) -> str:
    named = ctx.named(step.target) if isinstance(step.target, int) else ""
    target = squares.name(step.square) if step.square else named or f"the {step.target} foe"
    far = "" if step.range is None else f" at {step.range} m"
    match step.act:
        case "shoot":
            guns = (gun for gun in weapons.guns(fighter, ctx.catalogue) if gun.key == step.means)
            return f"shoot {target}{far}" + "".join(f" with the {gun.name.lower()}" for gun in guns)
        case "charge":
            return f"charge {target}{far}"
        case "power":
            skill = ctx.catalogue.skills[step.means or ""]
            aimed = named or (skill.power and skill.power.on == "foe")
            return f"use {skill.name} on {target}{far}" if aimed else f"use {skill.name}"
        case "overwatch":
            return f"overwatch {step.facing}".strip() + (f" for {named}" if named else "") + far
        case "search":
            return f"search for {named}" if named else "search"
        case "use":
            return f"treat {named}" if named else "use the objective"
        case "wait":
            return "" if step.goal else "wait"
    return "autopilot" if step.act == "auto" else step.act
