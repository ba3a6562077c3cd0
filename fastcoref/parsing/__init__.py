"""Raw text to a Batch."""
