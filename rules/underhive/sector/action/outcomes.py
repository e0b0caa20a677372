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
        clash, turn = play.find(Confrontation, self.confrontation), current_turn(play)
        if clash and turn and not clash.over:
            with play.within(turn.scene):
                _decide(play, clash, battle.winner if battle.winner in clash.sides else None, turn.number)


def _decide(game: Game, clash: Confrontation, winner: int | None, turn: int) -> None:
    """The beaten side leaves the hex, and any count that it had there starts again."""
    if winner is not None:
        clash = replace(clash, disputed_by=(), withdrawn_by=())
    clash = game.put(replace(clash, over=True, winner=winner))
    game.emit(Decided(clash.spot, clash.attacker, clash.defender, winner))
    if winner is not None:
        loser, here = clash.foe_of(winner), hexes.hex_at(game, clash.spot)
        if here.claim and here.claim.gang == loser:
            here = game.put(replace(here, claim=None))
        gang_positions.fall_back(game, loser, clash.spot)
        if here.owner == loser:
            _rescue(game, winner, loser, turn)
        if here.owner == loser and here.land and territory.land_at(game, here).ejects:
            gang_positions.give_up(game, [here])
            game.put(replace(hexes.hex_at(game, clash.spot), claim=here.claim))
            game.emit(Ejected(loser, clash.spot))
            exile.after_losses(game, loser)
    authorities.after_fight(game, clash)


def _rescue(game: Game, winner: int, captor: int, turn: int) -> None:
    """Winning on a captor's own ground frees those taken in earlier turns."""
    for fighter in game.under(Fighter, winner):
        if fighter.captor == captor and fighter.out_in_turn != turn:
            gangs.release(game, fighter)
