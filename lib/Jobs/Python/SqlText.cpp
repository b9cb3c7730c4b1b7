#include "Jobs/Python/SqlText.h"

#include "Basic/Lexical.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec::airflow {

StringRef skipBlanks(StringRef Text) {
  while (size_t Length = commentLength(Text = Text.ltrim()))
    Text = Text.substr(Length);
  return Text;
}

bool startsStatement(StringRef Text) {
  StringRef Word = Text.take_while(isWordCharacter);
  return llvm::is_contained<StringRef>({"select",  "with",  "from",     "insert",   "create",
                                        "alter",   "drop",  "truncate", "load",     "msck",
                                        "analyze", "set",   "use",      "add",      "update",
                                        "delete",  "merge", "show",     "describe", "desc"},
                                       Word.take_front(16).lower());
}

bool mentionsAny(StringRef Text, ArrayRef<StringRef> Words) {
  return llvm::any_of(Words, [&](StringRef Word) { return Text.contains(Word); });
}

/// In lower case, with one space for each run of them.
static std::string flatten(StringRef Text) {
  std::string Flat;
  for (char C : Text)
    if (!llvm::isSpace(C))
      Flat += llvm::toLower(C);
    else if (!Flat.ends_with(' '))
      Flat += ' ';
  return Flat;
}

bool looksLikeSql(StringRef Text) {
  Text = skipBlanks(Text);
  if (!startsStatement(Text))
    return false;
  std::string Flat = flatten(Text);
  return (StringRef(Flat).contains("select ") && StringRef(Flat).contains(" from ")) ||
         mentionsAny(Flat, {"insert into ", "insert overwrite ", "create table ", "external table ",
                            "create view ", "create database ", "alter table ", "drop table ",
                            "truncate table ", "load data ", "msck repair ", "analyze table ",
                            "delete from ", "merge into "});
}

bool hasHiveSyntax(StringRef Text) {
  std::string Flat = flatten(Text);
  // The second kind are English too.
  return mentionsAny(
             Flat, {"insert overwrite", "lateral view", "msck repair", " inpath ", "set hive."}) ||
         (mentionsAny(Flat, {"partitioned by", "stored as ", "row format ", "distribute by"}) &&
          mentionsAny(Flat, {"create table ", "external table ", "temporary table ", "select "}));
}

bool namesHive(StringRef Name) {
  std::string Lower = Name.lower();
  StringRef Text = Lower;
  return Text.count("hive") > Text.count("archive") ||
         mentionsAny(Text, {"hql", "beeline", "pyhs2"});
}

StringRef otherEngineIn(StringRef Name) {
  static constexpr StringRef Engines[] = {
      "Spark",    "MySQL",  "MariaDB",    "Postgres",   "Presto",    "Trino",   "Athena", "Oracle",
      "MSSQL",    "SQLite", "Redshift",   "Snowflake",  "BigQuery",  "Vertica", "Druid",  "Impala",
      "Teradata", "DuckDB", "Databricks", "ClickHouse", "Cassandra", "Doris",   "Flink"};
  for (size_t At = 0; At < Name.size(); ++At) {
    char First = llvm::toUpper(Name[At]);
    for (StringRef Engine : Engines)
      if (Engine[0] == First && Name.substr(At).starts_with_insensitive(Engine))
        return Engine;
  }
  return Name.contains("psycopg") ? "Postgres" : "";
}

} // namespace hivec::airflow
