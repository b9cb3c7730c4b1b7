// Valid scripts are cut at every position, and everything that an editor can ask is asked there.
#include "Fixture.h"

#include "Assist/Statement/Signatures.h"
#include "Assist/Workspace/Focus.h"
#include "Assist/Workspace/Hover.h"
#include "Assist/Workspace/Navigation.h"
#include "Assist/Workspace/Refactoring.h"

#include <random>

using namespace hivec;
using namespace hivec::assist;

namespace {

constexpr StringRef Schema = R"(
CREATE DATABASE shop;
CREATE TABLE shop.customers (id BIGINT, name STRING, address STRUCT<city:STRING, zip:INT>);
CREATE TABLE shop.orders (id BIGINT, customer BIGINT, amount DECIMAL(10,2), tags MAP<STRING,INT>,
  items ARRAY<STRUCT<sku:STRING, quantity:INT>>) PARTITIONED BY (day STRING);
CREATE TABLE shop.stock (sku STRING, quantity INT) CLUSTERED BY (sku) INTO 2 BUCKETS STORED AS ORC
  TBLPROPERTIES ('transactional' = 'true');
CREATE VIEW shop.large AS SELECT id, amount FROM shop.orders WHERE amount > 50;
)";

struct Sample {
  const char *Title, *File, *Text;
  StringRef Ending; ///< It follows every cut, since Python that does not parse shows no SQL.
};

void PrintTo(const Sample &Each, std::ostream *Stream) { *Stream << Each.Title; }

