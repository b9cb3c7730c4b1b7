# Each kind of statement runs in DDL/every-statement.hql, in a paragraph that then checks a result.
# RUN: %python %s

import re

import suite

# What a statement of each kind looks like, by the names in lib/AST.
NODES = {
    "QueryStmt": "select",
    "InsertStmt": "insert",
    "MultiInsertStmt": "from .* insert .* insert",
    "UpdateStmt": "update",
    "DeleteStmt": "delete",
    "MergeStmt": "merge",
    "PrepareStmt": "prepare",
    "ExecuteStmt": "execute",
    "ExplainStmt": "explain",
    "TransactionStmt": "commit",
    "ClusterStmt": "kill query",
    "CreateDatabaseStmt": "create database",
    "AlterDatabaseStmt": "alter database",
    "UseStmt": "use",
    "CreateTableStmt": "create table",
    "CreateViewStmt": "create view",
    "CreateIndexStmt": "create index",
    "AlterIndexStmt": "alter index",
    "CreateFunctionStmt": "create function",
    "CreateMacroStmt": "create temporary macro",
    "ReloadFunctionsStmt": "reload",
    "DropStmt": "drop table",
    "TruncateStmt": "truncate",
    "AlterTableStmt": "alter table",
    "ShowStmt": "show tables",
    "DescribeStmt": "describe",
    "LoadStmt": "load data",
    "ExportStmt": "export",
    "ImportStmt": "import",
    "AnalyzeStmt": "analyze",
    "MsckStmt": "msck",
    "LockStmt": "lock",
    "RoleStmt": "create role",
    "GrantRoleStmt": r"grant \w+ to",
    "GrantStmt": "grant .* on",
    "ShowGrantStmt": "show grant",
}
ALTER_ACTIONS = {
    "Rename": "rename to",
    "SetProperties": "set tblproperties",
    "UnsetProperties": "unset tblproperties",
    "SetSerDe": "set serde",
    "SetSerDeProperties": "set serdeproperties",
    "UnsetSerDeProperties": "unset serdeproperties",
    "SetFileFormat": "set fileformat",
    "SetLocation": "set location",
    "SetOwner": "set owner",
    "AddColumns": "add columns",
    "ReplaceColumns": "replace columns",
    "ChangeColumn": "change",
    "UpdateColumns": "update columns",
    "ChangePartitionColumn": "partition column",
    "AddPartitions": "add partition",
    "DropPartitions": "drop partition",
    "RenamePartition": "partition .* rename to partition",
    "ExchangePartition": "exchange partition",
    "Convert": "convert to",
    "Touch": "touch",
    "Archive": "archive",
    "Unarchive": "unarchive",
    "ClusterBy": "clustered by",
    "NotClustered": "not clustered",
    "NotSorted": "not sorted",
    "SetBucketCount": r"into \d+ buckets",
    "SkewBy": "skewed by",
    "NotSkewed": "not skewed",
    "NotStoredAsDirectories": "not stored as directories",
    "SetSkewedLocations": "set skewed location",
    "Concatenate": "concatenate",
    "Compact": "compact",
    "UpdateStatistics": "update statistics",
    "AddConstraint": "add constraint",
    "DropConstraint": "drop constraint",
    "EnableRewrite": "enable rewrite",
    "DisableRewrite": "disable rewrite",
    "Rebuild": "rebuild",
    "SetPartitionSpec": "set partition spec",
    "CreateBranch": "create branch",
    "CreateTag": "create tag",
    "DropBranch": "drop branch",
    "DropTag": "drop tag",
    "Rollback": "execute rollback",
    "SetCurrentSnapshot": "execute set_current_snapshot",
    "ExpireSnapshots": "execute expire_snapshots between",
    "RetainSnapshots": "execute expire_snapshots retain last",
    "FastForward": "execute fast-forward",
    "CherryPick": "execute cherry-pick",
    "DeleteOrphanFiles": "execute delete orphan-files",
}
SHOW_KINDS = {
    "Databases": "databases",
    "Tables": "tables",
    "Views": "views",
    "MaterializedViews": "materialized views",
    "Columns": "columns",
    "Functions": "functions",
    "Partitions": "partitions",
    "CreateDatabase": "create database",
    "CreateTable": "create table",
    "TableExtended": "table extended",
    "TableProperties": "tblproperties",
    "Locks": "locks",
    "Indexes": "indexes",
    "Compactions": "compactions",
    "Transactions": "transactions",
    "Conf": "conf",
}
DROPPED_OBJECTS = {
    "Database": "database",
    "Table": "table",
    "View": "view",
    "MaterializedView": "materialized view",
    "Index": "index",
    "Function": "function",
    "Macro": "temporary macro",
}
TRANSACTION_ACTIONS = {
    "Start": "start transaction",
    "Commit": "commit",
    "Rollback": "rollback",
    "SetAutocommit": "set autocommit",
    "Abort": "abort transactions",
}
ROLE_ACTIONS = {
    "Create": "create role",
    "Drop": "drop role",
    "Set": "set role",
    "ShowRoles": "show roles",
    "ShowCurrentRoles": "show current roles",
    "ShowPrincipals": "show principals",
    "ShowRoleGrant": "show role grant",
}

