"""As much of the WebDriver protocol as the tests need, spoken to a chromedriver of their own."""

import json
import os
import re
import shutil
import subprocess
import urllib.request

KEYS = {"Enter": "\ue007", "Tab": "\ue004", "Down": "\ue015"}


class Browser:
    def __init__(self):
        self.driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True)
        started = (re.search(r"successfully on port (\d+)", line) for line in self.driver.stdout)
        self.address = f"http://127.0.0.1:{next(match for match in started if match)[1]}/session"
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
                 "--disable-component-update", "--disable-sync", "--window-size=1400,1000"]
        # Chromium does not start as root with its sandbox.
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            flags.append("--no-sandbox")
        wanted = {"goog:chromeOptions": {"binary": shutil.which("chromium"), "args": flags},
                  "goog:loggingPrefs": {"browser": "ALL"}}
        self.address += "/" + self.send("", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]

    def close(self):
        self.send("", method="DELETE")
        self.driver.terminate()
        self.driver.communicate()

    def send(self, path, body=None, method="POST"):
        request = urllib.request.Request(self.address + path, json.dumps(body or {}).encode(), method=method)
        with self.opener.open(request, timeout=120) as response:
            return json.load(response)["value"]

    def open(self, path, fragment=""):
        self.send("/url", {"url": "about:blank"})
        self.send("/url", {"url": path.as_uri() + fragment})

    def evaluate(self, expression):
        return self.send("/execute/sync", {"script": f"return {expression}", "args": []})

    def each(self, selector, expression="node.textContent"):
        return self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map(node => {expression})")

    def find(self, selector):
        return self.send("/element", {"using": "css selector", "value": selector})

    def click(self, selector):
        self.send(f"/element/{next(iter(self.find(selector).values()))}/click")

    def point_at(self, selector):
        move = {"type": "pointerMove", "origin": self.find(selector), "x": 0, "y": 0}
        self.send("/actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": [move]}]})

    def press(self, *keys):
        strokes = [{"type": kind, "value": KEYS.get(key, key)} for key in keys for kind in ("keyDown", "keyUp")]
        self.send("/actions", {"actions": [{"type": "key", "id": "keyboard", "actions": strokes}]})

    def emulate(self, media="screen", scheme="light"):
        settings = {"media": media, "features": [{"name": "prefers-color-scheme", "value": scheme}]}
        self.send("/goog/cdp/execute", {"cmd": "Emulation.setEmulatedMedia", "params": settings})

    def complaints(self):
        """Errors of scripts, and anything that the page's security policy refused."""
        return [entry["message"] for entry in self.send("/se/log", {"type": "browser"})]
