// The calls for permanent functions. They only declare one: as after CREATE FUNCTION, the session
// that calls it decides whether its class and its JARs may run.
#include "DDL/Definitions.h"
#include "Metastore/Thrift/CatalogWire.h"
#include "Sema/DDL/Rules.h"
#include "Server/Catalog/Call.h"
#include "Server/Patterns.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::calls {
namespace {

const PermanentFunction *findFunctionIn(const Database &Holder, StringRef Name) {
  auto Found = llvm::find_if(Holder.Functions, [&](const PermanentFunction &Each) {
    return Name.equals_insensitive(Each.Name);
  });
  return Found == Holder.Functions.end() ? nullptr : &*Found;
}

const PermanentFunction &functionIn(const Database &Holder, StringRef Name) {
  const PermanentFunction *Found = findFunctionIn(Holder, Name);
  if (!Found) // Spark looks for these words.
    refuse(Fault::Missing, "Function {}.{} does not exist", Holder.Name, Name);
  return *Found;
}

constexpr auto GetAllFunctions = [](CatalogAccess &Access, const auto &) {
  std::vector<hms::Function> Functions;
  for (StringRef Name : Access.catalog().listDatabases())
    if (DatabasePtr Holder = Access.catalog().getDatabase(Name))
      for (const PermanentFunction &Each : Holder->Functions)
        Functions.push_back(toWire(*Holder, Each));
  return Functions;
};

constexpr auto ListFunctions = [](CatalogAccess &Access, const auto &In) {
  Names All;
  if (DatabasePtr Holder = Access.catalog().getDatabase(In.database))
    for (const PermanentFunction &Each : Holder->Functions)
      All.push_back(Each.Name);
  return ClientPattern::ofMetastore(In.pattern).choose(std::move(All));
};

constexpr auto GetFunction = [](CatalogAccess &Access, const auto &In) {
  DatabasePtr Holder = Access.database(In.database);
  return toWire(*Holder, functionIn(*Holder, In.name));
};

constexpr auto CreateFunction = [](CatalogAccess &Access, const auto &In) {
  const hms::Function &Wire = In.definition;
  DatabasePtr Holder = Access.lockedDatabase(Wire.database);
  if (findFunctionIn(*Holder, Wire.name))
    refuse(Fault::Exists, "the function {}.{} already exists", Holder->Name, Wire.name);
  if (Wire.name.empty() || StringRef(Wire.name).contains('.'))
    refuse(Fault::Invalid, "'{}' is not a valid function name", Wire.name);
  ddl::checkFunctionClass(Wire.className);
  ddl::storeFunction(Access.txn(), Holder->Name, fromWire(Wire));
};

constexpr auto DropFunction = [](CatalogAccess &Access, const auto &In) {
  DatabasePtr Holder = Access.lockedDatabase(In.database);
  ddl::dropFunction(Access.txn(), Holder->Name, functionIn(*Holder, In.name).Name);
};

constexpr auto AlterFunction = [](CatalogAccess &Access, const auto &In) {
  DropFunction(Access, In);
  CreateFunction(Access, In);
};

} // namespace

void addFunctionCalls(CallTable &Calls) {
  Calls.add(GetAllFunctions, HIVEC_CALL(get_all_functions));
  Calls.add(ListFunctions, HIVEC_CALL(get_functions));
  Calls.add(GetFunction, HIVEC_CALL(get_function));
  Calls.add(CreateFunction, HIVEC_CALL(create_function));
  Calls.add(AlterFunction, HIVEC_CALL(alter_function));
  Calls.add(DropFunction, HIVEC_CALL(drop_function));
}

} // namespace hivec::calls
