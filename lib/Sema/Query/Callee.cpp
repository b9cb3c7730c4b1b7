#include "Sema/Query/Callee.h"

#include "Metastore/Catalog.h"
#include "Sema/Elsewhere.h"
#include "Sema/Intrinsics.h"
#include "Sema/Query/CallClauses.h"
#include "Sema/Query/Macros.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {

std::shared_ptr<SessionFunctions> createSessionFunctions() {
  return std::make_shared<SessionFunctions>();
}

/// Without the package, which may hold functions of every kind.
static StringRef simpleClassName(const Function &Fn) {
  return Fn.JavaClass.substr(Fn.JavaClass.rfind('.') + 1);
}

bool Callee::isAggregate() const {
  if (Fn && isUnbound(*Fn))
    return simpleClassName(*Fn).contains_insensitive("udaf");
  return Fn ? Fn->BindAggregate != nullptr : KindOfBody == CalleeKind::Aggregate;
}

bool Callee::isTableFunction() const {
  if (Fn && isUnbound(*Fn))
    return simpleClassName(*Fn).contains_insensitive("udtf");
  return Fn ? Fn->BindTable != nullptr : KindOfBody == CalleeKind::Table;
}

static Callee calleeOfClass(Analysis &Analyzer, const DeclaredFunction &Declared) {
  FunctionDefinition Found;
  std::vector<std::string> Notes;
  try {
    Found = findDeclaredFunction(Analyzer.Ctx.Functions, Declared);
  } catch (const Error &Failure) {
    if (Failure.Code == ErrorMsg::CANCELLED ||
        (Failure.Code != ErrorMsg::UNBOUND_FUNCTION && Analyzer.Ctx.Functions.MakesCalls))
      throw;
    Notes = Failure.Notes;
    Notes.insert(Notes.begin(), Failure.Message);
  }
  if (Found)
    return {Found, Found.Body ? kindOfBinding(Analyzer, *Found.Body) : CalleeKind::Scalar};
  return {{&unboundFunction(Analyzer.Ctx, Declared.Name, Declared.JavaClass, std::move(Notes))}};
}

static Callee findPermanentFunction(Analysis &Analyzer, StringRef Database, StringRef Name) {
  if (DatabasePtr Found = Analyzer.Sema.Metadata.getDatabase(Database))
    for (const PermanentFunction &Permanent : Found->Functions)
      if (Permanent.Name == Name)
        return calleeOfClass(Analyzer, {Name, Permanent.ClassName, Found->Name,
                                        Permanent.locationsOf(ResourceKind::Jar),
                                        Permanent.locationsOf(ResourceKind::File)});
  return {};
}

/// What a check takes a function for that is not in Database: one of a database that may be the
/// same, or else an unbound one if it is defined elsewhere or its name is unknown.
static Callee assumeCallee(Analysis &Analyzer, StringRef Written, StringRef Database,
                           StringRef Name) {
  for (const std::string &Other : Analyzer.Sema.Metadata.listDatabases())
    if (holdsVariable(Database) || holdsVariable(Other))
      if (Callee Found = findPermanentFunction(Analyzer, Other, Name))
        return Found;
  const DefinedElsewhere *Elsewhere = Analyzer.Sema.Assumed->Elsewhere;
  bool IsListed =
      Elsewhere && (Elsewhere->Functions.contains(Written) ||
                    Elsewhere->Functions.contains(fmt::format("{}.{}", Database, Name)));
  if (!IsListed && !holdsVariable(Written))
    return {};
  return calleeOfClass(Analyzer, {Name, ""});
}

/// A binding takes a built-in's place only after a CREATE TEMPORARY FUNCTION of that name. One that
/// a whole project shares may be meant for another script, which has that statement.
static void reportUnusedBinding(Analysis &Analyzer, const ast::Name &Builtin) {
  std::string Name = Builtin.lower();
  for (const std::shared_ptr<FunctionProvider> &Provider : Analyzer.Ctx.Functions.Providers) {
    if (Provider->runsCodeToCompile() || !Provider->find({Name, ""}))
      continue;
    std::string Message =
        fmt::format("this calls the built-in {}, and not the binding of that name", Name);
    std::string Note = "a binding takes the place of a built-in only after CREATE TEMPORARY "
                       "FUNCTION has taken its name";
    if (Provider->isOfOneSession() && Analyzer.Text.Owner.empty())
      throw Error(Error(ErrorMsg::INVALID_FUNCTION, Builtin.Range, Message).note(Note));
    return Analyzer.warn(Warning::UnknownSetting, Builtin.Range, Message, Note);
  }
}

static Callee lookUpCallee(Analysis &Analyzer, const ast::Name &Written) {
  std::string Name = Written.lower();
  const SessionFunctions &Session = Analyzer.Sema.Functions;
  if (auto Found = Session.Macros.find(Name); Found != Session.Macros.end())
    return {{.Body = &Found->second}};
  if (auto Found = Session.Classes.find(Name); Found != Session.Classes.end())
    return calleeOfClass(Analyzer, {Name, Found->second});
  if (const Function *Fn = findFunction(Name, Analyzer.Conf.dialect())) {
    reportUnusedBinding(Analyzer, Written);
    return {{Fn}};
  }

  size_t Dot = maskVariables(Name).find('.');
  StringRef Database =
      Dot == StringRef::npos ? StringRef(Analyzer.Text.Database) : StringRef(Name).take_front(Dot);
  StringRef Local = StringRef(Name).substr(Dot + 1);
  Callee Found = findPermanentFunction(Analyzer, Database, Local);
  return !Found && Analyzer.Sema.Assumed ? assumeCallee(Analyzer, Name, Database, Local) : Found;
}

