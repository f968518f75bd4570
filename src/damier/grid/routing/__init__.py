"""Many shortest lengths on one map: a subgoal graph under a contraction hierarchy."""
