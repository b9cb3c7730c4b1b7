// Runs nodes on random rows, with several threads, tiny batches and little memory, and compares
// their results with those of plain loops.
#include "Basic/Settings.h"
#include "Exec/Executor.h"
#include "Exec/Nodes/Aggregate.h"
#include "Exec/Nodes/HashJoin.h"
#include "Exec/Nodes/Sort.h"
#include "Exec/Nodes/Streaming.h"
#include "Exec/Nodes/Window.h"
#include "Vector/Compare.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

using namespace hivec;
using namespace hivec::exec;

namespace {

using Lines = std::vector<std::string>;

/// Gives its rows in many morsels, on all threads.
class Source : public Node {
public:
  Source(Run &TheRun, const Batch &Rows)
      : Node(TheRun, typesOf(columnsAt(Rows, rowRange(0, Rows.Columns.size())))), Rows(Rows) {}

  void produce(Sink &Target) override {
    constexpr size_t Step = 37;
    runMorsels(TheRun, Target, llvm::divideCeil(Rows.Rows, Step), TheRun.Threads,
               [&](size_t I, Outlet &Out) {
                 Out.push(Rows.slice(I * Step, std::min(Step, Rows.Rows - I * Step)));
               });
  }

private:
  const Batch Rows;
};

std::string lineOf(const Batch &Rows, size_t Row) {
  std::string Line;
  for (const BatchColumn &Values : Rows.Columns)
    Line += cellToString(*Values.get(), Row, Conventions()) + "|";
  return Line;
}

Lines linesOf(Node &Root) {
  Lines Result;
  CallbackSink Collect(
      [&](unsigned, const Batch &Rows) {
        for (size_t Row = 0; Row < Rows.Rows; ++Row)
          Result.push_back(lineOf(Rows, Row));
      },
      /*InOrder=*/true);
  Root.produce(Collect);
  return Result;
}

Lines sorted(Lines Unsorted) {
  llvm::sort(Unsorted);
  return Unsorted;
}

struct Mode {
  const char *Name, *Threads, *BatchRows, *Memory;
};

class NodeTest : public testing::TestWithParam<Mode> {
protected:
  NodeTest() {
    Conf.set("hivec.threads", GetParam().Threads);
    Conf.set("hivec.batch.rows", GetParam().BatchRows);
    Conf.set("hivec.memory.limit", GetParam().Memory);
    TheRun.emplace(Conf, Status, testing::TempDir());
    Functions.Conf = &Conf;
  }

  static std::vector<const Type *> keyTypes() {
    return {Type::int32(),  Type::int64(),        Type::float64(),
            Type::string(), Type::decimal(30, 2), Type::array(Type::string())};
  }

