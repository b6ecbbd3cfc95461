"""The built-in bridge starts wherever Foundry is hosted, and says why when it cannot."""

from tests.browser.built_in.browsers import ASSET_HOST
from tests.browser.built_in.hosting import Site, serving
from tests.browser.built_in.journals import strain

CANNOT_START = 4007


def test_it_runs_on_plain_http_from_another_origin_that_sends_no_type_for_webassembly(either_browser, site, page_url):
    with serving(Site(site.module_folder, prefix="/bazaar/")) as assets:
        assets.headers["Access-Control-Allow-Origin"] = "*"
        assets.types[".wasm"] = "application/octet-stream"
        site.assets = assets.url(ASSET_HOST)
        tab = either_browser.open(page_url)
        assert tab.run("return [isSecureContext, 'locks' in navigator]") == [False, False]

        assert tab.connect()["driver"]

        assert tab.send(strain("a"))[0]["actors"]["ann"]["points"] == 10
        assert tab.ask("report")["type"] == "text/html"


MISSING = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip", "core.zip"]
OBSTACLES = [
    *(({"changed": {f"runtime/{name}": None}}, f"/runtime/{name}. ") for name in MISSING),
    ({"changed": {"runtime/pyodide.asm.wasm": b"<html>"}}, "files may be damaged"),
    ({"changed": {"runtime/python_stdlib.zip": b"<html>"}}, "files may be damaged"),
    ({"headers": {"Content-Security-Policy": "worker-src 'none'"}}, "may forbid web workers"),
    ({"headers": {"Content-Security-Policy": "script-src 'self' blob:"}}, "may forbid WebAssembly"),
    # A sandboxed page has no storage, like one in a browser that blocks site data.
    (
        {"headers": {"Content-Security-Policy": "sandbox allow-scripts", "Access-Control-Allow-Origin": "*"}},
        "Allow this site to store data",
    ),
]


def test_it_says_why_it_cannot_start(either_browser, site, page_url):
    for obstacle, words in OBSTACLES:
        vars(site).update({"changed": {}, "headers": {}} | obstacle)
        tab = either_browser.open(page_url)

        closed = tab.connect()

        assert closed.get("code") == CANNOT_START, obstacle
        assert words in closed["reason"]
        tab.close()


def test_a_report_whose_worker_cannot_start_is_refused_and_play_goes_on(tab, site):
    tab.connect()
    tab.send(strain("a"))
    site.changed["runtime/core.zip"] = None

    refusal, result = tab.send({"type": "ask", "id": "report", "what": "report"}, strain("b"))

    assert "could not load" in refusal["text"]
    assert result["actors"]["ann"]["points"] == 20
    site.changed.clear()
    assert tab.ask("session_file")["text"].count("\n") == 3


def test_files_that_the_browser_has_kept_from_before_an_update_are_renewed(tab, site):
    old = {"runtime/pyodide.mjs": b"export const loadPyodide = null;", "scripts/built-in/python.mjs": b"export {};"}
    vars(site).update(headers={"Cache-Control": "max-age=3600"}, changed=old)
    tab.run("for (const name of names) await (await fetch(moduleFile(name))).text()", names=list(old))
    site.changed = {}

    assert tab.connect()["driver"]
