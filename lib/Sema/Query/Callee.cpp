#include "Sema/Query/Callee.h"

#include "Metastore/Catalog.h"
#include "Sema/Intrinsics.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {

std::shared_ptr<SessionFunctions> createSessionFunctions() {
  return std::make_shared<SessionFunctions>();
}

bool Callee::isAggregate() const {
  if (Fn && isUnbound(*Fn))
    return Fn->JavaClass.contains_insensitive("udaf");
  return Fn && Fn->BindAggregate;
}

bool Callee::isTableFunction() const {
  if (Fn && isUnbound(*Fn))
    return Fn->JavaClass.contains_insensitive("udtf");
  return Fn && Fn->BindTable;
}

static Callee calleeOfClass(Analysis &Analyzer, StringRef Name, StringRef JavaClass) {
  if (FunctionDefinition Found = findDeclaredFunction(Analyzer.Ctx.Functions, {Name, JavaClass}))
    return {Found};
  return {{&unboundFunction(Analyzer.Ctx, Name, JavaClass)}};
}

static Callee lookUpCallee(Analysis &Analyzer, const ast::Name &Written) {
  std::string Name = Written.lower();
  const SessionFunctions &Session = Analyzer.Sema.Functions;
  if (auto Found = Session.Macros.find(Name); Found != Session.Macros.end())
    return {{.Body = &Found->second}};
  if (auto Found = Session.Classes.find(Name); Found != Session.Classes.end())
    return calleeOfClass(Analyzer, Name, Found->second);
  if (const Function *Fn = findFunction(Name))
    return {{Fn}};

  auto [Database, Local] = StringRef(Name).split('.');
  if (Local.empty())
    Local = std::exchange(Database, Analyzer.Text.Database);
  if (DatabasePtr Found = Analyzer.Sema.Metadata.getDatabase(Database))
    for (const PermanentFunction &Permanent : Found->Functions)
      if (Permanent.Name == Local)
        return calleeOfClass(Analyzer, Local, Permanent.ClassName);
  return {};
}

Callee findCallee(Analysis &Analyzer, const ast::Name &Written) {
  Callee Found = lookUpCallee(Analyzer, Written);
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
  static constexpr StringRef Prefixes[] = {
      "ds_hll_",  "ds_cpc_",      "ds_kll_", "ds_theta_",   "ds_tuple_",
      "ds_freq_", "ds_quantile_", "st_",     "ewah_bitmap", "compute_bit_vector"};
  static constexpr StringRef Names[] = {"bucket_number",
                                        "current_authorizer",
                                        "deserialize",
                                        "get_splits",
                                        "get_sql_schema",
                                        "ndv_compute_bit_vector",
                                        "restrict_information_schema",
                                        "split_map_privs",
                                        "surrogate_key"};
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
  if (isSparkFunction(Name.lower()))
    throw Error(Failure.note("Spark SQL has this function, but Hive does not"));
  std::vector<std::string> Known;
  for (const Function *Fn : allFunctions())
    if (!(Fn->Flags & Hidden))
      Known.push_back(Fn->Name.str());
  llvm::append_range(Known, llvm::make_first_range(Analyzer.Sema.Functions.Macros));
  llvm::append_range(Known, llvm::make_first_range(Analyzer.Sema.Functions.Classes));
  throw Error(Failure.suggest(Name.Text, Known));
}

bool isAggregateCall(Analysis &Analyzer, const ast::Expr &Written) {
  const auto *Call = dyn_cast<ast::CallExpr>(&Written);
  return Call && !Call->Over && findCallee(Analyzer, Call->Function).isAggregate();
}

} // namespace hivec
