"""What follows on the map from the result of a confrontation, however it was settled."""

from dataclasses import replace

from rules.play import Event
from rules.references import Id
from rules.underhive import gangs, territory
from rules.underhive.battle.state.records import Battle, Combatant, Stake
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter
from rules.underhive.sector import hexes
from rules.underhive.sector.action import authorities
from rules.underhive.sector.land import exile, gang_positions
from rules.underhive.sector.records import Confrontation, current_turn


class Decided(Event, tag="Decided"):
    spot: str
    attacker: int
    defender: int
    winner: int | None


class Ejected(Event, tag="Ejected"):
    gang: int
    spot: str


OutcomeEvent = Decided | Ejected


class HexAtStake(Stake, tag="HexAtStake"):
    confrontation: Id

    def settle(self, play: Game, battle: Battle, combatants: list[Combatant]) -> None:
        confrontation, turn = play.find(Confrontation, self.confrontation), current_turn(play)
        if confrontation and turn and not confrontation.over:
            with play.within(turn.scene):
                winner = battle.winner if battle.winner in confrontation.sides else None
                _decide(play, confrontation, winner, turn.number)


def _decide(game: Game, confrontation: Confrontation, winner: int | None, turn: int) -> None:
    """Apply a result: the loser leaves the hex, and loses any claim on it."""
    if winner is not None:
        confrontation = replace(confrontation, disputed_by=(), withdrawn_by=())
    confrontation = game.put(replace(confrontation, over=True, winner=winner))
    game.emit(Decided(confrontation.spot, confrontation.attacker, confrontation.defender, winner))
    if winner is not None:
        loser, here = confrontation.foe_of(winner), hexes.hex_at(game, confrontation.spot)
        if here.claim and here.claim.gang == loser:
            here = game.put(replace(here, claim=None))
        gang_positions.fall_back(game, loser, confrontation.spot)
        if here.owner == loser:
            _rescue(game, winner, loser, turn)
        if here.owner == loser and here.land and territory.land_at(game, here).ejects:
            gang_positions.give_up(game, [here])
            game.put(replace(hexes.hex_at(game, confrontation.spot), claim=here.claim))
            game.emit(Ejected(loser, confrontation.spot))
            exile.after_losses(game, loser)
    authorities.after_fight(game, confrontation)


def _rescue(game: Game, winner: int, captor: int, turn: int) -> None:
    """Winning on a captor's own ground frees those taken in earlier turns."""
    for fighter in game.under(Fighter, winner):
        if fighter.captor == captor and fighter.out_in_turn != turn:
            gangs.release(game, fighter)
