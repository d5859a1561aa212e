"""The package as people install it, run far from the checkout."""

import re
import subprocess
import sys
import tomllib

import pytest

from tests.servers import ROOT, Person, fetch

pytestmark = pytest.mark.install


def lowest_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needed = project["dependencies"] + project["optional-dependencies"]["postgres"]
    return [one.partition(",")[0].replace(">=", "==") for one in needed]


@pytest.mark.parametrize("source", ["wheel", "git", "floors"])
def test_an_installed_package_serves_the_demo_from_any_folder(install, tmp_path, source):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    pip, wanted = tmp_path / "venv/bin/pip", f"git+{ROOT.as_uri()}"
    floors = lowest_versions() if source == "floors" else []
    if source != "git":
        subprocess.run([pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
        (wanted,) = tmp_path.glob("*.whl")
    subprocess.run([pip, "install", "--quiet", wanted, *floors], check=True, cwd=tmp_path)

    site = install("", command=[tmp_path / "venv/bin/forcesheet"], PYTHONPATH="").start("--demo")
    status, page = fetch(f"{site.url}/account/login")
    assert (status, b"/account/demo/gm" in page) == (200, True)
    files = re.findall(r'"(/static/[^"]+)"', page.decode())
    assert {fetch(site.url + file)[0] for file in files} == {200}
    token = site.run("token", "gm", "--demo")
    assert Person(site.url, "gm", 0, token, "").get("/campaigns")["items"]
    assert not (site.home / "forcesheet.sqlite3").exists()
