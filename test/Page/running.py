# A script under way in a browser: its progress, its cancellation, its failures, and the tab's session.
# REQUIRES: integration
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import re

from browser import ENDLESS, browser, wait_for
from serving import certificate, eventually, hivec, numbers, passwords, post, server


def is_running():
    return "default" in hivec("show locks")


hivec(f"create table x (a int); create table n as select n from {numbers(10000)}; create database other")

with browser() as page:
    with server("--max-sessions", "4") as s:
        page.open(s.urls["web"])
        page.write(f"select 1; {ENDLESS}; drop table x")
        page.start()
        wait_for(
            lambda: page.texts("#clock")[0],
            lambda text: re.fullmatch(r"\d+\.\d s · statement 2 · read .* of .* kB", text),
        )
        assert page.boxes("#progress")
        page.screenshot("running")

        # Meanwhile the catalog and the editor answer, and no second script starts.
        page.click("#tables .entry", "n")
        page.click("#table [role=tab]", "Rows")
        page.expect("#table .count", ["The first 100 rows"])
        page.write("drop table x; select m from n")
        page.expect(".cm-lintRange-error", ["m"])
        page.click("#run-all")
        page.click("#cancel")
        assert page.outcome() == "Cancelled" and not is_running() and hivec("show tables") == "n\nx\n"
        page.click("#results-tab")
        page.expect_within(".failure", "Statement 2 was cancelled")

        for pause in (0, 150):
            page.write(f"insert into x values ({pause})")
            page.click("#run", times=2, pause=pause)
            eventually(
                lambda pause=pause: str(pause) in hivec("select a from x").split() and page.texts("#status") == ["Done"]
            )
        assert hivec("select a from x order by a") == "0\n150\n"

        # A session lasts through a reload, and is the tab's alone. Closing a tab cancels its script.
        page.run("set hivevar:v=7; create temporary table brief as select 1 a")
        page.reload()
        page.run("select a + ${v} from brief")
        page.expect_rows(["8"])
        first = page.new_tab(s.urls["web"])
        page.run("select '${v}'")
        page.expect_rows(["${v}"])
        page.write(ENDLESS)
        page.start()
        eventually(is_running)
        page.devtools("Page.close")
        eventually(lambda: not is_running())
        page.switch_to(first)

        # Once a session has ended, nothing runs until one asks for another.
        page.run("use other; create table x (a int)")
        page.write("drop table x")
        page.expect("#tables .name", ["x"])
        page.expect_within("#identity", "Hive")

        def push_out():
            for _ in range(4):  # Each ends the session that has been idle for longest.
                post(s.web, "/open")
            page.click("#refresh")
            return page.texts("#notice button")

        wait_for(push_out)
        page.run("drop table x", outcome="Failed")
        page.expect_within("#results .failure", "session has ended")
        page.click("#notice button")
        page.run("drop table x;")
        assert hivec("show tables in other; show tables") == "n\nx\n"
        page.run("select 'old result'")
        page.expect_rows(["old result"])

    page.run("select 2", outcome="Failed")
    page.expect_within("#results .failure", "The server did not answer")
    assert not page.rows()
    page.screenshot("failed")

    # Over TLS and with a password, it loads nothing but its own files.
    with server(*passwords(owner="secret"), *certificate()) as s:
        url = s.urls["web"]
        page.open(url.replace("://", "://owner:secret@"))
        page.run("select current_user() from n limit 1")
        page.expect_rows(["owner"])
        page.run("select * from n", "#explain")
        page.expect(".box h2", ["Scan default.n", "Result"])
        loaded = page.evaluate("return performance.getEntriesByType('resource').map(({name}) => new URL(name).origin)")
        assert url.startswith("https:") and set(loaded) == {url}
