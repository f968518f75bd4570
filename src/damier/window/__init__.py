"""The pygame and turtle front ends."""

import os

# Standard output is for results.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
