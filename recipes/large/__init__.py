"""Trains and scores the encoder of `--model large`. Training needs PyTorch."""
