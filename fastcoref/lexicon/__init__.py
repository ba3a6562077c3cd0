"""The lexicon file: its tables, looking nouns up, and exchanging counts as TSV."""
