"""Architectures, devices and the model store."""
