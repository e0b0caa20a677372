"""Life between battles: campaign turns, orders, income and downtime."""
