"""The Python interface: what `fastcoref` exports, and the spaCy component."""
