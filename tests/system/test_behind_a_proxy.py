"""Behind nginx, which ends HTTPS and is otherwise set up as docs/running.md says."""

import re
import subprocess

import pytest
import requests

from tests.support.common import PASSWORD, need
from tests.support.servers import eventually, free_port, in_seconds

NGINX = """
daemon off; master_process off; pid nginx.pid; events {}
http {
  access_log off;
  client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t;
  uwsgi_temp_path t; scgi_temp_path t;
  server {
    listen 127.0.0.1:%(port)s ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
    client_max_body_size 65m;
    location / {
      proxy_pass %(upstream)s;
      proxy_set_header Host $http_host;
      proxy_set_header X-Forwarded-Proto $scheme;
      proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
    }
  }
}
"""
CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
)


@pytest.fixture
def site(alone):
    """The public address."""
    nginx, port, folder = need("nginx", "nginx"), free_port(), alone.folder
    subprocess.run(CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
    (folder / "nginx.conf").write_text(NGINX % {"port": port, "upstream": alone.url})
    alone.spawn([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
    alone.set(BASE_URL=f"https://127.0.0.1:{port}")
    return f"https://127.0.0.1:{port}"


def test_a_whole_visit_over_https(alone, site, receiver):
    invitation = re.search(r"https\S+/join/\S+", alone.start("serve").output)[0]
    assert "no issues" in alone.run("check", "--deploy", "--fail-level", "WARNING")
    browser = requests.Session()
    browser.verify, browser.trust_env = str(alone.folder / "cert.pem"), False

    def post(url, origin=site, **body):
        headers = {"Origin": origin, "X-CSRFToken": browser.cookies["csrftoken"]}
        return browser.post(url, headers=headers, timeout=30, **body)

    page = eventually(lambda: browser.get(invitation), ignoring=requests.ConnectionError)
    assert "max-age" in page.headers["Strict-Transport-Security"]
    account = {"username": "ada", "password": PASSWORD}
    assert post(invitation, data=account).url == f"{site}/"
    assert post(f"{site}/sign-out/").url == f"{site}/sign-in/"
    assert post(f"{site}/sign-in/?next=/inbox/", data=account).url == f"{site}/inbox/"
    assert {each.name for each in browser.cookies if each.secure} == {"sessionid", "csrftoken"}

    with browser.get(f"{site}/events", stream=True, timeout=15) as stream:
        events = (line for line in stream.iter_lines(chunk_size=1) if line.startswith(b"data"))
        next(events)
        assert (
            post(f"{site}/todos/", "https://elsewhere.test", data={"text": "x"}).status_code == 403
        )
        assert post(f"{site}/todos/", data={"text": "Buy milk"}).ok
        assert next(events) == b"data: changed"

    api = f"{site}/api/v1"
    post(f"{api}/destinations/", json={"kind": "webhook", "url": receiver.url})
    post(f"{api}/todos/", json={"title": "Call", "due": in_seconds(0).isoformat()})
    [done] = [
        each["url"] for each in receiver.wait_for(1)[0].body["actions"] if each["name"] == "done"
    ]
    links = [
        done,
        browser.get(f"{api}/todos/?limit=1").json()["next"],
        post(f"{api}/calendar-feed/").json()["url"],
        post(f"{api}/invitations/").json()["url"],
    ]
    assert [link for link in links if not (link.startswith(site) and browser.get(link).ok)] == []
    assert post(done).json()["done"]
