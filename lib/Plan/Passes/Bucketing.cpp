#include "Plan/Passes/Bucketing.h"

#include "Metastore/Model.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

static bool hasOneMurmurHash(const Type *Ty) {
  if (Ty->isPrimitive())
    return Ty->isIntegral() || Ty->isText() || Ty->is(TypeKind::Boolean) ||
           Ty->is(TypeKind::Binary);
  return !Ty->is(TypeKind::Map) &&
         llvm::all_of(Ty->fields(), [](const Field &Part) { return hasOneMurmurHash(Part.Ty); });
}

bool writersAgreeOnBuckets(const Table &T) {
  return !T.hasMurmurBuckets() || llvm::all_of(T.Storage.Columns, [&](const Column &Stored) {
    return hasOneMurmurHash(Stored.Ty) ||
           llvm::none_of(T.Storage.BucketColumns,
                         [&](StringRef Name) { return Name.equals_insensitive(Stored.Name); });
  });
}

} // namespace hivec
