"""Lattices of cells, distances across them, and spanning trees over them."""
