"""What the games with a party of characters share."""

from bot.features.registry import Feature
from bot.party.fight_views import encounter_status, turn_reminder
from rules.party.turns import TurnTimeout

PARTY = Feature(
    status_posts={"fray": encounter_status},
    reminders={TurnTimeout: turn_reminder},
    packages={
        "bot.party": "actions fight_views import_validation news panel sheet_views",
        "rules.party": "encounters sheets turns",
    },
)
