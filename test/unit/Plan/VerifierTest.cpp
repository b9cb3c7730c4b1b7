// Breaks a sound plan in each way that the verifier knows, and expects it to name the fault.
#include "Plan/Verifier.h"
#include "Plan/Graph.h"
#include "Plan/Stages.h"

#include <gtest/gtest.h>

using namespace hivec;

namespace {

/// Two scans of VALUES, a join of them, a filter, a select list and a sink.
class VerifierTest : public testing::Test {
protected:
  VerifierTest() {
    link(Left, Join);
    link(Right, Join);
    Join->Steps.push_back(
        {JoinKind::Inner, {Ctx.column(LeftKey)}, {Ctx.column(RightKey)}, {false}});
    deriveOutputs(*Join);
    Filter = append<FilterOp>(Join);
    Filter->Condition = Ctx.column(Flag);
    Select = append<SelectOp>(Filter);
    Select->Columns = {{Result, Ctx.column(RightKey)}};
    deriveOutputs(*Select);
    Sink = append<FileSinkOp>(Select);
    Sink->To = &Client;
    Sink->Columns = {Result};
  }

  TableScanOp *scanOf(std::vector<ColumnId> Columns) {
    auto *Values = Ctx.make<ValuesRelation>();
    auto *Scan = Ctx.make<TableScanOp>();
    Scan->Values = Values;
    Scan->Outputs = Values->Outputs = std::move(Columns);
    return Scan;
  }

  template <typename T> T *append(Operator *Input) {
    T *Op = Ctx.make<T>();
    link(Input, Op);
    Op->Outputs = Input->Outputs;
    return Op;
  }

  /// Puts an operator with no parts of its own between the filter and the select list.
  template <typename T> T *insert() {
    T *Op = Ctx.make<T>();
    interpose(Op, Select);
    return Op;
  }

  /// Hands the filter's rows from the stage First to the stage Second.
  void cutInTwo() {
    Writer = insert<FileSinkOp>();
    Reader = insert<TableScanOp>();
    unlinkInputs(Reader);
    Reader->From = Writer->For = Ctx.make<HandOff>(HandOff{{Writer}});
    First = {.K = Stage::MapReduce, .Number = 1, .Roots = {Left, Right}, .Sinks = {Writer}};
    Second = {.K = Stage::MapReduce, .Number = 2, .Roots = {Reader}, .Sinks = {Sink}};
    addDependency(&First, &Second);
  }

  static std::string faultIn(function_ref<void()> Verify) {
    try {
      Verify();
    } catch (const Error &Failure) {
      EXPECT_EQ(Failure.Code, ErrorMsg::INTERNAL_ERROR);
      StringRef Message = Failure.Message;
      EXPECT_TRUE(Message.consume_front("after a test, ")) << Failure.Message;
      return Message.str();
    }
    return "none";
  }
  std::string fault() {
    return faultIn([&] { verifyOperators(Ctx, operatorsBelow(Sink), "a test"); });
  }
  std::string faultOfStages(ArrayRef<Stage *> Order) {
    return faultIn([&] { verifyStages(Ctx, Order, "a test"); });
  }

