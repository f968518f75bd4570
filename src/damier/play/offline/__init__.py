"""One HTML file that plays with no server: `page` makes it, from each `Export`."""
