"""Links third-person pronouns: a search from left to right, and the two passes that rank its candidates."""
