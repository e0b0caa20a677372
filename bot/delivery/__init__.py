"""Talking to Discord: replies, the outbox sender and the deadline clock."""
