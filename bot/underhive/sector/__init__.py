"""Campaign turns, orders and downtime."""
