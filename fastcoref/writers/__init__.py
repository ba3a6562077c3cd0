"""A Resolution to bytes, in each output format."""
