"""Trained models: what scoring needs, apart from what training needs."""
