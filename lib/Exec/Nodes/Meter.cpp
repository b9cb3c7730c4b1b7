#include "Exec/Nodes/Meter.h"

#include <chrono>

namespace hivec::exec {
namespace {

using Clock = std::chrono::steady_clock;
thread_local Clock::time_point LastCharge;

void charge(Account &To) {
  Clock::time_point Now = Clock::now();
  To.Nanos += std::chrono::nanoseconds(Now - std::exchange(LastCharge, Now)).count();
}

class Meter : public StreamingNode {
public:
  Meter(Run &TheRun, Node &Input, Account &Producer, Account &Reader, bool CountsRows)
      : StreamingNode(TheRun, Input.Types, Input), Producer(Producer), Reader(Reader),
        CountsRows(CountsRows) {}

  bool offerFilter(unsigned Column, const KeyFilterPtr &Filter) override {
    return input().offerFilter(Column, Filter);
  }
  void offerPredicate(const ColumnPredicate &Predicate) override {
    input().offerPredicate(Predicate);
  }

  void connect(Sink &Target) override {
    StreamingNode::connect(Target);
    LastCharge = Clock::now();
  }
  void finish() override { charge(Producer); }

  Consumer &open(Lane &TheLane) override {
    if (TheLane.Thread != 0)
      LastCharge = Clock::now();
    return TheLane.consume([this, &Out = Next->open(TheLane)](const Batch &Rows) {
      charge(Producer);
      Producer.Rows += CountsRows ? Rows.Rows : 0;
      Out.push(Rows);
      charge(Reader);
    });
  }

private:
  Account &Producer, &Reader;
  const bool CountsRows;
};

} // namespace

NodePtr makeMeter(Run &TheRun, Node &Input, Account &Producer, Account &Consumer, bool CountsRows) {
  return std::make_unique<Meter>(TheRun, Input, Producer, Consumer, CountsRows);
}

} // namespace hivec::exec
