"""The resolvers of the two papers, which judge a pronoun and a candidate at a time."""
