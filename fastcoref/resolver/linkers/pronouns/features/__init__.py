"""The features of the `entity` set, declared and computed in four files by what they describe."""
