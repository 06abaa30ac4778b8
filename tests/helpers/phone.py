"""A phone without a browser: HTTP requests to a hub, and the cookies that it is given."""

import json
from contextlib import closing
from http.client import HTTPConnection
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from tests.helpers.host import Commanding


class Phone(Commanding):
    def __init__(self, url):
        self.url, self._opener = url, build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def request(self, path, body=None, content_type="application/json"):
        """The status, and the first line of the answer."""
        data = None if body is None else json.dumps(body).encode()
        try:
            with self._opener.open(
                Request(self.url + path, data, {"Content-Type": content_type}), timeout=10
            ) as answer:
                return answer.status, answer.readline().decode()
        except HTTPError as refusal:
            with refusal:
                return refusal.code, refusal.read().decode()

    def view(self, name):
        return json.loads(self.request(f"/api/{name}")[1].removeprefix("data: "))

    def fetch(self, path, file=None):
        """All of an answer's bytes. A refusal raises."""
        request = Request(self.url + path, file, {"Content-Type": "application/x-bunco-file"})
        with self._opener.open(request, timeout=60) as answer:
            return answer.read()

    def get(self, path):
        return self.post(path, None)

    def post(self, path, body):
        status, answer = self.request(path, body)
        assert status == 200, answer
        return json.loads(answer)

    def signed_in(self, code):
        self.post("/api/sign-in", {"code": code})
        return self

    def _command(self, table, body):
        self.post(f"/api/table/{table}/tap" if table else "/api/command", body)

    def _lease_of(self, number):
        return self.view(f"table/{number}?phone=a")["sheet"]["lease"]


def bare_request(url, method, path, body=None, source="127.0.0.1", **headers):
    """The status, the first line of the answer, and any cookie."""
    with closing(HTTPConnection(url.removeprefix("http://"), timeout=10, source_address=(source, 0))) as connection:
        headers = {"Content-Type": "application/json"} | {
            name.replace("_", "-"): value for name, value in headers.items()
        }
        connection.request(method, path, None if body is None else json.dumps(body), headers)
        answer = connection.getresponse()
        return answer.status, answer.readline(), (answer.getheader("Set-Cookie") or "").split(";")[0]
