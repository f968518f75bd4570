"""Errors, limits, options, random numbers, files and translation."""
