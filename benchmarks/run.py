"""Run every benchmark, or those named, each in a process of its own."""

import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    paths = sorted(Path(__file__).parent.glob("bench_*.py"))
    scripts = {path.stem.removeprefix("bench_"): path for path in paths}
    if not scripts.keys() >= set(sys.argv[1:]):
        sys.exit(f"benchmarks: {' '.join(scripts)}")
    failures = 0
    for name in sys.argv[1:] or scripts:
        print(f"\n## {name}\n", flush=True)
        failures += subprocess.call([sys.executable, scripts[name]]) != 0
    sys.exit(failures)
