"""What the stand-in remembers: servers, users, channels, messages and commands."""

import time
from collections import defaultdict

from tests.loopback.messages import EPHEMERAL

GUILD, BOT = "100000000000000001", "100000000000000002"
TEXT, DIRECT, VOICE, NEWS, NEWS_THREAD, THREAD, FORUM, MEDIA = 0, 1, 2, 5, 10, 11, 15, 16
TO_SERVER, TO_USER = 0, 1
# What the invite link asks for, less Manage Threads, and Use Application Commands.
EVERYONE, MANAGE_THREADS = 2252178307795968 | 1 << 31, 1 << 34
NOW = "2030-01-01T00:00:00+00:00"


def _user(id, name):
    return {"id": id, "username": name, "discriminator": "0", "avatar": None, "bot": id == BOT}


class Guild:
    def __init__(self):
        self.me = _user(BOT, "Hivepost")
        self.commands, self.channels, self.members, self.replies = [], {}, {}, {}
        self.messages = defaultdict(dict)
        # The installs that the application allows. A new one has both.
        self.installs, self.guild_commands = [TO_SERVER, TO_USER], {}
        self.guilds, self._last_id = [GUILD], 0

    def add_guild(self):
        """Add a server, on the shard after the last one's. Every user is in every server."""
        self.guilds.append(str(int(self.guilds[-1]) + (1 << 22)))
        return self.guilds[-1]

    def describe(self, id):
        guild = {"id": id, "name": "Loopback", "unavailable": False, "member_count": 1}
        guild["roles"] = [{"id": id, "name": "@everyone", "permissions": str(EVERYONE | MANAGE_THREADS)}]
        guild["members"] = [{"user": self.me, "roles": [], "joined_at": NOW, "flags": 0}]
        channels = [each for each in self.channels.values() if each["guild_id"] == id]
        guild["channels"] = [each for each in channels if "thread_metadata" not in each]
        guild["threads"] = self.active_threads(id)
        return guild

    def active_threads(self, guild):
        channels = (each for each in self.channels.values() if each["guild_id"] == guild)
        return [each for each in channels if each.get("thread_metadata", {}).get("archived") is False]

    def inbox(self, user):
        """A user's direct messages with the bot, as a channel."""
        extra = {"id": user["id"], "guild_id": None, "recipients": [_user(user["id"], "Someone")]}
        return self.channels.get(user["id"]) or self.add_channel("", DIRECT, **extra)

    def add_user(self, name, *, manage_threads=True):
        user = _user(self.new_id(), name)
        permissions = str(EVERYONE | MANAGE_THREADS * manage_threads)
        self.members[user["id"]] = {"roles": [], "joined_at": NOW, "flags": 0, "permissions": permissions}
        return user

    def add_channel(self, name, type=TEXT, **extra):
        """Add channels before the bot connects, if it should have them in its cache."""
        channel = {"id": self.new_id(), "guild_id": GUILD, "name": name, "type": type, "position": 0}
        channel |= {"permission_overwrites": [], "permissions": str(EVERYONE | MANAGE_THREADS), **extra}
        self.channels[channel["id"]] = channel
        return channel

    def add_thread(self, parent, name, type=THREAD):
        metadata = {"archived": False, "auto_archive_duration": 10080, "archive_timestamp": NOW}
        counts = {"message_count": 0, "member_count": 1, "guild_id": parent["guild_id"]}
        return self.add_channel(
            name, type, parent_id=parent["id"], owner_id=BOT, thread_metadata=metadata, **counts
        )

    def threads(self, parent):
        return [channel for channel in self.channels.values() if channel.get("parent_id") == parent["id"]]

    def history(self, channel):
        """A channel's public messages, oldest first."""
        return [each for each in self.messages[channel["id"]].values() if not each["flags"] & EPHEMERAL]

    def new_id(self):
        self._last_id = max(self._last_id + 1, (time.time_ns() // 10**6 - 1420070400000) << 22)
        return str(self._last_id)
