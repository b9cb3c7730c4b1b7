// Functions that exist only with OVER: ranks, and values taken from other rows.
#include "Functions/Binding.h"
#include "Functions/Family.h"
#include "Functions/Forms.h"
#include "Functions/WindowValues.h"
#include "Vector/Cast.h"

namespace hivec {
namespace {

/// Compute(Rows, Row) is called for each row of each piece in turn.
template <typename T, typename F> BoundWindow rankingBy(const Type *Result, F Compute) {
  return {Result, false, [=](const WindowRows &Rows) mutable {
            VectorPtr Out = Vector::create(Result, Rows.PartitionBegin.size());
            T *Values = Out->data<T>();
            for (uint32_t Row = 0; Row < Rows.PartitionBegin.size(); ++Row)
              Values[Row] = Compute(Rows, Row);
            return Out;
          }};
}

/// How many rows of its partition come before Row.
uint32_t positionOf(const WindowRows &W, uint32_t Row) {
  return W.First + Row - W.PartitionBegin[Row];
}

uint32_t partitionSize(const WindowRows &W, uint32_t Row) {
  return W.PartitionEnd[Row] - W.PartitionBegin[Row];
}

BoundWindow bindRowNumber(CallSite &Call) {
  checkArity(Call, 0, 0);
  return rankingBy<int64_t>(
      Type::int32(), [](const WindowRows &W, uint32_t Row) { return positionOf(W, Row) + 1; });
}

// Hive lets the ranks take arguments, and goes by the ORDER BY keys all the same.
BoundWindow bindRank(CallSite &) {
  return rankingBy<int64_t>(Type::int32(), [](const WindowRows &W, uint32_t Row) {
    return W.PeerBegin[Row] - W.PartitionBegin[Row] + 1;
  });
}

BoundWindow bindDenseRank(CallSite &) {
  return rankingBy<int64_t>(Type::int32(), [Rank = 0](const WindowRows &W, uint32_t Row) mutable {
    return Rank = positionOf(W, Row) == 0 ? 1 : Rank + (W.First + Row == W.PeerBegin[Row]);
  });
}

BoundWindow bindPercentRank(CallSite &) {
  return rankingBy<double>(Type::float64(), [](const WindowRows &W, uint32_t Row) {
    return double(W.PeerBegin[Row] - W.PartitionBegin[Row]) /
           std::max(partitionSize(W, Row) - 1, 1u);
  });
}

BoundWindow bindCumulativeDistribution(CallSite &) {
  return rankingBy<double>(Type::float64(), [](const WindowRows &W, uint32_t Row) {
    return double(W.PeerEnd[Row] - W.PartitionBegin[Row]) / partitionSize(W, Row);
  });
}

BoundWindow bindNTile(CallSite &Call) {
  checkArity(Call, 1, 1);
  wantInteger(Call, 0);
  return rankingBy<int64_t>(Type::int32(), [Tiles = int64_t(0)](const WindowRows &W,
                                                                uint32_t Row) mutable {
    int64_t Position = positionOf(W, Row);
    if (Position == 0)
      Tiles = W.Args[0]->isNull(Row) ? 0 : W.Args[0]->get<int64_t>(Row);
    if (Tiles < 1)
      fail(ErrorMsg::FUNCTION_FAILED, "ntile needs a positive number of tiles");
    // The first tiles hold one row more than the rest.
    int64_t Small = partitionSize(W, Row) / Tiles, Large = partitionSize(W, Row) % Tiles;
    return 1 +
           (Position < Large * (Small + 1) ? Position / (Small + 1) : (Position - Large) / Small);
  });
}

/// Takes the value that is Offset rows away, or Offset rows with a value.
class Shifter {
public:
  Shifter(int64_t Offset, bool SkipNulls) : Offset(Offset), SkipNulls(SkipNulls && Offset != 0) {}

  VectorPtr operator()(const WindowRows &W) {
    std::vector<uint32_t> Sources(W.PartitionBegin.size());
    for (uint32_t Row = 0; Row < Sources.size(); ++Row) {
      int64_t Source = SkipNulls ? overNulls(W, Row) : W.First + Row + Offset;
      bool Inside = Source >= W.PartitionBegin[Row] && Source < W.PartitionEnd[Row];
      Sources[Row] = Inside ? uint32_t(Source) : NoRow;
    }
    VectorPtr Shifted = W.Whole->gather(W.Args[0]->type(), Sources);
    if (W.Args.size() < 3)
      return Shifted;
    VectorPtr Out = Vector::create(W.Args[0]->type());
    for (uint32_t Row = 0; Row < Sources.size(); ++Row)
      Out->appendFrom(Sources[Row] == NoRow ? *W.Args[2] : *Shifted, Row);
    return Out;
  }

private:
  /// The source may be in any partition, or beyond all.
  int64_t overNulls(const WindowRows &W, uint32_t Row) {
    bool IsNull = W.Args[0]->isNull(Row);
    // From a NULL, the first step forward already reaches the next value.
    int64_t Wanted = ValuesBefore + Offset - (Offset > 0 && IsNull);
    ValuesBefore += !IsNull;
    for (; Cursor < W.Whole->size(); ++Cursor)
      if (!W.Whole->at(Cursor).isNull()) {
        if (ValuesPassed >= Wanted)
          break;
        ++ValuesPassed;
      }
    return Wanted < 0 ? -1 : int64_t(Cursor);
  }

