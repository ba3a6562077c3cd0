"""Mentions, features, search and models: a Batch in, a Resolution out."""
