"""The rules that differ in Persian. They run before the search, which is the same for every language."""
