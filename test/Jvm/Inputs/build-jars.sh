#!/usr/bin/env bash
# usage: build-jars.sh DIR. Leaves functions.jar and helper.jar there, for Java 8 and later.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
jdk=$HIVEC_PEERS/env/bin
mkdir -p "$1/classes"
"$jdk/javac" -proc:none -nowarn -cp "$HIVEC_PEERS/spark/jars/*" -d "$1/classes" "$here"/{functions,helper}/*.java
"$jdk/jar" cf "$1/helper.jar" -C "$1/classes" com/example/helper
rm -r "$1/classes/com/example/helper"
"$jdk/jar" cf "$1/functions.jar" -C "$1/classes" .
