"""The pieces of a page to look at. It has no script and loads nothing: styles do all that moves."""
