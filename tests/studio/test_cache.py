import pytest

from damier.core.errors import InputError
from damier.studio.cache import Cache, ExpiredError
from damier.studio.uploads import Uploads


def test_what_was_unused_for_longest_goes_first():
    cache = Cache(6, len)
    for name in "abc":
        cache.put(name, name * 2)
    cache.get("a")
    cache.put("d", "dd")
    assert [cache.take(name) for name in "abcd"] == ["aa", None, "cc", "dd"]
    with pytest.raises(ExpiredError):
        cache.get("a")


def test_an_uploads_name_is_a_label_with_no_folder():
    uploads = Uploads()
    tokens = [uploads.add(name, b"1") for name in ("../up/a\n.txt", "C:\\b:é.txt")]
    sources = uploads.sources("/".join(tokens))
    assert [source.name for source in sources] == ["a.txt", "b:é.txt"]
    assert [source.path for source in sources] == [None, None]
    with pytest.raises(InputError, match="choose it again"):
        Uploads().sources(tokens[0])
