"""Files and URLs in and out: storage, sources, atomic outputs and the model archive."""
