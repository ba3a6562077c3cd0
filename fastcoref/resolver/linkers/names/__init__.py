"""Links names to each other, over the whole document and before any other mention."""
