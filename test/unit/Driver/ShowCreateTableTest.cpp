// Running what SHOW CREATE TABLE prints gives the same table, whatever its text holds.
#include "Basic/Quoting.h"
#include "Driver/Session.h"
#include "Metastore/Catalog.h"
#include "Sema/DDL/PrintDDL.h"
#include "Warehouse/Transaction.h"

#include <gtest/gtest.h>

#include <random>

using namespace hivec;

namespace {

/// Writes CREATE TABLE statements with awkward names, comments and delimiters.
class TableWriter {
public:
  explicit TableWriter(unsigned Seed) : Random(Seed) {}

  std::string statement() {
    std::string First = name(0), Second = name(1);
    bool External = chance();
    std::string Text =
        fmt::format("CREATE {}TABLE t ({} int{}{}, {} {}{}{})", External ? "EXTERNAL " : "", First,
                    maybe(" DEFAULT 7"), comment(), Second, type(), comment(),
                    maybe(", PRIMARY KEY (" + First + ") DISABLE NOVALIDATE RELY"));
    Text += comment();
    Text += maybe(" PARTITIONED BY (" + name(2) + " date" + comment() + ")");
    Text += maybe(fmt::format(" CLUSTERED BY ({0}){1} INTO 3 BUCKETS", First,
                              maybe(" SORTED BY (" + First + " DESC)")));
    Text += maybe(fmt::format(" SKEWED BY ({}) ON ({}, 1)", First, text()));
    Text +=
        pick({"", " STORED AS SEQUENCEFILE", " STORED AS ORC", " STORED AS PARQUET",
              " ROW FORMAT DELIMITED FIELDS TERMINATED BY " + text() + " NULL DEFINED AS " + text(),
              " ROW FORMAT SERDE 'com.example.SerDe' WITH SERDEPROPERTIES (" + property() + ")"});
    Text += External ? " LOCATION 'hdfs://nn/some where'" : "";
    return Text + maybe(" TBLPROPERTIES (" + property() + ")");
  }

private:
  bool chance() { return Random() % 2 == 0; }
  std::string pick(const std::vector<std::string> &Items) { return Items[Random() % Items.size()]; }
  std::string maybe(const std::string &Text) { return chance() ? Text : ""; }
  std::string text() {
    std::string Text;
    for (size_t Count = 1 + Random() % 4; Count != 0; --Count)
      Text +=
          pick({"a", " ", "'", "\"", "\\", ";", "\n", "\t", "\x01", "`", "--", "${x}", "é", "1"});
    return quoteString(Text);
  }
  std::string name(int Index) {
    return quoteName(pick({"a", "select", "a b", "a`b", "1", "a;'", "é"}) +
                     std::string(Index, '_'));
  }
  std::string type() {
    return pick({"decimal(5,2)", "varchar(3)", "map<string,array<int>>", "struct<`from`:int>"});
  }
  std::string comment() { return maybe(" COMMENT " + text()); }
  std::string property() { return text() + "=" + text(); }

  std::mt19937 Random;
};

class ShowCreateTable : public testing::TestWithParam<const char *> {
protected:
  static SessionOptions options() {
    SessionOptions Options;
    Options.TheHome = Home::throwaway();
    Options.Conf.set("hivec.ddl.dialect", GetParam());
    return Options;
  }

  void run(const std::string &Text) {
    Outcome Result = TheSession.runText("test", Text);
    ASSERT_FALSE(Result.Failure) << Text << "\n" << Result.failedLine();
  }

  /// The table, without what differs from one creation to the next.
  Table definition() {
    Table T = *Transaction(TheSession.metastore()).catalog().getTable("default", "t");
    T.Id = T.StorageId = T.CreateTime = 0;
    std::erase_if(T.Params, [](const auto &Entry) { return isBookkeepingProperty(Entry.first); });
    return T;
  }

  RecordingClient Client;
  Session TheSession{options(), Client};
};

TEST_P(ShowCreateTable, RoundTrips) {
  TableWriter Writer(1);
  for (int Round = 0; Round < 60; ++Round) {
    std::string Original = Writer.statement(), Printed;
    ASSERT_NO_FATAL_FAILURE(run(Original + "; SHOW CREATE TABLE t"));
    for (size_t Row = 0; Row < Client.rows(); ++Row)
      Printed += Client.Values[0]->get<StringRef>(Row).str() + "\n";
    Table Before = definition();
    ASSERT_NO_FATAL_FAILURE(run("DROP TABLE t;" + Printed));
    ASSERT_TRUE(definition() == Before) << Original << "\n" << Printed;
    ASSERT_NO_FATAL_FAILURE(run("DROP TABLE t"));
  }
}

INSTANTIATE_TEST_SUITE_P(Dialects, ShowCreateTable, testing::Values("hive", "spark"));

} // namespace
