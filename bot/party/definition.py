"""What the games with a party of characters share."""

from bot.features.registry import Feature
from bot.party.fight_views import encounter_status
from bot.party.reminder import turn_reminder
from rules.party.turns import TurnTimeout

PARTY = Feature(
    status_posts={"fray": encounter_status},
    reminders={TurnTimeout: turn_reminder},
    modules=(
        "bot.party.actions",
        "bot.party.fight_views",
        "bot.party.identities",
        "bot.party.import_validation",
        "bot.party.news",
        "bot.party.panel",
        "bot.party.reminder",
        "bot.party.sheet_views",
        "rules.party.encounters",
        "rules.party.sheets",
        "rules.party.turns",
    ),
)
