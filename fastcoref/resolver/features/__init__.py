"""The features of the `entity` set, in four files by what they describe."""
