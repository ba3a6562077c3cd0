"""Beta features, the gender classifiers, and genders that a user states."""
