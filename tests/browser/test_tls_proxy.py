"""The studio behind a real nginx, set up as the deployment guide says."""

import os
import re
import shutil
import subprocess
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.steps import description, saved
from tests.studio import COMMAND, Server, free_port, wait_for
from toolstudio.paths import ROOT

GUIDE = (ROOT / "docs/guides/deploy.md").read_text(encoding="utf-8")
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
PASSWORD = "a long password"
# Chromium resolves every name under `localhost` to this machine.
HOST = "studio.localhost"
# All that nginx writes goes to the test's folder. The access log keeps its default format.
NGINX_CONF = """
daemon off;
master_process off;
pid nginx.pid;
error_log stderr;
events {{}}
http {{
    access_log access.log;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    {recipe}
}}
"""

pytestmark = pytest.mark.skipif(
    not NGINX and not os.environ.get("CI"), reason="nginx is not installed"
)


def recipe(port, studio_port):
    """The guide's configuration, with only its host name and ports changed."""
    [text] = re.findall(r"```nginx\n(.*?)```", GUIDE, re.DOTALL)
    changes = {
        "listen 443": f"listen 127.0.0.1:{port}",
        "studio.example.com": HOST,
        "127.0.0.1:8750": f"127.0.0.1:{studio_port}",
    }
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return text


@contextmanager
def nginx(folder, port, studio_port):
    assert NGINX, "CI must install nginx"
    certify = f"openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN={HOST}"
    files = "-keyout privkey.pem -out fullchain.pem"
    subprocess.run(f"{certify} {files}".split(), cwd=folder, check=True, capture_output=True)
    (folder / "nginx.conf").write_text(NGINX_CONF.format(recipe=recipe(port, studio_port)))
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf"]) as process:
        try:
            wait_for(port, process)
            yield
        finally:
            process.terminate()


@pytest.fixture
def proxied(tmp_path):
    """A running studio, whose `public_url` leads through nginx."""
    server, port = Server(tmp_path), free_port()
    server.public_url = f"https://{HOST}:{port}"
    with (
        closing(server.start(TOOLSTUDIO_URL=server.public_url)),
        nginx(tmp_path, port, server.port),
    ):
        yield server


@pytest.fixture
def visit(browser, proxied):
    """Opens an address in a browser in which nobody is signed in."""
    contexts = []

    def open_page(address):
        contexts.append(browser.new_context(base_url=proxied.public_url, ignore_https_errors=True))
        page = contexts[-1].new_page()
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()


def personal_link(server, name):
    settings = {
        "TOOLSTUDIO_DB": str(server.folder / "studio.db"),
        "TOOLSTUDIO_URL": server.public_url,
    }
    command = [COMMAND, "user", "link", name]
    return subprocess.check_output(command, env=os.environ | settings, text=True).strip()


def enter(page, button):
    page.get_by_label("Name").fill("민수")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name=button).click()
    expect(page.locator("#user-menu")).to_contain_text("민수")


def test_people_sign_in_and_save_and_no_secret_reaches_the_access_log(proxied, visit):
    start = proxied.start_link()
    admin = visit(start)
    expect(admin.locator("#user-menu")).to_contain_text("admin")
    assert [cookie["secure"] for cookie in admin.context.cookies()] == [True]
    admin.goto("/people")
    admin.get_by_role("button", name="Make an invite link").click()
    invite = admin.locator("#secret").inner_text()
    enter(visit(invite), "Join")

    link = personal_link(proxied, "민수")
    reset = visit(link)
    reset.get_by_role("button", name="Sign in as 민수").click()
    expect(reset.get_by_label("New password")).to_be_visible()

    page = visit("/")
    enter(page, "Sign in")
    page.get_by_label("Toolset name").fill("Parcels")
    page.get_by_role("button", name="Create").click()
    page.get_by_role("button", name="New tool").click()
    expect(page.get_by_role("textbox", name="Name")).to_be_focused()
    description(page).fill("택배 요금을 계산합니다.")
    saved(page)
    page.reload()
    expect(description(page)).to_have_value("택배 요금을 계산합니다.")

    log = (proxied.folder / "access.log").read_text()
    for each in (start, invite, link):
        path, secret = each.removeprefix(proxied.public_url).split("#")
        assert f'"GET {path} HTTP' in log
        assert f'"POST {path} HTTP' in log
        assert secret not in log
