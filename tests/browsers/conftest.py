"""Real browsers, driven through WebDriver. `.ci/browsers` runs these; plain `pytest` does not."""

import shutil
import socket
import subprocess
from types import SimpleNamespace

import psutil
import pytest
from browsers.tab import Tab, until
from serving import Server

_NGINX = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  access_log off;
  client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t;
  uwsgi_temp_path t; scgi_temp_path t;
  server {{ listen 127.0.0.1:{port}; {location} }}
}}
"""


@pytest.fixture
def server():
    with Server(visitors=2) as server:
        yield server


@pytest.fixture(params=["chromium", "firefox"])
def open_tab(request):
    """Each call starts a browser with a profile of its own."""
    tabs = []

    def open_(url, device="desktop"):
        tabs.append(tab := Tab(request.param, device))
        tab.driver.get(url)
        return tab

    yield open_
    for tab in tabs:
        tab.driver.quit()


@pytest.fixture
def proxy(server, tmp_path, pytestconfig):
    """nginx in front of the server, set up as the manual says."""
    manual = (pytestconfig.rootpath / "docs/serving.md").read_text(encoding="utf-8")
    location = manual.split("```nginx")[1].split("```")[0].replace("8000", str(server.port))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (tmp_path / "nginx.conf").write_text(_NGINX.format(port=port, location=location))
    nginx = shutil.which("nginx") or "/usr/sbin/nginx"
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            until((tmp_path / "nginx.pid").exists)
            url = f"http://127.0.0.1:{port}/course/"
            yield SimpleNamespace(url=url, process=psutil.Process(process.pid))
        finally:
            process.kill()
