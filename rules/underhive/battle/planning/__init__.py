"""Turns that the bot plays: from a plan, or on autopilot."""
