"""Only Cython calls this module; see names.pxd."""
