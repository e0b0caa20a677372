"""The status post of a battle, and the private panel from which a turn is played."""

from bot.store.visit import Visit
from bot.table.choices.actions import mine
from bot.ui.messages import Blank, Button, Form, Message, Page, Select, Style, lines
from bot.ui.telling import BOARDS, Board, reply
from bot.ui.text import escape, small
from bot.underhive import lookup, words
from bot.underhive.battles import actions
from bot.underhive.battles.field.picture import picture
from bot.underhive.battles.lookup import acting, battle_here, live_battle, mine_up, on_field, the_battle
from bot.underhive.battles.status import notes, status
from bot.underhive.battles.turns import actions as turns
from bot.underhive.battles.turns import targets
from rules.errors import Refusal
from rules.underhive.battle.actors import Actor
from rules.underhive.battle.combat import areas, casting, weapons
from rules.underhive.battle.records import Battle
from rules.underhive.battle.rivers import swimming
from rules.underhive.battle.setup import editing
from rules.underhive.catalogue import Skill

KEY = (
    "Black is a wall, and paler floors are higher. A hollow crate is partial cover, and a solid one heavy. "
    "A fighter who is hollow loses a turn, one struck through is Down, and a square one is hidden."
)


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
        return Message(status(visit, battle), turn, picture(visit, battle))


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
    means = [] if actor.foes or swimming.is_swimming(actor) else means
    chosen = next((each for each in means if each.key == using), means[0] if means else None)
    free = actor.state.gait == "still"
    attacks = _attacks(battle, actor, chosen) if chosen else []
    selects = [
        *attacks,
        Select(
            "Fight" if actor.foes else "Charge",
            turns.Strike(id, step),
            targets.charges(actor) if free else [],
        ),
        Select("Move", turns.MoveFighter(id, step), targets.moves(actor)),
    ]
    place = battle.up.index(id) if id in battle.up else 0
    others = [each for each in mine_up(visit, battle) if each.id != id]
    others.sort(key=lambda each: battle.up.index(each.id) < place)
    after = means[(means.index(chosen) + 1) % len(means)] if chosen and len(means) > 1 else None
    buttons = [
        Button("End turn", turns.PassTurn(id, step)),
        *[Button("Go to…", AskWhereTo(id, step))] * (free and actor.mapped),
        *([Button(f"Use {after.name}", ShowTurn(battle.id, step, id, after.key))] if after else ()),
        *(Button(f"Play {each.name}", ShowTurn(battle.id, step, each.id)) for each in others[:3]),
    ]
    idle = not any(each.picks for each in selects[:-1])
    hint = "For an exact range, a target's cover or others in a blast, use /shoot."
    text = lines(
        f"### {escape(actor.name)}'s turn",
        words.profile_table(actor.stats),
        " · ".join(notes(visit, actor.state)),
        f"{escape(chosen.name)}: no target in sight and in range." if chosen and idle else None,
        small("Percentages are the chance to take a foe down." if actor.mapped else hint) * (not idle),
    )
    return Message(text, [*selects, *buttons], picture(visit, battle))


def _attacks(battle: Battle, actor: Actor, means: weapons.Gun | Skill) -> list[Select]:
    if isinstance(means, Skill):
        use = turns.UsePower(actor.id, battle.step, means.key)
        return [Select(f"Use {means.name}", use, targets.of_power(actor, means))]
    short, long = weapons.ranges(actor, means)
    far = {f" at {short:g} to {long:g} m": int(long)} if long > short else {}
    bands: dict[str, int | None] = {"": None} if actor.mapped else {f" within {short:g} m": None, **far}
    return [
        Select(
            f"Shoot {means.name}{band}",
            turns.Shoot(actor.id, battle.step, means.key, metres),
            targets.shots(actor, means, metres),
        )
        for band, metres in bands.items()
    ]


class AskWhereTo(Page):
    fighter: int
    step: int

    def show(self, visit: Visit) -> Form:
        fighter = acting(visit, self.fighter, self.step)
        blank = Blank("to", "Like: F7, run F7, toward Grub, or cover", required=True, longest=100)
        return Form("Where to?", turns.MoveFighter(fighter.id, self.step), [blank])


class ShowField(Page):
    def show(self, visit: Visit) -> Message:
        battle = the_battle(visit)
        editing.battlefield(visit, battle)
        return Message(lines(f"### {escape(battle.name)}", small(KEY)), upload=picture(visit, battle))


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
