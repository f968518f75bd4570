import pytest

from damier.studio.cache import Cache, ExpiredError


def test_what_was_unused_for_longest_goes_first():
    cache = Cache(6, len)
    for name in "abc":
        cache.put(name, name * 2)
    cache.get("a")
    cache.put("d", "dd")
    assert [cache.get(name) for name in "acd"] == ["aa", "cc", "dd"]
    with pytest.raises(ExpiredError):
        cache.get("b")
