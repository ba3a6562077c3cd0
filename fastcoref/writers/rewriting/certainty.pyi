"""Only Cython calls this module; see certainty.pxd."""
