"""Replace pronouns with the names of their entities."""
