"""The code comes compressed, and only once."""

import re

import requests


def fetch(url, **headers):
    with requests.Session() as http:
        http.trust_env = False
        return http.get(url, headers=headers, timeout=60)


def test_scripts_are_compressed_and_kept_but_the_page_that_names_them_is_not(server):
    page = fetch(f"{server.url}/explore", Accept="text/html")
    assert page.headers["Cache-Control"] == "no-cache" and "ETag" not in page.headers
    scripts = re.findall(r'<script [^>]*src="\./(.+?)"', page.text)
    assert [name.split("/")[0] for name in scripts] == ["static", "api"]
    for name in scripts:
        small, plain = (
            fetch(f"{server.url}/{name}", **{"Accept-Encoding": each}) for each in ("gzip", "identity")
        )
        assert small.content == plain.content and "immutable" in small.headers["Cache-Control"]
        assert int(small.headers["Content-Length"]) < len(plain.content) / 2
    assert fetch(f"{server.url}/api/code/0ld.js").headers["Cache-Control"] == "no-store"


def test_a_reload_fetches_no_script(visit):
    visitor = visit("explore").reload()
    sent = visitor.page.evaluate("""performance.getEntriesByType("resource")
        .filter((each) => each.name.includes("/api/code/")).map((each) => each.transferSize)""")
    assert sent == [0]
