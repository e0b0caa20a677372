"""Scenarios: who takes part, where they start, who has won, and what it brings them."""

from rules.underhive.battle.scenarios import fights, raids, waterside
from rules.underhive.battle.scenarios.scenario import Scenario

SCENARIOS: dict[str, Scenario] = {
    "gang_fight": fights.GangFight(),
    "scavengers": fights.Scavengers(),
    "hit_and_run": raids.HitAndRun(),
    "ambush": fights.Ambush(),
    "raid": raids.Raid(),
    "rescue": raids.Rescue(),
    "shoot_out": fights.ShootOut(),
    "purification_plant": waterside.PurificationPlant(),
    "bridge_ambush": waterside.BridgeAmbush(),
    "purge": waterside.Purge(),
}
