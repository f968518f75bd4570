"""The pygame and turtle front ends."""
