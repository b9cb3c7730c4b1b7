"""lit's configuration. `--param flags=...` adds hivec flags to every %hivec."""

import os
import sys

import lit.formats

config.name = "hivec"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".hql", ".test"]
config.excludes = ["Inputs", "unit", "fuzz"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.build_dir, "test")

tools = [os.path.join(config.build_dir, "bin"), *config.llvm_tools_dirs]
config.environment["PATH"] = os.pathsep.join([*tools, os.environ["PATH"]])
config.environment["TZ"] = "UTC"
config.environment["JAVA_TOOL_OPTIONS"] = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"  # The JVMs are short-lived.
config.environment["XDG_DATA_HOME"] = os.path.join(config.test_exec_root, "data")  # Holds the trash.
for name in ("HOME", "XDG_CACHE_HOME", "HIVEC_PEERS", "HIVEC_JDK17", "HIVEC_MINIO"):
    if name in os.environ:
        config.environment[name] = os.environ[name]

flags = lit_config.params.get("flags", "")
root = os.path.dirname(config.test_source_root)
peers = os.environ.get("HIVEC_PEERS", "")
config.substitutions += [
    # No other test sees Hive's classes, so none starts a JVM, whatever is installed.
    ("%use-java", f"export JAVA_HOME={peers}/env SPARK_HOME={peers}/spark"),
    ("%hivec", f"hivec --temp -S {flags}"),
    ("%pyiceberg-python", os.path.join(os.environ.get("HIVEC_PYICEBERG", ""), "bin", "python")),
    ("%clients-python", os.path.join(os.environ.get("HIVEC_CLIENTS", ""), "bin", "python")),
    ("%trino", os.environ.get("HIVEC_TRINO", "")),
    ("%editor", f"{sys.executable} {os.path.join(root, 'test', 'LSP', 'Inputs', 'editor.py')}"),
    ("%nvim", os.path.join(os.environ.get("HIVEC_EDITORS", ""), "bin", "nvim")),
    ("%python", sys.executable),
    ("%peers-python", os.path.join(peers, "env", "bin", "python")),
    ("%root", root),
]
if config.sanitizers:
    config.available_features.add("sanitizer")
if lit_config.params.get("integration"):
    config.available_features.add("integration")
