// The functions that make any number of rows from each input row.

#include "Functions/Family.h"
#include "Functions/Support/Json.h"
#include "Functions/Support/Lists.h"
#include "Java/Url.h"
#include "Java/Utf8.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {
namespace {

/// Hive gives a table function's refusals no code.
constexpr ErrorMsg Refused = ErrorMsg::GENERIC_ERROR;

/// Appends what one input row makes to each of the columns.
using RowGenerator =
    std::function<void(ArrayRef<VectorPtr> Args, size_t Row, ArrayRef<VectorPtr> Out)>;

BoundTable generate(std::vector<Field> Columns, RowGenerator Generator) {
  return {std::move(Columns), [Generator = std::move(Generator)](
                                  ArrayRef<VectorPtr> Args, size_t Rows, ArrayRef<VectorPtr> Out,
                                  std::vector<uint32_t> &Origins) {
            for (size_t Row = 0; Row < Rows; ++Row) {
              size_t Before = Out[0]->size();
              Generator(Args, Row, Out);
              Origins.insert(Origins.end(), Out[0]->size() - Before, uint32_t(Row));
            }
          }};
}

/// Gives the child rows of each list in turn, and notes the list's row for each in Origins.
std::vector<uint32_t> listItems(const Vector &Lists, size_t Rows, std::vector<uint32_t> &Origins) {
  size_t Count = 0;
  for (size_t Row = 0; Row < Rows; ++Row)
    Count += itemsOf(Lists, Row).size();
  std::vector<uint32_t> Items(Count);
  Origins.resize(Count);
  for (size_t Row = 0, Next = 0; Row < Rows; ++Row)
    for (uint32_t Item : itemsOf(Lists, Row)) {
      Origins[Next] = Row;
      Items[Next++] = Item;
    }
  return Items;
}

/// The last columns get a list's elements, or its keys and values.
void explode(ArrayRef<VectorPtr> Args, size_t Rows, MutableArrayRef<VectorPtr> Out,
             std::vector<uint32_t> &Origins) {
  std::vector<uint32_t> Items = listItems(*Args[0], Rows, Origins);
  for (auto [I, Column] : llvm::enumerate(Out.take_back(Args[0]->numChildren())))
    Column = Args[0]->child(I).gather(Items);
}

std::vector<Field> itemColumns(const CallSite &Call, StringRef ElementName) {
  checkArity(Call, 1, 1, Refused);
  const Type *Ty = Call.Args[0].Ty;
  if (Ty->is(TypeKind::Map))
    return {{"key", Ty->key()}, {"value", Ty->value()}};
  if (!Ty->is(TypeKind::Array))
    badArgument(Call, 0, "an array or a map", Refused);
  return {{ElementName.str(), Ty->element()}};
}

BoundTable bindExplode(CallSite &Call) { return {itemColumns(Call, "col"), explode}; }

BoundTable bindPosExplode(CallSite &Call) {
  std::vector<Field> Columns = itemColumns(Call, "val");
  Columns.insert(Columns.begin(), {"pos", Type::int32()});
  return {std::move(Columns), [](ArrayRef<VectorPtr> Args, size_t Rows,
                                 MutableArrayRef<VectorPtr> Out, std::vector<uint32_t> &Origins) {
            explode(Args, Rows, Out, Origins);
            Out[0]->resize(Origins.size());
            auto *Positions = Out[0]->data<int64_t>();
            for (size_t I = 0; I < Origins.size(); ++I)
              Positions[I] = I != 0 && Origins[I] == Origins[I - 1] ? Positions[I - 1] + 1 : 0;
          }};
}

BoundTable bindInline(CallSite &Call) {
  checkArity(Call, 1, 1, Refused);
  const Type *Element = wantArray(Call, 0, Refused)->element();
  if (!Element->is(TypeKind::Struct) || Element->fields().empty())
    badArgument(Call, 0, "an array of structs", Refused);
  return {Element->fields().vec(),
          [](ArrayRef<VectorPtr> Args, size_t Rows, MutableArrayRef<VectorPtr> Out,
             std::vector<uint32_t> &Origins) {
            const Vector &Structs = Args[0]->child(0);
            std::vector<uint32_t> Items = listItems(*Args[0], Rows, Origins);
            for (uint32_t &Item : Items)
              Item = Structs.isNull(Item) ? NoRow : Item;
            for (auto [I, Column] : llvm::enumerate(Out))
              Column = Structs.child(I).gather(Items);
          }};
}

BoundTable bindStack(CallSite &Call) {
  checkArity(Call, 2, AnyNumber, Refused);
  int64_t Height = Call.Args[0].Ty->is(TypeKind::Int) ? constantInteger(Call, 0).value_or(0) : 0;
  if (Height < 1)
    fail(Refused, Call.Args[0].Range, "argument 1 of 'stack' must be a constant int above 0");
  size_t Width = (Call.Args.size() - 2) / Height + 1;
  std::vector<Field> Columns;
  for (size_t Column = 0; Column < Width; ++Column) {
    const Type *Ty = Type::null();
    for (size_t I = Column + 1; I < Call.Args.size(); I += Width) {
      if (Ty->is(TypeKind::Void))
        Ty = Call.Args[I].Ty;
      checkArgument(Call, I, Call.Args[I].Ty == Ty, Ty->name() + ", as the rows before it",
                    Refused);
    }
    for (size_t I = Column + 1; I < Call.Args.size(); I += Width)
      convertArgument(Call, I, Ty);
    Columns.push_back({fmt::format("col{}", Column), Ty});
  }
  return generate(
      std::move(Columns), [Height](ArrayRef<VectorPtr> Args, size_t Row, ArrayRef<VectorPtr> Out) {
        for (size_t I = 0; I < Height * Out.size(); ++I) {
          Vector &Column = *Out[I % Out.size()];
          I + 1 < Args.size() ? Column.appendFrom(*Args[I + 1], Row) : Column.appendNull();
        }
      });
}

BoundTable bindReplicateRows(CallSite &Call) {
  checkArity(Call, 2, AnyNumber, Refused);
  if (!Call.Args[0].Ty->is(TypeKind::BigInt))
    badArgument(Call, 0, "a bigint", Refused);
  std::vector<Field> Columns;
  for (const CallSite::Argument &Arg : Call.Args)
    Columns.push_back({fmt::format("col{}", Columns.size()), Arg.Ty});
  return generate(std::move(Columns),
                  [](ArrayRef<VectorPtr> Args, size_t Row, ArrayRef<VectorPtr> Out) {
                    int64_t Times = Args[0]->isNull(Row) ? 0 : Args[0]->get<int64_t>(Row);
                    for (auto [Column, Arg] : llvm::zip(Out, Args))
                      for (int64_t I = 0; I < Times; ++I)
                        Column->appendFrom(*Arg, Row);
                  });
}

/// For f(text, name, ...), which gives one row with a string for each name.
std::vector<Field> tupleColumns(CallSite &Call) {
  checkArity(Call, 2, AnyNumber, Refused);
  std::vector<Field> Columns;
  for (size_t I = 0; I < Call.Args.size(); ++I) {
    wantStrictText(Call, I, Refused);
    if (I > 0)
      Columns.push_back({fmt::format("c{}", I - 1), Type::string()});
  }
  return Columns;
}

void appendTuple(ArrayRef<VectorPtr> Args, size_t Row, ArrayRef<VectorPtr> Out, bool Valid,
                 function_ref<std::optional<StringRef>(StringRef)> Find) {
  for (auto [Column, Name] : llvm::zip(Out, Args.drop_front())) {
    auto Value = Valid && !Name->isNull(Row) ? Find(Name->get<StringRef>(Row)) : std::nullopt;
    Value ? Column->append<StringRef>(*Value) : Column->appendNull();
  }
}

BoundTable bindJsonTuple(CallSite &Call) {
  return generate(tupleColumns(Call), [Document = JsonDocument()](ArrayRef<VectorPtr> Args,
                                                                  size_t Row,
                                                                  ArrayRef<VectorPtr> Out) mutable {
    bool Valid = !Args[0]->isNull(Row) && Document.parse(Args[0]->get<StringRef>(Row));
    appendTuple(Args, Row, Out, Valid, [&](StringRef Key) { return Document.member(Key); });
  });
}

BoundTable bindUrlTuple(CallSite &Call) {
  return generate(
      tupleColumns(Call), [](ArrayRef<VectorPtr> Args, size_t Row, ArrayRef<VectorPtr> Out) {
        std::string Buffer;
        auto Parsed = Args[0]->isNull(Row)
                          ? std::nullopt
                          : Url::parse(wellFormed(Args[0]->get<StringRef>(Row), Buffer));
        appendTuple(Args, Row, Out, Parsed.has_value(), [&](StringRef Part) {
          return Part.consume_front("QUERY:") ? Parsed->parameter(Part) : Parsed->part(Part);
        });
      });
}

constexpr Function TableFunctions[] = {
    table("explode", "explode(array | map)", "A row for each element, or for each key and value.",
          "generic.GenericUDTFExplode", bindExplode),
    table("inline", "inline(structs)", "A row for each struct of an array, with a column a field.",
          "generic.GenericUDTFInline", bindInline),
    table("json_tuple", "json_tuple(json, key, ...)",
          "One row with the values of an object's keys.", "generic.GenericUDTFJSONTuple",
          bindJsonTuple),
    table("parse_url_tuple", "parse_url_tuple(url, part, ...)",
          "One row with the parts of a URL, named as for parse_url or as QUERY:key.",
          "generic.GenericUDTFParseUrlTuple", bindUrlTuple),
    table("posexplode", "posexplode(array | map)", "As explode, with each row's position from 0.",
          "generic.GenericUDTFPosExplode", bindPosExplode),
    table("replicate_rows", "replicate_rows(n, value, ...)", "The arguments as a row, n times.",
          "generic.GenericUDTFReplicateRows", bindReplicateRows),
    table("stack", "stack(n, value, ...)", "The values laid out in n rows.",
          "generic.GenericUDTFStack", bindStack),
};

} // namespace

ArrayRef<Function> tableFunctions() { return TableFunctions; }

} // namespace hivec
