"""Run Damier from a checkout, setting up all that it needs on first use.

python run.py test        runs the tests
python run.py ARGUMENTS   runs `damier ARGUMENTS`
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extra: str) -> None:
    """Install the checkout in `.venv`, unless that was done for these requirements."""
    requirements = (ROOT / "pyproject.toml").read_bytes()
    receipt = HOME / f"installed{extra}"
    if receipt.exists() and receipt.read_bytes() == requirements:
        return
    print("Installing Damier in .venv; this happens once.", file=sys.stderr)
    if not any(HOME.glob("installed*")):
        venv.create(HOME, with_pip=True)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".{extra}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed.")
    receipt.write_bytes(requirements)


def main(words: list[str]) -> int:
    """Run the tests or a command, and return the exit status."""
    if words[:1] == ["test"]:
        install("[test]")
        pytest = [PYTHON, "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4"]
        return subprocess.call([*pytest, *words[1:]], cwd=ROOT)
    install("")
    return subprocess.call([PYTHON, "-m", "damier", *words])


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Damier needs Python 3.11 or later.")
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
