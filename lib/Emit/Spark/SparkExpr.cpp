#include "Emit/Spark/SparkExpr.h"

#include "Basic/Quoting.h"
#include "Basic/Settings.h"
#include "Basic/TypeParts.h"
#include "Emit/Spark/ShippedClasses.h"
#include "Emit/Spark/SparkTimeText.h"
#include "Vector/Text.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/xxhash.h>

namespace hivec::spark {

void untranslatable(StringRef What, SourceRange Range) {
  fail(ErrorMsg::NOT_IMPLEMENTED, Range, "{} cannot be translated to Spark with Hive's meaning",
       What);
}

std::string columnName(ColumnId Id) { return fmt::format("c{}", Id); }

std::string typeName(const Type *Ty, StringRef TimestampName) {
  auto NameOf = [&](const Type *Part) { return typeName(Part, TimestampName); };
  if (Ty->is(TypeKind::Timestamp))
    return TimestampName.str();
  if (Ty->isText())
    return "string";
  if (Ty->is(TypeKind::Array))
    return fmt::format("array<{}>", NameOf(Ty->element()));
  if (Ty->is(TypeKind::Map))
    return fmt::format("map<{},{}>", NameOf(Ty->key()), NameOf(Ty->value()));
  if (Ty->is(TypeKind::Struct)) {
    auto Spell = [&](const Field &F) { return quoteName(F.Name) + ":" + NameOf(F.Ty); };
    return fmt::format("struct<{}>", llvm::join(llvm::map_range(Ty->fields(), Spell), ","));
  }
  if (Ty->kind() > TypeKind::Timestamp)
    untranslatable(fmt::format("the type {}", Ty->name()));
  return Ty->name();
}

std::string stringLiteral(StringRef Text) {
  return llvm::json::isUTF8(Text) ? quoteString(Text)
                                  : fmt::format("CAST(X'{}' AS string)", llvm::toHex(Text));
}

static std::string castTo(StringRef Value, const Type *Ty) {
  return Ty->is(TypeKind::Void) ? Value.str() : fmt::format("CAST({} AS {})", Value, typeName(Ty));
}

static std::string nestedLiteral(const Vector &V, size_t Row, Conventions Rules) {
  std::vector<std::string> Items;
  if (V.type()->is(TypeKind::Struct)) {
    for (size_t I = 0; I < V.numChildren(); ++I)
      Items.push_back(literal(V.child(I), Row, Rules));
  } else if (!V.type()->is(TypeKind::Union)) {
    for (Span Rows = V.get<Span>(Row); uint32_t Item : llvm::seq(Rows.Offset, Rows.end()))
      for (size_t I = 0; I < V.numChildren(); ++I)
        Items.push_back(literal(V.child(I), Item, Rules));
  }
  StringRef Maker = StringRef(V.type()->name()).split('<').first;
  return castTo(fmt::format("{}({})", Maker, llvm::join(Items, ", ")), V.type());
}

/// 29 February of a year such as 1500, which only the Julian calendar has.
static bool isJulianLeapDay(int64_t Days) {
  CivilDate Day = civilFromDays(Days);
  return Day.Month == 2 && Day.Day == 29 && Day.Year % 100 == 0 && Day.Year % 400 != 0;
}

std::optional<std::string> describeUnheldTime(const Vector &V, size_t Row, Conventions Rules) {
  bool IsTimestamp = V.type()->is(TypeKind::Timestamp);
  if (!IsTimestamp && !V.type()->is(TypeKind::Date))
    return std::nullopt;
  if (IsTimestamp && V.get<Int128>(Row) % 1000)
    return fmt::format("the nanoseconds of {}", cellToString(V, Row, Rules));
  if (Rules.has(Feature::ProlepticCalendar) ||
      (IsTimestamp && V.get<Int128>(Row) > Int128(FirstGregorianDay) * NanosPerDay))
    return std::nullopt;
  if (isJulianLeapDay(IsTimestamp ? Rules.timestampToDate(V.get<Int128>(Row))
                                  : V.get<int64_t>(Row)))
    return fmt::format("the Julian leap day {}", cellToString(V, Row, Rules));
  return std::nullopt;
}

std::string literal(const Vector &V, size_t Row, Conventions Rules) {
  const Type *Ty = V.type();
  if (V.isNull(Row))
    return castTo("NULL", Ty);
  if (!Ty->isPrimitive())
    return nestedLiteral(V, Row, Rules);
  if (Ty->isText())
    return stringLiteral(V.get<StringRef>(Row));
  if (Ty->is(TypeKind::Binary))
    return fmt::format("X'{}'", llvm::toHex(V.get<StringRef>(Row)));
  if (std::optional<std::string> Unheld = describeUnheldTime(V, Row, Rules))
    untranslatable(*Unheld);
  // An instant tells the two readings of a repeated hour apart. Before 1900 it would show another
  // time in Spark, whose zones and calendar differ there.
  bool IsProleptic = Rules.has(Feature::ProlepticCalendar);
  if (Ty->is(TypeKind::Timestamp) &&
      (IsProleptic || V.get<Int128>(Row) >= Int128(daysFromCivil(1900, 1, 2)) * NanosPerDay))
    return fmt::format("timestamp_micros({}L)", int64_t(V.get<Int128>(Row) / 1000));
  if (Ty->is(TypeKind::Date) && IsProleptic && V.get<int64_t>(Row) < FirstGregorianDay)
    return fmt::format("date_from_unix_date({})", V.get<int64_t>(Row)); // Its text may lack a sign.
  std::string Text = cellToString(V, Row, Rules);
  if (Ty->is(TypeKind::Boolean) || (Ty->is(TypeKind::Int) && Text[0] != '-'))
    return Text;
  return castTo(quoteString(Text), Ty);
}

std::string ExprWriter::list(ArrayRef<const Expr *> Exprs) {
  std::vector<std::string> Items;
  for (const Expr *Value : Exprs)
    Items.push_back(write(Value));
  return llvm::join(Items, ", ");
}

std::string ExprWriter::write(const Expr *Value) {
  if (auto *Column = dyn_cast<ColumnExpr>(Value)) {
    Columns.emplace(Column->Id, Value->Range);
    return columnName(Column->Id);
  }
  if (auto *Constant = dyn_cast<ConstantExpr>(Value))
    return literal(*Constant->Value, 0, Conf);
  if (auto *Call = dyn_cast<CallExpr>(Value))
    return call(*Call);
  const Type *From = Value->Args[0]->Ty;
  if (auto *Access = dyn_cast<FieldExpr>(Value)) {
    const Type *Struct = From->is(TypeKind::Array) ? From->element() : From;
    return fmt::format("({}).{}", write(Value->Args[0]),
                       quoteName(Struct->fields()[Access->Index].Name));
  }
  return convert(write(Value->Args[0]), From, Value->Ty, Value->Range);
}

/// Whether a nested value can be converted by Spark's own CAST.
static bool onlyWidens(const Type *From, const Type *To) {
  if (From == To || From->is(TypeKind::Void))
    return true;
  if (From->isPrimitive() || To->isPrimitive())
    return (From->isText() && To->is(TypeKind::String)) || (From->isIntegral() && To->isNumeric());
  return llvm::all_of(llvm::zip(From->fields(), To->fields()), [](auto Pair) {
    return onlyWidens(std::get<0>(Pair).Ty, std::get<1>(Pair).Ty);
  });
}

static std::string toText(const std::string &Value, const Type *From, Conventions Rules) {
  if (From->is(TypeKind::Boolean))
    return fmt::format("upper(CAST({} AS string))", Value);
  if (From->is(TypeKind::Decimal) && From->scale()) { // Spark's own text may have an exponent.
    std::string Digits =
        fmt::format("replace(format_number({}, {}), ',', '')", Value, From->scale());
    return Rules.has(Feature::TrimmedDecimalText)
               ? fmt::format(R"(regexp_replace({}, '\\.?0*$', ''))", Digits)
               : Digits;
  }
  return From->isText() ? Value : castTo(Value, Type::string());
}

/// Seconds as a decimal, since Spark's product of a double and a million can fall short.
static std::string timestampSeconds(const std::string &Value, const Type *From) {
  std::string Exact = fmt::format("CAST({} AS decimal(29,9))",
                                  From->isFloating() ? castTo(Value, Type::float64()) : Value);
  return unlessNanoseconds(fmt::format("{0} != CAST({0} AS decimal(26,6))", Exact), Exact);
}

/// Hive's cast of Value. Spark's own is used where the two agree; elsewhere the value is first made
/// into one on which they do.
std::string ExprWriter::convert(const std::string &Value, const Type *From, const Type *To,
                                SourceRange Range) {
  if (!From->isPrimitive() && !onlyWidens(From, To))
    untranslatable(fmt::format("a conversion from {} to {}", From->name(), To->name()), Range);
  if (!From->isPrimitive() || From->is(TypeKind::Void))
    return castTo(Value, To);
  if (To->isText()) {
    std::string Text = toText(Value, From, Conf);
    if (!To->is(TypeKind::String))
      Text = fmt::format("left({}, {})", Text, To->length());
    return To->is(TypeKind::Char) ? fmt::format("rtrim({})", Text) : Text;
  }
  if (From->isText() && To->is(TypeKind::Boolean))
    return has(Feature::WordsThatMeanFalse)
               ? fmt::format("(lower({}) NOT IN ('', '0', 'no', 'off', 'false'))", Value)
               : fmt::format("(length({}) > 0)", Value);
  if (From->isText() && To->isIntegral()) // Spark would trim spaces.
    return castTo(
        fmt::format("regexp_extract({}, {}, 0)", Value, quoteString(R"(^[-+]?\d*(\.\d*)?$)")), To);
  if (From->isText() && (To->is(TypeKind::Date) || To->is(TypeKind::Timestamp)))
    return textToTime(Value, To, Conf);
  if ((From->isIntegral() || From->is(TypeKind::Boolean)) && To->is(TypeKind::Timestamp))
    return fmt::format("timestamp_millis(CAST({} AS bigint))", Value);
  if (From->isNumeric() && To->is(TypeKind::Timestamp))
    return castTo(timestampSeconds(Value, From), To);
  if (From->is(TypeKind::Float) && To->is(TypeKind::Decimal)) // Hive goes by the float's digits.
    return castTo(castTo(Value, Type::string()), To);
  return castTo(Value, To);
}

std::string ExprWriter::hiveFunction(const Function &Fn, ArrayRef<const Expr *> Args,
                                     SourceRange Range) {
  if (Fn.Flags & UserClass) {
    // Spark would hand the class a STRING.
    if (llvm::any_of(Args, [](const Expr *Arg) {
          return holdsKind(Arg->Ty, TypeKind::Char) || holdsKind(Arg->Ty, TypeKind::Varchar);
        }))
      untranslatable(fmt::format("a CHAR or VARCHAR argument of the Java function {}", Fn.Name),
                     Range);
    std::string Name = fmt::format("java_{:016x}", llvm::xxh3_64bits(Fn.JavaClass));
    HiveFunctions[Name] = Fn.fullJavaClass();
    return Name;
  }
  if (!isShipped(Fn) || findFunction(Fn.Name) != &Fn)
    untranslatable(fmt::format("the function {}", Fn.Name), Range);
  if (!shippedClassAgrees(Fn, Args, Conf))
    throw Error(ErrorMsg::NOT_IMPLEMENTED, Range,
                fmt::format("the function {} cannot be translated to Spark with the meaning that "
                            "it has in this session",
                            Fn.Name))
        .note("Spark ships that of Hive 2.3 under its default settings");
  std::string Name = "hive_" + Fn.JavaClass.substr(Fn.JavaClass.rfind('.') + 1).lower();
  HiveFunctions[Name] = Fn.fullJavaClass();
  return Name;
}

static bool isOneOf(StringRef Name, ArrayRef<StringRef> Names) {
  return llvm::is_contained(Names, Name);
}

std::string ExprWriter::caseCall(const CallExpr &Call) {
  ArrayRef<const Expr *> Args = Call.Args;
  std::string Text = Call.Fn->Name == "case" ? "CASE " + write(Args.consume_front()) : "CASE";
  for (; Args.size() >= 2; Args = Args.drop_front(2))
    Text += fmt::format(" WHEN {} THEN {}", write(Args[0]), write(Args[1]));
  return Text + (Args.empty() ? "" : " ELSE " + write(Args[0])) + " END";
}

/// Call in Spark's syntax, if it is an operator or a CASE.
std::optional<std::string> ExprWriter::operatorCall(const CallExpr &Call) {
  static constexpr std::pair<StringRef, StringRef> Unary[] = {{"not", "(NOT {})"},
                                                              {"!", "(NOT {})"},
                                                              {"negative", "(- {})"},
                                                              {"positive", "{}"},
                                                              {"~", "(~ {})"},
                                                              {"isnull", "({} IS NULL)"},
                                                              {"isnotnull", "({} IS NOT NULL)"},
                                                              {"istrue", "({} IS TRUE)"},
                                                              {"isnottrue", "({} IS NOT TRUE)"},
                                                              {"isfalse", "({} IS FALSE)"},
                                                              {"isnotfalse", "({} IS NOT FALSE)"}};
  StringRef Name = Call.Fn->Name;
  ArrayRef<const Expr *> Args = Call.Args;
  for (auto [Spelling, Form] : Unary)
    if (Name == Spelling)
      return fmt::format(fmt::runtime(std::string_view(Form)), write(Args[0]));
  if (isOneOf(Name, {"sq_count_check", "enforce_constraint"}) && Call.Ty->is(TypeKind::Boolean))
    return fmt::format("if(NOT {}, raise_error('{}'), true)", write(Args[0]),
                       Name == "sq_count_check" ? "a subquery gave no row, or several"
                                                : "a row breaks a constraint");
  if (Name == "when" || Name == "case")
    return caseCall(Call);
  if (Name == "in" && Args[0]->Ty->is(TypeKind::Struct) && has(Feature::InItemsStandAlone))
    untranslatable("IN over structs", Call.Range);
  if (Name == "in")
    return fmt::format("({} IN ({}))", write(Args[0]), list(Args.drop_front()));
  if (Name == "between")
    return fmt::format("({} BETWEEN {} AND {})", write(Args[0]), write(Args[1]), write(Args[2]));
  if (Name == "index")
    return fmt::format("({})[{}]", write(Args[0]), write(Args[1]));
  if (Name == "grouping")
    return castTo(fmt::format("shiftright({}) & 1", list(Args)), Call.Ty);
  if (!isOneOf(Name, {"and", "or", "=", "==", "<>", "!=", "<=>", "<", "<=", ">",
                      ">=",  "+",  "-", "*",  "/",  "%",  "div", "&", "|",  "^"}))
    return std::nullopt;

  std::vector<std::string> Operands;
  for (const Expr *Arg : Args) {
    if (Arg->Ty->isDateTime() && !Call.Ty->is(TypeKind::Boolean))
      untranslatable("interval arithmetic", Call.Range);
    Operands.push_back(write(Arg));
  }
  std::string Text = "(" + llvm::join(Operands, " " + Name.upper() + " ") + ")";
  return Call.Ty->is(TypeKind::Decimal) || Name == "div" ? castTo(Text, Call.Ty) : Text;
}

/// Call by Spark's function of the same name, if that agrees with Hive's on these arguments.
std::optional<std::string> ExprWriter::nativeCall(const CallExpr &Call) {
  StringRef Name = Call.Fn->Name;
  ArrayRef<const Expr *> Args = Call.Args;
  bool SameAsHive = isOneOf(
      Name, {"if",    "coalesce", "nvl",    "nullif", "array", "concat", "upper",    "ucase",
             "lower", "lcase",    "length", "trim",   "ltrim", "rtrim",  "reverse",  "size",
             "abs",   "md5",      "sha1",   "repeat", "space", "instr",  "map_keys", "map_values"});
  if (Name == "nvl" && Args.size() != 2)
    return fmt::format("coalesce({})", list(Args));
  if (isOneOf(Name, {"year", "month", "day", "dayofmonth", "quarter"}))
    SameAsHive = Args[0]->Ty->isDateTime();
  if (isOneOf(Name, {"substr", "substring"})) { // They differ on a start before the text.
    auto *Start = dyn_cast<ConstantExpr>(Args[1]);
    SameAsHive =
        llvm::none_of(Args, [](const Expr *Arg) { return Arg->Ty->is(TypeKind::BigInt); }) &&
        Start && !Start->Value->isNull(0) && Start->Value->get<int64_t>(0) >= 0;
  }
  if (SameAsHive)
    return fmt::format("{}({})", Name, list(Args));
  if (isOneOf(Name, {"struct", "named_struct", "map"}))
    return castTo(fmt::format("{}({})", Name, list(Args)), Call.Ty);
  // Spark refuses a backslash before an ordinary character, which Hive takes as itself.
  if (auto *Pattern = Name == "like" ? dyn_cast<ConstantExpr>(Args[1]) : nullptr;
      Pattern && !StringRef(cellToString(*Pattern->Value, 0, Conf)).contains('\\'))
    return fmt::format("({} LIKE {})", write(Args[0]), write(Pattern));
  return std::nullopt;
}

/// A function of dates by Spark's own, which counts as Hive does from version 3 on.
std::optional<std::string> ExprWriter::calendarCall(const CallExpr &Call) {
  StringRef Name = Call.Fn->Name;
  bool OfClock = isOneOf(Name, {"hour", "minute", "second"});
  if (!has(Feature::JavaTimeText) ||
      !(OfClock || isOneOf(Name, {"year", "quarter", "month", "day", "dayofmonth", "dayofweek",
                                  "to_date", "date_add", "date_sub", "datediff", "last_day"})))
    return std::nullopt;
  std::vector<std::string> Args;
  for (const Expr *Arg : Call.Args) {
    bool IsTime = Args.empty() || Name == "datediff";
    if (IsTime && !Arg->Ty->isText() && !Arg->Ty->is(TypeKind::Date) &&
        !Arg->Ty->is(TypeKind::Timestamp))
      return std::nullopt;
    Args.push_back(IsTime ? convert(write(Arg), Arg->Ty, OfClock ? Type::timestamp() : Type::date(),
                                    Arg->Range)
                          : write(Arg));
  }
  return castTo(fmt::format("{}({})", Name, llvm::join(Args, ", ")), Call.Ty);
}

std::string ExprWriter::call(const CallExpr &Call) {
  if (std::optional<std::string> Text = operatorCall(Call))
    return *Text;
  if (std::optional<std::string> Text = nativeCall(Call))
    return *Text;
  if (std::optional<std::string> Text = calendarCall(Call))
    return *Text;
  std::vector<std::string> Args;
  for (const Expr *Arg : Call.Args) {
    bool MayHoldNanoseconds = Call.Ty->is(TypeKind::Timestamp) && Args.empty() && Arg->Ty->isText();
    Args.push_back(MayHoldNanoseconds ? timestampText(write(Arg)) : write(Arg));
  }
  return castTo(
      fmt::format("{}({})", hiveFunction(*Call.Fn, Call.Args, Call.Range), llvm::join(Args, ", ")),
      Call.Ty);
}

} // namespace hivec::spark
