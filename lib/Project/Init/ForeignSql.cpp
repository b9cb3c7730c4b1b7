#include "Project/Init/ForeignSql.h"

#include "Basic/Lexical.h"
#include "Driver/Trial.h"
#include "Parse/Splitter.h"
#include "Project/PathGlob.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec {
namespace {

struct ForeignEngine {
  StringRef Name;
  StringRef Words; ///< With '|' between: what its folders and files are called.
  StringRef Marks; ///< With '|' between, spelled as spacedTokens() gives them.
  bool SharesHiveDDL = false;
};

// An engine comes before any whose marks it has too.
constexpr ForeignEngine ForeignEngines[] = {
    {"ClickHouse", "clickhouse",
     "engine = mergetree|engine = replacingmergetree|engine = summingmergetree|"
     "engine = replicatedmergetree|engine = distributed|engine = kafka|uint8|uint32|uint64"},
    {"Doris or StarRocks", "doris|starrocks",
     "distributed by hash|engine = olap|aggregate key|create routine load|load label"},
    {"Flink SQL", "flink|flinksql", "watermark for|proctime (|not enforced ) with|create catalog"},
    {"MySQL", "mysql|mariadb|tidb",
     "engine =|auto_increment|default charset|character set|set names|foreign_key_checks|unsigned|"
     "lock tables|on duplicate key|replace into|longtext|mediumtext|datetime|int ( 0 )|"
     "bigint ( 0 )|tinyint ( 0 )|create procedure|delimiter $|delimiter /|identified by|"
     "flush privileges|load data local infile|load data infile|into outfile"},
    {"PostgreSQL", "postgres|postgresql|psql|pgsql|greenplum|redshift",
     ": :|serial|bigserial|plpgsql|owner to|create sequence|create extension|character varying|"
     "timestamptz|jsonb|on conflict|\\ copy|\\ c|search_path|distkey|sortkey|iam_role|"
     "distributed by ("},
    {"Oracle", "oracle|plsql", "varchar2|number (|sysdate|tablespace|connect by|dbms_output"},
    {"SQL Server", "sqlserver|mssql|tsql", "nvarchar|[ dbo ]|identity (|select top|declare @"},
    {"SQLite", "sqlite", "pragma|autoincrement|attach database|without rowid|insert or replace"},
    {"Snowflake or BigQuery", "snowflake|bigquery",
     "create or replace table|create stage|copy into|create warehouse|int64|safe_cast ("},
    {"Cassandra", "cassandra|cql", "keyspace|with clustering order"},
    {"Phoenix", "phoenix", "upsert into|salt_buckets"},
    {"Presto or Trino", "presto|trino|athena", "join unnest|, unnest|with ( format =|try_cast (",
     true},
    {"Impala", "impala|kudu",
     "invalidate metadata|compute stats|compute incremental stats|as kudu|partition by hash", true},
    {"Spark SQL", "spark|sparksql",
     "temporary view|temp view|cache table|using iceberg|using delta|using hudi|refresh table|"
     "- >|pivot (",
     true},
};

constexpr StringRef HiveMarks =
    "row format|stored as|stored by|lateral view|insert overwrite|external table|set hive .|"
    "load data inpath|load data local inpath|add jar";

/// In lower case, with a space around each token, 0 for each number, and no strings or comments.
std::string spacedTokens(StringRef Text) {
  std::string Tokens = " ";
  while (!(Text = Text.ltrim()).empty()) {
    size_t Length = isQuote(Text[0]) ? quotationLength(Text) : commentLength(Text);
    if (Length == 0) {
      StringRef Word = Text.take_while(isWordCharacter);
      Length = std::max<size_t>(Word.size(), 1);
      Tokens += (llvm::isDigit(Text[0]) ? "0" : Text.take_front(Length).lower()) + ' ';
    }
    Text = Text.substr(Length);
  }
  return Tokens;
}

size_t countMarks(StringRef Tokens, StringRef Marks) {
  return llvm::count_if(llvm::split(Marks, '|'),
                        [&](StringRef Mark) { return Tokens.contains(" " + Mark.str() + " "); });
}

/// As its usage comment says.
bool isRunBySpark(StringRef Text) {
  return Text.contains("spark-sql") || Text.contains("spark2-sql") || Text.contains("spark3-sql");
}

struct Verdict {
  StringRef Engine; ///< Empty when nothing shows one.
  bool IsHives = false;
};

StringRef likeliestEngine(StringRef Refused, StringRef Path, bool LooksLikeHive) {
  std::string PathWords = Path.lower();
  llvm::replace(PathWords, '_', ' ');
  PathWords = spacedTokens(PathWords);
  StringRef Best;
  size_t BestScore = 0;
  for (const ForeignEngine &Engine : ForeignEngines) {
    size_t Marks = countMarks(Refused, Engine.Marks), Named = countMarks(PathWords, Engine.Words);
    // A file of Hive's with a foreign statement in it has a mistake, or is someone's notes.
    if (LooksLikeHive && !(Engine.SharesHiveDDL && Marks > 0))
      continue;
    if (size_t Score = Marks + 2 * Named; Score > BestScore) {
      Best = Engine.Name;
      BestScore = Score;
    }
  }
  return Best;
}

/// Refusals are the offsets at which Hive's syntax does not take File.
Verdict judgeScript(const Script &File, StringRef Path, const std::set<uint32_t> &Refusals) {
  if (File->text().contains('\0')) // UTF-16, which is a mistake for any engine.
    return {};
  bool LooksLikeHive = countMarks(spacedTokens(File->text()), HiveMarks) > 0;
  std::string Refused;
  size_t Statements = 0, RefusedStatements = 0;
  for (StatementSplitter Splitter(File); std::optional<SourceText> Statement = Splitter.next();) {
    ++Statements;
    SourceRange Range = Statement->toFile({0, uint32_t(Statement->Text.size())});
    if (auto At = Refusals.lower_bound(Range.Begin); At != Refusals.end() && *At <= Range.End) {
      Refused += spacedTokens(Statement->Text);
      ++RefusedStatements;
    }
  }
  if (Refused.empty())
    return {"", LooksLikeHive};
  if (StringRef Engine = likeliestEngine(Refused, Path, LooksLikeHive); !Engine.empty())
    return {Engine};
  bool IsNamedForHive = Path.contains_insensitive("hive") || !Path.ends_with_insensitive(".sql");
  if (!LooksLikeHive && !IsNamedForHive && RefusedStatements > 1 &&
      2 * RefusedStatements >= Statements)
    return {"another engine's"};
  return {"", LooksLikeHive || IsNamedForHive};
}

/// That of the highest folder above Path that is another engine's, or else Path's own.
std::string widestForeignGlob(const std::string &Path,
                              const std::map<std::string, Verdict> &Verdicts) {
  for (size_t End = 0; (End = Path.find('/', End + 1)) != std::string::npos;) {
    std::string Folder = Path.substr(0, End + 1);
    size_t Files = 0, Foreign = 0, Hives = 0;
    for (auto Each = Verdicts.lower_bound(Folder);
         Each != Verdicts.end() && Each->first.starts_with(Folder); ++Each) {
      ++Files;
      Foreign += !Each->second.Engine.empty();
      Hives += Each->second.IsHives;
    }
    if (Hives == 0 && Foreign > 1 && 2 * Foreign >= Files)
      return globOf(Folder) + "**";
  }
  return globOf(Path);
}

} // namespace

