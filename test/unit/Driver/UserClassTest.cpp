// The engine shows a user's class its rows as one task of Hive's would, however it divides the
// work.
#include "Driver/Session.h"
#include "Functions/FunctionProvider.h"
#include "Vector/Text.h"

#include <llvm/ADT/Sequence.h>

#include <gtest/gtest.h>

namespace hivec {
namespace {

/// Gives the number of rows that it has seen before.
class CountingKernel final : public ScalarKernel {
  std::unique_ptr<ScalarKernel> clone() const override {
    return std::make_unique<CountingKernel>();
  }
  VectorPtr run(ArrayRef<VectorPtr>, size_t Rows) override {
    VectorPtr Counts = Vector::create(Type::int64());
    for (size_t Row = 0; Row < Rows; ++Row)
      Counts->append<int64_t>(Seen++);
    return Counts;
  }

  int64_t Seen = 0;
};

/// Gives one row, with the number of its input's, when it is closed.
class CountingGenerator final : public TableGenerator {
  void run(ArrayRef<VectorPtr>, size_t Rows, ArrayRef<VectorPtr>,
           std::vector<uint32_t> &) override {
    Seen += int64_t(Rows);
  }
  size_t close(ArrayRef<VectorPtr> Out) override {
    Out[0]->append<int64_t>(Seen);
    return 1;
  }

  int64_t Seen = 0;
};

class CountingProvider final : public FunctionProvider {
  bool runsCodeToCompile() const override { return true; }
  FunctionDefinition find(const DeclaredFunction &Declared) override {
    static constexpr auto Count = [](CallSite &) -> BoundScalar {
      return {Type::int64(), std::make_shared<CountingKernel>()};
    };
    static constexpr auto Total = [](CallSite &) -> BoundTable {
      return {.Columns = {{"seen", Type::int64()}},
              .Create = [] { return std::make_unique<CountingGenerator>(); }};
    };
    static const Function All[] = {
        {.Name = "quiet", .Flags = UserClass, .BindScalar = Count},
        {.Name = "stateful", .Flags = UserClass | Stateful | Volatile, .BindScalar = Count},
        {.Name = "total", .Flags = UserClass, .BindTable = Total}};
    return {llvm::find_if(All, [&](const Function &Each) { return Each.Name == Declared.Name; })};
  }
};

class UserClassTest : public testing::Test {
protected:
  /// A table of the numbers from 0, in several files.
  void fill(size_t Rows, StringRef Format = "textfile") {
    constexpr size_t Files = 4;
    std::string Script = fmt::format(
        "set hivec.threads=4; create table t (n bigint, few string) stored as {};", Format);
    for (StringRef Name : {"quiet", "stateful", "total"})
      Script += fmt::format("create temporary function {} as 'x.Y';", Name);
    for (size_t File : llvm::seq(Files))
      Script += fmt::format("insert into t select n + {}, 'same' from (select "
                            "posexplode(split(space({}), ' ')) as (n, s)) q;",
                            File * Rows / Files, Rows / Files - 1);
    ASSERT_FALSE(Client.runText("setup", Script).Failure);
  }

  std::string answer(StringRef Query) {
    if (Outcome Ended = Client.runText("query", Query.str()); Ended.Failure)
      return Ended.Failure->Message;
    return Out.rows() == 1 ? cellToString(*Out.Values[0], 0, Conventions()) : "not one row";
  }

  RecordingClient Out;
  Session Client{
      {.TheHome = Home::throwaway(), .Providers = {std::make_shared<CountingProvider>()}}, Out};
};

TEST_F(UserClassTest, OneInstanceSeesASmallInputInOrder) {
  fill(20'000);
  EXPECT_EQ(answer("select sum(if(quiet(n) = n, 1, 0)) from t"), "20000");
  EXPECT_EQ(answer("select count(*) from t where quiet(n) = n"), "20000");
  EXPECT_EQ(answer("select concat(n, ' ', seen) from t lateral view total(few) x"), "19999 20000");
  EXPECT_EQ(answer("select total(n) from t where n < 0"), "0");
}

TEST_F(UserClassTest, ItSeesRowsAndNotADictionary) {
  fill(4'000, "parquet");
  EXPECT_EQ(answer("select max(quiet(few)) from t"), "3999");
}

TEST_F(UserClassTest, SoDoesOneThatIsStatefulOrAfterASortAtAnySize) {
  fill(80'000);
  EXPECT_EQ(answer("select count(*) from (select if(n % 2 = 0, stateful() - n, 0) as gap from t) q "
                   "where gap = 0"),
            "80000");
  EXPECT_EQ(
      answer("select sum(if(quiet(n) + n = 79999, 1, 0)) from (select n from t sort by n desc) s"),
      "80000");
  EXPECT_EQ(answer("select sum(seen) from t lateral view total(few) x"), "80000");
}

} // namespace
} // namespace hivec
