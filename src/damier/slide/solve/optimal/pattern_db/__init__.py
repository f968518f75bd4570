"""Additive pattern databases (Korf and Felner, 2002), at one bit an entry.

The tiles are split into disjoint *patterns*. A pattern's table holds how many moves
of its own tiles bring it home from each state, so the tables add up to an admissible
heuristic. They are zero-aware: a state includes the region that the blank is in.
A move then changes a distance by exactly 1, and whoever knows the distance before
it needs only bit 1 of the distance after it. A pattern of k tiles on n cells has
about n! / (n - k)! states, and a look-up takes O(1).

`partitions` chooses the patterns, `abstraction` numbers their states,
`breadth_first` fills a table, `database` packs the tables for a search, and
`cache` decides when larger ones are worth having.
"""
