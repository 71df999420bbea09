import gzip
from http.client import HTTPConnection

import pytest

from tools.host import LOOPBACK, PREFIX, Host


@pytest.fixture
def host(tmp_path):
    (tmp_path / "site" / "unit").mkdir(parents=True)
    (tmp_path / "site" / "unit" / "index.html").write_text("<p>A lesson")
    (tmp_path / "site" / "404.html").write_text("<p>Lost")
    (tmp_path / "beside.txt").write_text("Not part of the site")
    with Host(tmp_path / "site", own_sitemap=True) as running:
        yield running


def get(host, path, headers=None):
    connection = HTTPConnection(LOOPBACK, host.server_port)
    connection.request("GET", path, headers=headers or {})
    reply = connection.getresponse()
    body = reply.read()
    connection.close()
    return reply, body


def test_a_page_is_compressed_and_sent_once(host):
    reply, body = get(host, f"{PREFIX}unit/?q=1", {"Accept-Encoding": "gzip"})
    assert gzip.decompress(body) == b"<p>A lesson"
    again, _ = get(host, f"{PREFIX}unit/", {"If-None-Match": reply.headers["ETag"]})
    assert again.status == 304


def test_a_folder_gains_its_slash(host):
    assert get(host, f"{PREFIX}unit")[0].headers["Location"] == f"{PREFIX}unit/"


@pytest.mark.parametrize("path", ["/unit/", f"{PREFIX}absent/", f"{PREFIX}../beside.txt"])
def test_anything_outside_the_site_gets_its_404_page(host, path):
    reply, body = get(host, path)
    assert (reply.status, body) == (404, b"<p>Lost")


def test_its_own_sitemap_lists_the_pages_at_its_address(host):
    assert f"<loc>{host.url}unit/</loc>" in get(host, f"{PREFIX}sitemap.xml")[1].decode()
