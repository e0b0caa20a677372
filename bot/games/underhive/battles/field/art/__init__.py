"""Drawing a battlefield, in layers: ground, walls, overlays and tokens. Nothing here reads a campaign."""
