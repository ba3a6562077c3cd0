"""Pattern counting, the lexicon file, Beta features and gender classifiers."""