  int64_t Offset;
  bool SkipNulls;
  int64_t ValuesBefore = 0, ValuesPassed = 0; ///< Before the row, and before the cursor.
  uint32_t Cursor = 0;
};

template <int Direction, bool SkipNulls = false> BoundWindow bindShift(CallSite &Call) {
  checkArity(Call, 1, 3 + SkipNulls);
  const Type *Ty = Call.Args[0].Ty;
  int64_t Distance = 1;
  if (Call.Args.size() > 1) {
    wantInteger(Call, 1);
    requireConstant(Call, 1);
    Distance = constantInteger(Call, 1).value_or(-1);
    if (Distance < 0 || Distance > INT32_MAX)
      fail(ErrorMsg::INVALID_ARGUMENT, Call.Args[1].Range,
           "the distance of '{}' must be an int that is not negative", Call.Name);
  }
  if (Call.Args.size() > 2) {
    checkArgument(Call, 2, canCast(Call.Args[2].Ty, Ty), "convertible to " + Ty->name());
    convertArgument(Call, 2, Ty);
  }
  return {Ty, false, Shifter(Direction * Distance, SkipNulls)};
}

/// Takes the value at the beginning or the end of each frame.
class FrameEdges {
public:
  FrameEdges(bool Last, bool SkipNulls) : Last(Last), SkipNulls(SkipNulls) {}

  VectorPtr operator()(const WindowRows &W) {
    std::vector<uint32_t> Sources(W.FrameBegin.size(), NoRow);
    for (uint32_t Row = 0; Row < Sources.size(); ++Row) {
      uint32_t Begin = W.FrameBegin[Row], End = W.FrameEnd[Row];
      uint32_t Source = !SkipNulls ? (Last ? End - 1 : Begin)
                        : Last     ? lastValueBefore(*W.Whole, End, W.PartitionBegin[Row])
                                   : firstValueFrom(*W.Whole, Begin);
      if (Source >= Begin && Source < End)
        Sources[Row] = Source;
    }
    return W.Whole->gather(W.Args[0]->type(), Sources);
  }

private:
  // Frames hardly ever go back, so each search goes on from the last. The rows from Known to before
  // Cursor are NULL.
  uint32_t firstValueFrom(WindowValues &Values, uint32_t Begin) {
    if (Begin < Known || Begin > Cursor)
      Known = Cursor = Begin;
    while (Cursor < Values.size() && Values.at(Cursor).isNull())
      ++Cursor;
    return Cursor;
  }
  uint32_t lastValueBefore(WindowValues &Values, uint32_t End, uint32_t PartitionBegin) {
    if (End < Known)
      Known = Cursor = PartitionBegin;
    for (; Cursor < End; ++Cursor)
      if (!Values.at(Cursor).isNull())
        Known = Cursor + 1;
    return Known - 1;
  }

  bool Last, SkipNulls;
  uint32_t Known = 0, Cursor = 0;
};

template <bool Last> BoundWindow bindFrameEdge(CallSite &Call) {
  checkArity(Call, 1, 2);
  bool SkipNulls = false;
  if (Call.Args.size() > 1) {
    wantBoolean(Call, 1);
    VectorPtr Flag = requireConstant(Call, 1);
    SkipNulls = !Flag->isNull(0) && Flag->get<bool>(0);
  }
  return {Call.Args[0].Ty, true, FrameEdges(Last, SkipNulls)};
}

constexpr Function WindowFunctions[] = {
    window("row_number", "row_number()", "The row's place in its partition, from 1.",
           "generic.GenericUDAFRowNumber", bindRowNumber),
    window("rank", "rank()",
           "The place of the first row that ties with this one. In 4.0, the aggregate rank(value, "
           "...) WITHIN GROUP (ORDER BY key, ...) gives the place that such a row would have, and "
           "so for the next three.",
           "generic.GenericUDAFRank", bindRank),
    window("dense_rank", "dense_rank()", "The rank, without gaps after ties.",
           "generic.GenericUDAFDenseRank", bindDenseRank),
    window("percent_rank", "percent_rank()", "The rank, scaled to run from 0 to 1.",
           "generic.GenericUDAFPercentRank", bindPercentRank),
    window("cume_dist", "cume_dist()", "The share of the rows that come before this one, or tie.",
           "generic.GenericUDAFCumeDist", bindCumulativeDistribution),
    window("ntile", "ntile(n)", "Which of n nearly equal parts of the partition the row is in.",
           "generic.GenericUDAFNTile", bindNTile),
    window("lead", "lead(x[, distance[, default]])",
           "x in a later row, or the default past the partition's end.", "generic.GenericUDFLead",
           bindShift<1>),
    window("lag", "lag(x[, distance[, default]])",
           "x in an earlier row, or the default before the partition's start.",
           "generic.GenericUDFLag", bindShift<-1>),
    window("first_value", "first_value(x[, skip_nulls])", "x in the first row of the frame.",
           "generic.GenericUDAFFirstValue", bindFrameEdge<false>),
    window("last_value", "last_value(x[, skip_nulls])", "x in the last row of the frame.",
           "generic.GenericUDAFLastValue", bindFrameEdge<true>),
};

constexpr Function NullSkippingShifts[] = {
    window("lead", "", "", "generic.GenericUDFLead", bindShift<1, true>),
    window("lag", "", "", "generic.GenericUDFLag", bindShift<-1, true>),
};

} // namespace

const Function *findNullSkippingForm(StringRef Name) {
  return Name == "lead" || Name == "lag" ? &NullSkippingShifts[Name == "lag"] : nullptr;
}

ArrayRef<Function> windowFunctions() { return WindowFunctions; }

} // namespace hivec
