"""What keeps a battle from waiting: plans, standing orders, autopilot and the clock."""
