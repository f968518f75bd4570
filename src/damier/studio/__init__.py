"""The studio: the four puzzles in a browser, served from the user's own machine."""
