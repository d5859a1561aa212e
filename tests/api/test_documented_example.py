import os
import re
import subprocess
import sys

from tests.servers import ROOT


def test_the_example_in_the_manual_prints_what_it_says(people):
    manual = (ROOT / "docs" / "api.md").read_text()
    [program] = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    where = {"SERVER": people.gm.url, "TOKEN": people.gm.token, "no_proxy": "127.0.0.1"}
    printed = subprocess.check_output(
        [sys.executable, "-c", program], env=os.environ | where, text=True
    )
    # 32 + 3 − 7, and below 30 is the dark side.
    assert printed == "28 dark\n"
    assert f"# prints: {printed}" in manual
