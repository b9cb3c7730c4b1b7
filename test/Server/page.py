# The web page in headless Chromium. The screenshots stay in the test's folder.
# REQUIRES: integration
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import base64
import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

from serving import hivec, http, server

MARKUP = "<img src=x onerror=alert(1)>"
FLAGS = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
FLAGS += " disable-sync window-size=1300,1000" + (" no-sandbox" if os.geteuid() == 0 else "")


class Browser:
    def __init__(self, port):
        self.port, self.prefix = port, "/session"
        options = {"binary": shutil.which("chromium"), "args": [f"--{flag}" for flag in FLAGS.split()]}
        self.prefix += (
            "/" + self.call("", {"capabilities": {"alwaysMatch": {"goog:chromeOptions": options}}})["sessionId"]
        )

    def call(self, path, body=None):
        status, text = http(self.port, self.prefix + path, None if body is None else json.dumps(body).encode())
        assert status == 200, text
        return json.loads(text)["value"]

    def texts(self, selector):
        """Of the matching elements, once the page is at rest."""
        script = "return [...document.querySelectorAll(arguments[0])].map((node) => node.textContent)"
        while self.call("/execute/sync", {"script": script, "args": ["[aria-busy]"]}):
            time.sleep(0.05)
        return self.call("/execute/sync", {"script": script, "args": [selector]})

    def act(self, selector, action, **body):
        self.texts(selector)
        [node] = self.call("/element", {"using": "css selector", "value": selector}).values()
        self.call(f"/element/{node}/{action}", body)

    def submit(self, sql, button):
        self.act("#sql", "clear")
        self.act("#sql", "value", text=sql)
        self.act(button, "click")

    def screenshot(self, name):
        Path(name + ".png").write_bytes(base64.b64decode(self.call("/screenshot")))


def use(page):
    assert page.texts("#database option") == ["default", "shop"]
    page.act("#database option:last-child", "click")
    assert page.texts("#tables button") == ["sales"]
    page.act("#tables button", "click")
    assert MARKUP in page.texts("#output pre")[0] and page.texts("#output td") == ["ds=1"]
    page.screenshot("table")

    page.submit(f"select item as `<b>`, n, '{MARKUP}' from sales where ds = '1'", "#run")
    assert page.texts("#output td") == [MARKUP, "NULL", MARKUP] and not page.texts("#output img, #output b")
    page.screenshot("rows")

    page.submit("select 'é',\n  itme from sales", "#run")
    assert page.texts("mark") == ["itme"] and "did you mean 'item'" in page.texts("#diagnostics li")[0]
    page.screenshot("error")

    page.submit("select a.item, count(*) from sales a join sales b on a.n = b.n group by a.item order by 2", "#plan")
    operators = " ".join(page.texts(".operator"))
    assert all(name in operators for name in ["HashTable Sink", "Join Operator", "Group By Operator"]), operators
    assert len(page.texts(".stage")) >= 3
    page.screenshot("plan")


hivec(f"""create database shop;
create table shop.sales (item string comment '{MARKUP}', n int) partitioned by (ds string);
insert into shop.sales partition (ds='1') values ('{MARKUP}', null)""")

with server() as s, subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True) as driver:
    try:
        port = next(found[1] for line in driver.stdout if (found := re.search(r"successfully on port (\d+)", line)))
        browser = Browser(port)
        try:
            browser.call("/url", {"url": f"http://127.0.0.1:{s.web}/"})
            use(browser)
        finally:
            http(port, "/shutdown")
    finally:
        driver.terminate()
