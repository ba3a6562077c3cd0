"""The entities that grow as the text is read."""
