"""The medium model: a small recurrent network, in integers, that has learnt from the large one."""
