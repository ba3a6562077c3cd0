"""Who is who: each entity's names, type and gender, a user's aliases, and the names of a whole book."""
