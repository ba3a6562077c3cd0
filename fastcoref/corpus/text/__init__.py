"""Raw text in its containers: text files, JSON Lines and the like."""
