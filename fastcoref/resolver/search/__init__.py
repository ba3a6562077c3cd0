"""The left-to-right search: a pronoun's candidates, and the two passes that rank them."""
