"""The small integers in a Batch's columns, as modules because Numba folds a module's constants.

The build writes csrc/words/tag_codes.h from them. Models hold the codes, so only append.
"""
