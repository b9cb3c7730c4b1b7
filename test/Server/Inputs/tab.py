"""A tab's session, through the page's calls and with no browser."""

import json
import urllib.parse

from serving import http, post


class Tab:
    def __init__(self, port, headers=None, **request):
        self.port, self.headers = port, headers or {}
        self.id = post(port, "/open", self.headers, **request)["session"]

    def call(self, name, /, **request):
        return post(self.port, "/" + name, self.headers, session=self.id, **request)

    def refusal(self, name, /, **request):
        """The status and the reason."""
        status, text = http(self.port, "/" + name, json.dumps({"session": self.id, **request}).encode(), **self.headers)
        assert status != 200, text
        return status, text

    def run(self, sql, **request):
        return self.call("run", sql=sql, **request)

    def result(self, sql, **request):
        """Of the last statement of a script that has no error."""
        reply = self.run(sql, **request)
        assert all(finding["severity"] != "error" for finding in reply["diagnostics"]), reply
        return reply["results"][-1]

    def rows(self, sql, **request):
        return self.result(sql, **request)["rows"]

    def download(self, result, form, **more):
        query = urllib.parse.urlencode({"session": self.id, "result": result["id"], "format": form, **more})
        return http(self.port, "/download?" + query, **self.headers)