std::map<std::string, std::string> findForeignScripts(const Survey &Seen) {
  std::map<StringRef, std::set<uint32_t>> Refusals;
  for (const Finding *Each : Seen.errors())
    if ((Each->Reached == Outcome::Parsing || Each->Code == ErrorMsg::NOT_IMPLEMENTED ||
         Each->Code == ErrorMsg::UNSUPPORTED_TYPE || Each->Code == ErrorMsg::GENERIC_ERROR) &&
        !dependsOnVersion(*Each))
      Refusals[Each->File->name()].insert(Each->Range.Begin);

  std::set<StringRef> Failing;
  for (const Finding *Each : Seen.errors())
    if (!Each->Missing || Each->Missing->K == MissingName::Function)
      Failing.insert(Each->File->name());

  std::map<std::string, Verdict> Verdicts;
  for (const Job &Each : Seen.Inputs.Jobs)
    for (const Script &File : filesOf(Each)) {
      std::string Path = Seen.Repo.tree().nameOf(File->name());
      bool IsSparks = isRunBySpark(File->text());
      if (IsSparks && Failing.contains(File->name()) &&
          (isOnlyAScript(Each) || Each.Kind == Launcher::UsageComment))
        Verdicts.try_emplace(Path, Verdict{"Spark SQL"});
      else if (IsSparks && Each.Kind == Launcher::UsageComment)
        Verdicts.try_emplace(Path);
      else if (!isOnlyAScript(Each) && Each.Kind != Launcher::Dbt) // Something gives it to Hive.
        Verdicts[Path] = {"", /*IsHives=*/true};
      else if (!Verdicts.contains(Path))
        Verdicts[Path] = judgeScript(File, Path, Refusals[File->name()]);
    }

  std::map<std::string, std::map<StringRef, size_t>> EnginesByGlob;
  for (const auto &[Path, Found] : Verdicts)
    if (!Found.Engine.empty())
      ++EnginesByGlob[widestForeignGlob(Path, Verdicts)][Found.Engine];
  std::map<std::string, std::string> Excluded;
  for (const auto &[Glob, Engines] : EnginesByGlob)
    Excluded[Glob] = llvm::max_element(Engines, llvm::less_second())->first;
  return Excluded;
}

} // namespace hivec
