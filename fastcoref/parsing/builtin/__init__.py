"""The built-in tokeniser, tagger and parser."""
