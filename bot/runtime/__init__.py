"""Threads, tasks and start-up errors, which every layer of the bot may use."""
