"""Trains the network of `--model medium` on the large model's labels. Training needs PyTorch."""
