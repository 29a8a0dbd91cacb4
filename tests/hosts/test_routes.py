"""What a running server gives to a client with no token, or the wrong one."""

import http.client
import json

import pytest

from kernelscope.hosts.server.routes import TOKEN_HEADER
from tests.support.browser import serve


@pytest.fixture(scope="module")
def call():
    with serve() as server:

        def call(method, path, token=None, body=b""):
            connection = http.client.HTTPConnection("127.0.0.1", server.port)
            content = body if isinstance(body, bytes) else json.dumps(body)
            connection.request(method, f"/api/{path}", content, {TOKEN_HEADER: token} if token else {})
            response = connection.getresponse()
            return response.status, response.read().decode()

        yield call
        assert "Traceback" not in server.log()


def join(call, token="none"):
    said = {"outline": {}, "loaded": False, "duplicate": False}
    return json.loads(call("POST", "session", token, said)[1])["token"]


def test_only_the_server_makes_tokens(call):
    token = join(call, "chosen-by-the-client")
    assert token != "chosen-by-the-client" and join(call, token) == token != join(call)
    assert call("POST", "session", body={"outline": {}})[0] == 400  # another site's form has no such header


def test_an_upload_is_its_owners_alone_and_takes_only_what_was_announced(call):
    owner, other = join(call), join(call)
    assert call("PUT", "upload/a", owner, {"page": "tune", "key": "table", "files": [["a.csv", 8]]})[0] == 204
    for token in (other, "guess"):
        assert call("PUT", "upload/a/0/0", token, b"x,y\n")[0] == call("POST", "upload/a", token)[0] == 410
    assert (
        call("PUT", "upload/a/0/0", owner, b"x" * 9)[0] == call("PUT", "upload/a/0/4", owner, b"x")[0] == 422
    )
    assert call("PUT", "upload/a/1/0", owner, b"x")[0] == 400
    for _ in range(2):
        assert call("POST", "upload/a", owner) == (422, "a.csv did not arrive whole. Upload it again.")


def test_an_unknown_download_says_what_to_do(call):
    assert call("GET", "download/guess") == (404, "This download has expired. Press its button again.")
