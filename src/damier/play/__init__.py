"""Games and animations as data, for any puzzle and any front end."""
