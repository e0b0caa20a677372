"""What happens to a fighter: wounds, fear, falls, blasts, gas and the river."""
