"""The name under which `rows` imports `stats`."""

from damier.slide.stats import stats

__all__ = ["stats"]