Callee findCallee(Analysis &Analyzer, const ast::Name &Written) {
  Callee Found;
  try {
    Found = lookUpCallee(Analyzer, Written);
  } catch (Error &Failure) {
    if (!Failure.Range.isValid())
      Failure.Range = Written.Range;
    throw;
  }
  if (NameObserver *Observer = Analyzer.observer())
    Observer->function(Written, Found);
  constexpr auto Blacklist = setting::Server2BuiltinUdfBlacklist;
  for (StringRef Name : Analyzer.Sema.Conf.get(Blacklist))
    if (Found.Fn && Name.equals_insensitive(Found.Fn->Name))
      fail(ErrorMsg::INVALID_FUNCTION, Written.Range, "{} forbids the function '{}'", Blacklist,
           Found.Fn->Name);
  constexpr auto Whitelist = setting::Server2BuiltinUdfWhitelist;
  setting::List Allowed = Analyzer.Sema.Conf.get(Whitelist);
  if (Found.Fn && !Allowed.empty() && Found.Fn == findFunction(Found.Fn->Name) &&
      llvm::none_of(Allowed,
                    [&](StringRef Name) { return Name.equals_insensitive(Found.Fn->Name); }))
    fail(ErrorMsg::INVALID_FUNCTION, Written.Range, "{} does not allow the function '{}'",
         Whitelist, Found.Fn->Name);
  return Found;
}

/// Functions of Spark SQL that people take for Hive's.
static bool isSparkFunction(StringRef Name) {
  constexpr StringRef Names =
      "aggregate any_value approx_count_distinct approx_percentile array_agg array_position "
      "array_repeat array_sort arrays_overlap arrays_zip bool_and bool_or cardinality count_if "
      "date_part date_trunc element_at explode_outer first flatten format_string from_csv "
      "from_json ifnull inline_outer isnan kurtosis last make_date make_timestamp map_concat "
      "map_entries map_from_arrays map_from_entries max_by median min_by "
      "monotonically_increasing_id nanvl now nvl2 overlay posexplode_outer regexp_extract_all "
      "schema_of_json sequence skewness slice sort_by spark_partition_id split_part to_json "
      "to_timestamp try_add try_divide weekday xxhash64";
  return llvm::is_contained(llvm::split(Names, ' '), Name);
}

/// Hive's sketches, geometry, bitmap indexes and cluster internals.
static bool isUnbuiltFunction(StringRef Name) {
  static constexpr StringRef Prefixes[] = {"ds_hll_",     "ds_cpc_",  "ds_kll_",      "ds_theta_",
                                           "ds_tuple_",   "ds_freq_", "ds_quantile_", "st_",
                                           "ewah_bitmap", "iceberg_"};
  static constexpr StringRef Names[] = {"assert_true_oom",
                                        "bucket_number",
                                        "current_authorizer",
                                        "get_llap_splits",
                                        "get_splits",
                                        "get_sql_schema",
                                        "restrict_information_schema",
                                        "validate_acid_sort_order"};
  return llvm::is_contained(Names, Name) ||
         llvm::any_of(Prefixes, [&](StringRef Prefix) { return Name.starts_with(Prefix); });
}

Callee getCallee(Analysis &Analyzer, const ast::Name &Name) {
  if (Callee Found = findCallee(Analyzer, Name))
    return Found;
  if (isUnbuiltFunction(Name.lower()))
    notImplemented(fmt::format("Hive's function {}", Name.Text), Name.Range);
  Error Failure(ErrorMsg::INVALID_FUNCTION, Name.Range,
                fmt::format("no function named '{}'", Name.Text));
  Failure.missing({MissingName::Function, Analyzer.Text.Database, Name.lower()});
  if (isSparkFunction(Name.lower()))
    throw Error(Failure.note("Spark SQL has this function, but Hive does not"));
  std::vector<std::string> Known;
  for (const Function *Fn : allFunctions())
    if (Fn->isListedIn(Analyzer.Conf.dialect()))
      Known.push_back(Fn->Name.str());
  llvm::append_range(Known, llvm::make_first_range(Analyzer.Sema.Functions.Macros));
  llvm::append_range(Known, llvm::make_first_range(Analyzer.Sema.Functions.Classes));
  if (Failure.suggest(Name.Text, Known).Fix)
    Failure.Fix->IsIdentifier = false; // The grammar knows the reserved words that are called.
  throw Error(Failure);
}

bool isAggregateCall(Analysis &Analyzer, const ast::Expr &Written) {
  const auto *Call = dyn_cast<ast::CallExpr>(&Written);
  if (!Call || Call->Over)
    return false;
  Callee Found = findCallee(Analyzer, Call->Function);
  return Found.isAggregate() || isOrderedSetCall(Analyzer, *Call) ||
         (Call->Distinct && Found.Fn && isUnbound(*Found.Fn));
}

bool isUnboundCall(Analysis &Analyzer, const ast::Expr &Written) {
  const auto *Call = dyn_cast<ast::CallExpr>(&Written);
  const Function *Fn = Call && !Call->Over ? findCallee(Analyzer, Call->Function).Fn : nullptr;
  return Fn && isUnbound(*Fn);
}

} // namespace hivec
