"""Briefings, conditions and questions: what passes between the GM and a gang."""
