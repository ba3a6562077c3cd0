"""The coreference labels of a file."""
