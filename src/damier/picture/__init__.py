"""The `Drawing` type, pages, and one file per output."""
