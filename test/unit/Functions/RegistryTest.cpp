// Properties that every built-in has, tried with arguments of every type.
#include "Basic/Settings.h"
#include "Functions/Function.h"
#include "Vector/Cast.h"
#include "Vector/Text.h"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

using namespace hivec;

namespace {

constexpr StringRef TypeNames[] = {"void",
                                   "boolean",
                                   "tinyint",
                                   "int",
                                   "bigint",
                                   "float",
                                   "double",
                                   "decimal(6,2)",
                                   "decimal(38,10)",
                                   "string",
                                   "varchar(4)",
                                   "char(4)",
                                   "binary",
                                   "date",
                                   "timestamp",
                                   "interval_year_month",
                                   "interval_day_time"};
constexpr StringRef Texts[] = {"0",   "1",          "2",       "-3",
                               "0.5", "12.25",      "MM",      "true",
                               "1-2", "2020-02-29", "1 2:3:4", "1999-12-31 23:59:59.5",
                               ""};
constexpr size_t Rows = 6;

VectorPtr randomColumn(const Type *Ty, std::mt19937 &Random) {
  VectorPtr Column = Vector::create(Ty);
  Column->appendNull();
  for (int Tries = 0; Column->size() < Rows; ++Tries) {
    VectorPtr Cell = Vector::create(Ty);
    if (appendParsed(*Cell, Texts[Random() % std::size(Texts)], Conventions()) || Tries > 200)
      Column->appendFrom(*Cell, 0);
  }
  std::vector<uint32_t> Order(Rows);
  std::iota(Order.begin(), Order.end(), 0);
  std::shuffle(Order.begin(), Order.end(), Random);
  return Column->gather(Order);
}

/// Calls Check with random calls of F, and their arguments. Those that F refuses are skipped.
template <typename Bound>
void forRandomCalls(const Function &F, Bound (*Bind)(CallSite &),
                    function_ref<void(const Bound &, ArrayRef<VectorPtr>)> Check) {
  Settings Conf;
  FunctionContext Context = {&Conf, "default", "tester"};
  std::mt19937 Random(1);
  for (int Round = 0; Round < 60; ++Round) {
    CallSite Call = {F.Name, {}, {}, &Context};
    std::string Description = F.Name.str();
    for (size_t Count = 1 + Round % 3; Call.Args.size() < Count;) {
      Call.Args.push_back({Type::parse(TypeNames[Random() % std::size(TypeNames)])});
      Description += " " + Call.Args.back().Ty->name();
    }
    SCOPED_TRACE(Description);
    try {
      Bound Result = Bind(Call);
      std::vector<VectorPtr> Args;
      for (const CallSite::Argument &Arg : Call.Args)
        Args.push_back(castVector(randomColumn(Arg.Ty, Random), Rows,
                                  Arg.Wanted ? Arg.Wanted : Arg.Ty, Conventions()));
      Check(Result, Args);
    } catch (const Error &) {
      continue;
    }
  }
}

TEST(Registry, NamesAreUniqueAndDescribed) {
  StringRef Previous;
  for (const Function *F : allFunctions()) {
    EXPECT_LT(Previous.str(), F->Name.str());
    EXPECT_EQ(findFunction(F->Name.lower()), F);
    EXPECT_FALSE(F->Signature.empty() || F->Summary.empty()) << F->Name.str();
    Previous = F->Name;
  }
  EXPECT_EQ(findFunctionByClass("org.apache.hadoop.hive.ql.udf.generic.GenericUDFPower"),
            findFunction("power"));
  EXPECT_EQ(findFunctionByClass("com.example.UDFSqrt"), nullptr);
}

TEST(Registry, ABatchGivesWhatItsRowsGiveAsConstants) {
  size_t Checked = 0;
  for (const Function *F : allFunctions()) {
    if (!F->BindScalar || (F->Flags & Volatile))
      continue;
    forRandomCalls<BoundScalar>(*F, F->BindScalar, [&](const BoundScalar &Call, auto Args) {
      VectorPtr Whole = Call.Kernel->clone()->run(Args, Rows);
      ASSERT_EQ(Whole->type(), Call.Result);
      ASSERT_TRUE(Whole->isConstant() || Whole->size() == Rows);
      for (size_t Row = 0; Row < Rows; ++Row) {
        std::vector<VectorPtr> Constants;
        bool AnyNull = false;
        for (const VectorPtr &Arg : Args) {
          Constants.push_back(Vector::constantOf(*Arg, Row));
          AnyNull |= Arg->isNull(Row);
        }
        ASSERT_EQ(cellToString(*Whole, Row, Conventions()),
                  cellToString(*Call.Kernel->clone()->run(Constants, 1), 0, Conventions()));
        ASSERT_TRUE(!(F->Flags & NullOnNull) || !AnyNull || Whole->isNull(Row));
      }
      ++Checked;
    });
  }
  EXPECT_GT(Checked, 1000u);
}

std::string resultOf(Accumulator &State, const Type *Ty) {
  VectorPtr Out = Vector::create(Ty);
  State.finish(0, 1, *Out);
  bool Inexact = Ty->isFloating() && !Out->isNull(0);
  return Inexact ? fmt::format("{:.6g}", Out->get<double>(0) + 1)
                 : cellToString(*Out, 0, Conventions());
}

TEST(Registry, MergingPartsGivesTheAggregateOfTheWhole) {
  size_t Checked = 0;
  for (const Function *F : allFunctions()) {
    // An exact percentile takes its fractions from its first row.
    if (!F->BindAggregate || F->Name.starts_with("percentile"))
      continue;
    forRandomCalls<BoundAggregate>(*F, F->BindAggregate,
                                   [&](const BoundAggregate &Call, auto Args) {
                                     auto Over = [&](ArrayRef<uint32_t> Part) {
                                       std::vector<VectorPtr> Columns;
                                       for (const VectorPtr &Arg : Args)
                                         Columns.push_back(Arg->gather(Part));
                                       std::unique_ptr<Accumulator> State = Call.Create();
                                       State->resize(1);
                                       State->update(nullptr, Columns, Part.size());
                                       return State;
                                     };
                                     std::unique_ptr<Accumulator> Merged = Over({});
                                     Merged->merge(*Over({0, 1}), {0}, {0});
                                     Merged->merge(*Over({2, 3, 4, 5}), {0}, {0});
                                     ASSERT_EQ(resultOf(*Merged, Call.Result),
                                               resultOf(*Over({0, 1, 2, 3, 4, 5}), Call.Result));
                                     ++Checked;
                                   });
  }
  EXPECT_GT(Checked, 200u);
}

} // namespace
