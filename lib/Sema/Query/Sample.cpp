#include "Sema/Query/Sample.h"

#include "Metastore/Model.h"
#include "Sema/Assumptions.h"
#include "Sema/Query/Resolver.h"

#include <llvm/ADT/StringExtras.h>

#include <cmath>

namespace hivec {

static unsigned wholeNumber(const ast::Name &Written) {
  int32_t Value = 0;
  if (Written.Text.getAsInteger(10, Value))
    fail(ErrorMsg::INVALID_NUMERICAL_CONSTANT, Written.Range,
         "TABLESAMPLE needs a whole number that fits an int here, not {}", Written.Text);
  return Value;
}

static void sampleBuckets(Analysis &Analyzer, NamedRelation &Rows,
                          const ast::TableSample &Written) {
  QueryContext &Ctx = Analyzer.Ctx;
  auto *Scan = cast<ScanRelation>(Rows.Rel);
  const Table &T = *Scan->Source;
  TableSample Sample{.K = TableSample::Bucket,
                     .Numerator = wholeNumber(Written.Amount),
                     .Denominator = wholeNumber(Written.OutOf)};
  if (Sample.Numerator > Sample.Denominator)
    fail(ErrorMsg::BUCKETED_NUMERATOR_BIGGER_DENOMINATOR, Written.Range,
         "there is no bucket {} out of {}", Sample.Numerator, Sample.Denominator);
  if (Written.On.size() > 2)
    fail(ErrorMsg::SAMPLE_RESTRICTION, Written.On[2]->Range,
         "TABLESAMPLE takes at most two expressions");

  std::vector<const Expr *> BucketColumns;
  for (const std::string &Name : T.Storage.BucketColumns)
    for (const NamedColumn *Column : Rows.Names.find({}, StringRef(Name).lower()))
      BucketColumns.push_back(Ctx.column(Column->Id));
  if (Written.On.empty() && BucketColumns.empty())
    fail(ErrorMsg::NON_BUCKETED_TABLE, Written.Range,
         "{} has no buckets, so TABLESAMPLE needs an ON clause", T.Name);
  std::vector<const Expr *> Keys =
      Written.On.empty() ? BucketColumns
                         : Resolver(Analyzer, Rows.Names, "TABLESAMPLE").list(Written.On);
  Sample.OnBucketColumns = Sample.Numerator != 0 && sameExprs(Keys, BucketColumns);
  Scan->Sample = Sample;

  const Expr *Hash = Ctx.call(T.hasMurmurBuckets() ? "murmur_hash" : "hash", Keys);
  const Expr *Bucket = Ctx.call(
      "%", {Ctx.call("&", {Hash, Ctx.integer(INT32_MAX)}), Ctx.integer(Sample.Denominator)});
  Rows.Rel = Analyzer.Build.filter(
      Scan, Ctx.call("=", {Bucket, Ctx.integer(int64_t(Sample.Numerator) - 1)}));
  cast<FilterRelation>(Rows.Rel)->IsSample = true;
}

static TableSample sampleAmount(Analysis &Analyzer, const ast::TableSample &Written) {
  if (Written.Kind == ast::TableSample::Rows)
    return {TableSample::Rows, double(wholeNumber(Written.Amount))};
  if (!Analyzer.Conf.get(setting::InputFormat).contains("Combine"))
    fail(ErrorMsg::GENERIC_ERROR, Written.Range,
         "sampling by size needs hive.input.format to be CombineHiveInputFormat");
  StringRef Text = Written.Amount.Text;
  double Amount = 0;
  if (Written.Kind == ast::TableSample::Percent) {
    if (Text.getAsDouble(Amount) || Amount < 0 || Amount > 100)
      fail(ErrorMsg::GENERIC_ERROR, Written.Amount.Range, "a percentage must be from 0 to 100");
    return {TableSample::Percent, Amount};
  }
  Amount = wholeNumber({Text.drop_back(), Written.Amount.Range});
  size_t Unit = StringRef("bkmg").find(llvm::toLower(Text.back()));
  return {TableSample::Bytes, std::ldexp(Amount, 10 * int(Unit))};
}

void applySample(Analysis &Analyzer, NamedRelation &Rows, const ast::TableSample &Written) {
  auto *Scan = cast<ScanRelation>(Rows.Rel);
  if (isOpen(*Scan->Source) || Analyzer.isUnknown(Analyzer.Text.Source->slice(Written.Range)))
    Resolver(Analyzer, Rows.Names, "TABLESAMPLE").list(Written.On);
  else if (Written.Kind == ast::TableSample::Bucket)
    sampleBuckets(Analyzer, Rows, Written);
  else
    Scan->Sample = sampleAmount(Analyzer, Written);
}

} // namespace hivec
