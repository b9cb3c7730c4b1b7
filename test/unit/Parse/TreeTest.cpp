// The expected trees are those that Hive 2.3.9's parser builds.

#include "AST/TreePrinter.h"
#include "Parse/Parser.h"

#include <gtest/gtest.h>

using namespace hivec;

static std::string treeOf(std::string Statement) {
  SourceText Text = SourceText::whole("test", std::move(Statement));
  ast::ASTContext Context;
  return ast::printTree(*parseStatement(Text, Context), Text.Text);
}

TEST(Tree, Clauses) {
  EXPECT_EQ(
      treeOf(
          "select a + 1 as b, count(distinct t.c), `d`[0].e from db.t where not a in (1, 2) and b "
          "like 'x%' group by a having max(c) between 1 and 2 order by b desc limit 1, 2"),
      "(TOK_QUERY (TOK_FROM (TOK_TABREF (TOK_TABNAME db t))) (TOK_INSERT (TOK_DESTINATION "
      "(TOK_DIR TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR (+ (TOK_TABLE_OR_COL a) 1) b) "
      "(TOK_SELEXPR (TOK_FUNCTIONDI count (. (TOK_TABLE_OR_COL t) c))) (TOK_SELEXPR (. ([ "
      "(TOK_TABLE_OR_COL `d`) 0) e))) (TOK_WHERE (and (not (TOK_FUNCTION in (TOK_TABLE_OR_COL "
      "a) 1 2)) (like (TOK_TABLE_OR_COL b) 'x%'))) (TOK_GROUPBY (TOK_TABLE_OR_COL a)) "
      "(TOK_HAVING (TOK_FUNCTION between KW_FALSE (TOK_FUNCTION max (TOK_TABLE_OR_COL c)) 1 2))"
      " (TOK_ORDERBY (TOK_TABSORTCOLNAMEDESC (TOK_NULLS_LAST (TOK_TABLE_OR_COL b)))) (TOK_LIMIT"
      " 1 2)))");
}

TEST(Tree, Expressions) {
  EXPECT_EQ(
      treeOf(
          "select case a when 1 then 'x' else null end, cast(a as decimal(5, 2)), a is not null, "
          "interval '1' day, date '2020-01-01', a || b from t"),
      "(TOK_QUERY (TOK_FROM (TOK_TABREF (TOK_TABNAME t))) (TOK_INSERT (TOK_DESTINATION (TOK_DIR"
      " TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR (TOK_FUNCTION case (TOK_TABLE_OR_COL a) 1 'x' "
      "TOK_NULL)) (TOK_SELEXPR (TOK_FUNCTION (TOK_DECIMAL 5 2) (TOK_TABLE_OR_COL a))) "
      "(TOK_SELEXPR (TOK_FUNCTION TOK_ISNOTNULL (TOK_TABLE_OR_COL a))) (TOK_SELEXPR "
      "(TOK_FUNCTION internal_interval 787 '1')) (TOK_SELEXPR '2020-01-01') (TOK_SELEXPR "
      "(TOK_FUNCTION concat (TOK_TABLE_OR_COL a) (TOK_TABLE_OR_COL b))))))");
}

TEST(Tree, Joins) {
  EXPECT_EQ(
      treeOf("select * from a x left outer join (select 1) y on x.k <=> y.k left semi join c using "
             "(k), d tablesample (bucket 1 out of 4 on k)"),
      "(TOK_QUERY (TOK_FROM (TOK_JOIN (TOK_LEFTSEMIJOIN (TOK_LEFTOUTERJOIN (TOK_TABREF "
      "(TOK_TABNAME a) x) (TOK_SUBQUERY (TOK_QUERY (TOK_INSERT (TOK_DESTINATION (TOK_DIR "
      "TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR 1)))) y) (<=> (. (TOK_TABLE_OR_COL x) k) (. "
      "(TOK_TABLE_OR_COL y) k))) (TOK_TABREF (TOK_TABNAME c)) (TOK_TABCOLNAME k)) (TOK_TABREF "
      "(TOK_TABNAME d) (TOK_TABLEBUCKETSAMPLE 1 4 (TOK_TABLE_OR_COL k))))) (TOK_INSERT "
      "(TOK_DESTINATION (TOK_DIR TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR TOK_ALLCOLREF))))");
}

