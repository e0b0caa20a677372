from bot.games.underhive.battles.field.fighters import tags
from rules.underhive.battle.state.records import Combatant
from tests.rules.underhive.builders import foe, new_game


def test_each_token_has_a_label_of_its_own_from_her_name():
    labels = {
        "Vex": "Ve",
        "Ve": "V",
        "V": "V1",
        "Juve 12": "J12",
        "Mad Donna": "MD",
        "Mad Dog": "Ma",
        "!": "?",
    }
    game = new_game()
    fighters = [foe(game, name) for name in labels]
    given = tags(game, [Combatant(each.id, battle=0, side=each.gang) for each in fighters])
    assert {each.name: given[each.id] for each in fighters} == labels
