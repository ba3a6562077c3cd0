"""What a document says of its characters, and the outputs that are made from it."""
