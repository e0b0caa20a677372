"""HeroHammer: the Hero System, 6th edition, with blackpowder and Days to Live."""
