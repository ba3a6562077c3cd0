"""The second stage of `--mentions all`: links names and descriptions, once the pronouns are linked."""
