"""Links descriptions such as "the company" and "a chemist", once the names and the pronouns are linked."""
