"""usage: tpcds_generate.py SCALE FOLDER

Writes dsdgen's tables and the 99 queries of TPC-DS. Run it with DuckDB 1.1.3, which has both built in.
"""

import json
import sys
from pathlib import Path

import duckdb

scale, root = float(sys.argv[1]), Path(sys.argv[2])
with duckdb.connect(str(root / "rows.duckdb"), config={"autoinstall_known_extensions": False}) as db:
    db.execute(f"CALL dsdgen(sf={scale})")
    queries = {f"q{number:02}": sql for number, sql in db.sql("FROM tpcds_queries()").fetchall()}
(root / "queries.json").write_text(json.dumps(queries))
