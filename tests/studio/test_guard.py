from contextlib import closing
from http.client import HTTPConnection

import pytest

from damier.studio.guard import MAX_BODY_BYTES


@pytest.mark.parametrize("host", ["127.0.0.1:{}", "localhost:{}", "LOCALHOST:{}"])
def test_its_own_names_are_answered(studio, host):
    response = studio.client.get("/", headers={"host": host.format(studio.port)})
    assert response.status_code == 200
    assert "default-src 'self'" in response.headers["content-security-policy"]


@pytest.mark.parametrize("host", ["other.test:{}", "127.0.0.1", "localhost.test:{}"])
def test_another_host_is_refused(studio, host):
    headers = {"host": host.format(studio.port)}
    assert studio.client.get("/", headers=headers).status_code == 421


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://other.test"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1"},
        {"sec-fetch-site": "same-site"},
        {"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"},
    ],
)
def test_a_call_from_another_origin_is_refused(studio, headers):
    assert studio.client.post("/api/setup", json={}, headers=headers).status_code == 403


@pytest.mark.parametrize(("use", "status"), [("document", 200), ("iframe", 403)])
def test_another_site_may_link_to_the_page_but_not_hold_it(studio, use, status):
    headers = {"sec-fetch-site": "cross-site", "sec-fetch-dest": use}
    assert studio.client.get("/maze/play", headers=headers).status_code == status


@pytest.mark.parametrize(
    ("header", "status"),
    [
        (("content-length", MAX_BODY_BYTES + 1), 413),
        (("transfer-encoding", "chunked"), 411),
    ],
)
def test_a_large_body_is_refused_before_it_is_sent(studio, header, status):
    with closing(HTTPConnection("127.0.0.1", studio.port, timeout=30)) as connection:
        connection.putrequest("POST", "/api/upload")
        connection.putheader(*header)
        connection.endheaders()
        assert connection.getresponse().status == status
