"""Hyperplanes in a feature space: training them, reading a given one, and their margins."""
