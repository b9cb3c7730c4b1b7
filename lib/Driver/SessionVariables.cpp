// The part of Session that puts the values of variables into a statement.

#include "Driver/Session.h"
#include "Parse/Substitution.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>

namespace hivec {

std::optional<std::string> Session::lookUp(StringRef Name) const {
  std::optional<std::string> Value = Vars.lookUp(Name, Conf);
  // Scripts build paths from these settings, so they must never expand to nothing.
  if (Value == "" && (Name.ends_with("metastore.warehouse.dir") ||
                      Name.ends_with("metastore.warehouse.external.dir")))
    return Options.TheHome->warehouseDirectory();
  return Value;
}

/// What SET x=${x} leaves when x has no value.
static bool refersToItself(StringRef Name, StringRef Value) {
  Name.consume_front("hivevar:");
  return Value.contains(fmt::format("${{{}}}", Name)) ||
         Value.contains(fmt::format("${{hivevar:{}}}", Name));
}

/// A note, and the name to write instead if there is one.
static std::pair<std::string, std::string> adviceFor(StringRef Name, const Variables &Vars,
                                                     const Settings &Conf) {
  if (Conf.find(Name))
    return {fmt::format("the setting is ${{hiveconf:{}}}", Name), "hiveconf:" + Name.str()};
  StringRef Space = Name.take_front(Name.find(':') + 1), Local = Name.drop_front(Space.size());
  if (Space == "hiveconf:" && Vars.Hivevars.contains(Local))
    return {fmt::format("the variable is ${{hivevar:{}}}", Local), "hivevar:" + Local.str()};
  std::vector<std::string> Defined;
  if (Space == "hiveconf:")
    llvm::append_range(Defined, llvm::make_first_range(Conf.values()));
  else if (Space.empty() || Space == "hivevar:")
    llvm::append_range(Defined, llvm::make_first_range(Vars.Hivevars));
  std::erase(Defined, Local);
  StringRef Meant = closestName(Local, Defined);
  if (Meant.empty())
    return {"give it a value with --hivevar, SET or hivec.yaml", ""};
  return {fmt::format("did you mean '{}{}'?", Space, Meant), (Space + Meant).str()};
}

std::vector<UndefinedVariable> Session::expandVariables(SourceText &Statement) const {
  bool KeepsUnknowns = isLenient();
  auto Lookup = [&](StringRef Name) {
    std::optional<std::string> Value = lookUp(Name);
    return KeepsUnknowns && Value && refersToItself(Name, *Value) ? std::nullopt : Value;
  };
  SubstitutionOptions How{.Variables = Conf.get(setting::VariableSubstitute),
                          .MaxDepth = unsigned(Conf.get(setting::VariableSubstituteDepth)),
                          .SpellsUnknownsAlike = KeepsUnknowns};
  return substituteVariables(Statement, Lookup, How);
}

void Session::substitute(SourceText &Statement) {
  llvm::StringSet<> Warned;
  for (const UndefinedVariable &V : expandVariables(Statement)) {
    StringRef Hivevar = V.Name;
    Hivevar.consume_front("hivevar:");
    if (Vars.Unknown.contains(Hivevar)) {
      if (Options.Mode != RunMode::Check)
        fail(ErrorMsg::INVALID_SETTING, V.Range, "the job needs a value for {0}; add -d {0}=...",
             Hivevar);
    } else if (Diags.isEnabled(Warning::UndefinedVariable) && Warned.insert(V.Name).second) {
      auto [Note, Meant] = adviceFor(V.Name, Vars, Conf);
      std::optional<Correction> Fix;
      if (!Meant.empty())
        Fix = {V.Range, V.Name, Meant, /*IsIdentifier=*/false};
      Diags.warn(Warning::UndefinedVariable, V.Range,
                 fmt::format("variable '{}' is not defined", V.Name), Note, Fix);
    }
  }
  if (Conf.get(setting::SupportQuotedIdentifiers) == QuotedIdentifiers::Standard)
    requoteNames(Statement);
}

} // namespace hivec
