#include "Parse/Recovery.h"

#include <gtest/gtest.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

using namespace hivec;

/// With one space between words, and ? for a name that was missing.
static std::string repaired(std::string Statement, StringRef Kept = {}) {
  SourceText Text = SourceText::whole("test", std::move(Statement));
  if (!repairStatement(Text, {}, Kept))
    return "no repair";
  ast::ASTContext Context;
  EXPECT_NO_THROW(parseStatement(Text, Context)) << Text.Text;
  SmallVector<StringRef> Words;
  llvm::SplitString(Text.Text, Words);
  llvm::replace(Words, MissingWord, StringRef("?"));
  return llvm::join(Words, " ");
}

TEST(Recovery, ClosesWhatIsOpen) {
  EXPECT_EQ(repaired("SELECT a FROM t"), "SELECT a FROM t");
  EXPECT_EQ(repaired("SELECT f(a[1"), "SELECT f(a[1 ] )");
  EXPECT_EQ(repaired("SELECT CASE WHEN a"), "SELECT CASE WHEN a THEN ? END");
  EXPECT_EQ(repaired("SELECT f(a FROM t"), "SELECT f(a ) FROM t");
  EXPECT_EQ(repaired("SELECT a, FROM t WHERE"), "SELECT a, ? FROM t WHERE ?");
}

TEST(Recovery, KeepsTheStatementThatHoldsTheWord) {
  EXPECT_EQ(repaired("SELECT one FROM t x\nDROP TABLE two", "one"), "SELECT one FROM t x");
  EXPECT_EQ(repaired("SELECT one FROM t x\nDROP TABLE two", "two"), "DROP TABLE two");
  EXPECT_TRUE(continuationsOf("DROP TABLE t\nSELECT a.", {}).TakesName);
}

TEST(Recovery, FinishesEveryStartOfAStatement) {
  constexpr StringRef Statements[] = {
      "WITH w AS ( SELECT a . b [ 1 ] , CASE c WHEN 1 THEN 2 ELSE 3 END FROM t ) SELECT CAST ( d "
      "AS DECIMAL ( 5 , 2 ) ) , sum ( e ) OVER ( PARTITION BY f ORDER BY g ROWS BETWEEN 1 "
      "PRECEDING AND CURRENT ROW ) FROM w LEFT OUTER JOIN ( SELECT 1 UNION ALL SELECT 2 ) u ON h "
      "NOT BETWEEN 1 AND 2 WHERE i IS NOT NULL AND j IN ( SELECT k FROM v ) GROUP BY l HAVING m "
      "ORDER BY n DESC LIMIT 1",
      "FROM t LATERAL VIEW explode ( a ) e AS b INSERT OVERWRITE TABLE u PARTITION ( p = 1 , q ) "
      "SELECT TRANSFORM ( b ) USING 'cat' AS c",
      "CREATE EXTERNAL TABLE IF NOT EXISTS t ( a MAP < STRING , STRUCT < b : INT > > COMMENT 'x' ) "
      "PARTITIONED BY ( p INT ) CLUSTERED BY ( a ) INTO 2 BUCKETS ROW FORMAT DELIMITED FIELDS "
      "TERMINATED BY ',' STORED AS TEXTFILE TBLPROPERTIES ( 'a' = 'b' )",
      "MERGE INTO t USING s ON a = b WHEN MATCHED THEN UPDATE SET c = 1 WHEN NOT MATCHED THEN "
      "INSERT VALUES ( 1 )",
      "ALTER TABLE t ADD IF NOT EXISTS PARTITION ( p = 1 ) LOCATION 'x'"};
  for (StringRef Whole : Statements)
    for (size_t End = Whole.find(' '); End != StringRef::npos; End = Whole.find(' ', End + 1)) {
      const std::string Start = Whole.take_front(End).str(),
                        Next = Whole.substr(End + 1).split(' ').first.str();
      EXPECT_EQ(repaired(Start).substr(0, End), Start);
      const Continuations Possible = continuationsOf(Start + " ", {});
      if (llvm::isLower(Next[0]))
        EXPECT_TRUE(Possible.TakesName) << Start;
      else if (llvm::isUpper(Next[0]) && Next != "TEXTFILE")
        EXPECT_TRUE(llvm::is_contained(Possible.Keywords, Next)) << Start << " | " << Next;
    }
}
