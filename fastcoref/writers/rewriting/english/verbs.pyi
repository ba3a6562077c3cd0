"""Only Cython calls this module; see verbs.pxd."""