constexpr Sample Samples[] = {
    {"Joins", "job.hql", R"(USE shop;
WITH totals AS (SELECT o.customer, sum(o.amount) AS total FROM orders o GROUP BY o.customer)
SELECT c.*, c.address.city, CASE WHEN t.total BETWEEN 1 AND 9 THEN 'é😀' ELSE `name` END AS size
FROM customers c LEFT JOIN totals t ON c.id = t.customer ORDER BY size DESC LIMIT 5;)"},
    {"Subqueries", "job.hql", R"(SELECT * FROM (SELECT id FROM shop.large UNION ALL SELECT 1L) u
WHERE EXISTS (SELECT 1 FROM shop.orders o WHERE o.id = u.id) AND u.id NOT IN (1, 2); -- done
SELECT /*+ MAPJOIN(a) */ id, count(DISTINCT name) FROM shop.customers a JOIN shop.large USING (id)
GROUP BY id GROUPING SETS ((id), ()) HAVING max(amount) > 1;)"},
    {"WindowsAndViews", "job.hql", R"(SELECT item.sku, tags['a'], items[0].quantity,
  rank() OVER w, sum(amount) OVER (PARTITION BY day ORDER BY id ROWS 1 PRECEDING),
  CAST(day AS DATE) + INTERVAL '1' DAY, extract(year FROM current_date)
FROM shop.orders LATERAL VIEW OUTER explode(items) e AS item WINDOW w AS (ORDER BY id);)"},
    {"Inserts", "job.hql", R"(FROM shop.orders TABLESAMPLE (BUCKET 1 OUT OF 2 ON id) o
INSERT INTO shop.orders PARTITION (day = '1') (id, amount) SELECT o.id, 1 DISTRIBUTE BY id
INSERT OVERWRITE DIRECTORY '/out' SELECT TRANSFORM (id) USING 'cat' AS (a INT, b STRING);
INSERT INTO shop.customers (name, id) VALUES ('a', 1), ('b', 2);)"},
    {"Changes", "job.hql", R"(SET hivec.hive.version=4.0; SET hive.support.concurrency=true;
SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
UPDATE shop.stock SET quantity = quantity + 1 WHERE sku = 'a'; DELETE FROM shop.stock WHERE sku = '';
MERGE INTO shop.stock s USING shop.customers c ON s.sku = c.name
WHEN MATCHED THEN UPDATE SET quantity = 0 WHEN NOT MATCHED THEN INSERT VALUES (c.name, 1);)"},
    {"Definitions", "job.hql", R"(CREATE TABLE t (a INT COMMENT 'x', b MAP<STRING,ARRAY<CHAR(2)>>)
PARTITIONED BY (p INT) CLUSTERED BY (a) SORTED BY (a) INTO 2 BUCKETS STORED AS PARQUET;
ALTER TABLE t ADD PARTITION (p = 1); ALTER TABLE t CHANGE a c BIGINT FIRST;
CREATE VIEW v (d) AS SELECT c FROM t; CREATE TABLE u AS SELECT * FROM v; CREATE TABLE w LIKE u;
ANALYZE TABLE u COMPUTE STATISTICS FOR COLUMNS d; DESCRIBE u d; SHOW PARTITIONS t; DROP VIEW v;)"},
    {"Variables", "job.hql",
     "SET hivevar:db=shop;\r\nSET source=${db}.customers;\r\nADD JAR a.jar;\r\n"
     "CREATE TEMPORARY MACRO twice(x INT) 2 * x;\r\n"
     "EXPLAIN SELECT twice(1), '${hivevar:db}', name FROM ${hiveconf:source} c;\r\nRESET;"},
    {"Shell", "job.sh", R"(table=shop.customers
hive -e "SELECT c.name, \"é\" FROM $table c WHERE id > ${1:-5}"
beeline -u jdbc:hive2://localhost -p secret <<END
WITH a AS (SELECT * FROM ${table}) SELECT \`name\` FROM a;
END
)"},
    {"Python", "job.py", R"py(from pyhive import hive
table = "shop.customers"
cursor = hive.connect("warehouse").cursor()
cursor.execute(f"SELECT * FROM {table} c WHERE c.name = '\u00e9' "
               f"AND c.address.zip = %s ORDER BY c.id, upper(name))py",
     "\", (1,))\n"},
    {"Template", "job.hql", R"({% set day = '1' %}SELECT {% for name in ['id', 'amount'] %}
  o.{{ name }}, {% endfor %}* FROM shop.orders o WHERE day = '{{ day }}' AND o.amount > 1;)"}};

class CutScripts : public WorkspaceFixture, public testing::WithParamInterface<Sample> {
protected:
  CutScripts() {
    write("schema.hql", Schema);
    write(GetParam().File, Whole + Ending);
    Files.edit(Path, Whole + Ending, /*IsScript=*/false);
    Files.settle();
    finishChecks();
  }

  static void expectInFile(const SourcePlace &Place) {
    EXPECT_LE(Place.Range.Begin, Place.Range.End);
    EXPECT_LE(Place.Range.End, Place.File->text().size());
  }

  /// These requests may be refused, with a reason.
  static void expectNoInternalError(function_ref<void()> Request) {
    try {
      Request();
    } catch (const Error &Refusal) {
      EXPECT_NE(Refusal.Code, ErrorMsg::INTERNAL_ERROR) << Refusal.Message;
    }
  }

  void checkFindings(const Script &File) {
    for (const Finding &Each : Files.findingsIn(File->name())) {
      EXPECT_NE(Each.Code, ErrorMsg::INTERNAL_ERROR) << Each.Message;
      expectInFile({Each.File, Each.Range});
      if (std::optional<TextEdit> Edit = Each.Fix ? editOf(Files, *Each.Fix) : std::nullopt)
        expectInFile(Edit->At);
    }
  }

  void askAll(const std::string &Text, size_t Offset) {
    SCOPED_TRACE(Text.substr(0, Offset) + "|" + Text.substr(Offset));
    Files.edit(Path, Text, /*IsScript=*/false);
    finishChecks();
    const Cursor At{Files.fileAt(Path), uint32_t(Offset)};
    checkFindings(At.File);
    const Completions Offered = completeAt(Files, At);
    Completed += !Offered.Items.empty();
    for (const Completion &Each : Offered.Items)
      EXPECT_EQ(Each.Name.find("hivec0"), std::string::npos);
    visitMarkedStatement(Files, At, [](const Focus &Here) {
      helpWithCall(Here.TheSession, StringRef(Here.Statement.Text).split(CursorWord).first);
    });
    if (std::optional<Hover> Found = hoverAt(Files, At)) {
      ++Hovered;
      expectInFile(Found->About);
    }
    for (const SourcePlace &Each : definitionsAt(Files, At))
      expectInFile(Each);
    for (const Occurrence &Each : referencesAt(Files, At, Reach::Repository))
      expectInFile(Each.At);
    for (const OutlineItem &Each : outlineOf(Files, At.File))
      expectInFile(Each.Head.At);
    if (std::optional<TextEdit> Columns = expandStar(Files, At))
      expectInFile(Columns->At);
    expectNoInternalError([&] { rename(Files, At, "other"); });
    expectNoInternalError([&] { planAt(Files, At); });
  }

  void TearDown() override {
    // Else the requests have not reached the statements.
    EXPECT_GT(Completed, 20U);
    EXPECT_GT(Hovered, 5U);
  }

  const std::string Path = pathOf(GetParam().File), Whole = GetParam().Text,
                    Ending = GetParam().Ending.str();
  unsigned Completed = 0, Hovered = 0;
};

TEST_P(CutScripts, EndAnywhere) {
  for (const Finding &Each : Files.findingsIn(Files.fileAt(Path)->name()))
    ASSERT_FALSE(Each.IsError) << Each.Message;
  for (size_t End = 0; End <= Whole.size() && !HasFailure(); ++End)
    askAll(Whole.substr(0, End) + Ending, End);
}

TEST_P(CutScripts, LackAPartAnywhere) {
  std::mt19937 Random(21);
  for (size_t Begin = 0; Begin < Whole.size() && !HasFailure(); ++Begin)
    askAll(std::string(Whole).erase(Begin, 1 + Random() % 24) + Ending, Begin);
}

INSTANTIATE_TEST_SUITE_P(Samples, CutScripts, testing::ValuesIn(Samples),
                         testing::PrintToStringParamName());

} // namespace
