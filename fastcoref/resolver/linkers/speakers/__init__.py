"""Who speaks: quotations and turns, their speakers and hearers, and the pronouns that mean those."""
