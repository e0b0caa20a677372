"""Speaking in character, with a portrait."""
