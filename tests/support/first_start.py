"""Start Boardbank by the commands of the README. The argument is a clone, which gets a commit."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.client import API, HOST_KEY, Client
from tests.support.declared import ROOT
from tests.support.installed import glance
from tests.support.ports import port_of, ports_in_a_row
from tests.support.programs import running
from tests.support.waiting import wait_for

PLACEHOLDER = "<URL>"
# What leads uv to the packages, and to the cache and the Python of this check.
PASSED_ON = ("UV_", "SSL_", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY")


def readme_command(program):
    text = (ROOT / "README.md").read_text("utf-8")
    command = re.search(rf"(?m)^{program} [^#\n]+", text)[0].strip()
    assert command in (ROOT / "docs" / "starting.md").read_text("utf-8")
    return command


@contextmanager
def started(command, home, folder, env=None):
    """Gives a client, once the browser has been sent to the server with a host's pass."""
    opened, browser = home / "opened", home / "browser"
    opened.unlink(missing_ok=True)
    browser.write_text('#!/bin/sh\necho "$1" > ~/opening; mv ~/opening ~/opened\n')
    browser.chmod(0o700)
    own = {name: value for name, value in os.environ.items() if name.upper().startswith(PASSED_ON)}
    own |= {"BROWSER": str(browser), "BOARDBANK_HOST": "127.0.0.1", "BOARDBANK_PORT": "0"}
    own["BOARDBANK_HOST_KEY"] = HOST_KEY
    with running(shlex.split(command), home, own | (env or {}), cwd=folder) as process:
        try:
            wait_for(lambda: opened.exists() or process.poll() is not None, seconds=300)
            link = urlsplit(opened.read_text().strip())
            client = Client(link.port)
            client.get(f"{link.path}?{link.query}").expect(303)
            yield client
        except Exception:
            print((home / "log").read_text())
            raise


def change(folder, mark):
    """As a newer version would, with the same number."""
    with (folder / "api" / "templates" / "api_docs.html").open("a") as page:
        page.write(mark)


def shows(client, mark):
    return mark in client.get(f"{API}/docs/").expect(200).text


def from_a_folder(clone, home):
    command, folder = readme_command("uv"), home / "Мои игри" / "boardbank main"
    shutil.copytree(clone, folder, ignore=shutil.ignore_patterns(".git"))
    (folder / ".venv").mkdir()
    (folder / ".venv" / "pyvenv.cfg").write_text("home = /nowhere\n")
    before = set(os.listdir(folder))
    with started(command, home, folder) as client:
        game = glance(client)
        state = game.state

    change(folder, "a newer download")
    with ports_in_a_row(1) as [closed]:
        no_network = dict.fromkeys(
            ("HTTP_PROXY", "HTTPS_PROXY"), f"http://127.0.0.1:{port_of(closed)}"
        )
        with started(
            command, home, folder, no_network | {"NO_PROXY": "", "no_proxy": ""}
        ) as client:
            assert game.through(client).state == state
            assert shows(client, "a newer download")

    project = folder / "pyproject.toml"
    project.write_text(project.read_text().replace("dependencies = [", 'dependencies = ["six",', 1))
    (folder / "api" / "__init__.py").write_text("import six")
    with started(command, home, folder) as client:
        assert game.through(client).state == state

    assert set(os.listdir(folder)) == before
    assert os.listdir(folder / ".venv") == ["pyvenv.cfg"]
    print(f"{command}: from a folder, then with no network, then with a new dependency")


def from_a_url(clone, home):
    command = readme_command("uvx").replace(PLACEHOLDER, clone.as_uri())
    with started(command, home, home) as client:
        glance(client)
    change(clone, "a newer commit")
    author = ("-c", "user.name=check", "-c", "user.email=check@localhost")
    subprocess.run(["git", *author, "commit", "--quiet", "-am", "Change"], cwd=clone, check=True)
    with started(command, home, home) as client:
        assert shows(client, "a newer commit")
    print(f"{command}: from a git URL, then from its next commit")


if __name__ == "__main__":
    for check in (from_a_folder, from_a_url):
        with tempfile.TemporaryDirectory() as home:
            check(Path(sys.argv[1]), Path(home))
