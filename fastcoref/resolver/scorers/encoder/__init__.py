"""The large model: a fine-tuned RoBERTa that reads overlapping windows and ranks antecedents."""
