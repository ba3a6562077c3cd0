"""Trains the built-in tagger and parser. docs/parser.md has the commands."""
