"""All that is particular to English."""
