"""What a puzzle offers to the code that serves them all."""
