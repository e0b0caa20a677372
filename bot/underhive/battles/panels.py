"""The status post of a battle, and the private panel from which a turn is played."""

from bot.store.visit import Visit
from bot.table.choices.actions import mine
from bot.ui.messages import SELECT_LIMIT, Blank, Button, Form, Message, Page, Pick, Select, Style, lines
from bot.ui.telling import BOARDS, Board, reply
from bot.ui.text import escape, small
from bot.underhive import lookup, words
from bot.underhive.battles import actions, turns
from bot.underhive.battles.lookup import acting, battle_here, live_battle, mine_up, on_field, the_battle
from rules.errors import Refusal
from rules.underhive.battle import areas, casting, weapons
from rules.underhive.battle.actors import Actor, everyone
from rules.underhive.battle.records import Battle, Combatant
from rules.underhive.catalogue import Skill
from rules.underhive.records import Fighter


def notes(visit: Visit, combatant: Combatant) -> list[str]:
    if not combatant.present:
        return [combatant.gone or "Out"]
    stance = combatant.stance
    foes = ", ".join(escape(visit.named(id) or "") for id in combatant.foes)
    parts = {
        f"{stance.cover} cover": stance.cover != "none",
        "high up": stance.high,
        f"fighting {foes}": foes,
        f"no ammo for {words.tally(visit.catalogue.items, combatant.jammed)}": combatant.jammed,
    }
    return words.condition(visit.catalogue, combatant.body) + [part for part, shown in parts.items() if shown]


def status(visit: Visit, battle: Battle) -> str:
    heading = f"## {escape(battle.name)}"
    if battle.over:
        result = f"{escape(visit.named(battle.winner) or '')} won" if battle.winner else "A draw"
        return lines(heading, f"{result}, in round {battle.round}.")
    rows, side = [], None
    for each in (visit.get(Combatant, id) for id in battle.order):
        if each.side != side:
            side = each.side
            rows.append(small(escape(visit.named(side) or "")))
        name = escape(visit.get(Fighter, each.id).name)
        name = f"▶ **{name}**" if each.id in battle.up else name if each.present else f"~~{name}~~"
        rows.append(" · ".join([name, *notes(visit, each)]))
    return lines(heading, f"**Round {battle.round}**", rows)


def _board(visit: Visit, id: int) -> Board:
    battle = visit.get(Battle, id)
    return Board(
        battle.name, Message(status(visit, battle), [Button("Details", ShowBattle(id))] * (not battle.over))
    )


BOARDS["battle"] = _board


class ShowBattle(Page):
    battle: int | None = None

    def show(self, visit: Visit) -> Message:
        battle = the_battle(visit, self.battle)
        turn = [Button("Take turn", ShowTurn(battle.id, battle.step), Style.MAIN)] * bool(
            mine_up(visit, battle)
        )
        return Message(status(visit, battle), turn)


class ShowTurn(Page):
    """`using` is a gun or a power, and `picked` another of the caller's fighters."""

    battle: int
    step: int
    fighter: int | None = None
    using: str | None = None
    picked: tuple[int, ...] = ()

    def show(self, visit: Visit) -> Message:
        battle = live_battle(visit, self.battle, self.step)
        up = [each.id for each in mine_up(visit, battle)] or list(battle.up * visit.is_gm)
        if not up:
            raise Refusal("It isn't your turn. You are pinged when it is.")
        fighter = acting(visit, self.picked[0] if self.picked else self.fighter or up[0], self.step)
        return _turn(visit, battle, Actor(visit, fighter.id), self.using)


def _turn(visit: Visit, battle: Battle, actor: Actor, using: str | None) -> Message:
    id, step = actor.id, battle.step
    guns = [
        gun for gun in weapons.guns(actor.fighter, visit.catalogue) if not weapons.cannot_fire(actor, gun)
    ]
    means: list[weapons.Gun | Skill] = [*guns, *casting.powers(actor.fighter, visit.catalogue)]
    means = [] if actor.foes else means
    chosen = next((each for each in means if each.key == using), means[0] if means else None)
    enemies = actor.foes or [each for each in everyone(visit, battle.id) if actor.is_enemy(each)]
    free = actor.state.gait == "still"
    selects = [
        *(_attacks(visit, battle, actor, chosen, enemies) if chosen else ()),
        *[Select("Fight" if actor.foes else "Charge", turns.Strike(id, step), _picks(visit, enemies))] * free,
        *[Select("Move", turns.MoveFighter(id, step), [Pick(move, move) for move in turns.MOVES])] * free,
    ]
    others = [each for each in mine_up(visit, battle) if each.id != id]
    after = means[(means.index(chosen) + 1) % len(means)] if chosen and len(means) > 1 else None
    buttons = [
        Button("End turn", turns.PassTurn(id, step)),
        *([Button(f"Use {after.name}", ShowTurn(battle.id, step, id, after.key))] if after else ()),
        *(Button(f"Play {each.name}", ShowTurn(battle.id, step, each.id)) for each in others[:3]),
    ]
    text = lines(
        f"### {escape(actor.name)}'s turn",
        words.profile_table(actor.stats),
        " · ".join(notes(visit, actor.state)),
        small("For an exact range, a target's cover or others in a blast, use /shoot."),
    )
    return Message(text, [*selects, *buttons])


def _attacks(
    visit: Visit, battle: Battle, actor: Actor, means: weapons.Gun | Skill, enemies: list[Actor]
) -> list[Select]:
    if isinstance(means, Skill):
        assert means.power
        friends = [each for each in everyone(visit, battle.id) if not actor.is_enemy(each)]
        targets = {"foe": enemies, "ally": friends, "self": [actor]}[means.power.on]
        return [
            Select(
                f"Use {means.name}", turns.UsePower(actor.id, battle.step, means.key), _picks(visit, targets)
            )
        ]
    short, long = weapons.ranges(actor, means)
    bands = {f"within {short:g} m": None} | (
        {f"at {short:g} to {long:g} m": int(long)} if long > short else {}
    )
    return [
        Select(
            f"Shoot {means.name} {band}",
            turns.Shoot(actor.id, battle.step, means.key, metres),
            _picks(visit, enemies),
        )
        for band, metres in bands.items()
    ]


def _picks(visit: Visit, targets: list[Actor]) -> list[Pick]:
    likely = sorted(targets, key=lambda each: not each.state.standing)[:SELECT_LIMIT]
    return [Pick(each.id, each.name, ", ".join(notes(visit, each.state))) for each in likely]


@reply.register
def _(action: turns.TakeTurn, visit: Visit) -> Message | None:
    """A panel moves on to the caller's next fighter."""
    if action.step is None:
        return None
    battle = visit.find(Battle, lookup.fighter(visit, action.fighter or 0).battle) or battle_here(visit)
    up = mine_up(visit, battle) if battle else []
    if battle is None or not up:
        return Message("Done.")
    next_up = next((each for each in up if each.id == action.fighter), up[0])
    return _turn(visit, battle, Actor(visit, next_up.id), None)


class AskWhoWasCaught(Page):
    choice: int

    def show(self, visit: Visit) -> Form:
        question = mine(visit, self.choice).question
        if not isinstance(question, areas.Caught):
            raise Refusal("That question isn't answered with names.")
        field = on_field(visit, question.battle)
        inside, edge = (
            ", ".join(each.name for each in field if each.id in ids)
            for ids in (question.inside, question.edge)
        )
        blanks = [
            Blank("inside", "Inside it, with commas between", inside),
            Blank("edge", "At its edge", edge),
        ]
        return Form("Who was caught?", actions.NameCaught(self.choice), blanks)
