"""Files and bytes to a Batch."""
