"""A Batch to counts."""
