"""What a puzzle offers to the shared code, and how any puzzle is read and written."""
