"""HeroHammer in Discord."""
