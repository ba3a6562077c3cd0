"""Syntax, mentions, binding and speech: what a batch shows before any link is made."""
