// Java's scalar and table functions.
#include "Jvm/Binders.h"
#include "Jvm/BoundCall.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::jvm {
namespace {

class JavaKernel final : public ScalarKernel {
public:
  JavaKernel(std::shared_ptr<const BoundCall> Call, const Type *Result)
      : Call(std::move(Call)), Result(Result) {}

  std::unique_ptr<ScalarKernel> clone() const override {
    return std::make_unique<JavaKernel>(Call, Result);
  }

  VectorPtr run(ArrayRef<VectorPtr> Args, size_t Rows) override {
    if (!Object)
      Object = Call->open();
    Request Message = Object->request(Verb::Evaluate);
    Call->writeRows(Message, Args, Rows);
    return Call->readResults(Object->send(Message), Result, Rows);
  }

private:
  std::shared_ptr<const BoundCall> Call;
  const Type *Result;
  std::unique_ptr<Instance> Object;
};

class JavaGenerator final : public TableGenerator {
public:
  explicit JavaGenerator(std::shared_ptr<const BoundCall> Call)
      : Call(std::move(Call)), Object(this->Call->open()) {}

  void run(ArrayRef<VectorPtr> Args, size_t Rows, ArrayRef<VectorPtr> Out,
           std::vector<uint32_t> &Origins) override {
    Request Message = Object->request(Verb::Process);
    Call->writeRows(Message, Args, Rows);
    readRows(Object->send(Message), Out, Origins);
  }

  size_t close(ArrayRef<VectorPtr> Out) override {
    std::vector<uint32_t> Origins;
    readRows(Object->send(Object->request(Verb::Close)), Out, Origins);
    return Origins.size();
  }

private:
  void readRows(Reply Answer, ArrayRef<VectorPtr> Out, std::vector<uint32_t> &Origins) const {
    std::vector<VectorPtr> Made;
    for (const VectorPtr &Column : Out)
      Made.push_back(Vector::create(Column->type()));
    while (Answer.flag()) {
      Origins.push_back(Answer.count());
      for (const VectorPtr &Column : Made)
        Answer.value(*Column);
    }
    for (auto [Column, Values] : llvm::zip_equal(Out, Made))
      Column->appendRange(*Call->link().fromJava(Values), 0, Values->size());
  }

  std::shared_ptr<const BoundCall> Call;
  std::unique_ptr<Instance> Object;
};

} // namespace

BoundScalar bindScalarClass(Link Class, const CallSite &Call) {
  auto Bound = std::make_shared<BoundCall>(std::move(Class), Call, Verb::OpenScalar);
  const Type *Result = nullptr;
  Bound->check(Call, [&](Reply &Answer) { Result = Answer.type(); });
  return {Result, std::make_shared<JavaKernel>(Bound, Result)};
}

BoundTable bindTableClass(Link Class, const CallSite &Call) {
  auto Bound = std::make_shared<BoundCall>(std::move(Class), Call, Verb::OpenTable);
  BoundTable Table{.Create = [Bound] { return std::make_unique<JavaGenerator>(Bound); }};
  Bound->check(Call, [&](Reply &Answer) { Table.Columns = Answer.type()->fields().vec(); });
  if (Table.Columns.empty())
    fail(ErrorMsg::INVALID_FUNCTION, Call.Range, "{} gives no columns", Call.Name);
  return Table;
}

} // namespace hivec::jvm
