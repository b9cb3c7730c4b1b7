"""Prints the share of the lines of lib/ that ran, from the profiles of a coverage build."""

import argparse
import collections
import itertools
import subprocess
import sys
from pathlib import Path

LIB = Path(__file__).resolve().parents[1] / "lib"


def read_counts(build):
    """How often each line of code ran, by file and line. A line of a template counts once."""
    profile = build / "coverage.profdata"
    subprocess.run(["llvm-profdata", "merge", "-sparse", "-o", profile, *build.glob("profiles/*.profraw")], check=True)
    programs = [*build.glob("bin/*"), *build.glob("lib/hivec/*.so"), *build.glob("unit/*Tests")]
    command = ["llvm-cov", "export", "-format=lcov", "-skip-functions", "-skip-branches", f"-instr-profile={profile}"]
    report = subprocess.check_output([*command, *(f"-object={path}" for path in programs)], text=True)

    files = collections.defaultdict(dict)
    for record in report.splitlines():
        kind, _, value = record.partition(":")
        if kind == "SF":
            lines = files[(build / value).resolve()]
        elif kind == "DA":
            number, count = map(int, value.split(",")[:2])
            lines[number] = max(count, lines.get(number, 0))
    return {path.relative_to(LIB): lines for path, lines in files.items() if path.is_relative_to(LIB)}


def missed_ranges(lines):
    for ran, group in itertools.groupby(sorted(lines), key=lambda number: lines[number] > 0):
        numbers = list(group)
        if not ran:
            yield f"{numbers[0]}-{numbers[-1]}" if len(numbers) > 1 else str(numbers[0])


def print_share(name, counts):
    reached = sum(count > 0 for count in counts)
    share = 100 * reached / len(counts)
    print(f"{name:<16}{reached:>7} of {len(counts):>6}{share:>7.1f}%")
    return share


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--at-least", type=float, default=0, metavar="PERCENT", help="fail if the total is lower")
    args = parser.parse_args()
    files = read_counts(args.build)

    # The report knows only what was linked, so a file that no program holds would raise the share.
    if absent := sorted({path.relative_to(LIB) for path in LIB.rglob("*.cpp")} - files.keys()):
        sys.exit(f"no program holds {', '.join(map(str, absent))}")

    missed = args.build / "missed-lines.txt"
    ranges = {path: " ".join(missed_ranges(lines)) for path, lines in sorted(files.items())}
    missed.write_text("".join(f"lib/{path}: {text}\n" for path, text in ranges.items() if text))

    folders = collections.defaultdict(list)
    for path, lines in files.items():
        folders[path.parts[0]] += lines.values()
    for folder, counts in sorted(folders.items()):
        print_share(f"lib/{folder}", counts)
    total = print_share("lib", list(itertools.chain(*folders.values())))
    print(f"The lines that never ran are listed in {missed}")
    if total < args.at_least:
        sys.exit(f"the tests reach under {args.at_least:g}% of lib/")


if __name__ == "__main__":
    main()
