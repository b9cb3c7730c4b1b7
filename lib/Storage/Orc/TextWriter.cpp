// Encodes text and binary columns. Each stripe of text starts with a dictionary, and gives it up if
// too many values are distinct: among its first ones, or at its end.
#include "Java/Utf8.h"
#include "Storage/Orc/ColumnWriter.h"

#include <llvm/ADT/CachedHashString.h>
#include <llvm/ADT/Sequence.h>

namespace hivec::orcfile {
namespace {

class TextWriter final : public ColumnWriter {
public:
  TextWriter(const WriteOptions &Options, const Type *Ty) : ColumnWriter(Options, Ty) {
    startStripe();
  }

private:
  /// The values of a stripe that may get a dictionary.
  struct Candidate {
    llvm::DenseMap<llvm::CachedHashStringRef, uint32_t> CodeOf;
    VectorPtr Entries = Vector::create(Type::string());
    std::vector<uint32_t> Codes;
    std::vector<size_t> GroupStarts; ///< In Codes.
    bool PassedFirstCheck = false;
  };
  static constexpr size_t ValuesOfFirstCheck = 10000;

  void startStripe() {
    if (Ty->isText() && Options.DictionaryThreshold > 0)
      Held = Candidate();
  }

  void writeValues(const Vector &From, ArrayRef<uint32_t> Rows) override {
    SmallVector<StringRef, 0> Values = valuesAt<StringRef>(From, Rows);
    Vector Padded(Type::string());
    if (Ty->is(TypeKind::Char))
      for (StringRef &Value : Values) {
        size_t Length = Value.size() - llvm::count_if(Value, isContinuationByte);
        Value = Padded.copyString(
            Value.str().append(Ty->length() - std::min<size_t>(Length, Ty->length()), ' '));
      }
    note<StringRef>(Values);
    if (!Held)
      return writeTexts(Values);
    for (StringRef Value : Values)
      Held->Codes.push_back(codeOf(Value));
    if (Held->Codes.size() >= ValuesOfFirstCheck && !std::exchange(Held->PassedFirstCheck, true))
      checkDictionary();
  }

  uint32_t codeOf(StringRef Value) {
    const llvm::CachedHashStringRef Key(Value);
    if (auto Known = Held->CodeOf.find(Key); Known != Held->CodeOf.end())
      return Known->second;
    const auto Code = uint32_t(Held->Entries->size());
    Held->Entries->append<StringRef>(Value);
    Held->CodeOf.try_emplace({Held->Entries->get<StringRef>(Code), Key.hash()}, Code);
    return Code;
  }

  void writeTexts(ArrayRef<StringRef> Values) {
    SmallVector<int64_t, 0> Each;
    for (StringRef Value : Values) {
      Bytes.write(Value);
      Each.push_back(int64_t(Value.size()));
    }
    Lengths.write(Each);
  }

  /// Ends the holding of values, and gives them to Write, noting where each row group starts.
  void release(function_ref<void(ArrayRef<uint32_t>)> Write) {
    const std::vector<uint32_t> All = std::move(Held->Codes);
    std::vector<size_t> Starts = std::move(Held->GroupStarts);
    Starts.push_back(All.size());
    Held.reset();
    for (auto [Index, Group] : llvm::enumerate(Groups)) {
      addPosition(Group.OfValues);
      Write(ArrayRef(All).take_front(Starts[Index + 1]).drop_front(Starts[Index]));
    }
  }

  void checkDictionary() {
    const VectorPtr Entries = Held->Entries;
    if (!Held->Codes.empty() &&
        double(Entries->size()) <= Options.DictionaryThreshold * double(Held->Codes.size()))
      return;
    Encoding.HasDictionary = false;
    release([&](ArrayRef<uint32_t> Some) { writeTexts(valuesAt<StringRef>(*Entries, Some)); });
  }

  void finishValues() override {
    if (Held)
      checkDictionary();
    if (!Held)
      return;
    const Vector &Entries = *Held->Entries;
    auto Order = llvm::to_vector(llvm::seq<uint32_t>(Entries.size()));
    llvm::sort(Order, [&](uint32_t Left, uint32_t Right) {
      return Entries.get<StringRef>(Left) < Entries.get<StringRef>(Right);
    });
    writeTexts(valuesAt<StringRef>(Entries, Order));
    std::vector<int64_t> Ranks(Order.size());
    for (auto [Rank, Code] : llvm::enumerate(Order))
      Ranks[Code] = int64_t(Rank);
    Encoding.HasDictionary = true;
    Encoding.DictionarySize = Order.size();
    release([&](ArrayRef<uint32_t> Some) {
      Codes.write(
          llvm::to_vector(llvm::map_range(Some, [&](uint32_t Code) { return Ranks[Code]; })));
    });
  }

  void addPosition(PositionList &Place) override {
    if (Held)
      return Held->GroupStarts.push_back(Held->Codes.size());
    if (Encoding.HasDictionary)
      return Codes.addPosition(Place);
    Bytes.addPosition(Place);
    Lengths.addPosition(Place);
  }

  size_t valueBytes() const override {
    return Held ? Held->Entries->bytes() + Held->Codes.size() * sizeof(uint32_t)
                : Bytes.heldBytes() + Lengths.Out.heldBytes();
  }

  void takeValues(StreamVisitor Take) override {
    Take(StreamKind::Data, Encoding.HasDictionary ? Codes.Out : Bytes);
    Take(StreamKind::Length, Lengths.Out);
    if (Encoding.HasDictionary)
      Take(StreamKind::DictionaryData, Bytes);
    startStripe();
  }

  std::optional<Candidate> Held;
  OutputStream Bytes{Options.How};
  IntegerRunWriter Lengths = integers(Signs::Unsigned), Codes = integers(Signs::Unsigned);
};

} // namespace

std::unique_ptr<ColumnWriter> createTextWriter(const WriteOptions &Options, const Type *Ty) {
  return std::make_unique<TextWriter>(Options, Ty);
}

} // namespace hivec::orcfile
