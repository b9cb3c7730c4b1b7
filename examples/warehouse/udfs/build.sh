#!/usr/bin/env bash
# Builds the JAR that jobs/segment.hql adds, where the mount in hivec.yaml has it.
# It needs what hivec does: a JDK, and Hive's classes under SPARK_HOME. `./dev java` prints both.
set -euo pipefail
cd "$(dirname "$0")"
jdk=${JAVA_HOME:+$JAVA_HOME/bin/}
classes=$(mktemp -d)
trap 'rm -r "$classes"' EXIT
"${jdk}javac" -proc:none -cp "$SPARK_HOME/jars/*" -d "$classes" ./*.java
mkdir -p ../data/lib
"${jdk}jar" cf ../data/lib/prices.jar -C "$classes" .