TEST(Tree, Windows) {
  EXPECT_EQ(
      treeOf(
          "select sum(a) over (partition by b order by c rows between 1 preceding and current row),"
          " rank() over w from t window w as (sort by a)"),
      "(TOK_QUERY (TOK_FROM (TOK_TABREF (TOK_TABNAME t))) (TOK_INSERT (TOK_DESTINATION (TOK_DIR"
      " TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR (TOK_FUNCTION sum (TOK_TABLE_OR_COL a) "
      "(TOK_WINDOWSPEC (TOK_PARTITIONINGSPEC (TOK_DISTRIBUTEBY (TOK_TABLE_OR_COL b)) "
      "(TOK_ORDERBY (TOK_TABSORTCOLNAMEASC (TOK_NULLS_FIRST (TOK_TABLE_OR_COL c))))) "
      "(TOK_WINDOWRANGE (preceding 1) current)))) (TOK_SELEXPR (TOK_FUNCTION rank "
      "(TOK_WINDOWSPEC w)))) (window (TOK_WINDOWDEF w (TOK_WINDOWSPEC (TOK_PARTITIONINGSPEC "
      "(TOK_SORTBY (TOK_TABSORTCOLNAMEASC (TOK_NULLS_FIRST (TOK_TABLE_OR_COL a))))))))))");
}

TEST(Tree, SetOperations) {
  EXPECT_EQ(
      treeOf("select a from t union select a from u union all select a from v order by a"),
      "(TOK_QUERY (TOK_FROM (TOK_SUBQUERY (TOK_QUERY (TOK_FROM (TOK_SUBQUERY (TOK_UNIONALL "
      "(TOK_QUERY (TOK_FROM (TOK_SUBQUERY (TOK_UNIONALL (TOK_QUERY (TOK_FROM (TOK_TABREF "
      "(TOK_TABNAME t))) (TOK_INSERT (TOK_DESTINATION (TOK_DIR TOK_TMP_FILE)) (TOK_SELECT "
      "(TOK_SELEXPR (TOK_TABLE_OR_COL a))))) (TOK_QUERY (TOK_FROM (TOK_TABREF (TOK_TABNAME u)))"
      " (TOK_INSERT (TOK_DESTINATION (TOK_DIR TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR "
      "(TOK_TABLE_OR_COL a)))))) _u1)) (TOK_INSERT (TOK_DESTINATION (TOK_DIR TOK_TMP_FILE)) "
      "(TOK_SELECTDI (TOK_SELEXPR TOK_SETCOLREF)))) (TOK_QUERY (TOK_FROM (TOK_TABREF "
      "(TOK_TABNAME v))) (TOK_INSERT (TOK_DESTINATION (TOK_DIR TOK_TMP_FILE)) (TOK_SELECT "
      "(TOK_SELEXPR (TOK_TABLE_OR_COL a)))))) _u2)) (TOK_INSERT (TOK_DESTINATION (TOK_DIR "
      "TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR TOK_SETCOLREF)))) _u3)) (TOK_INSERT "
      "(TOK_DESTINATION (TOK_DIR TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR TOK_SETCOLREF)) "
      "(TOK_ORDERBY (TOK_TABSORTCOLNAMEASC (TOK_NULLS_FIRST (TOK_TABLE_OR_COL a))))))");
}

