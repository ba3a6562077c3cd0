"""spaCy and UDPipe, which are installed as extras."""
