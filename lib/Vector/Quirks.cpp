#include "Vector/Quirks.h"

#include "Basic/TypeParts.h"
#include "Java/Quirks.h"
#include "Java/Utf8.h"
#include "Vector/Batch.h"
#include "Vector/Compare.h"

#include <llvm/ADT/STLExtras.h>

#include <bit>

namespace hivec::quirks {
namespace {

struct Entry {
  uint32_t Key, Value;
};

uint32_t hashOfKey(const Vector &Keys, size_t Row, MapOrder Order) {
  if (Order == MapOrder::ByStringHash || Keys.isNull(Row))
    return javaHashCode(Keys, Row);
  if (Keys.type()->isIntegral())
    return uint32_t(Keys.get<int64_t>(Row));
  if (Keys.type()->physical() != Physical::String)
    return javaHashCode(Keys, Row);
  return hashOfBytes(Keys.get<StringRef>(Row));
}

/// Leaves the entries in the order in which their keys first came.
void mergeEqualKeys(const Vector &Keys, std::vector<Entry> &Entries) {
  llvm::stable_sort(Entries, [&](Entry Left, Entry Right) {
    return compareCells(Keys, Left.Key, Keys, Right.Key) < 0;
  });
  size_t Kept = 0;
  for (Entry Next : Entries) {
    if (Kept && equalCells(Keys, Entries[Kept - 1].Key, Keys, Next.Key))
      Entries[Kept - 1].Value = Next.Value;
    else
      Entries[Kept++] = Next;
  }
  Entries.resize(Kept);
  llvm::sort(Entries, [](Entry Left, Entry Right) { return Left.Key < Right.Key; });
}

void sortByBucket(const Vector &Keys, std::vector<Entry> &Entries, MapOrder Order) {
  size_t Buckets = Order == MapOrder::ByWritableHash ? std::bit_ceil(Entries.size()) : 16;
  sortAsHashMap(Entries, [&](Entry Next) { return hashOfKey(Keys, Next.Key, Order); }, Buckets);
}

} // namespace

void arrangeMaps(Vector &Values, MapOrder Order) {
  for (size_t I = 0; I < Values.numChildren(); ++I)
    arrangeMaps(Values.child(I), Order);
  if (!Values.type()->is(TypeKind::Map))
    return;
  Selection KeyRows, ValueRows;
  std::vector<Entry> Entries;
  for (size_t Row = 0; Row < Values.size(); ++Row) {
    if (Values.isNull(Row))
      continue;
    Span &Items = Values.data<Span>()[Row];
    Entries.clear();
    for (uint32_t Item = Items.Offset; Item < Items.end(); ++Item)
      Entries.push_back({Item, Item});
    mergeEqualKeys(Values.child(0), Entries);
    if (Order != MapOrder::AsStored)
      sortByBucket(Values.child(0), Entries, Order);
    Items = {uint32_t(KeyRows.size()), uint32_t(Entries.size())};
    for (Entry Next : Entries) {
      KeyRows.push_back(Next.Key);
      ValueRows.push_back(Next.Value);
    }
  }
  Values.setChild(0, Values.child(0).gather(KeyRows));
  Values.setChild(1, Values.child(1).gather(ValueRows));
}

void appendCopies(Vector &Out, Conventions Rules, function_ref<void(Vector &)> Fill) {
  if (!Rules.has(Feature::CopiedMapsInHashOrder) || !holdsKind(Out.type(), TypeKind::Map))
    return Fill(Out);
  VectorPtr Copies = Vector::create(Out.type());
  Fill(*Copies);
  arrangeMaps(*Copies, MapOrder::AsCopied);
  for (size_t Row = 0; Row < Copies->size(); ++Row)
    Out.appendFrom(*Copies, Row);
}

} // namespace hivec::quirks
