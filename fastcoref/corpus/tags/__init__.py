"""The small integers in a Batch's columns, as modules because Numba folds a module's constants."""
