"""CoNLL-U to a Batch."""
