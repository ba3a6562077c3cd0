"""All that is particular to Persian."""
