"""What the lexicon and the word vectors say of a batch's words."""