  /// The same Number gives the same value. Wide types get values that lie far apart.
  static void appendValue(Vector &Out, int64_t Number) {
    if (Out.type()->is(TypeKind::Array)) {
      for (int64_t I = 0; I <= (Number & 1); ++I)
        appendValue(Out.child(0), Number);
      Out.closeList();
    } else if (Out.type()->is(TypeKind::String)) {
      Out.append<StringRef>(std::string(Number * Number % 23, 'x') + std::to_string(Number));
    } else if (Out.type()->is(TypeKind::Double)) {
      Out.append<double>(double(Number) / 4);
    } else if (Out.type()->is(TypeKind::Decimal)) {
      Out.append<Int128>(Int128(Number) * (Int128(1) << 70) + Number);
    } else {
      Out.append<int64_t>(Out.type()->is(TypeKind::BigInt) ? Number * 1'000'000'007 : Number);
    }
  }

  /// Columns with about Distinct values and some NULLs, and then the row's number.
  Batch randomRows(ArrayRef<const Type *> Types, size_t Rows, unsigned Distinct) {
    Batch Result{{}, Rows};
    for (const Type *Ty : Types) {
      VectorPtr Values = Vector::create(Ty);
      for (size_t Row = 0; Row < Rows; ++Row)
        if (Random() % 16 == 0)
          Values->appendNull();
        else
          appendValue(*Values, int64_t(Random() % Distinct) - Distinct / 2);
      Result.Columns.emplace_back(Values);
    }
    VectorPtr Numbers = Vector::create(Type::int32(), Rows);
    llvm::copy(rowRange(0, Rows), Numbers->data<int64_t>());
    Result.Columns.emplace_back(Numbers);
    return Result;
  }

  BoundAggregate bind(StringRef Name) {
    CallSite Site{Name, {}, {{Type::int64(), nullptr, {}}}, &Functions};
    return findFunction(Name)->BindAggregate(Site);
  }

  std::mt19937 Random{7};
  Settings Conf;
  Progress Status;
  FunctionContext Functions;
  std::optional<exec::Run> TheRun;
};

TEST_P(NodeTest, SortsStably) {
  for (const Type *Ty : keyTypes()) {
    Batch Rows = randomRows({Ty, Type::string()}, 600, 40);
    std::vector<OrderKey> Keys = {{0, Random() % 2 == 0, Random() % 2 == 0},
                                  {1, Random() % 2 == 0, Random() % 2 == 0}};
    Selection Order = rowRange(0, Rows.Rows);
    llvm::stable_sort(Order,
                      [&](auto A, auto B) { return compareRows(Keys, Rows, A, Rows, B) < 0; });
    Lines Expected;
    for (uint32_t Row : Order)
      Expected.push_back(lineOf(Rows, Row));
    Source Input(*TheRun, Rows);
    EXPECT_EQ(linesOf(*makeSort(*TheRun, Input, {Keys})), Expected) << Ty->name();

    NodePtr Top = makeSort(*TheRun, Input, {Keys, 25});
    EXPECT_EQ(linesOf(*makeLimit(*TheRun, *Top, {5, 20})), ArrayRef(Expected).slice(5, 20).vec());
  }
}

Lines nestedLoops(const Batch &Left, const Batch &Right, JoinKind Kind, bool NullSafe) {
  Batch Nulls{nullColumns(typesOf(columnsAt(Left, {0, 1}))), 1};
  bool GivesPairs = Kind != JoinKind::Semi && Kind != JoinKind::Anti;
  Lines Result;
  std::set<size_t> MatchedRight;
  for (size_t L = 0; L < Left.Rows; ++L) {
    bool Matched = false;
    for (size_t Row = 0; Row < Right.Rows; ++Row) {
      if ((Left[0]->isNull(L) && !NullSafe) || !equalCells(*Left[0], L, *Right[0], Row))
        continue;
      Matched = true;
      MatchedRight.insert(Row);
      if (GivesPairs)
        Result.push_back(lineOf(Left, L) + lineOf(Right, Row));
    }
    if (!GivesPairs && Matched == (Kind == JoinKind::Semi))
      Result.push_back(lineOf(Left, L));
    if (!Matched && (Kind == JoinKind::Left || Kind == JoinKind::Full))
      Result.push_back(lineOf(Left, L) + lineOf(Nulls, 0));
  }
  for (size_t Row = 0; Row < Right.Rows; ++Row)
    if (!MatchedRight.contains(Row) && (Kind == JoinKind::Right || Kind == JoinKind::Full))
      Result.push_back(lineOf(Nulls, 0) + lineOf(Right, Row));
  return Result;
}

TEST_P(NodeTest, JoinsAsNestedLoopsDo) {
  using enum JoinKind;
  for (const Type *Ty : keyTypes()) {
    for (JoinKind Kind : {Inner, Left, Right, Full, Semi, Anti}) {
      Batch First = randomRows(Ty, 120, 60), Second = randomRows(Ty, 100, 80);
      bool NullSafe = Random() % 3 == 0;
      Lines Expected = sorted(nestedLoops(First, Second, Kind, NullSafe));
      for (JoinSpec::Side Build : {JoinSpec::Left, JoinSpec::Right}) {
        Source A(*TheRun, First), B(*TheRun, Second);
        NodePtr FilteredA = makeFilter(*TheRun, A, {}, Layout()),
                FilteredB = makeFilter(*TheRun, B, {}, Layout());
        JoinSpec Spec{Kind, {{{0}, {0}}}, {NullSafe}, std::nullopt, Build, Random() % 2 == 0, true};
        EXPECT_EQ(sorted(linesOf(*makeHashJoin(*TheRun, *FilteredA, *FilteredB, Spec))), Expected)
            << Ty->name() << " kind " << int(Kind) << " build " << int(Build);
      }
    }
  }
}

TEST_P(NodeTest, AggregatesAsAMapDoes) {
  BoundAggregate Sum = bind("sum"), Count = bind("count");
  for (const Type *Ty : keyTypes()) {
    Batch Rows = randomRows({Ty, Type::int32()}, 1500, 500);
    Batch Keys{{Rows.Columns[0]}, Rows.Rows};
    std::map<std::string, std::pair<int64_t, std::set<int64_t>>> Groups;
    for (size_t Row = 0; Row < Rows.Rows; ++Row) {
      auto &[Total, Seen] = Groups[lineOf(Keys, Row)];
      Total += int64_t(Row);
      if (!Rows[1]->isNull(Row))
        Seen.insert(Rows[1]->get<int64_t>(Row));
    }
    Lines Expected;
    for (const auto &[Key, State] : Groups)
      Expected.push_back(fmt::format("{}{}|{}|", Key, State.first, State.second.size()));
    Source Input(*TheRun, Rows);
    AggregateSpec Spec{1, {}, {{&Sum, {2}, false}, {&Count, {1}, true}}};
    EXPECT_EQ(sorted(linesOf(*makeAggregate(*TheRun, Input, Spec))), sorted(Expected))
        << Ty->name();
  }
}

TEST_P(NodeTest, AggregatesEachWindowFrame) {
  using enum WindowFrame::Bound::Kind;
  constexpr int64_t Far = 1000;
  Batch Rows = randomRows({Type::int32()}, 400, 3);
  for (auto [Before, After] : {std::pair<int64_t, int64_t>(2, 1), {Far, 0}, {40, 30}, {0, Far}}) {
    WindowCall Call{0, findFunction("sum"), {}, bind("sum")};
    Call.Frame = {false, {Preceding, Before}, {Following, After}};
    Lines Expected;
    for (size_t Row = 0; Row < Rows.Rows; ++Row) {
      Selection Peers = rowRange(0, Rows.Rows);
      llvm::erase_if(Peers,
                     [&](uint32_t Other) { return !equalCells(*Rows[0], Row, *Rows[0], Other); });
      int64_t Own = llvm::find(Peers, Row) - Peers.begin(), Total = 0;
      for (int64_t I = 0; I < std::ssize(Peers); ++I)
        Total += I >= Own - Before && I <= Own + After ? Peers[I] : 0;
      Expected.push_back(fmt::format("{}{}|", lineOf(Rows, Row), Total));
    }
    Source Input(*TheRun, Rows);
    NodePtr Sorted = makeSort(*TheRun, Input, {leadingKeys(2), std::nullopt, 1});
    NodePtr Window = makeWindow(*TheRun, *Sorted, {{0}, {{1}}, {{&Call, {1}}}});
    EXPECT_EQ(sorted(linesOf(*Window)), sorted(Expected)) << Before << " " << After;
  }
}

TEST_P(NodeTest, StopsWhenCancelled) {
  Source Input(*TheRun, randomRows({Type::int32()}, 1000, 10));
  std::atomic<size_t> Seen = 0;
  CallbackSink Cancel([&](unsigned, const Batch &Rows) {
    Seen += Rows.Rows;
    Status.Cancelled = true;
  });
  EXPECT_THROW(Input.produce(Cancel), Error);
  EXPECT_LT(Seen, 500u);
}

TEST_P(NodeTest, StoresRowsInMorselOrder) {
  Source Input(*TheRun, randomRows(keyTypes(), 500, 100));
  RowStore Store(*TheRun, Input.Types);
  Input.produce(Store);
  Store.seal();
  EXPECT_EQ(Store.isSpilled(), Conf.get(setting::HivecMemoryLimit) != 0);
  Source Stored(*TheRun, Store.take());
  EXPECT_EQ(linesOf(Stored), linesOf(Input));
}

INSTANTIATE_TEST_SUITE_P(, NodeTest,
                         testing::Values(Mode{"Serial", "1", "2048", "0"},
                                         Mode{"Parallel", "4", "3", "0"},
                                         Mode{"Spilling", "1", "16", "6000"},
                                         Mode{"ParallelSpilling", "4", "16", "6000"}),
                         [](const auto &Info) { return Info.param.Name; });

} // namespace
