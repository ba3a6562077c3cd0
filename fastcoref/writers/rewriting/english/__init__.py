"""The English grammar of rewriting. Its lists of words are in languages/en/rewriting.py."""
