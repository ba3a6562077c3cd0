"""A fine-tuned RoBERTa that labels pronouns in unlabelled text, for the English models to learn from."""
