"""Runs hivec on a home of the test's own."""

import os
import subprocess


def declare(**classes):
    return "".join(f"create temporary function {name} as 'com.example.{of}';" for name, of in classes.items())


def run(*words, stdin="", **environment):
    """A variable that is None is taken out of the environment."""
    environment = {name: value for name, value in {**os.environ, **environment}.items() if value is not None}
    return subprocess.run(["hivec", *words], input=stdin, capture_output=True, text=True, env=environment)


def lines(text, *flags, **environment):
    ended = run("--home", "h", "-S", *flags, "-e", text, **environment)
    assert ended.returncode == 0, ended.stderr
    return ended.stdout.splitlines()


def failure(text, *flags, **environment):
    ended = run("--home", "h", "-S", *flags, "-e", text, **environment)
    assert ended.returncode == 1, ended
    return ended.stderr
