"""Many shortest lengths on one map: A* in a contraction hierarchy of subgoals."""
