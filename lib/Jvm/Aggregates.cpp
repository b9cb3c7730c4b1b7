// Java's aggregates, over groups and over window frames.
//
// A class is run only in the modes in which Hive would run it, since many are wrong in the others.
// Mostly that is PARTIAL1 and then FINAL: a thread's rows go to buffers in the JVM, whose partial
// results come back as opaque records. Merging groups only joins their records, and the class
// merges those at the end. Under DISTINCT or hive.map.aggr=false it is COMPLETE, in which nothing
// can be merged, so a group's records are its rows.
#include "Basic/Settings.h"
#include "Basic/TypeParts.h"
#include "Jvm/Binders.h"
#include "Jvm/BoundCall.h"

#include <llvm/ADT/STLExtras.h>

#include <mutex>

namespace hivec::jvm {
namespace {

struct AggregateClass {
  AggregateClass(Link Of, const CallSite &Site, bool IsComplete)
      : Call(std::move(Of), Site, Verb::OpenAggregate,
             {Site.Distinct, Site.Star, Site.Windowed, IsComplete}),
        IsComplete(IsComplete) {
    Call.check(Site, [&](Reply &Answer) {
      Result = Answer.type();
      Partial = Answer.type();
    });
  }

  BoundCall Call;
  bool IsComplete;
  const Type *Result = nullptr, *Partial = nullptr;

  /// Whether a buffer may be as large as the rows that it has seen.
  bool collects() const {
    return holdsKind(Partial, TypeKind::Array) || holdsKind(Partial, TypeKind::Map) ||
           holdsKind(Partial, TypeKind::String) || holdsKind(Partial, TypeKind::Binary);
  }
};

class JavaAccumulator final : public Accumulator {
public:
  explicit JavaAccumulator(std::shared_ptr<const AggregateClass> Class) : Class(std::move(Class)) {}

  void resize(size_t Count) override { Groups.resize(Count); }

  void update(const uint32_t *GroupOf, ArrayRef<VectorPtr> Args, size_t Rows) override {
    BoundCall::Arguments Varying = Class->Call.varying(Args, Rows);
    if (Class->IsComplete) {
      for (size_t Row = 0; Row < Rows; ++Row)
        addRecords(Groups[GroupOf ? GroupOf[Row] : 0], 1,
                   [&](WireBytes &Out) { BoundCall::writeRow(Out, Varying, Row); });
      return;
    }
    Request Message = object().request(Verb::Iterate);
    Message.count(Groups.size()).count(Rows);
    for (size_t Row = 0; Row < Rows; ++Row)
      BoundCall::writeRow(Message.count(GroupOf ? GroupOf[Row] : 0).Bytes, Varying, Row);
    object().send(Message);
    HasBuffers = true;
    // As Hive flushes its table on the map side, so that the heap is never what limits a query.
    constexpr size_t MostBytesFed = 16 << 20;
    if (Class->collects() && (BytesFed += Message.Bytes.size()) > MostBytesFed)
      takePartials();
  }

  void merge(const Accumulator &Later, ArrayRef<uint32_t> From, ArrayRef<uint32_t> To) override {
    const auto &Other = static_cast<const JavaAccumulator &>(Later);
    takePartials();
    Other.takePartials();
    for (auto [Source, Target] : llvm::zip_equal(From, To))
      addRecords(Groups[Target], Other.Groups[Source].Count,
                 [&](WireBytes &Out) { Out += Other.Groups[Source].Bytes; });
  }

  void finish(size_t Begin, size_t Count, Vector &Out) override {
    constexpr size_t BytesAtOnce = 16 << 20;
    takePartials();
    for (size_t End = Begin + Count, Next = Begin; Begin < End; Begin = Next) {
      Request Message = object().request(Verb::Finish);
      for (; Next < End && Message.Bytes.size() < BytesAtOnce; ++Next)
        Message.flag(true).count(Groups[Next].Count).Bytes += Groups[Next].Bytes;
      Reply Answer = object().send(Message.flag(false));
      Out.appendRange(*Class->Call.readResults(Answer, Class->Result, Next - Begin), 0,
                      Next - Begin);
    }
  }

  void clear() override {
    Object.reset();
    Groups.clear();
    HasBuffers = false;
    BytesFed = RecordBytes = 0;
  }

  size_t bytes() const override {
    constexpr size_t BytesOfBuffer = 128;
    return Groups.size() * (sizeof(Records) + (HasBuffers ? BytesOfBuffer : 0)) + RecordBytes +
           BytesFed;
  }

private:
  struct Records {
    WireBytes Bytes;
    size_t Count = 0;
  };

  Instance &object() const { return *(Object ? Object : Object = Class->Call.open()); }

  void addRecords(Records &Group, size_t Count, function_ref<void(WireBytes &)> Append) const {
    size_t Before = Group.Bytes.size();
    Append(Group.Bytes);
    Group.Count += Count;
    RecordBytes += Group.Bytes.size() - Before;
  }

  /// Turns the buffers into records, which stand for the same rows.
  void takePartials() const {
    std::lock_guard Lock(Taking);
    if (!HasBuffers)
      return;
    for (Reply Answer = object().send(object().request(Verb::TakePartials)); Answer.flag();) {
      Records &Group = Groups[Answer.count()];
      StringRef Partial = Answer.text();
      addRecords(Group, 1, [&](WireBytes &Out) { writeText(Out, Partial); });
    }
    HasBuffers = false;
    BytesFed = 0;
  }

  std::shared_ptr<const AggregateClass> Class;
  mutable std::mutex Taking; ///< Several threads may merge from one accumulator.
  mutable std::unique_ptr<Instance> Object;
  mutable std::vector<Records> Groups;
  mutable bool HasBuffers = false;
  mutable size_t BytesFed = 0, RecordBytes = 0;
};

} // namespace

BoundAggregate bindAggregateClass(Link Of, const CallSite &Call) {
  auto Class = std::make_shared<AggregateClass>(
      std::move(Of), Call, Call.Distinct || !Call.settings()->get(setting::MapAggr));
  return {.Result = Class->Result,
          .Partial = Class->Partial,
          .Create = [Class] { return std::make_unique<JavaAccumulator>(Class); },
          .DependsOnOrder = true,
          .OrderIsOptional = true};
}

BoundWindow bindWindowClass(Link Of, const CallSite &Call, bool TakesFrames) {
  auto Class = std::make_shared<AggregateClass>(std::move(Of), Call, /*IsComplete=*/true);
  auto Run = [Class, TakesFrames](const WindowRows &Window) {
    size_t Rows = Window.PartitionBegin.size();
    std::unique_ptr<Instance> Object = Class->Call.open();
    Request Message = Object->request(Verb::Frames);
    Class->Call.writeRows(Message, Window.Args, Rows);
    for (size_t Row = 0; Row < Rows; ++Row)
      Message.count((TakesFrames ? Window.FrameBegin : Window.PartitionBegin)[Row])
          .count((TakesFrames ? Window.FrameEnd : Window.PartitionEnd)[Row]);
    return Class->Call.readResults(Object->send(Message), Class->Result, Rows);
  };
  return {Class->Result, TakesFrames, Run, /*TakesPieces=*/false};
}

} // namespace hivec::jvm
