"""Send discord.py's traffic to a proxy or a test server."""

import discord.gateway
import discord.http
import yarl


def point_at(api_url: str | None, gateway_url: str | None) -> None:
    """Redirect every client in this process. Call it before one starts; None leaves an address as it is."""
    if api_url is not None:
        discord.http.Route.BASE = api_url.rstrip("/")
    if gateway_url is not None:
        # A plain client never asks the API where the gateway is.
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)