TEST(Tree, CommonTables) {
  EXPECT_EQ(
      treeOf("with q as (select a from t) insert overwrite table u partition (d = 'x', h) select * "
             "from q where exists (select 1 from v)"),
      "(TOK_QUERY (TOK_CTE (TOK_SUBQUERY (TOK_QUERY (TOK_FROM (TOK_TABREF (TOK_TABNAME t))) "
      "(TOK_INSERT (TOK_DESTINATION (TOK_DIR TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR "
      "(TOK_TABLE_OR_COL a))))) q)) (TOK_FROM (TOK_TABREF (TOK_TABNAME q))) (TOK_INSERT "
      "(TOK_DESTINATION (TOK_TAB (TOK_TABNAME u) (TOK_PARTSPEC (TOK_PARTVAL d 'x') (TOK_PARTVAL"
      " h)))) (TOK_SELECT (TOK_SELEXPR TOK_ALLCOLREF)) (TOK_WHERE (TOK_SUBQUERY_EXPR "
      "(TOK_SUBQUERY_OP exists) (TOK_QUERY (TOK_FROM (TOK_TABREF (TOK_TABNAME v))) (TOK_INSERT "
      "(TOK_DESTINATION (TOK_DIR TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR 1))))))))");
}

TEST(Tree, MultiInsert) {
  EXPECT_EQ(
      treeOf(
          "from t lateral view outer explode(a) x as e insert into u (a) select e insert overwrite "
          "local directory 'out' select transform(e) using 'cat' as (f int)"),
      "(TOK_QUERY (TOK_FROM (TOK_LATERAL_VIEW_OUTER (TOK_SELECT (TOK_SELEXPR (TOK_FUNCTION "
      "explode (TOK_TABLE_OR_COL a)) e (TOK_TABALIAS x))) (TOK_TABREF (TOK_TABNAME t)))) "
      "(TOK_INSERT (TOK_INSERT_INTO (TOK_TAB (TOK_TABNAME u)) (TOK_TABCOLNAME a)) (TOK_SELECT "
      "(TOK_SELEXPR (TOK_TABLE_OR_COL e)))) (TOK_INSERT (TOK_DESTINATION (TOK_DIR 'out' local))"
      " (TOK_SELECT (TOK_SELEXPR (TOK_TRANSFORM (TOK_EXPLIST (TOK_TABLE_OR_COL e)) TOK_SERDE "
      "TOK_RECORDWRITER 'cat' TOK_SERDE TOK_RECORDREADER (TOK_TABCOLLIST (TOK_TABCOL f "
      "TOK_INT)))))))");
}

TEST(Tree, GroupingSets) {
  EXPECT_EQ(
      treeOf("select a, b from t group by a, b grouping sets ((a, b), a, ()) distribute by a sort "
             "by b"),
      "(TOK_QUERY (TOK_FROM (TOK_TABREF (TOK_TABNAME t))) (TOK_INSERT (TOK_DESTINATION (TOK_DIR"
      " TOK_TMP_FILE)) (TOK_SELECT (TOK_SELEXPR (TOK_TABLE_OR_COL a)) (TOK_SELEXPR "
      "(TOK_TABLE_OR_COL b))) (TOK_GROUPING_SETS (TOK_TABLE_OR_COL a) (TOK_TABLE_OR_COL b) "
      "(TOK_GROUPING_SETS_EXPRESSION (TOK_TABLE_OR_COL a) (TOK_TABLE_OR_COL b)) "
      "(TOK_GROUPING_SETS_EXPRESSION (TOK_TABLE_OR_COL a)) TOK_GROUPING_SETS_EXPRESSION) "
      "(TOK_DISTRIBUTEBY (TOK_TABLE_OR_COL a)) (TOK_SORTBY (TOK_TABSORTCOLNAMEASC "
      "(TOK_NULLS_FIRST (TOK_TABLE_OR_COL b))))))");
}

