// CREATE, DROP and DESCRIBE of functions and macros.

#include "Basic/Settings.h"
#include "DDL/Definitions.h"
#include "DDL/Show/Report.h"
#include "DDL/Tasks.h"
#include "Metastore/Catalog.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec::ddl {

void run(TaskContext &Task, const FunctionDesc &Desc) {
  const std::string &Name = Desc.Function.Name;
  if (Desc.Database.empty()) {
    // Macros and temporary functions share their names.
    SessionFunctions &Functions = *Task.Session.Functions;
    if (!Desc.Drop || Desc.Definition)
      Functions.Macros.erase(Name);
    if (!Desc.Drop || !Desc.Definition)
      Functions.Classes.erase(Name);
    if (!Desc.Drop && Desc.Definition)
      Functions.Macros[Name] = *Desc.Definition;
    else if (!Desc.Drop)
      Functions.Classes[Name] = Desc.Function.ClassName;
    return;
  }
  if (Desc.Drop)
    dropFunction(Task.Txn, Desc.Database, Name);
  else
    storeFunction(Task.Txn, Desc.Database, Desc.Function);
}

/// The declaration of a temporary or permanent function, or nothing.
static std::optional<PermanentFunction> declarationOf(TaskContext &Task, StringRef Name) {
  const auto &Temporary = Task.Session.Functions->Classes;
  if (auto Found = Temporary.find(Name); Found != Temporary.end())
    return PermanentFunction{Name.str(), Found->second};
  auto [Qualifier, Last] = Name.split('.');
  if (DatabasePtr Holder =
          Task.Txn.catalog().getDatabase(Last.empty() ? Task.Session.Database : Qualifier))
    for (const PermanentFunction &F : Holder->Functions)
      if (F.Name == (Last.empty() ? Name : Last))
        return F;
  return std::nullopt;
}

/// Null when the class cannot be had, which is no reason to refuse to name it.
static const Function *userClassOf(const FunctionContext &Caller, const PermanentFunction &F) {
  try {
    const Function *Found =
        findDeclaredFunction(Caller, {F.Name, F.ClassName, "", F.locationsOf(ResourceKind::Jar)})
            .Fn;
    return Found && (Found->Flags & UserClass) ? Found : nullptr;
  } catch (const Error &) {
    return nullptr;
  }
}

/// A user's class has its @Description in Signature and Summary.
static void describeClass(Report &Out, const DescribeFunctionDesc &Desc,
                          const PermanentFunction &Declared) {
  const Function *F = userClassOf(*Desc.Caller, Declared);
  auto Print = [&](StringRef Text) {
    for (StringRef Line : llvm::split(Text, '\n'))
      Out.line(llvm::join(llvm::split(Line, "_FUNC_"), Desc.Name));
  };
  if (F && !F->Signature.empty())
    Print(F->Signature);
  else
    Out.line(fmt::format("There is no documentation for function '{}'", Desc.Name));
  if (Desc.Extended && F && !F->Summary.empty())
    Print(F->Summary);
  if (Desc.Extended)
    Out.line("Function class:" + Declared.ClassName);
}

static void describeBuiltin(Report &Out, const Function &F, bool Extended) {
  Out.line(fmt::format("{} - {}", F.Signature, F.Summary));
  if (!Extended || F.JavaClass.empty())
    return;
  std::vector<StringRef> Synonyms;
  for (const Function *Other : allFunctions())
    if (Other != &F && Other->JavaClass == F.JavaClass)
      Synonyms.push_back(Other->Name);
  if (!Synonyms.empty())
    Out.line("Synonyms: " + llvm::join(Synonyms, ", "));
  Out.line("Function class:" + F.fullJavaClass());
}

void run(TaskContext &Task, const DescribeFunctionDesc &Desc) {
  std::string Name = StringRef(Desc.Name).lower();
  const auto &Macros = Task.Session.Functions->Macros;
  std::optional<PermanentFunction> Declared = declarationOf(Task, Name);
  Report Out;
  if (auto Found = Macros.find(Name); Found != Macros.end()) {
    std::vector<std::string> Parameters;
    for (const Field &Parameter : Found->second.Parameters)
      Parameters.push_back(Parameter.Name + " " + Parameter.Ty->name());
    Out.line(fmt::format("{}({}) - The macro {}", Name, llvm::join(Parameters, ", "),
                         Found->second.Body));
  } else if (const Function *F = Declared ? findFunctionByClass(Declared->ClassName)
                                          : findFunction(Name, Task.Conf.dialect())) {
    describeBuiltin(Out, *F, Desc.Extended);
  } else if (Declared) {
    describeClass(Out, Desc, *Declared);
  } else {
    Out.line(fmt::format("Function '{}' does not exist.", Desc.Name));
  }
  Out.send(Task, Desc);
}

} // namespace hivec::ddl