  QueryContext Ctx{FunctionContext()};
  const ColumnId LeftKey = Ctx.addColumn("l", Type::int32()),
                 Flag = Ctx.addColumn("flag", Type::boolean()),
                 RightKey = Ctx.addColumn("r", Type::int32()),
                 Result = Ctx.addColumn("result", Type::int32()),
                 Unknown = Ctx.addColumn("unknown", Type::int32());
  Destination Client{};
  TableScanOp *Left = scanOf({LeftKey, Flag}), *Right = scanOf({RightKey}), *Reader = nullptr;
  JoinOp *Join = Ctx.make<JoinOp>();
  FilterOp *Filter = nullptr;
  SelectOp *Select = nullptr;
  FileSinkOp *Sink = nullptr, *Writer = nullptr;
  Stage First{}, Second{};
};

TEST_F(VerifierTest, AcceptsASoundPlan) {
  EXPECT_EQ(fault(), "none");
  cutInTwo();
  EXPECT_EQ(faultOfStages({&First, &Second}), "none");
}

TEST_F(VerifierTest, LinkThatGoesOneWay) {
  Filter->Consumers = {Sink};
  EXPECT_EQ(fault(), "a Select Operator is unknown to its input");
}

TEST_F(VerifierTest, LooseEnd) {
  Filter->Consumers.clear();
  EXPECT_EQ(fault(), "a Filter Operator has a loose end");
}

TEST_F(VerifierTest, ConsumerThatLeadsNowhere) {
  append<FilterOp>(Join);
  EXPECT_EQ(fault(), "an operator has a consumer that leads to no sink");
}

TEST_F(VerifierTest, SecondInputOfAFilter) {
  link(scanOf({Unknown}), Filter);
  EXPECT_EQ(fault(), "a Filter Operator has the wrong number of inputs");
}

TEST_F(VerifierTest, JoinWithoutAStep) {
  Join->Steps.clear();
  EXPECT_EQ(fault(), "a Join Operator has the wrong number of inputs");
}

TEST_F(VerifierTest, PrunedColumn) {
  Filter->Outputs = {LeftKey};
  EXPECT_EQ(fault(), "a Select Operator reads a column that its inputs lack");
}

TEST_F(VerifierTest, InventedColumn) {
  Filter->Outputs.push_back(Unknown);
  EXPECT_EQ(fault(), "a Filter Operator gives a column that it does not have");
}

TEST_F(VerifierTest, ColumnThatAScanDoesNotRead) {
  Right->Outputs.push_back(Unknown);
  EXPECT_EQ(fault(), "a TableScan reads a column that its inputs lack");
}

TEST_F(VerifierTest, OutputWithoutAnId) {
  Right->Outputs.push_back(NoColumn);
  Right->Columns.push_back({NoColumn, ScanColumn::Stored});
  EXPECT_EQ(fault(), "a TableScan reads a column that its inputs lack");
}

TEST_F(VerifierTest, ScanOfNothing) {
  Right->Values = nullptr;
  EXPECT_EQ(fault(), "a TableScan has no one source");
}

TEST_F(VerifierTest, SinkToNowhere) {
  Sink->To = nullptr;
  EXPECT_EQ(fault(), "a File Output Operator has no one place to write to");
}

TEST_F(VerifierTest, SinkOfAMissingColumn) {
  Sink->Columns.push_back(Unknown);
  EXPECT_EQ(fault(), "a File Output Operator reads a column that its inputs lack");
}

TEST_F(VerifierTest, NumberAsACondition) {
  Filter->Condition = Ctx.column(LeftKey);
  EXPECT_EQ(fault(), "a Filter Operator has a condition that is no boolean");
}

TEST_F(VerifierTest, BindingOfAnotherType) {
  Select->Columns[0].Value = Ctx.column(Flag);
  EXPECT_EQ(fault(), "a Select Operator takes a column for one of another type");
}

TEST_F(VerifierTest, ReferenceOfAnotherType) {
  auto *Reference = Ctx.make<ColumnExpr>(Type::boolean());
  Reference->Id = LeftKey;
  Filter->Condition = Reference;
  EXPECT_EQ(fault(), "a Filter Operator takes a column for one of another type");
}

TEST_F(VerifierTest, KeysOfTwoTypes) {
  Join->Steps[0].LeftKeys = {Ctx.column(Flag)};
  EXPECT_EQ(fault(), "a Join Operator has keys that do not pair up");
}

TEST_F(VerifierTest, SwappedKeys) {
  std::swap(Join->Steps[0].LeftKeys, Join->Steps[0].RightKeys);
  EXPECT_EQ(fault(), "a Join Operator has a key that is not of its side");
}

TEST_F(VerifierTest, MissingBigInput) {
  Join->Streamed = 2;
  EXPECT_EQ(fault(), "a Join Operator streams an input that it does not have");
}

TEST_F(VerifierTest, ColumnOfASemiJoinsRightSide) {
  Join->Steps[0].Kind = JoinKind::Semi;
  EXPECT_EQ(fault(), "a Join Operator gives a column that it does not have");
}

TEST_F(VerifierTest, ChainWithoutAStart) {
  insert<GroupByOp>()->IsFirst = false;
  EXPECT_EQ(fault(), "a Group By Operator merges partial results, but gets none");
}

TEST_F(VerifierTest, NarrowBranch) {
  insert<UnionOp>()->Sources = {{LeftKey}};
  EXPECT_EQ(fault(), "a Union has branches of different widths");
}

TEST_F(VerifierTest, BranchOfOtherTypes) {
  insert<UnionOp>()->Sources = {{Flag, LeftKey, RightKey}};
  EXPECT_EQ(fault(), "a Union takes a column for one of another type");
}

TEST_F(VerifierTest, OpenDiamond) {
  link(scanOf({Unknown}), insert<LateralViewJoinOp>());
  EXPECT_EQ(fault(), "a Lateral View Join Operator does not close a diamond");
}

TEST_F(VerifierTest, StagesOutOfOrder) {
  cutInTwo();
  EXPECT_EQ(faultOfStages({&Second, &First}), "Stage-2 runs before its parent");
}

TEST_F(VerifierTest, ParentWithoutItsChild) {
  cutInTwo();
  First.Children.clear();
  EXPECT_EQ(faultOfStages({&First, &Second}), "Stage-2 is unknown to its parent");
}

TEST_F(VerifierTest, ChildWithoutItsParent) {
  cutInTwo();
  Second.Parents.clear();
  EXPECT_EQ(faultOfStages({&First, &Second}), "Stage-1 is unknown to its child");
}

TEST_F(VerifierTest, HandOffThatIsNotWritten) {
  cutInTwo();
  Reader->From = Ctx.make<HandOff>();
  EXPECT_EQ(faultOfStages({&First, &Second}), "Stage-2 reads rows that are not written yet");
}

TEST_F(VerifierTest, ColumnThatIsNotHandedOff) {
  cutInTwo();
  Writer->Outputs = {LeftKey};
  EXPECT_EQ(faultOfStages({&First, &Second}), "a TableScan reads a column that its inputs lack");
}

TEST_F(VerifierTest, ReducerOfAnotherStage) {
  cutInTwo();
  Second.Reducer = Join;
  EXPECT_EQ(faultOfStages({&First, &Second}), "Stage-2 lacks its reducer");
}

} // namespace
