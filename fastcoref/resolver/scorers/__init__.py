"""Scorers that give a second opinion on what the linkers propose."""
