// Calls that each take one constant part out of a text: a path of a JSON document, a piece of a
// URL, a group of a match. Opening the text is most of their work, and a query mostly asks for
// several parts, so the calls on one text are computed together.
#pragma once

#include "Functions/Kernel.h"

namespace hivec {

/// It reads only its first argument, and may run on rows that the query does not ask it of.
class PartKernel : public ScalarKernel {
public:
  explicit PartKernel(std::string Opening) : Opening(std::move(Opening)) {}

  const PartKernel *asPart() const final { return this; }
  /// Gives a struct with a field for each of Calls, which all have this one's Opening.
  virtual BoundScalar together(ArrayRef<const PartKernel *> Calls) const = 0;

  const std::string Opening; ///< Equal for the calls that open a text alike.
};

/// Piece itself if it lies in Text, whose memory Out must share; else a copy that Out holds.
inline StringRef keepPiece(Vector &Out, StringRef Piece, StringRef Text) {
  return Piece.begin() >= Text.begin() && Piece.end() <= Text.end() ? Piece : Out.copyString(Piece);
}

namespace detail {

const Type *structOfTexts(size_t Count);

template <typename Whole> class PartsKernel final : public PartKernel {
  using Part = typename Whole::Part;

public:
  PartsKernel(std::string Opening, Whole Opened, std::vector<Part> Parts)
      : PartKernel(std::move(Opening)), Opened(std::move(Opened)), Parts(std::move(Parts)) {}

  std::unique_ptr<ScalarKernel> clone() const override {
    return std::make_unique<PartsKernel>(*this);
  }

  BoundScalar together(ArrayRef<const PartKernel *> Calls) const override {
    std::vector<Part> All;
    for (const PartKernel *Call : Calls)
      All.push_back(static_cast<const PartsKernel *>(Call)->Parts.front());
    return adoptKernel(structOfTexts(Calls.size()), new PartsKernel(Opening, Opened, All));
  }

  VectorPtr run(ArrayRef<VectorPtr> Args, size_t Rows) override {
    const Vector &Texts = *Args[0];
    SmallVector<VectorPtr, 8> Outs;
    while (Outs.size() < Parts.size())
      Outs.emplace_back(Vector::create(Type::string(), Texts.size()))->shareStrings(Texts);
    for (size_t Row = 0; Row < Texts.size(); ++Row) {
      bool IsOpen = !Texts.isNull(Row) && Opened.open(Texts.get<StringRef>(Row));
      for (size_t I = 0; I < Parts.size(); ++I)
        if (std::optional<StringRef> Value = IsOpen ? Opened.take(Parts[I]) : std::nullopt)
          Outs[I]->data<StringRef>()[Row] = keepPiece(*Outs[I], *Value, Texts.get<StringRef>(Row));
        else
          Outs[I]->setNull(Row);
    }
    VectorPtr Result = std::move(Outs[0]);
    if (Parts.size() > 1) {
      Outs[0] = std::exchange(Result, Vector::create(structOfTexts(Parts.size()), Texts.size()));
      for (size_t I = 0; I < Parts.size(); ++I)
        Result->setChild(I, std::move(Outs[I]));
    }
    return finishResult(std::move(Result), Rows, Args.take_front());
  }

private:
  Whole Opened;
  const std::vector<Part> Parts;
};

} // namespace detail

/// A kernel that gives a STRING. Each thread has a copy of Opened, which has
///
///   bool open(StringRef Text);                   // false makes every part NULL
///   std::optional<StringRef> take(const Part &); // valid until the next call
template <typename Whole>
BoundScalar partKernel(std::string Opening, Whole Opened, typename Whole::Part Wanted) {
  return detail::adoptKernel(
      Type::string(),
      new detail::PartsKernel<Whole>(std::move(Opening), std::move(Opened), {std::move(Wanted)}));
}

} // namespace hivec
