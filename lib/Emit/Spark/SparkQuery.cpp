#include "Emit/Spark/SparkQuery.h"

#include "Basic/Quoting.h"
#include "Basic/Settings.h"
#include "Metastore/Model.h"

#include <llvm/ADT/StringExtras.h>

#include <llvm/Support/MathExtras.h>

namespace hivec::spark {

ArrayRef<std::pair<StringRef, StringRef>> requiredSettings() {
  static constexpr std::pair<StringRef, StringRef> Settings[] = {
      {"spark.sql.ansi.enabled", "false"},
      {"spark.sql.caseSensitive", "false"},
      {"spark.sql.legacy.sizeOfNull", "true"},
      {"spark.sql.legacy.statisticalAggregate", "false"},
      {"spark.sql.mapKeyDedupPolicy", "LAST_WIN"},
      {"spark.sql.orderByOrdinal", "false"},
      {"spark.sql.parser.escapedStringLiterals", "false"},
      {"spark.sql.sources.partitionOverwriteMode", "dynamic"},
      {"spark.sql.timestampType", "TIMESTAMP_LTZ"},
      {"spark.sql.variable.substitute", "false"},
      {"hive.exec.dynamic.partition.mode", "nonstrict"},
  };
  return Settings;
}

/// Spark takes what is between the quotes as it stands.
std::string addJarStatement(StringRef Location) {
  if (Location.find_first_of("\"\n\r;") != StringRef::npos)
    untranslatable(fmt::format("the path of the JAR '{}'", Location));
  return fmt::format("ADD JAR \"{}\"", Location);
}

static std::string columnList(ArrayRef<ColumnId> Ids) {
  return llvm::join(llvm::map_range(Ids, columnName), ", ");
}

std::string QueryWriter::select(const Relation &Rel, const Definitions &Defined, StringRef Rest) {
  std::vector<std::string> Items;
  for (ColumnId Id : Rel.Outputs) {
    if (Virtual.contains(Id))
      continue;
    auto It = Defined.find(Id);
    Items.push_back(It == Defined.end() ? columnName(Id) : It->second + " AS " + columnName(Id));
  }
  return fmt::format("SELECT {}\n{}", Items.empty() ? "1" : llvm::join(Items, ", "), Rest);
}

std::string QueryWriter::from(const Relation &Input) { return "FROM (" + relation(Input) + ")"; }

std::string QueryWriter::scan(const ScanRelation &Rel) {
  if (Rel.Sample && (Rel.Sample->K == TableSample::Percent || Rel.Sample->K == TableSample::Bytes))
    untranslatable("a sample by size", Rel.Range);
  Definitions Defined;
  for (const ScanColumn &C : Rel.Columns) {
    if (C.K != ScanColumn::Stored && C.K != ScanColumn::PartitionKey) {
      Virtual.insert(C.Id);
      continue;
    }
    bool IsKey = C.K == ScanColumn::PartitionKey;
    const Column &Source =
        IsKey ? Rel.Source->PartitionKeys[C.Index] : Rel.Source->Storage.Columns[C.Index];
    if (!IsKey)
      StoredColumns[C.Id] = {Rel.Source, C.Index};
    typeName(Source.Ty); // Refuses what Spark lacks.
    std::string Value = quoteName(Source.Name);
    if (IsKey && Source.Ty->is(TypeKind::String))
      Value = fmt::format("coalesce({}, '{}')", Value, StringRef(DefaultPartitionValue));
    Defined[C.Id] = Source.Ty->is(TypeKind::Char) ? "rtrim(" + Value + ")" : Value;
  }
  bool Counted = Rel.Sample && Rel.Sample->K == TableSample::Rows;
  return select(Rel, Defined,
                "FROM " + TableName(*Rel.Source) +
                    (Counted ? fmt::format(" LIMIT {}", int64_t(Rel.Sample->Amount)) : ""));
}

static std::string values(const ValuesRelation &Rel, Conventions Rules) {
  if (Rel.Columns.empty())
    return fmt::format("SELECT id FROM range({})", Rel.Rows);
  std::vector<std::string> Rows;
  for (size_t Row = 0; Row < Rel.Rows; ++Row) {
    auto Cell = [=](const VectorPtr &V) { return literal(*V, Row, Rules); };
    Rows.push_back("(" + llvm::join(llvm::map_range(Rel.Columns, Cell), ", ") + ")");
  }
  return fmt::format("SELECT * FROM VALUES {} AS v({})", llvm::join(Rows, ", "),
                     columnList(Rel.Outputs));
}

static StringRef joinKeywords(JoinKind Kind) {
  switch (Kind) {
  case JoinKind::Inner:
    return "JOIN";
  case JoinKind::Left:
    return "LEFT JOIN";
  case JoinKind::Right:
    return "RIGHT JOIN";
  case JoinKind::Full:
    return "FULL JOIN";
  case JoinKind::Semi:
    return "LEFT SEMI JOIN";
  case JoinKind::Anti:
    break;
  }
  return "LEFT ANTI JOIN";
}

std::string QueryWriter::join(const JoinRelation &Rel) {
  return select(Rel, {},
                fmt::format("{}\n{} ({})\nON {}", from(*Rel.Inputs[0]), joinKeywords(Rel.Join),
                            relation(*Rel.Inputs[1]),
                            Rel.Condition ? Exprs.write(Rel.Condition) : "true"));
}

std::string QueryWriter::aggregateCall(const Function &Fn, ArrayRef<const Expr *> Args,
                                       bool Distinct, SourceRange Range) {
  bool SameAsHive =
      llvm::is_contained<StringRef>({"count", "sum", "avg", "min", "max", "collect_list",
                                     "collect_set", "var_pop", "stddev_pop", "percentile"},
                                    Fn.Name) ||
      ((Fn.Name == "var_samp" || Fn.Name == "stddev_samp") &&
       !Exprs.has(Feature::SampleOfOneVariesByZero));
  if (SameAsHive && Fn.Name == "avg" && Args[0]->Ty->isText())
    untranslatable("the average of text", Range);
  return fmt::format("{}({}{})", SameAsHive ? Fn.Name.str() : Exprs.hiveFunction(Fn, Args, Range),
                     Distinct ? "DISTINCT " : "", Args.empty() ? "*" : Exprs.list(Args));
}

std::string QueryWriter::groupedCall(const AggregateCall &Call, SourceRange Range) {
  std::string Text = aggregateCall(*Call.Fn, Call.Args, Call.Distinct, Range);
  // Spark's average has fewer digits than the quotient.
  if (Call.Fn->Name == "avg" && Call.Bound.Result->is(TypeKind::Decimal) &&
      Exprs.has(Feature::DecimalAverageIsQuotient))
    Text = fmt::format("sum({0}{1}) / count({0}{1})", Call.Distinct ? "DISTINCT " : "",
                       Exprs.list(Call.Args));
  return fmt::format("CAST({} AS {})", Text, typeName(Call.Bound.Result));
}

/// Grouping sets become a row for each set, as in Hive, which keeps Hive's GROUPING__ID.
std::string QueryWriter::aggregate(const AggregateRelation &Rel) {
  const Aggregation &Groups = Rel.Groups;
  bool HasSets = !Groups.GroupingSets.empty();
  std::string Keyed = "SELECT *";
  std::vector<ColumnId> Keys;
  for (auto [Index, Key] : llvm::enumerate(Groups.Keys)) {
    std::string Value = Exprs.write(Key.Value);
    if (HasSets)
      Value = fmt::format("if(shiftright({}, {}) & 1 = 0, {}, NULL)", columnName(Groups.GroupingId),
                          Groups.Keys.size() - 1 - Index, Value);
    Keyed += fmt::format(", {} AS {}", Value, columnName(Key.Id));
    Keys.push_back(Key.Id);
  }
  Keyed += "\n" + from(*Rel.Inputs[0]);
  StringRef IdSuffix = Exprs.has(Feature::WideGroupingSets) ? "L" : "";
  auto IdOf = [&](uint64_t Set) { return fmt::format("{}{}", int64_t(Set), IdSuffix); };
  if (HasSets) {
    Keyed += fmt::format(" LATERAL VIEW explode(array({})) sets AS {}",
                         llvm::join(llvm::map_range(Groups.GroupingSets, IdOf), ", "),
                         columnName(Groups.GroupingId));
    Keys.push_back(Groups.GroupingId);
  }
  Definitions Defined;
  for (const AggregateCall &Call : Groups.Calls)
    Defined[Call.Id] = groupedCall(Call, Rel.Range);
  // HAVING makes one group of all rows, even where no aggregate is selected.
  std::string Grouped =
      select(Rel, Defined,
             fmt::format("FROM ({})\n{}", Keyed,
                         Keys.empty() ? "HAVING true" : "GROUP BY " + columnList(Keys)));
  auto Total = llvm::maskTrailingOnes<uint64_t>(std::min<size_t>(Groups.Keys.size(), 64));
  if (!Exprs.has(Feature::TotalOfNoRows) || !llvm::is_contained(Groups.GroupingSets, Total))
    return Grouped;
  for (const Binding &Key : Groups.Keys)
    Defined[Key.Id] = "NULL";
  Defined[Groups.GroupingId] = IdOf(Total);
  return Grouped + "\nUNION ALL\n" +
         select(Rel, Defined, fmt::format("FROM ({})\nHAVING count(*) = 0", Keyed));
}

std::string QueryWriter::order(ArrayRef<SortKey> Keys) {
  std::vector<std::string> Items;
  for (const SortKey &Key : Keys)
    Items.push_back(fmt::format("{} {} NULLS {}", Exprs.write(Key.Value),
                                Key.Descending ? "DESC" : "ASC",
                                Key.NullsFirst ? "FIRST" : "LAST"));
  return Items.empty() ? "" : " ORDER BY " + llvm::join(Items, ", ");
}

static std::string frameBound(WindowFrame::Bound Bound) {
  switch (Bound.K) {
  case WindowFrame::Bound::UnboundedPreceding:
    return "UNBOUNDED PRECEDING";
  case WindowFrame::Bound::Preceding:
    return fmt::format("{} PRECEDING", Bound.Amount);
  case WindowFrame::Bound::CurrentRow:
    return "CURRENT ROW";
  case WindowFrame::Bound::Following:
    return fmt::format("{} FOLLOWING", Bound.Amount);
  case WindowFrame::Bound::UnboundedFollowing:
    break;
  }
  return "UNBOUNDED FOLLOWING";
}

/// Spark keeps the rows at exactly the distance of any bound, and has no distance between texts.
static bool measuresAsSpark(const WindowFrame &Frame, const Type *Key) {
  using Bound = WindowFrame::Bound;
  if (Frame.Begin.Amount == 0 && Frame.End.Amount == 0)
    return true;
  return Frame.Begin.K != Bound::Following && Frame.End.K != Bound::Preceding &&
         (Key->isNumeric() || Key->isDateTime());
}

std::string QueryWriter::window(const WindowRelation &Rel) {
  std::string Over = (Rel.Over.Keys.empty() ? "" : "PARTITION BY " + Exprs.list(Rel.Over.Keys)) +
                     (Rel.Over.Order.empty() ? " ORDER BY 0" : order(Rel.Over.Order));
  Definitions Defined;
  for (const WindowCall &Call : Rel.Calls) {
    bool IsAggregate =
        !Call.Fn->BindWindow || ((Call.Fn->Flags & UserClass) && Call.Window.UsesFrame);
    if (Call.Distinct)
      untranslatable("DISTINCT in a window", Rel.Range);
    if (!IsAggregate && findFunction(Call.Fn->Name) != Call.Fn)
      untranslatable(fmt::format("this form of {}", Call.Fn->Name), Rel.Range);
    if (Call.Frame.ByRange && !measuresAsSpark(Call.Frame, Rel.Over.Order[0].Value->Ty))
      untranslatable("this RANGE frame, whose bounds Spark finds otherwise", Rel.Range);
    std::string Text = IsAggregate ? aggregateCall(*Call.Fn, Call.Args, false, Rel.Range)
                                   : fmt::format("{}({})", Call.Fn->Name, Exprs.list(Call.Args));
    std::string Frame =
        IsAggregate || Call.Window.UsesFrame
            ? fmt::format(" {} BETWEEN {} AND {}", Call.Frame.ByRange ? "RANGE" : "ROWS",
                          frameBound(Call.Frame.Begin), frameBound(Call.Frame.End))
            : "";
    Defined[Call.Id] =
        fmt::format("CAST({} OVER ({}{}) AS {})", Text, Over, Frame,
                    typeName(Call.Window.Run ? Call.Window.Result : Call.Aggregate.Result));
  }
  return select(Rel, Defined, from(*Rel.Inputs[0]));
}

std::string QueryWriter::tableFunction(const TableFunctionRelation &Rel) {
  const TableFunctionCall &Call = Rel.Call;
  bool SameAsHive =
      llvm::is_contained<StringRef>({"explode", "posexplode", "inline", "stack"}, Call.Fn->Name);
  return select(Rel, {},
                fmt::format("{}\nLATERAL VIEW {}{}({}) made AS {}", from(*Rel.Inputs[0]),
                            Call.Outer ? "OUTER " : "",
                            SameAsHive ? Call.Fn->Name.str()
                                       : Exprs.hiveFunction(*Call.Fn, Call.Args, Rel.Range),
                            Exprs.list(Call.Args), columnList(Call.Results)));
}

std::string QueryWriter::relation(const Relation &Rel) {
  switch (Rel.K) {
  case Relation::Kind::Scan:
    return scan(cast<ScanRelation>(Rel));
  case Relation::Kind::Values:
    return values(cast<ValuesRelation>(Rel), Exprs.Conf);
  case Relation::Kind::PartitionedFunction:
    if (!cast<PartitionedFunctionRelation>(Rel).Call.Name.starts_with("noop"))
      untranslatable("matchpath", Rel.Range);
    [[fallthrough]];
  case Relation::Kind::Block:
    return Rel.Outputs == Rel.Inputs[0]->Outputs ? relation(*Rel.Inputs[0])
                                                 : select(Rel, {}, from(*Rel.Inputs[0]));
  case Relation::Kind::Filter:
    return select(Rel, {},
                  from(*Rel.Inputs[0]) + "\nWHERE " +
                      Exprs.write(cast<FilterRelation>(Rel).Condition));
  case Relation::Kind::Project: {
    Definitions Defined;
    for (const Binding &B : cast<ProjectRelation>(Rel).Columns)
      Defined[B.Id] = Exprs.write(B.Value);
    return select(Rel, Defined, from(*Rel.Inputs[0]));
  }
  case Relation::Kind::Join:
    return join(cast<JoinRelation>(Rel));
  case Relation::Kind::Aggregate:
    return aggregate(cast<AggregateRelation>(Rel));
  case Relation::Kind::Window:
    return window(cast<WindowRelation>(Rel));
  case Relation::Kind::TableFunction:
    return tableFunction(cast<TableFunctionRelation>(Rel));
  case Relation::Kind::Sort: // A total order is one of those that SORT BY allows.
    return select(Rel, {}, from(*Rel.Inputs[0]) + order(cast<SortRelation>(Rel).Keys));
  case Relation::Kind::Limit: {
    RowLimit Limit = cast<LimitRelation>(Rel).Limit;
    return select(Rel, {},
                  fmt::format("{} LIMIT {}{}", from(*Rel.Inputs[0]), Limit.Count,
                              Limit.Offset ? fmt::format(" OFFSET {}", Limit.Offset) : ""));
  }
  case Relation::Kind::Union: {
    std::vector<std::string> Branches;
    for (const Relation *Input : Rel.Inputs) {
      Delivered.insert(Input->Outputs.begin(), Input->Outputs.end());
      Branches.push_back("(" + relation(*Input) + ")");
    }
    return fmt::format("SELECT * FROM ({}) AS u({})", llvm::join(Branches, "\nUNION ALL "),
                       columnList(Rel.Outputs));
  }
  case Relation::Kind::Script:
    break;
  }
  untranslatable("TRANSFORM", Rel.Range);
}

std::string QueryWriter::write(const Relation &Rel) {
  Virtual.clear();
  Exprs.Columns.clear();
  StoredColumns.clear();
  Delivered = {Rel.Outputs.begin(), Rel.Outputs.end()};
  std::string Text = relation(Rel);
  for (auto [Id, Range] : Exprs.Columns)
    if (Virtual.contains(Id))
      untranslatable("a virtual column", Range);
  return Text;
}

std::vector<std::pair<const Table *, unsigned>> QueryWriter::usedColumns() const {
  std::vector<std::pair<const Table *, unsigned>> Used;
  for (const auto &[Id, Source] : StoredColumns)
    if (Exprs.Columns.contains(Id) || Delivered.contains(Id))
      Used.push_back(Source);
  return Used;
}

std::vector<std::string> QueryWriter::takeDeclarations() {
  std::vector<std::string> Statements;
  for (const auto &[Name, Class] : Exprs.HiveFunctions)
    if (!llvm::is_contained(Declared, Name)) {
      Declared.push_back(Name);
      Statements.push_back(
          fmt::format("CREATE OR REPLACE TEMPORARY FUNCTION {} AS {}", Name, quoteString(Class)));
    }
  return Statements;
}

} // namespace hivec::spark
