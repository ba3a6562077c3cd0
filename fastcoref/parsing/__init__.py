"""Raw text to a Batch, through a parser that is installed as an extra."""
