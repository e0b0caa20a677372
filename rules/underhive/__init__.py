"""Esher Chronicles and the Dust Falls campaign: gangs in the underhive of Necromunda."""
