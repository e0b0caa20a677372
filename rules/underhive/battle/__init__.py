"""Battles: whose turn it is, what a fighter may do in it, and what follows.

Each package imports only those before it: `field`, `state`, `placement`, `consequences`, `combat`,
`scenarios`, `movement`, `turn`, `planning`, `rounds`, `setup`, `simulation`.
"""
