"""Runs many queries in one process, and tells which of them gave what."""

import re
import subprocess
from dataclasses import dataclass

MARKER = "next.query"
SECONDS_PER_PROCESS = 600


@dataclass(frozen=True)
class Trial:
    query: str
    database: str
    settings: dict

    def script(self):
        settings = "".join(f"set {name}={value}; " for name, value in self.settings.items())
        return f"use {self.database}; {settings}\n{self.query};"


@dataclass
class Outcome:
    rows: list
    error: str = ""
    crashed: bool = False

    def is_fault(self):
        return self.crashed or "internal error" in self.error.lower() or "[Error 90020]" in self.error


class Runner:
    def __init__(self, command, directory, settings):
        self.directory = directory
        self.command = [*command, "-S", "--no-config", "--home", str(directory / "home")]
        for name, value in settings.items():
            self.command += ["--hiveconf", f"{name}={value}"]

    def execute(self, script):
        """The exit status, and the rows and diagnostics in the order in which they came."""
        (self.directory / "script.hql").write_text(script, encoding="utf-8")
        try:
            done = subprocess.run(
                [*self.command, "-f", "script.hql"],
                cwd=self.directory,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                timeout=SECONDS_PER_PROCESS,
                check=False,
            )
        except subprocess.TimeoutExpired as late:
            return "a timeout", late.stdout.decode("latin-1")
        # A failed script ends by repeating its first error.
        return done.returncode, re.sub(r"(?m)^FAILED: .*\n\Z", "", done.stdout.decode("latin-1"))

    def run(self, trials):
        """An outcome for each trial. After a crash, a new process takes the rest."""
        outcomes = []
        while rest := trials[len(outcomes) :]:
            steps = (f"reset; set hive.cli.errors.ignore=true; set {MARKER}; {trial.script()}\n" for trial in rest)
            status, output = self.execute("".join(steps) + f"set {MARKER};")
            _, *parts, last = output.split(f"{MARKER} is undefined\n")
            outcomes += map(read_outcome, parts)
            if len(parts) < len(rest):
                outcomes.append(Outcome([], f"ended with {status}\n{last[-4000:]}", crashed=True))
            elif status not in (0, 1) or last:
                outcomes[-1] = Outcome([], f"ended with {status} after its last query\n{last}", crashed=True)
        return outcomes


def read_outcome(output):
    failure = re.search(r"^.*(\[Error \d+\]$|(runtime error|Sanitizer): .*)", output, re.MULTILINE)
    if failure:
        return Outcome([], failure[0], crashed=bool(failure[2]))
    return Outcome(output.split("\n")[:-1])