AST = suite.ROOT / "lib/AST"
HEADERS = re.sub(r"//.*", "", "".join(path.read_text() for path in AST.glob("*.h")))


def enumerators(opening):
    """The names in the first enum at or after the text."""
    return re.findall(r"\w+", re.search(r"enum [^{]*\{(.*?)\}", HEADERS[HEADERS.index(opening) :], re.S)[1])


cases = suite.statements(suite.TESTS / "DDL/every-statement.hql")
checked = [
    statement
    for index, statement in enumerate(cases)
    if any(later.paragraph == statement.paragraph and (later.rows or later.fails) for later in cases[index:])
]
texts = [" ".join(statement.text.lower().split()) for statement in checked]

problems = []
for family, kinds, start, forms in [
    ("the node", re.findall(r"^HIVEC_NODE\((\w+Stmt)\)", (AST / "Nodes.def").read_text(), re.M), "", NODES),
    ("the ALTER action", enumerators("enum class AlterAction"), r"alter (table|materialized view) \w+ ", ALTER_ACTIONS),
    ("the SHOW form", enumerators("enum class ShowKind"), "show ", SHOW_KINDS),
    ("the DROP of", enumerators("enum class ObjectKind"), "drop ", DROPPED_OBJECTS),
    ("the transaction action", enumerators("struct TransactionStmt"), "", TRANSACTION_ACTIONS),
    ("the role action", enumerators("struct RoleStmt"), "", ROLE_ACTIONS),
]:
    problems += [f"{family} {kind} is gone; take it out of this guard" for kind in forms if kind not in kinds]
    for kind in kinds:
        if kind not in forms:
            problems.append(f"{family} {kind} is new: add it to this guard, and to DDL/every-statement.hql")
        elif not any(re.match(rf"{start}{forms[kind]}\b", text) for text in texts):
            problems.append(f"no paragraph of DDL/every-statement.hql checks {family} {kind}")

# A hook names the operation of each statement that is checked.
PRINTER = "org.apache.hadoop.hive.ql.hooks.PostExecutePrinter"
log = suite.hivec("".join(f"set hive.exec.post.hooks={PRINTER if s in checked else ''};\n{s.text}" for s in cases))
ran = set(re.findall(r"POSTHOOK: type: (.*)", log))
table = (suite.ROOT / "lib/Basic/Operations.def").read_text()
operations = re.findall(r'^HIVEC_OPERATION\(\s*\w+,\s*"(.*?)"', table, re.M)
assert len(operations) == len(re.findall(r"^HIVEC_OPERATION\(", table, re.M)) > 0
problems += [f"no paragraph of DDL/every-statement.hql checks {name}" for name in operations if name not in ran]
suite.finish(problems)
