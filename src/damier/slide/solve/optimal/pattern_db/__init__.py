"""Pattern databases."""
