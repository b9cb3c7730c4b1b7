#include "Jvm/BoundCall.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::jvm {

BoundCall::BoundCall(Link Of, const CallSite &Call, Verb Action, ArrayRef<bool> Details)
    : Opening(Of.about(Action)) {
  Of.Range = Call.Range;
  Class = std::make_shared<Link>(std::move(Of));
  Opening.count(Call.Args.size());
  for (const CallSite::Argument &Arg : Call.Args) {
    IsConstant.push_back(Arg.Constant != nullptr);
    Opening.type(Arg.Ty).flag(IsConstant.back());
    if (Arg.Constant)
      Opening.value(*Class->toJava(Arg.Constant, 1), 0);
  }
  for (bool Detail : Details)
    Opening.flag(Detail);
}

Request BoundCall::opening(bool ForRows) const {
  return std::move(Request(Opening).flag(ForRows).count(ForRows ? Tasks++ : 0));
}

void BoundCall::check(const CallSite &Call, function_ref<void(Reply &)> Read) const {
  try {
    Instance Checker(Class, opening(/*ForRows=*/false), Read);
  } catch (JavaFailure &Failure) {
    if (Failure.Position && *Failure.Position < Call.Args.size())
      Failure.Range = Call.Args[*Failure.Position].Range;
    throw;
  }
}

std::unique_ptr<Instance> BoundCall::open() const {
  return std::make_unique<Instance>(Class, opening(/*ForRows=*/true));
}

BoundCall::Arguments BoundCall::varying(ArrayRef<VectorPtr> Args, size_t Rows) const {
  Arguments Varying;
  for (auto [Index, Values] : llvm::enumerate(Args))
    if (!IsConstant[Index])
      Varying.push_back(Class->toJava(Values, Rows));
  return Varying;
}

void BoundCall::writeRows(Request &Message, ArrayRef<VectorPtr> Args, size_t Rows) const {
  Arguments Varying = varying(Args, Rows);
  Message.count(Rows);
  if (Varying.size() == 1)
    return writeValues(Message.Bytes, *Varying[0], Rows);
  for (size_t Row = 0; Row < Rows; ++Row)
    writeRow(Message.Bytes, Varying, Row);
}

VectorPtr BoundCall::readResults(Reply Answer, const Type *Ty, size_t Rows) const {
  VectorPtr Results = Vector::create(Ty);
  Answer.values(*Results, Rows);
  return Class->fromJava(Results);
}

} // namespace hivec::jvm
