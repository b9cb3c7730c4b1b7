#include "Server/Catalog/Call.h"

#include "Metastore/Connect.h"

namespace hivec::calls {

void checkCatalog(StringRef Name) {
  if (!Name.empty() && !Name.equals_insensitive(HivesCatalogName))
    refuse(Fault::Failure, "there is no catalog named '{}': a home has only '{}'", Name,
           StringRef(HivesCatalogName));
}

std::string withoutCatalog(StringRef Name) {
  if (!Name.starts_with("@") || !Name.contains('#'))
    return Name.str();
  auto [CatalogName, Rest] = Name.drop_front().split('#');
  checkCatalog(CatalogName);
  return Rest == "!" ? "" : Rest.str();
}

void CallTable::add(ArrayRef<StringRef> Spellings, Maker Make) {
  for (StringRef Name : Spellings)
    Makers[Name] = Make;
}

std::unique_ptr<Call> CallTable::begin(StringRef Name) const {
  Maker Make = Makers.lookup(Name);
  return Make ? Make() : nullptr;
}

} // namespace hivec::calls
