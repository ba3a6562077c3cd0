"""The table of entities, its constraints, and each entity's name, gender, type and topic."""
