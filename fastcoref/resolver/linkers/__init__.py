"""The linkers. Each lists a mention's candidates, and proposes them with their probabilities."""
