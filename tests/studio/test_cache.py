import pytest

from damier.studio.cache import Cache, ExpiredError


def test_what_was_unused_for_longest_goes_first():
    cache = Cache(6, len)
    for name in "abc":
        cache.put(name, name * 2)
    cache.get("a")
    cache.put("d", "dd")
    assert [cache.take(name) for name in "abcd"] == ["aa", None, "cc", "dd"]
    with pytest.raises(ExpiredError):
        cache.get("a")
