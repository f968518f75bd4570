"""Run Damier from a checkout, setting up all that it needs on first use.

python3 run.py             opens the studio
python3 run.py test        runs the tests
python3 run.py ARGUMENTS   runs `damier ARGUMENTS`
"""

import os
import platform
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def check_python() -> None:
    """Stop if this Python cannot install Damier's libraries without a compiler."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Damier needs Python 3.11 or later.")
    if sysconfig.get_platform() == "win-arm64":
        sys.exit("On Windows on Arm, Damier needs the 64-bit (x64) Python, not ARM64.")
    intel_mac = (sys.platform, platform.machine()) == ("darwin", "x86_64")
    if intel_mac and sys.version_info >= (3, 14):
        sys.exit("On an Intel Mac, Damier needs Python 3.11, 3.12 or 3.13.")


def runs(*words: str) -> bool:
    """Tell whether the Python of `.venv` succeeds with these arguments."""
    try:
        return not subprocess.run([PYTHON, *words], capture_output=True).returncode
    except OSError:
        return False


def install(extra: str) -> None:
    """Install the checkout in `.venv`, unless that was done as things now stand."""
    # The installation points at this folder and at a Python, and either may move.
    state = ascii([ROOT, sys.base_prefix, (ROOT / "pyproject.toml").read_bytes()])
    receipt = HOME / "installed"
    installed = receipt.read_bytes() if receipt.exists() and PYTHON.exists() else b""
    if installed.decode(errors="replace") in (state + extra, state + "[test]"):
        return
    check_python()
    print("Installing Damier in .venv; this happens once.", file=sys.stderr)
    receipt.unlink(missing_ok=True)
    if not runs("-c", ""):
        venv.create(HOME, clear=True, symlinks=os.name != "nt")
    if not (runs("-m", "pip", "--version") or runs("-m", "ensurepip")):
        sys.exit("This Python has no pip. On Debian or Ubuntu, install python3-venv.")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pip += ["--prefer-binary", "--editable", f".{extra}"]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed.")
    receipt.write_bytes((state + extra).encode())


def main(words: list[str]) -> int:
    """Run the tests or a command, and return the exit status."""
    testing = words[:1] == ["test"]
    install("[test]" if testing else "")
    # Ctrl-C reaches the command too, which must be left the time to stop cleanly.
    signal.signal(signal.SIGINT, lambda *_: None)
    if testing:
        pytest = [PYTHON, "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4"]
        return subprocess.call([*pytest, *words[1:]], cwd=ROOT)
    return subprocess.call([PYTHON, "-m", "damier", *(words or ["studio"])])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except SystemExit as stop:
        # After a double click, the window would close before the message is read.
        if isinstance(stop.code, str) and not sys.argv[1:] and sys.stdin.isatty():
            input(f"{stop.code}\nPress Enter to close.")
            sys.exit(1)
        raise
