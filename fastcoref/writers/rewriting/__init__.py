"""Replace pronouns, descriptions and short names with the names of their entities."""
