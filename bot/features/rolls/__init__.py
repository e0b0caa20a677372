"""Dice by notation, their odds, and the secrets behind them."""
