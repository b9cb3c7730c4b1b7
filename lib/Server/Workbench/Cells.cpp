#include "Server/Workbench/Cells.h"

#include "Server/Workbench/Calls.h"
#include "Vector/Text.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec::workbench {

void forEachRow(const StatementResult &Result, CellRange Range,
                function_ref<bool(ArrayRef<VectorPtr> Columns, size_t Row)> Visit) {
  const size_t End = std::min(Range.Rows.End, Result.rows());
  for (size_t Next = Range.Rows.Begin; Next < End;) {
    const size_t Count = std::min(End - Next, Result.rowsWithin(Next, size_t(1) << 20));
    std::vector<VectorPtr> Columns = Result.read(Next, Count);
    for (size_t Row = 0; Row < Count; ++Row)
      if (!Visit(Range.Columns.of(ArrayRef(Columns)), Row))
        return;
    Next += Count;
  }
}

json::Array encodeColumns(ArrayRef<Field> Columns) {
  json::Array Encoded;
  for (const Field &Each : Columns)
    Encoded.push_back(json::Object{{"name", jsonText(Each.Name)},
                                   {"type", jsonText(Each.Ty->name())},
                                   {"isNumber", Each.Ty->isNumeric()},
                                   {"isNested", !Each.Ty->isPrimitive()}});
  return Encoded;
}

/// Bytes that are no text are shown in hexadecimal.
static std::string shownText(const Vector &Values, size_t Row, Conventions Rules) {
  std::string Text = cellToString(Values, Row, Rules);
  auto IsControl = [](char C) { return uint8_t(C) < ' ' && !llvm::isSpace(C); };
  if (Values.type()->is(TypeKind::Binary) && (!json::isUTF8(Text) || llvm::any_of(Text, IsControl)))
    return "0x" + llvm::toHex(Text, /*LowerCase=*/true);
  return Text;
}

json::Array encodeCells(const StatementResult &Result, CellRange Range, size_t &Room) {
  json::Array Rows;
  forEachRow(Result, Range, [&](ArrayRef<VectorPtr> Columns, size_t Row) {
    if (Room == 0)
      return false;
    json::Array Cells;
    for (const VectorPtr &Values : Columns) {
      std::string Text = Values->isNull(Row) ? "" : shownText(*Values, Row, Result.Rules);
      Room -= std::min(Room, std::min(Text.size(), Range.LongestText) + sizeof(json::Value));
      if (Values->isNull(Row))
        Cells.push_back(nullptr);
      else if (Text.size() <= Range.LongestText)
        Cells.push_back(jsonText(Text));
      else
        Cells.push_back(
            json::Object{{"start", jsonText(StringRef(Text).take_front(Range.LongestText))}});
    }
    Rows.push_back(std::move(Cells));
    return true;
  });
  return Rows;
}

json::Object readRows(const Call &Asked) {
  SharedResult Result = Asked.tab()->result(Asked.In.number("result"));
  size_t Room = size_t(64) << 20;
  CellRange Range{.Rows = {Asked.In.number("fromRow"), Asked.In.number("toRow")},
                  .LongestText = 1000};
  return json::Object{{"rows", encodeCells(Result.get(), Range, Room)}};
}

/// Null, a text, or for a nested value a list of objects with a `name` and a `value`.
static json::Value encodeTree(const Vector &Values, size_t Row, Conventions Rules) {
  const Type *Ty = Values.type();
  if (Values.isNull(Row))
    return nullptr;
  if (Ty->isPrimitive())
    return jsonText(shownText(Values, Row, Rules));
  json::Array Parts;
  auto Add = [&](StringRef Name, size_t Child, size_t ChildRow) {
    Parts.push_back(json::Object{{"name", jsonText(Name)},
                                 {"value", encodeTree(Values.child(Child), ChildRow, Rules)}});
  };
  if (Ty->is(TypeKind::Struct)) {
    for (auto [Index, Part] : llvm::enumerate(Ty->fields()))
      Add(Part.Name, Index, Row);
  } else if (Ty->is(TypeKind::Union)) {
    Add(std::to_string(Values.get<int64_t>(Row)), Values.get<int64_t>(Row), Row);
  } else {
    const Span Items = Values.get<Span>(Row);
    for (uint32_t Item : llvm::seq(Items.Offset, Items.end()))
      if (Ty->is(TypeKind::Array))
        Add(std::to_string(Item - Items.Offset), 0, Item);
      else
        Add(shownText(Values.child(0), Item, Rules), 1, Item);
  }
  return Parts;
}

json::Object openCell(const Call &Asked) {
  SharedResult Kept = Asked.tab()->result(Asked.In.number("result"));
  const StatementResult &Result = Kept.get();
  size_t Row = Asked.In.number("row"), Column = Asked.In.number("column");
  if (Row >= Result.rows() || Column >= Result.Columns.size())
    fail(ErrorMsg::GENERIC_ERROR, "the result has no such cell");
  VectorPtr Values = Result.read(Row, 1)[Column];
  json::Object Cell{{"text", nullptr}};
  if (!Values->isNull(0))
    Cell["text"] = jsonText(shownText(*Values, 0, Result.Rules));
  if (!Values->isNull(0) && !Values->type()->isPrimitive())
    Cell["parts"] = encodeTree(*Values, 0, Result.Rules);
  return Cell;
}

} // namespace hivec::workbench
