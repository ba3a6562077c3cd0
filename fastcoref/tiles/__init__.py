"""Networks in integers, which give the same bits on every processor. The C is in csrc/tiles."""
