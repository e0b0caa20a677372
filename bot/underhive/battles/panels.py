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
from rules.underhive.records import Fighter

KEY = (
    "Black is a wall, and paler floors are higher. A hollow crate is partial cover, and a solid one heavy. "
    "A fighter who is hollow loses a turn, one struck through is Down, and a square one is hidden."
)
ODDS_HINT = "Percentages are the chance to take a foe down."
FREEFORM_HINT = "For an exact range, a target's cover or others in a blast, use /shoot."
MOST_OTHERS = 3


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
        turn = Button("Take turn", ShowTurn(battle.id, battle.step), Style.MAIN)
        return Message(
            status(visit, battle), [turn] if mine_up(visit, battle) else [], picture(visit, battle)
        )


class ShowTurn(Page):
    """`using` is a gun or a power."""

    battle: int
    step: int
    fighter: int | None = None
    using: str | None = None

    def show(self, visit: Visit) -> Message:
        battle = live_battle(visit, self.battle, self.step)
        up = [each.id for each in mine_up(visit, battle)] or list(battle.up * visit.is_gm)
        if not up:
            raise Refusal("It isn't your turn. You are pinged when it is.")
        fighter = acting(visit, self.fighter or up[0], self.step)
        return _turn(visit, battle, Actor(visit, fighter.id), self.using)


def _turn(visit: Visit, battle: Battle, actor: Actor, using: str | None) -> Message:
    id, step = actor.id, battle.step
    means = _means(actor)
    chosen = next((each for each in means if each.key == using), means[0] if means else None)
    attacks = _attacks(battle, actor, chosen) if chosen else []
    attacks.append(
        Select("Fight" if actor.foes else "Charge", turns.Strike(id, step), targets.charges(actor))
    )
    buttons = [Button("End turn", turns.PassTurn(id, step))]
    if actor.mapped and targets.can_move(actor):
        buttons.append(Button("Go to…", AskWhereTo(id, step)))
    if chosen and len(means) > 1:
        after = means[(means.index(chosen) + 1) % len(means)]
        buttons.append(Button(f"Use {after.name}", ShowTurn(battle.id, step, id, after.key)))
    for other in _others_up(visit, battle, id)[:MOST_OTHERS]:
        buttons.append(Button(f"Play {other.name}", ShowTurn(battle.id, step, other.id)))
    if any(each.picks for each in attacks):
        hint = small(ODDS_HINT if actor.mapped else FREEFORM_HINT)
    else:
        hint = f"{escape(chosen.name)}: no target in sight and in range." if chosen else ""
    text = lines(
        f"### {escape(actor.name)}'s turn",
        words.profile_table(actor.stats),
        " · ".join(notes(visit, actor.state)),
        hint,
    )
    moves = Select("Move", turns.MoveFighter(id, step), targets.moves(actor))
    return Message(text, [*attacks, moves, *buttons], picture(visit, battle))


def _means(actor: Actor) -> list[weapons.Gun | Skill]:
    """Give the guns and powers that she could use now."""
    if swimming.is_swimming(actor):
        return []
    guns = [] if actor.foes else weapons.ready(actor)
    return [*guns, *casting.powers(actor.fighter, actor.game.catalogue)]


def _others_up(visit: Visit, battle: Battle, id: int) -> list[Fighter]:
    """Those after her in the order come first, so that a few buttons can reach them all."""
    place = battle.up.index(id) if id in battle.up else 0
    others = [each for each in mine_up(visit, battle) if each.id != id]
    return sorted(others, key=lambda each: battle.up.index(each.id) < place)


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
