"""How features are declared, named for people, and numbered for a model."""