TEST(Tree, Values) {
  EXPECT_EQ(
      treeOf("insert into t values (1, 'a'), (-2, null)"),
      "(TOK_QUERY (TOK_FROM (TOK_VIRTUAL_TABLE (TOK_VIRTUAL_TABREF TOK_ANONYMOUS) "
      "(TOK_VALUES_TABLE (TOK_VALUE_ROW 1 'a') (TOK_VALUE_ROW (- 2) TOK_NULL)))) (TOK_INSERT "
      "(TOK_INSERT_INTO (TOK_TAB (TOK_TABNAME t))) (TOK_SELECT (TOK_SELEXPR TOK_ALLCOLREF))))");
}

TEST(Tree, Merge) {
  EXPECT_EQ(
      treeOf(
          "merge into t using u on t.k = u.k when matched and u.gone then delete when not matched "
          "then insert values (u.k)"),
      "(TOK_MERGE (TOK_TABREF (TOK_TABNAME t)) (TOK_TABREF (TOK_TABNAME u)) (= (. "
      "(TOK_TABLE_OR_COL t) k) (. (TOK_TABLE_OR_COL u) k)) (TOK_MATCHED TOK_DELETE (. "
      "(TOK_TABLE_OR_COL u) gone)) (TOK_NOT_MATCHED (TOK_INSERT (TOK_VALUE_ROW (. "
      "(TOK_TABLE_OR_COL u) k)))))");
}

TEST(Tree, CreateTable) {
  EXPECT_EQ(
      treeOf("create external table if not exists t (a map<string, array<int>> comment 'c') "
             "partitioned by (d date) clustered by (a) into 2 buckets row format delimited fields "
             "terminated by ',' stored as orc location 'x' tblproperties ('k' = 'v')"),
      "(TOK_CREATETABLE (TOK_TABNAME t) external TOK_IFNOTEXISTS TOK_LIKETABLE (TOK_TABCOLLIST "
      "(TOK_TABCOL a (TOK_MAP TOK_STRING (TOK_LIST TOK_INT)) 'c')) (TOK_TABLEPARTCOLS "
      "(TOK_TABCOLLIST (TOK_TABCOL d TOK_DATE))) (TOK_ALTERTABLE_BUCKETS (TOK_TABCOLNAME a) 2) "
      "(TOK_TABLEROWFORMAT (TOK_SERDEPROPS (TOK_TABLEROWFORMATFIELD ','))) "
      "(TOK_FILEFORMAT_GENERIC orc) (TOK_TABLELOCATION 'x') (TOK_TABLEPROPERTIES "
      "(TOK_TABLEPROPLIST (TOK_TABLEPROPERTY 'k' 'v'))))");
}

TEST(Tree, DropPartition) {
  EXPECT_EQ(
      treeOf("alter table t drop if exists partition (d < '2020', h = 1) purge"),
      "(TOK_ALTERTABLE (TOK_TABNAME t) (TOK_ALTERTABLE_DROPPARTS (TOK_PARTSPEC (TOK_PARTVAL d <"
      " '2020') (TOK_PARTVAL h = 1)) TOK_IFEXISTS purge))");
}

TEST(Tree, Load) {
  EXPECT_EQ(treeOf("load data local inpath 'f' overwrite into table t partition (d = 1)"),
            "(TOK_LOAD 'f' (TOK_TAB (TOK_TABNAME t) (TOK_PARTSPEC (TOK_PARTVAL d 1))) local "
            "overwrite)");
}

TEST(Tree, Show) {
  EXPECT_EQ(treeOf("show partitions t partition (d = 1)"),
            "(TOK_SHOWPARTITIONS (TOK_TABNAME t) (TOK_PARTSPEC (TOK_PARTVAL d 1)))");
}

TEST(Tree, Grant) {
  EXPECT_EQ(treeOf("grant select on table t to user ann with grant option"),
            "(TOK_GRANT (TOK_PRIVILEGE_LIST (TOK_PRIVILEGE TOK_PRIV_SELECT)) (TOK_PRINCIPAL_NAME "
            "(TOK_USER ann)) (TOK_PRIV_OBJECT (TOK_TABLE_TYPE (TOK_TABNAME t))) "
            "TOK_GRANT_WITH_OPTION)");
}
