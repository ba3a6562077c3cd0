"""Gold files to a model."""
