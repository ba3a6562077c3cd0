"""What a mention says of itself: a name's parts, and evidence of gender, number, animacy and type."""
