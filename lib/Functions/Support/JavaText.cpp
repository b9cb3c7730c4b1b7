#include "Functions/Support/JavaText.h"

#include "Java/Utf8.h"

namespace hivec {
namespace {

class JavaTextKernel final : public ScalarKernel {
public:
  explicit JavaTextKernel(const ScalarKernel &Inner) : Inner(Inner.clone()) {}

  std::unique_ptr<ScalarKernel> clone() const override {
    return std::make_unique<JavaTextKernel>(*Inner);
  }

  VectorPtr run(ArrayRef<VectorPtr> Args, size_t Rows) override {
    SmallVector<VectorPtr, 4> Repaired;
    for (const VectorPtr &Arg : Args)
      Repaired.push_back(wellFormed(Arg));
    return Inner->run(Repaired, Rows);
  }

private:
  std::unique_ptr<ScalarKernel> Inner;
};

} // namespace

VectorPtr wellFormed(const VectorPtr &Values) {
  if (!Values->type()->isText())
    return Values;
  VectorView<StringRef> Texts = Values->view<StringRef>();
  size_t Rows = Values->size(), Good = 0;
  while (Good < Rows && (Texts.isNull(Good) || isWellFormed(Texts[Good])))
    ++Good;
  if (Good == Rows)
    return Values;
  VectorPtr Repaired = Vector::create(Values->type());
  std::string Buffer;
  for (size_t Row = 0; Row < Rows; ++Row)
    Texts.isNull(Row) ? Repaired->appendNull()
                      : Repaired->append<StringRef>(wellFormed(Texts[Row], Buffer));
  if (Values->isConstant())
    Repaired->makeConstant();
  return Repaired;
}

BoundScalar onJavaText(const BoundScalar &Inner) {
  return {Inner.Result, std::make_shared<JavaTextKernel>(*Inner.Kernel)};
}

} // namespace hivec
